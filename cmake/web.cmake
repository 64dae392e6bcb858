# lifesim.html: the engine as WebAssembly, and the page, in one file.
add_executable(lifesim-engine sim/workbench/browser/main.cpp)
target_link_libraries(lifesim-engine PRIVATE lifesim_workbench lifesim_core)
# The worker supplies these, but Emscripten wants to have heard of every import.
file(CONFIGURE OUTPUT host.js CONTENT "addToLibrary({exchange: () => 0, take: () => {}, tell: () => {}});")
# At -O2, Emscripten would call on a Binaryen that is too old for it.
target_link_options(lifesim-engine PRIVATE -O1 -Wl,--strip-all --no-entry -sMODULARIZE -sEXPORT_NAME=makeEngine
                    -sENVIRONMENT=worker,node -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_HEAP=8MB -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_RUNTIME_METHODS=FS --js-library=host.js)

file(GLOB page CONFIGURE_DEPENDS web/*.js web/*.css web/*.html web/single/*)
add_custom_command(OUTPUT lifesim.html
                   COMMAND "${LIFESIM_WEB_FOLDER}/tools/bin/node" "${PROJECT_SOURCE_DIR}/web/single/pack.mjs"
                   DEPENDS lifesim-engine ${page} VERBATIM)
add_custom_target(lifesim-html DEPENDS lifesim.html)
