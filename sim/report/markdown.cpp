#include <fmt/core.h>

#include "sim/report/common.h"
#include "sim/report/render.h"
#include "sim/report/wording.h"

namespace lifesim::report {
namespace {

bool is_ascii_word_character(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// Whether CommonMark or GitHub could take this character for markup, where it stands.
bool is_markdown_syntax(std::string_view text, std::size_t at) {
  const char before = at > 0 ? text[at - 1] : ' ';
  const char after = at + 1 < text.size() ? text[at + 1] : ' ';
  switch (text[at]) {
    case '_': return !is_ascii_word_character(before) || !is_ascii_word_character(after);
    case '&': return after != ' ';
    case '$': return text.find('$') != text.rfind('$');
    case '#': return at == 0 || (before == ' ' && text.find_first_not_of('#', at) == std::string_view::npos);
    case '>': return at == 0;
    case '+':
    case '-': return at == 0 && !is_ascii_word_character(after);
    case '.':
    case ')': return at > 0 && after == ' ' && text.find_first_not_of("0123456789") == at;
    default: return std::string_view("\\`*[]<|~").find(text[at]) != std::string_view::npos;
  }
}

std::string markdown_text(std::string_view raw) {
  std::string text = printable(raw);
  // Outer spaces would start a code block, or undo emphasis.
  text.erase(text.find_last_not_of(' ') + 1);
  text.erase(0, text.find_first_not_of(' '));
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_markdown_syntax(text, at)) out += '\\';
    out += text[at];
  }
  return out;
}

// Nothing at all for empty text.
std::string markdown_line(std::string_view open, std::string_view raw, std::string_view close = "") {
  const std::string text = markdown_text(raw);
  return text.empty() ? "" : fmt::format("{}{}{}\n\n", open, text, close);
}

std::string markdown_command(std::string_view raw) {
  const std::string command = printable(raw);
  std::string fence = "```";
  while (command.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}sh\n{1}\n{0}\n\n", fence, command);
}

std::string markdown_paragraph(const Paragraph& paragraph) {
  switch (paragraph.tone) {
    case Tone::headline: return markdown_line("**", paragraph.text, "**");
    case Tone::note: return markdown_line("*", paragraph.text, "*");
    case Tone::warning: return markdown_line("> ", paragraph.text);
    case Tone::code: return markdown_command(paragraph.text);
    default: return markdown_line("", paragraph.text);
  }
}

std::string markdown_list(const List& list) {
  std::string out;
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    out += fmt::format("{} {}\n", list.numbered ? std::to_string(i + 1) + "." : "-", markdown_text(list.items[i]));
  }
  return out.empty() ? out : out + "\n";
}

// Only its currency can be a user's text.
std::string markdown_figure(Figure figure) {
  figure.currency = figure.currency == "$" ? "\\$" : markdown_text(figure.currency);
  return figure_text(figure);
}

std::string markdown_table(const Table& table) {
  const std::size_t count = column_count(table);
  if (count == 0) return "";
  std::string out;
  for (std::size_t i = 0; i < count; ++i) out += "| " + markdown_text(heading_at(table, i)) + " ";
  out += "|\n";
  for (std::size_t i = 0; i < count; ++i) out += holds_figures(table, i) ? "|---:" : "|---";
  out += "|\n";
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < count; ++i) {
      const Cell& cell = cell_at(row, i);
      const auto* figure = std::get_if<Figure>(&cell);
      out += "| " + (figure ? markdown_figure(*figure) : markdown_text(std::get<std::string>(cell))) + " ";
    }
    out += "|\n";
  }
  return out + "\n";
}

std::string markdown_scorecard(const Scorecard& card) {
  Table table{"", {"Subject", "Grade", "Verdict", "Why"}};
  for (const Scorecard::Entry& entry : card.entries)
    table.rows.push_back({entry.subject, grade_word(entry.grade), entry.verdict, entry.reason});
  return markdown_table(table);
}

std::string markdown_faults(const FaultList& faults) {
  std::string out;
  int number = 0;
  for (const FaultList::Entry& fault : faults.entries) {
    out += markdown_line(fmt::format("### {}. ", ++number), fault.title) + markdown_line("", fault.text) +
           markdown_line("> ", fault.remedy) + (fault.command.empty() ? "" : markdown_command(fault.command));
  }
  return out;
}

std::string markdown_section(const Section& section) {
  std::string body = markdown_line("**", section.gist, "**");
  for (const Block& block : section.blocks) {
    if (const auto* paragraph = std::get_if<Paragraph>(&block)) body += markdown_paragraph(*paragraph);
    if (const auto* list = std::get_if<List>(&block)) body += markdown_list(*list);
    if (const auto* card = std::get_if<Scorecard>(&block)) body += markdown_scorecard(*card);
    if (const auto* faults = std::get_if<FaultList>(&block)) body += markdown_faults(*faults);
    if (const auto* table = std::get_if<Table>(&block)) {
      if (table->title != section.title) body += markdown_line(section.title.empty() ? "## " : "### ", table->title);
      body += markdown_table(*table);
    }
  }
  return body.empty() ? body : markdown_line("## ", section.title) + body;
}

std::string markdown_footer(const Document& document) {
  std::string out;
  if (!document.provenance.empty()) {
    out += "## Provenance\n\n";
    for (const auto& [name, value] : document.provenance) {
      out += "- " + markdown_text(fmt::format("{}: {}", name, value)) + "\n";
    }
    out += '\n';
  }
  if (!document.command.empty()) out += "## Reproduce\n\n" + markdown_command(document.command);
  return out;
}

}  // namespace

std::string render_markdown(const Document& document) {
  std::string out = markdown_line("# ", document.title) + markdown_line("", document.subtitle);
  for (const std::string& notice : notices_of(document)) out += markdown_line("> ", notice);
  for (const Section& section : document.sections) out += markdown_section(section);
  out += markdown_footer(document);
  if (!out.empty()) out.pop_back();
  return out;
}

}  // namespace lifesim::report
