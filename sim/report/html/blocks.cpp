// The blocks that are not charts.
#include "sim/report/html/blocks.h"

#include <fmt/core.h>

#include "sim/report/common.h"
#include "sim/report/html/markup.h"
#include "sim/report/wording.h"

namespace lifesim::report::html {
namespace {

std::string table_element(const Table& table) {
  std::vector<const char*> alignments;
  std::string out = "<div class=\"scrolls\" tabindex=\"0\"><table>\n<thead><tr>";
  for (std::size_t column = 0, count = column_count(table); column < count; ++column) {
    alignments.push_back(holds_figures(table, column) ? R"( class="right")" : "");
    out += fmt::format(R"(<th scope="col"{}>{}</th>)", alignments.back(), escaped(heading_at(table, column)));
  }
  out += "</tr></thead>\n<tbody>\n";
  for (const auto& row : table.rows) {
    out += "<tr>";
    for (std::size_t column = 0; column < alignments.size(); ++column) {
      const Cell& cell = cell_at(row, column);
      const auto* figure = std::get_if<Figure>(&cell);
      const std::string content = figure ? figure_span(*figure) : escaped(std::get<std::string>(cell));
      out += static_cast<int>(column) < table.key_columns
                 ? fmt::format(R"(<th scope="row"{}>{}</th>)", alignments[column], content)
                 : fmt::format("<td{}>{}</td>", alignments[column], content);
    }
    out += "</tr>\n";
  }
  return out + "</tbody></table></div>\n";
}

}  // namespace

std::string to_html(const Paragraph& paragraph) {
  switch (paragraph.tone) {
    case Tone::headline: return text_element("p", "headline", paragraph.text);
    case Tone::note: return text_element("p", "note", paragraph.text);
    case Tone::warning: return text_element("p", "warning", paragraph.text);
    case Tone::code: return text_element("pre", "", paragraph.text);
    default: return text_element("p", "", paragraph.text);
  }
}

std::string to_html(const List& list) {
  std::string items;
  for (const std::string& item : list.items) items += text_element("li", "", item);
  return items.empty() ? "" : fmt::format("<{0}>\n{1}</{0}>\n", list.numbered ? "ol" : "ul", items);
}

std::string to_html(const Table& table) {
  if (!table.lengthy && !table.charted) return captioned(table.title, table_element(table));
  return fmt::format("<details><summary>{} ({} {})</summary>\n{}</details>\n",
                     table.title.empty() ? "Table" : escaped(table.title), with_commas(std::ssize(table.rows)),
                     table.rows.size() == 1 ? "row" : "rows", table_element(table));
}

std::string to_html(const Scorecard& card) {
  std::string out;
  for (const Scorecard::Entry& entry : card.entries) {
    const char* grade = grade_word(entry.grade);
    out += fmt::format("<li class=\"{}\"><h3>{}{}</h3>\n{}{}</li>\n", grade, escaped(entry.subject),
                       text_element("span", "grade", grade), text_element("b", "", entry.verdict),
                       text_element("p", "", entry.reason));
  }
  return "<ul class=\"scorecard\">\n" + out + "</ul>\n";
}

std::string to_html(const FaultList& faults) {
  std::string out;
  for (const FaultList::Entry& fault : faults.entries) {
    out += "<li>" + text_element("h3", "", fault.title) + text_element("p", "", fault.text);
    if (!fault.remedy.empty()) {
      out += fmt::format("<div class=\"remedy{}\">{}{}</div>", fault.is_remedied ? "" : " none",
                         text_element("p", "", fault.remedy), text_element("code", "", fault.command));
    }
    out += "</li>\n";
  }
  return out.empty() ? out : "<ol class=\"faults\">\n" + out + "</ol>\n";
}

}  // namespace lifesim::report::html
