// The commands and their options, described once for the parser, the help and the manual page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifesim {

struct OptionSyntax {
  std::string_view name;
  std::string_view value;  // empty for a flag
  std::string_view help;
  bool repeats = false;
};

struct CommandSyntax {
  std::string_view name;      // one word, or two as in "edition show"
  std::string_view operands;  // as in "[FILE]"
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::string_view summary;
  std::vector<OptionSyntax> options;
  std::vector<std::string_view> examples;
};

const std::vector<CommandSyntax>& command_syntax();

inline constexpr std::string_view kExitStatusHelp =
    "0 done, 1 a check failed, 2 bad usage or input, 3 a check is undecided, 4 an I/O or internal fault, 130 "
    "interrupted.";

}  // namespace lifesim
