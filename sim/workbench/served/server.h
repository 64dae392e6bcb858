// `lifesim workbench`: the page, and its calls, over HTTP on this computer alone.
#pragma once

#include "sim/commands/core/command.h"
#include "sim/input/json/embedded.h"

namespace lifesim::workbench {

// For the parser and the help. It gives no result, so it is not in the table of commands.
Command workbench_command();

// Until the process is interrupted.
[[noreturn]] void serve(const Options& options);

// The files of web/, compiled in by cmake/embed.cmake.
std::span<const EmbeddedFile> page_files();

}  // namespace lifesim::workbench
