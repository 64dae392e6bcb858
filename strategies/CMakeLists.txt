lifesim_layer(strategies lifesim_engine_headers)

lifesim_objects(lifesim_strategies GLOB *.cpp FUZZED USES lifesim_strategies_headers)
