#include <fmt/core.h>

#include <algorithm>

#include "sim/report/common.h"
#include "sim/report/render.h"
#include "sim/report/text_table.h"
#include "sim/report/wording.h"
#include "sim/text/unicode.h"

namespace lifesim::report {
namespace {

// Lines after the first are indented to clear `lead`.
std::string terminal_lines(std::string_view text, std::string lead = "") {
  if (text.empty()) return "";
  const int indent = display_width(lead);
  std::string out;
  for (const std::string& line : wrap_words(printable(text), terminal_width - indent)) {
    out += lead + line + "\n";
    lead.assign(indent, ' ');
  }
  return out;
}

std::string terminal_list(const List& list) {
  const std::size_t digits = std::to_string(list.items.size()).size();
  std::string out;
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    out += list.bare ? printable(list.items[i]) + "\n"
                     : terminal_lines(list.items[i], list.numbered ? fmt::format("{:>{}}. ", i + 1, digits) : "- ");
  }
  return out;
}

std::string padded(const std::string& text, int width) {
  return printable(text) + std::string(std::max(0, width - display_width(printable(text))), ' ');
}

std::string terminal_scorecard(const Scorecard& card) {
  std::string out;
  for (const Scorecard::Entry& entry : card.entries) {
    out += terminal_lines(entry.verdict + ". " + entry.reason,
                          padded(entry.subject, 11) + padded(grade_word(entry.grade), 8));
  }
  return out;
}

// A command is never wrapped, so that it can be copied.
std::string terminal_faults(const FaultList& faults) {
  std::string out;
  int number = 0;
  for (const FaultList::Entry& fault : faults.entries) {
    if (number > 0) out += '\n';
    out += terminal_lines(fault.title, fmt::format("{}. ", ++number)) + terminal_lines(fault.text, "   ") +
           terminal_lines(fault.remedy, "   > ");
    if (!fault.command.empty()) out += "     " + printable(fault.command) + "\n";
  }
  return out;
}

std::string terminal_block(const Block& block, const Section& section) {
  if (const auto* paragraph = std::get_if<Paragraph>(&block)) {
    if (paragraph->tone == Tone::code) return printable(paragraph->text) + "\n";
    return terminal_lines(paragraph->text, paragraph->tone == Tone::warning ? "! " : "");
  }
  if (const auto* list = std::get_if<List>(&block)) return terminal_list(*list);
  if (const auto* card = std::get_if<Scorecard>(&block)) return terminal_scorecard(*card);
  if (const auto* faults = std::get_if<FaultList>(&block)) return terminal_faults(*faults);
  const auto* table = std::get_if<Table>(&block);
  if (!table || table->lengthy) return "";
  return (table->title == section.title ? "" : terminal_lines(table->title)) + text_table(*table);
}

void add_after_blank_line(std::string& out, const std::string& lines) {
  if (!out.empty() && !lines.empty()) out += '\n';
  out += lines;
}

std::string terminal_section(const Section& section) {
  std::string body;
  for (const Block& block : section.blocks) add_after_blank_line(body, terminal_block(block, section));
  if (body.empty() || section.title.empty()) return body;
  const std::string underline(std::min(display_width(printable(section.title)), terminal_width), '=');
  return terminal_lines(section.title) + underline + "\n" + body;
}

Section gists_of(const Document& document) {
  List gists;
  for (const Section& section : document.sections) {
    if (!section.gist.empty()) gists.items.push_back(section.title + ": " + section.gist);
  }
  return {"In the full report", {gists}};
}

std::string where_the_rest_is(const Document& document) {
  if (std::ranges::any_of(document.sections, [](const Section& section) { return !section.gist.empty(); }))
    return "For the full report, add --out FILE.html or --out FILE.md.\n";
  for (const Section& section : document.sections) {
    for (const Block& block : section.blocks) {
      const auto* table = std::get_if<Table>(&block);
      if (table && table->lengthy) return "Charts and longer tables: add --out FILE.html or --out FILE.csv.\n";
    }
  }
  return "";
}

}  // namespace

std::string render_text(const Document& document) {
  std::string out = terminal_lines(document.title) + terminal_lines(document.subtitle);
  for (const std::string& notice : notices_of(document)) {
    const std::size_t command = notice.find(" lifesim replay ");
    out += terminal_lines(notice.substr(0, command));
    if (command != std::string::npos) out += " " + printable(notice.substr(command)) + "\n";
  }
  for (const Section& section : document.sections) {
    if (section.gist.empty()) add_after_blank_line(out, terminal_section(section));
  }
  add_after_blank_line(out, terminal_section(gists_of(document)));
  add_after_blank_line(out, where_the_rest_is(document));
  return out;
}

}  // namespace lifesim::report
