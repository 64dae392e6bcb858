#include <fmt/core.h>

#include "sim/report/common.h"
#include "sim/report/html/blocks.h"
#include "sim/report/html/markup.h"
#include "sim/report/html/style.h"
#include "sim/report/render.h"

namespace lifesim::report {
namespace {

// The empty icon stops the browser from asking for one, and the policy forbids every other request.
constexpr std::string_view page_preamble = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
)";

std::string page_header(const Document& document) {
  std::string out = html::text_element("h1", "", document.title);
  out += html::text_element("p", "subtitle", document.subtitle);
  for (const std::string& notice : notices_of(document)) out += html::text_element("p", "warning", notice);
  return "<header>\n" + out + "</header>\n";
}

std::string page_contents(const Document& document) {
  constexpr int fewest_worth_listing = 5;
  std::string links;
  int count = 0;
  for (std::size_t i = 0; i < document.sections.size(); ++i) {
    const std::string& title = document.sections[i].title;
    if (!document.sections[i].gist.empty()) return "";  // folded sections are their own contents
    if (title.empty()) continue;
    links += fmt::format("<a href=\"#section-{}\">{}</a>\n", i + 1, html::escaped(title));
    ++count;
  }
  return count < fewest_worth_listing ? "" : "<nav aria-label=\"Contents\">\n" + links + "</nav>\n";
}

std::string page_section(const Section& section, std::size_t number) {
  std::string body;
  for (const Block& block : section.blocks) {
    body += std::visit([](const auto& content) { return html::to_html(content); }, block);
  }
  const std::string heading = html::text_element("h2", "", section.title);
  if (section.gist.empty()) return fmt::format("<section id=\"section-{}\">\n{}{}</section>\n", number, heading, body);
  return fmt::format("<details class=\"fold\" id=\"section-{}\"><summary>{}{}</summary>\n{}</details>\n", number,
                     heading, html::text_element("span", "", section.gist), body);
}

std::string page_footer(const Document& document) {
  std::string out;
  if (!document.provenance.empty()) {
    out += "<h2>Provenance</h2>\n<dl>\n";
    for (const auto& [name, value] : document.provenance) {
      out += fmt::format("<dt>{}</dt><dd>{}</dd>\n", html::escaped(name), html::escaped(value));
    }
    out += "</dl>\n";
  }
  if (!document.command.empty()) out += "<h2>Reproduce</h2>\n" + html::text_element("pre", "", document.command);
  return out.empty() ? out : "<footer>\n" + out + "</footer>\n";
}

}  // namespace

std::string html_style() {
  return fmt::format("{}{}{}{}", html::page_style, html::verdict_style, html::chart_style, html::phone_and_print_style);
}

std::string render_html_section(const Document& document, std::size_t index) {
  return page_section(document.sections.at(index), index + 1);
}

std::string render_html(const Document& document) {
  std::string out = fmt::format("{}<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n", page_preamble,
                                html::escaped(document.title), html_style());
  out += page_header(document) + page_contents(document) + "<main>\n";
  for (std::size_t i = 0; i < document.sections.size(); ++i) out += render_html_section(document, i);
  out += "</main>\n" + page_footer(document) + "</body>\n</html>\n";
  return out;
}

}  // namespace lifesim::report
