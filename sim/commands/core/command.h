// All that is known of a command, stated once for the parser, the help, the manual page, the library and reports.
#pragma once

#include "sim/commands/setup/result.h"
#include "sim/commands/setup/study.h"
#include "sim/report/document.h"

namespace lifesim {

enum ExitStatus { kDone = 0, kCheckFailed = 1, kBadInput = 2, kCheckUndecided = 3, kFault = 4, kInterrupted = 130 };

struct OptionSyntax {
  std::string_view name;
  std::string_view value;  // empty for a flag
  std::string_view help;
  bool repeats = false;
  bool is_output = false;  // it names a file, which is tried before any game is played
  // For an output that is made from the result. Empty when the run ended before it had anything to put there.
  std::string (*content)(const SavedResult&) = nullptr;
};

// The arguments that belong to no option.
struct Operands {
  std::string_view usage;  // as in "[FILE]"
  std::size_t least = 0;
  std::size_t most = 0;
};

struct Command {
  std::string_view name;  // one word, or two as in "edition show"
  std::string_view summary;
  Operands operands;
  std::vector<OptionSyntax> options;
  std::vector<std::string_view> examples;
  bool featured = false;       // the general help shows its first example
  bool draws_board = false;    // and so can write .svg
  bool takes_metrics = false;  // its help lists them

  // A command has one of these three. Each reads and checks all its input, and plays nothing.
  Study (*study)(Options&) = nullptr;
  Task (*task)(Options&) = nullptr;
  SavedResult (*other_result)(Options&, const Json& run) = nullptr;  // it gives a result of another command

  Study (*stored_study)(const JsonReader& setup) = nullptr;  // the same study again, for merge and replay
  std::string_view title;  // of its report. With none it is a listing: it plays no games, and --json prints `results`
  void (*describe)(const JsonReader& setup, const JsonReader& results, report::Document&) = nullptr;
  ExitStatus (*status)(const JsonReader& results) = nullptr;

  bool plays() const { return !title.empty(); }
  bool is_listing() const { return !plays() && other_result == nullptr; }
};

// In the order of the help. The list itself is in sim/commands/all_commands.cpp.
const std::vector<Command>& all_commands();
const Command& command_named(const std::string& name, const std::vector<Command>& commands = all_commands());
bool is_command_group(const std::string& word);
const Command& command_of(const SavedResult& result);
// Refuses a result that is not of a study.
Study stored_study(const SavedResult& result);

// Each name is an option's without its dashes, or is empty for an operand.
using Arguments = std::vector<std::pair<std::string, std::string>>;
Options read_options(const Command& command, const Arguments& arguments);
[[noreturn]] void refuse_option(const Command& command, const std::string& typed);

}  // namespace lifesim
