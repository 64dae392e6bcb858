#include "sim/cli/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

#include "engine/core/errors.h"
#include "sim/cli/help.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

namespace po = boost::program_options;
using Words = std::vector<std::string>;

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

const Command& take_command(Words& words) {
  const bool has_two = is_command_group(words.front()) && words.size() > 1;
  const Command& command = command_named(has_two ? words[0] + " " + words[1] : words[0], program_commands());
  words.erase(words.begin(), words.begin() + (has_two ? 2 : 1));
  return command;
}

// Every value stays a word, since Boost would read -1 as a huge count and nan as a number.
std::vector<po::option> split_options(const Words& words, const Command& command) {
  po::options_description known;
  for (const OptionSyntax& option : command.options) {
    const std::string name(option.name);
    if (option.value.empty()) {
      known.add_options()(name.c_str(), "");
    } else {
      known.add_options()(name.c_str(), po::value<std::string>(), "");
    }
  }
  namespace style = po::command_line_style;
  try {
    return po::command_line_parser(words)
        .options(known)
        .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
        .allow_unregistered()
        .run()
        .options;
  } catch (const po::invalid_command_line_syntax& error) {
    const bool is_flag = error.kind() == po::invalid_syntax::extra_parameter;
    refuse(excerpt(error.get_option_name()), is_flag ? "it takes no value" : "it needs a value",
           fmt::format("See lifesim {} --help.", command.name));
  } catch (const po::error& error) {
    refuse(command.name, error.what(), fmt::format("See lifesim {} --help.", command.name));
  }
}

Arguments named_arguments(const Words& words, const Command& command) {
  Arguments arguments;
  for (const po::option& given : split_options(words, command)) {
    const std::string typed = given.original_tokens.empty() ? "" : given.original_tokens.front();
    if (given.unregistered || (given.string_key.empty() && typed.size() > 1 && typed.starts_with('-')))
      refuse_option(command, typed);
    arguments.emplace_back(given.string_key, given.value.empty() ? "" : given.value.front());
  }
  return arguments;
}

}  // namespace

Invocation parse_arguments(const std::vector<std::string>& arguments) {
  if (arguments.empty()) throw InputError("a command is missing.\n\n" + general_help());
  if (arguments == Words{"--version"}) return {.message = "lifesim " LIFESIM_VERSION "\n"};
  Words words = arguments;
  const bool helps = words.front() == "help" || std::ranges::any_of(words, asks_for_help);
  if (words.front() == "help") words.erase(words.begin());
  std::erase_if(words, asks_for_help);
  if (helps && words.empty()) return {.message = general_help()};
  if (helps && words.size() == 1 && is_command_group(words.front())) return {.message = general_help(words.front())};
  const Command& command = take_command(words);
  if (helps) return {.message = command_help(command)};
  return {&command, read_options(command, named_arguments(words, command))};
}

std::string command_line(const std::vector<std::string>& arguments) {
  std::string line = "lifesim";
  for (const std::string& word : arguments) line += " " + shell_word(word);
  return line;
}

}  // namespace lifesim
