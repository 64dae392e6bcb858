find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

lifesim_layer(tests lifesim_sim_headers doctest::doctest rapidcheck)
target_compile_definitions(lifesim_tests_headers INTERFACE LIFESIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

add_executable(lifesim-tests main.cpp)
target_link_libraries(lifesim-tests PRIVATE lifesim_core lifesim_tests_headers)

# Each folder that holds tests is compiled as one batch.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "")
list(REMOVE_DUPLICATES test_files)
foreach(folder IN LISTS test_files)
  lifesim_objects(lifesim_${folder}_tests GLOB ${folder}/*.cpp USES lifesim_tests_headers)
  target_compile_options(lifesim_${folder}_tests PRIVATE -O0)
  target_link_libraries(lifesim-tests PRIVATE lifesim_${folder}_tests)
endforeach()
