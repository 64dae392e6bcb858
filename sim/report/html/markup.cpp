#include "sim/report/html/markup.h"

#include <fmt/core.h>

#include "sim/report/numbers.h"
#include "sim/report/wording.h"

namespace lifesim::report::html {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      default: out += c;
    }
  }
  return out;
}

std::string text_element(std::string_view tag, std::string_view css_class, std::string_view text) {
  if (text.empty()) return "";
  if (css_class.empty()) return fmt::format("<{0}>{1}</{0}>\n", tag, escaped(text));
  return fmt::format("<{0} class=\"{1}\">{2}</{0}>\n", tag, css_class, escaped(text));
}

std::string figure_attributes(const Figure& figure) {
  if (figure.path.empty()) return "";
  const std::string path = fmt::format(R"( data-path="{}")", escaped(figure.path));
  const std::string value = round_trip_text(figure.estimate.value);
  return value.empty() ? path : fmt::format(R"({} data-value="{}")", path, value);
}

std::string figure_span(const Figure& figure) {
  const std::string interval = interval_text(figure);
  return fmt::format(R"(<span class="figure"{}>{}{}</span>)", figure_attributes(figure), escaped(value_text(figure)),
                     interval.empty() ? "" : " <small>" + interval + "</small>");
}

std::string figure_mark(const Figure& figure, std::string_view label, std::string_view shapes) {
  return fmt::format("<g{}><title>{}: {}</title>{}</g>\n", figure_attributes(figure), escaped(label),
                     escaped(figure_text(figure)), shapes);
}

std::string captioned(std::string_view title, std::string_view body) {
  return fmt::format("<figure>\n{}{}</figure>\n", text_element("figcaption", "", title), body);
}

}  // namespace lifesim::report::html
