lifesim_layer(engine fmt::fmt)
target_include_directories(lifesim_engine_headers SYSTEM INTERFACE "${LIFESIM_RANDOM123_HEADERS}" "${LIFESIM_FAST_FLOAT_HEADERS}")

lifesim_objects(lifesim_engine GLOB */*.cpp FUZZED USES lifesim_engine_headers)
lifesim_objects(lifesim_effect_machine GLOB track/own/*.cpp track/own/play/*.cpp FUZZED USES lifesim_engine_headers)
lifesim_objects(lifesim_effect_compiler GLOB track/own/compile/*.cpp COLD USES lifesim_engine_headers)
