find_package(benchmark 1.7 REQUIRED)

add_executable(lifesim-bench cases.cpp cost.cpp)
target_include_directories(lifesim-bench PRIVATE "${PROJECT_SOURCE_DIR}")  # it shares its long boards with the tests
target_compile_definitions(lifesim-bench PRIVATE LIFESIM_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(lifesim-bench PRIVATE lifesim_core benchmark::benchmark)

add_executable(lifesim-search-gain search_gain/main.cpp)
target_link_libraries(lifesim-search-gain PRIVATE lifesim_core)
target_compile_options(lifesim-search-gain PRIVATE -O0)
