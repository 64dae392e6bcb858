#include "sim/cli/help.h"

#include <fmt/format.h>

#include "sim/analysis/estimates/metric.h"
#include "sim/report/text_table.h"
#include "sim/text/unicode.h"
#include "sim/workbench/served/server.h"

namespace lifesim {
namespace {

constexpr std::string_view kTagline = "Monte Carlo simulation and strategy analysis for the Game of Life board games";

constexpr std::string_view kExitStatusHelp =
    "0 done, 1 a check failed, 2 bad usage or input, 3 a check is undecided, 4 an I/O or internal fault, 130 "
    "interrupted.";

std::string help_entry(std::string term, std::string_view words, int indent) {
  std::string out;
  for (const std::string& line : wrap_words(std::string(words), report::terminal_width - indent - 3)) {
    out += fmt::format("  {:<{}} {}\n", std::exchange(term, ""), indent, line);
  }
  return out;
}

std::string option_form(const OptionSyntax& option) {
  return fmt::format("--{}{}{}", option.name, option.value.empty() ? "" : " ", option.value);
}

std::string option_help(const OptionSyntax& option) {
  return fmt::format("{}{}", option.help, option.repeats ? " (repeatable)" : "");
}

std::string usage_of(const Command& command) {
  return fmt::format("lifesim {}{}{} [OPTIONS]", command.name, command.operands.usage.empty() ? "" : " ",
                     command.operands.usage);
}

std::string roff(std::string_view text) {
  std::string out = "\\&";
  for (const char letter : text) out += letter == '-' ? "\\-" : (letter == '\'' ? "\\(aq" : std::string(1, letter));
  for (std::size_t at = out.find("±"); at != std::string::npos; at = out.find("±"))
    out.replace(at, std::string_view("±").size(), "\\(+-");
  return out;
}

}  // namespace

const std::vector<Command>& program_commands() {
  static const std::vector<Command> commands = [] {
    std::vector<Command> list = all_commands();
    list.insert(list.begin(), workbench::workbench_command());
    return list;
  }();
  return commands;
}

std::string general_help(std::string_view group) {
  constexpr int kNameWidth = 17;
  std::string out = fmt::format("lifesim: {}\n\nUsage: lifesim COMMAND [OPTIONS]\n\n", kTagline);
  std::string examples;
  for (const Command& command : program_commands()) {
    if (!command.name.starts_with(group)) continue;
    out += help_entry(std::string(command.name), command.summary, kNameWidth);
    if (!group.empty() || command.featured) examples += fmt::format("  lifesim {}\n", command.examples.front());
  }
  return fmt::format("{}\nExamples:\n{}\nFor a command's options: lifesim COMMAND --help\nExit status:\n{}", out,
                     examples, help_entry("", kExitStatusHelp, 0));
}

std::string command_help(const Command& command) {
  constexpr int kOptionWidth = 22;
  std::string out = fmt::format("{}\n\nUsage: {}\n\n", command.summary, usage_of(command));
  for (const OptionSyntax& option : command.options)
    out += help_entry(option_form(option), option_help(option), kOptionWidth);
  if (command.takes_metrics) {
    out += "\nMetrics (shares and their differences run up to 1; * matches every item):\n";
    for (const auto& [path, meaning] : metric_glossary()) out += help_entry(std::string(path), meaning, kOptionWidth);
  }
  out += "\nExamples:\n";
  for (const std::string_view example : command.examples) out += fmt::format("  lifesim {}\n", example);
  return out;
}

std::string manual_page() {
  std::string out = fmt::format(
      ".TH LIFESIM 1 \"\" \"lifesim {}\"\n.SH NAME\nlifesim \\- {}\n.SH SYNOPSIS\n.B lifesim\n.I COMMAND\n.RI [ "
      "OPTIONS ]\n",
      LIFESIM_VERSION, kTagline);
  out +=
      ".SH DESCRIPTION\nResults go to standard output; progress, warnings and errors go to standard error.\n"
      "The full manual is in share/doc/lifesim, under the same prefix as the program.\n.SH COMMANDS\n";
  for (const Command& command : program_commands()) {
    out += fmt::format(".SS {}\n{}\n", roff(usage_of(command)), roff(command.summary));
    for (const OptionSyntax& option : command.options)
      out += fmt::format(".TP\n.B {}\n{}\n", roff(option_form(option)), roff(option_help(option)));
    out += ".PP\n.EX\n";
    for (const std::string_view example : command.examples) out += fmt::format("lifesim {}\n", roff(example));
    out += ".EE\n";
  }
  out += ".SH METRICS\n";
  for (const auto& [path, meaning] : metric_glossary())
    out += fmt::format(".TP\n.B {}\n{}\n", roff(path), roff(meaning));
  return out + fmt::format(".SH EXIT STATUS\n{}\n", roff(kExitStatusHelp));
}

}  // namespace lifesim
