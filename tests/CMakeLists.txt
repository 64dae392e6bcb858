find_package(doctest 2.4.9 REQUIRED)
find_package(rapidcheck REQUIRED)  # it has no numbered releases

lifesim_layer(tests lifesim_sim_headers doctest::doctest rapidcheck)
target_compile_definitions(lifesim_tests_headers INTERFACE LIFESIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_include_directories(lifesim_tests_headers INTERFACE "${PROJECT_SOURCE_DIR}/sim/api/include")

add_executable(lifesim-tests main.cpp)
# The linker keeps the first copy of a template that it meets. The tests' copies are not optimised, so they go last.
add_library(lifesim_test_cases STATIC)
target_link_libraries(lifesim-tests PRIVATE -Wl,--whole-archive "$<TARGET_FILE:lifesim_core>" lifesim_test_cases
                                            -Wl,--no-whole-archive lifesim_core lifesim_library lifesim_tests_headers)

set(cache "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")  # so that tests leave the user's alone

# Each folder that holds tests is compiled as one batch.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "")
list(REMOVE_DUPLICATES test_files)
foreach(folder IN LISTS test_files)
  lifesim_objects(lifesim_${folder}_tests GLOB ${folder}/*.cpp USES lifesim_tests_headers)
  target_compile_options(lifesim_${folder}_tests PRIVATE -O0)
  target_sources(lifesim_test_cases PRIVATE $<TARGET_OBJECTS:lifesim_${folder}_tests>)
  add_test(NAME ${folder} COMMAND lifesim-tests "--source-file=*/tests/${folder}/*")
  # To doctest, a filter that matches nothing is a pass.
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " ENVIRONMENT "${cache}")
endforeach()

# These drive the built program, as a user would.
find_package(Python 3.11 REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS commands/test_*.py pages/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  get_filename_component(folder "${script}" DIRECTORY)
  string(REPLACE "test_" "commands." label "${name}")
  add_test(NAME ${label} COMMAND Python::Interpreter -B -m unittest ${name} WORKING_DIRECTORY "${folder}")
  set_tests_properties(${label} PROPERTIES TIMEOUT 900 ENVIRONMENT
    "LIFESIM=$<TARGET_FILE:lifesim>;LIFESIM_SANITIZED=$<BOOL:${LIFESIM_SANITIZE}>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/commands;${cache}")
endforeach()

add_library(lifesim_fuzz_readers OBJECT fuzz/readers.cpp)
target_link_libraries(lifesim_fuzz_readers PRIVATE lifesim_options lifesim_tests_headers)
target_compile_options(lifesim_fuzz_readers PRIVATE -O0)
if(LIFESIM_FUZZ)
  add_executable(lifesim-fuzz)
  target_link_libraries(lifesim-fuzz PRIVATE lifesim_fuzz_readers lifesim_program -fsanitize=fuzzer)
endif()
