# Puts the whole package in this folder of the build, ready for PYTHONPATH or for a wheel.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)  # only its headers are used
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package "${CMAKE_CURRENT_BINARY_DIR}/lifesim")
lifesim_objects(lifesim_bindings GLOB "${PROJECT_SOURCE_DIR}/sim/python/*.cpp" COLD
                USES lifesim_sim_headers pybind11::headers Python::Module)
Python_add_library(lifesim_native MODULE WITH_SOABI $<TARGET_OBJECTS:lifesim_bindings>)
target_link_libraries(lifesim_native PRIVATE lifesim_core)
set_target_properties(lifesim_native PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}")

file(GLOB sources CONFIGURE_DEPENDS lifesim/*.py lifesim/*.pyi lifesim/py.typed)
add_custom_command(OUTPUT "${package}/_commands.pyi"
                   COMMAND "${CMAKE_COMMAND}" -E copy ${sources} "${package}"
                   COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}" "${Python_EXECUTABLE}" -B -P
                           "${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py" "${package}/_commands.pyi"
                   DEPENDS lifesim_native ${sources} write_stubs.py VERBATIM)
add_custom_target(lifesim_python ALL DEPENDS "${package}/_commands.pyi")

if(LIFESIM_TESTS)
  add_test(NAME python COMMAND "${Python_EXECUTABLE}" -B -m unittest WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/tests/python")
  set_tests_properties(python PROPERTIES TIMEOUT 900 ENVIRONMENT
    "LIFESIM=$<TARGET_FILE:lifesim>;PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}:${PROJECT_SOURCE_DIR}/tests/commands")
endif()
