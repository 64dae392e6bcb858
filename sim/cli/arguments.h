// From the words of a command line to a command and its options.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

struct Invocation {
  const Command* command = nullptr;  // null when only `message` is wanted
  Options options;
  std::string message;  // help or the version
};

Invocation parse_arguments(const std::vector<std::string>& arguments);

// As it would be typed in a shell.
std::string command_line(const std::vector<std::string>& arguments);

}  // namespace lifesim
