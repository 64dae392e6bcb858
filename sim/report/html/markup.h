// The only ways in which text and figures enter a page.
#pragma once

#include <string>
#include <string_view>

#include "sim/report/document.h"

namespace lifesim::report::html {

// Safe between tags and in a quoted attribute.
std::string escaped(std::string_view text);
// <tag class="…">text</tag>, or nothing for empty text.
std::string text_element(std::string_view tag, std::string_view css_class, std::string_view text);
// data-path and data-value, each after a space. A missing value has only its path.
std::string figure_attributes(const Figure& figure);
// The value, and its interval in a lighter ink.
std::string figure_span(const Figure& figure);
// An SVG group that stands for a figure, and shows "label: figure" on hover.
std::string figure_mark(const Figure& figure, std::string_view label, std::string_view shapes);
std::string captioned(std::string_view title, std::string_view body);

}  // namespace lifesim::report::html
