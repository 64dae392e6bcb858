# Includes run one way. A layer's include path holds a link to its own folder and nothing else, so a target can include
# only the layers that it links to.
function(lifesim_layer layer)
  set(view "${PROJECT_BINARY_DIR}/layers/${layer}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${layer}" "${view}/${layer}" SYMBOLIC)
  add_library(lifesim_${layer}_headers INTERFACE)
  target_include_directories(lifesim_${layer}_headers INTERFACE "${view}")
  target_link_libraries(lifesim_${layer}_headers INTERFACE ${ARGN})
endfunction()

# Compiles the sources that match GLOB. Unless SEPARATE, they go in batches, which parse the large headers once.
# COLD code runs once a command, so it is built for build time, not run time.
function(lifesim_objects target)
  cmake_parse_arguments(ARG "COLD;FUZZED;SEPARATE" "BATCH" "GLOB;USES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${ARG_GLOB})
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PRIVATE lifesim_options ${ARG_USES})
  if(NOT ARG_BATCH)
    set(ARG_BATCH 0)
  endif()
  if(NOT ARG_SEPARATE)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${ARG_BATCH})
  endif()
  if(ARG_COLD)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${LIFESIM_SANITIZE}>,-O0,$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O1>>)
  endif()
  # Only code that reads input guides the fuzzer; the same marks in the engines would slow every game.
  if(LIFESIM_FUZZ AND (ARG_COLD OR ARG_FUZZED))
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link
                           "-fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/cmake/not-fuzzed.txt")
  endif()
endfunction()

# Makes FUNCTION.cpp, in which that function gives the text of the files that match the patterns.
function(lifesim_embed namespace function)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
  string(JOIN "|" names ${files})
  list(TRANSFORM files PREPEND "${PROJECT_SOURCE_DIR}/")
  add_custom_command(OUTPUT ${function}.cpp
                     COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${names}" -DOUTPUT=${function}.cpp
                             -DNAMESPACE=${namespace} -DFUNCTION=${function} -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
                     DEPENDS ${files} "${PROJECT_SOURCE_DIR}/cmake/embed.cmake" VERBATIM)
endfunction()
