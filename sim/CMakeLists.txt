lifesim_layer(sim lifesim_strategies_headers Boost::headers nlohmann_json::nlohmann_json)
target_include_directories(lifesim_sim_headers SYSTEM INTERFACE "${LIFESIM_CSV_HEADERS}" "${LIFESIM_UTF8PROC_HEADERS}"
                                                                "${LIFESIM_XXHASH_HEADERS}")
target_compile_definitions(lifesim_sim_headers INTERFACE LIFESIM_VERSION="${PROJECT_VERSION}")

lifesim_embed(lifesim embedded_files engine/editions/*.json examples/*.json strategies/library/*/*.json
              strategies/library/*/*/*.json)

# Only Highway's headers are used: its library spends 5 ms calibrating a timer when it is loaded.
lifesim_objects(lifesim_lanes GLOB lanes/targets/avx*.cpp lanes/targets/narrow.cpp SEPARATE USES lifesim_sim_headers)
target_include_directories(lifesim_lanes SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
if(LIFESIM_SANITIZE)
  target_compile_definitions(lifesim_lanes PRIVATE LIFESIM_WITHOUT_AVX512)  # a target takes half a minute to instrument
endif()
lifesim_objects(lifesim_lane_plans GLOB lanes/*.cpp lanes/targets/lane_games.cpp lanes/plans/*_plan.cpp lanes/plans/peg_ranks.cpp
                lanes/machine/*.cpp lanes/effects/own_*.cpp USES lifesim_sim_headers)
lifesim_objects(lifesim_lane_code GLOB lanes/plans/*_code.cpp lanes/plans/readings.cpp lanes/plans/choosing.cpp
                lanes/effects/effect_*.cpp lanes/effects/*_code.cpp lanes/effects/liveness.cpp FUZZED USES lifesim_sim_headers)
lifesim_objects(lifesim_timing GLOB commands/bench/unit/*.cpp SEPARATE USES lifesim_sim_headers)
target_compile_options(lifesim_timing PRIVATE -O2 -fno-lto)
lifesim_objects(lifesim_games GLOB games/*.cpp USES lifesim_sim_headers)
lifesim_objects(lifesim_text GLOB text/*.cpp COLD USES lifesim_sim_headers)
lifesim_objects(lifesim_input GLOB input/*/*.cpp COLD USES lifesim_sim_headers EXPAT::EXPAT)
target_include_directories(lifesim_input SYSTEM PRIVATE "${LIFESIM_ZIP_HEADERS}" "${LIFESIM_XLSXWRITER_HEADERS}")
lifesim_objects(lifesim_run GLOB run/*.cpp run/rows/*.cpp run/${LIFESIM_SYSTEM}/*.cpp ledger/*.cpp
                USES lifesim_sim_headers ${LIFESIM_THREADS})
lifesim_objects(lifesim_learning GLOB analysis/learning/*.cpp analysis/learning/model/*.cpp USES lifesim_sim_headers)
lifesim_objects(lifesim_fitting GLOB analysis/learning/fit/*.cpp USES lifesim_sim_headers Eigen3::Eigen)
# Sums must be added in the same order on every processor, whatever the size of its caches.
target_compile_definitions(lifesim_fitting PRIVATE EIGEN_NO_CPUID EIGEN_FAST_MATH=0 EIGEN_MPL2_ONLY)
lifesim_objects(lifesim_stats GLOB stats/*.cpp USES lifesim_sim_headers Eigen3::Eigen)
lifesim_objects(lifesim_report GLOB report/*.cpp report/html/*.cpp COLD USES lifesim_sim_headers)
lifesim_objects(lifesim_commands GLOB commands/*.cpp commands/*/*.cpp COLD BATCH 32 USES lifesim_sim_headers NLopt::nlopt)
lifesim_objects(lifesim_analysis GLOB analysis/estimates/*.cpp analysis/experiments/*.cpp analysis/balance/*.cpp analysis/search/*.cpp
                COLD USES lifesim_sim_headers)

# All but the command line, for the programs, the public library and the tests.
add_library(lifesim_core STATIC embedded_files.cpp)
target_link_libraries(lifesim_core
  PRIVATE lifesim_engine lifesim_effect_compiler lifesim_effect_machine lifesim_strategies lifesim_lanes lifesim_timing lifesim_games lifesim_text lifesim_input lifesim_run
          lifesim_stats lifesim_report lifesim_commands lifesim_analysis lifesim_lane_plans lifesim_lane_code
          lifesim_learning lifesim_fitting
          ${LIFESIM_THREADS} "${LIFESIM_CSV_LIBRARY}" NLopt::nlopt "${LIFESIM_UTF8PROC_LIBRARY}"
          EXPAT::EXPAT "${LIFESIM_ZIP_LIBRARY}" "${LIFESIM_XLSXWRITER_LIBRARY}"
  PUBLIC lifesim_options lifesim_sim_headers)

if(PROJECT_IS_TOP_LEVEL)
  lifesim_objects(lifesim_workbench GLOB workbench/*.cpp COLD USES lifesim_sim_headers)
endif()
if(EMSCRIPTEN)
  return()
endif()

# Shared, so that a program which uses it needs none of our dependencies' headers.
add_library(lifesim_library SHARED api/api.cpp)
add_library(lifesim::lifesim ALIAS lifesim_library)
target_link_libraries(lifesim_library PRIVATE lifesim_core)
target_compile_options(lifesim_library PRIVATE -O1)
target_include_directories(lifesim_library PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api/include>"
                                                  $<INSTALL_INTERFACE:include>)
target_compile_features(lifesim_library INTERFACE cxx_std_17)
set_target_properties(lifesim_library PROPERTIES OUTPUT_NAME lifesim EXPORT_NAME lifesim VERSION ${PROJECT_VERSION}
                                                 SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

lifesim_objects(lifesim_cli GLOB cli/*.cpp COLD USES lifesim_sim_headers)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib>=0.11.4)
lifesim_objects(lifesim_server GLOB workbench/served/*.cpp COLD USES lifesim_sim_headers PkgConfig::HTTPLIB)
lifesim_embed(lifesim::workbench page_files web/*.html web/*.css web/*.js)
add_library(lifesim_program STATIC page_files.cpp)
target_link_libraries(lifesim_program PRIVATE lifesim_cli lifesim_workbench lifesim_server Boost::program_options
                                              PkgConfig::HTTPLIB PUBLIC lifesim_core)

add_executable(lifesim cli/mains/lifesim.cpp)
add_executable(lifesim-manual cli/mains/manual.cpp)
target_link_libraries(lifesim PRIVATE lifesim_program)
target_link_libraries(lifesim-manual PRIVATE lifesim_program)

if(NOT LIFESIM_SANITIZE)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3.1 QUIET COMPONENTS CXX)
endif()
if(MPI_FOUND)
  add_executable(lifesim-mpi mpi/main.cpp mpi/mpi_cluster.cpp)
  target_link_libraries(lifesim-mpi PRIVATE lifesim_program MPI::MPI_CXX)
endif()

# The cold code parses these once. GCC 12 crashes on a header that was precompiled at another -O level.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT LIFESIM_SANITIZE)
  target_precompile_headers(lifesim_text PRIVATE <fmt/format.h> <fmt/ranges.h> <algorithm> <cmath> <numeric> <set>
                            <sim/games/game_entry.h> <sim/input/editions/edition.h> <sim/input/json/json_reader.h>
                            <sim/input/strategies/lineup.h> <sim/run/runner.h>)
  foreach(part analysis cli commands input library report workbench)
    target_precompile_headers(lifesim_${part} REUSE_FROM lifesim_text)
  endforeach()
endif()
