#include "sim/commands/core/command.h"

#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/commands/setup/corrections.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

void take_option(const Command& command, const std::string& name, const std::string& value, Options& options) {
  const std::string where = "--" + name;
  const int index = index_by_name(command.options, name);
  if (index < 0) refuse_option(command, where);
  const OptionSyntax& syntax = command.options[index];
  if (syntax.value.empty() && !value.empty()) refuse(where, "it takes no value", "Leave the value empty.");
  if (!syntax.value.empty() && (value.empty() || value.starts_with("--")))
    refuse(where, "it needs a value", fmt::format("Write {} {}.", where, syntax.value));
  if (options.has(name) && !syntax.repeats) refuse(where, "it is given twice", "Give it once.");
  options.values[name].push_back(value);
}

void take_operand(const Command& command, const std::string& word, Options& options) {
  if (options.operands.size() == command.operands.most) {
    const bool lacks_dashes = index_by_name(command.options, word) >= 0;
    refuse(in_quotes(word), fmt::format("unexpected argument: it belongs to no option of {}", command.name),
           lacks_dashes ? fmt::format("Did you mean '--{}'?", word)
                        : "Remove it, or put its option before it. A list has commas and no spaces.");
  }
  options.operands.push_back(word);
}

}  // namespace

bool is_command_group(const std::string& word) {
  return std::ranges::any_of(all_commands(),
                             [&](const Command& command) { return command.name.starts_with(word + " "); });
}

const Command& command_named(const std::string& name, const std::vector<Command>& commands) {
  if (const int found = index_by_name(commands, name); found >= 0) return commands[found];
  std::vector<std::string> names = names_of(commands);
  if (const std::string group = name.substr(0, name.find(' ')); is_command_group(group)) {
    std::erase_if(names, [&](const std::string& known) { return !known.starts_with(group + " "); });
    if (name == group) refuse(name, "it needs a second word", fmt::format("Use one of: {}.", fmt::join(names, ", ")));
  } else {
    for (std::string& known : names) known.resize(std::min(known.size(), known.find(' ')));
    names.erase(std::unique(names.begin(), names.end()), names.end());
  }
  refuse(in_quotes(name), "there is no such command",
         name.starts_with('-') ? "Put the command first, as in lifesim simulate." : suggest(name, names));
}

const Command& command_of(const SavedResult& result) {
  const int found = index_by_name(all_commands(), result.kind());
  if (found >= 0 && all_commands()[found].describe != nullptr) return all_commands()[found];
  result.reader()["kind"].refuse(in_quotes(result.kind()) + " is no kind of result that this release knows",
                                 "Run its command afresh, or upgrade lifesim.");
}

Study stored_study(const SavedResult& result) {
  const Command& command = command_of(result);
  if (command.stored_study == nullptr) {
    std::vector<std::string_view> studies;
    for (const Command& other : all_commands()) {
      if (other.stored_study != nullptr) studies.push_back(other.name);
    }
    refuse(result.file(), fmt::format("a result of {} is not one list of games", in_quotes(result.kind())),
           fmt::format("Give a result of one of these: {}.", fmt::join(studies, ", ")));
  }
  Study study = command.stored_study(result.reader()["setup"]);
  if (has_lexicographic_seating(result.json()["setup"])) use_first_games_version(study);
  record_corrections(study.setup, corrections_in(result.json()["setup"]));
  return study;
}

void refuse_option(const Command& command, const std::string& typed) {
  const std::string name = typed.substr(0, typed.find('='));
  std::vector<std::string> known;
  known.reserve(command.options.size());
  for (const OptionSyntax& option : command.options) known.push_back(fmt::format("--{}", option.name));
  const auto completion =
      std::ranges::find_if(known, [&](const std::string& option) { return option.starts_with(name); });
  refuse(in_quotes(name), fmt::format("{} has no such option", command.name),
         completion != known.end() ? fmt::format("Did you mean '{}'?", *completion) : suggest(name, known));
}

Options read_options(const Command& command, const Arguments& arguments) {
  Options options;
  for (const auto& [name, value] : arguments)
    name.empty() ? take_operand(command, value, options) : take_option(command, name, value, options);
  if (options.operands.size() < command.operands.least) {
    refuse(command.name, fmt::format("it needs {}", command.operands.usage),
           fmt::format("Write it as in lifesim {}.", command.examples.front()));
  }
  return options;
}

}  // namespace lifesim
