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

bool is_group(const std::string& word) {
  return std::ranges::any_of(command_syntax(),
                             [&](const CommandSyntax& command) { return command.name.starts_with(word + " "); });
}

const CommandSyntax& take_command(Words& words) {
  std::string name = words.front();
  words.erase(words.begin());
  Words names = names_of(command_syntax());
  if (is_group(name)) {
    std::erase_if(names, [&](const std::string& known) { return !known.starts_with(name + " "); });
    if (words.empty()) refuse(name, "it needs a second word", fmt::format("Use one of: {}.", fmt::join(names, ", ")));
    name += " " + words.front();
    words.erase(words.begin());
  } else {
    for (std::string& known : names) known.resize(std::min(known.size(), known.find(' ')));
    names.erase(std::unique(names.begin(), names.end()), names.end());
  }
  const int found = index_by_name(command_syntax(), name);
  if (found < 0)
    refuse(in_quotes(name), "there is no such command",
           name.starts_with('-') ? "Put the command first, as in lifesim simulate." : suggest(name, names));
  return command_syntax()[found];
}

[[noreturn]] void refuse_option(const std::string& typed, const CommandSyntax& command) {
  const std::string name = typed.substr(0, typed.find('='));
  Words known;
  for (const OptionSyntax& option : command.options) known.push_back(fmt::format("--{}", option.name));
  const auto completion =
      std::ranges::find_if(known, [&](const std::string& option) { return option.starts_with(name); });
  refuse(in_quotes(name), fmt::format("{} has no such option", command.name),
         completion != known.end() ? fmt::format("Did you mean '{}'?", *completion) : suggest(name, known));
}

// Every value stays a word, since the library would read -1 as a huge count and nan as a number.
std::vector<po::option> split_options(const Words& words, const CommandSyntax& command) {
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

void take_option(const po::option& given, const CommandSyntax& command, Options& options) {
  const int index = index_by_name(command.options, given.string_key);
  if (given.unregistered || index < 0) refuse_option(given.original_tokens.front(), command);
  const OptionSyntax& syntax = command.options[index];
  const std::string where = "--" + given.string_key;
  const std::string value = given.value.empty() ? "" : given.value.front();
  if (!syntax.value.empty() && (value.empty() || value.starts_with("--")))
    refuse(where, "it needs a value", fmt::format("Write {} {}.", where, syntax.value));
  if (options.has(given.string_key) && !syntax.repeats) refuse(where, "it is given twice", "Give it once.");
  options.values[given.string_key].push_back(value);
}

Options read_options(const Words& words, const CommandSyntax& command) {
  Options options;
  for (const po::option& given : split_options(words, command)) {
    if (!given.string_key.empty()) {
      take_option(given, command, options);
      continue;
    }
    const std::string word = given.original_tokens.empty() ? "" : given.original_tokens.front();
    if (word.size() > 1 && word.starts_with('-')) refuse_option(word, command);
    if (options.words.size() == command.most_operands) {
      const bool lacks_dashes = index_by_name(command.options, word) >= 0;
      refuse(in_quotes(word), fmt::format("unexpected argument: it belongs to no option of {}", command.name),
             lacks_dashes ? fmt::format("Did you mean '--{}'?", word)
                          : "Remove it, or put its option before it. A list has commas and no spaces.");
    }
    options.words.push_back(word);
  }
  if (options.words.size() < command.least_operands) {
    refuse(command.name, fmt::format("it needs {}", command.operands),
           fmt::format("Write it as in lifesim {}.", command.examples.front()));
  }
  return options;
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
  if (helps && words.size() == 1 && is_group(words.front())) return {.message = general_help(words.front())};
  const CommandSyntax& command = take_command(words);
  if (helps) return {.message = command_help(command)};
  return {&command, read_options(words, command)};
}

std::string command_line(const std::vector<std::string>& arguments) {
  std::string line = "lifesim";
  for (const std::string& word : arguments) {
    const auto is_plain = [](char letter) {
      return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
             std::string_view("_-+=.,:/%@").find(letter) != std::string_view::npos;
    };
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    line += " " + (!word.empty() && std::ranges::all_of(word, is_plain) ? word : quoted + "'");
  }
  return line;
}

}  // namespace lifesim
