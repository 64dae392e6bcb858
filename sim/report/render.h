#pragma once

#include <string>

#include "sim/report/document.h"

namespace lifesim::report {

// For a terminal: prose and tables. Charts are left out, so each must have a table that tells the same.
std::string render_text(const Document& document);
std::string render_markdown(const Document& document);
// One estimate a row.
std::string render_csv(const Document& document);
// One file that works offline.
std::string render_html(const Document& document);
// Its parts, for a page of another's making.
std::string render_html_section(const Document& document, std::size_t index);
std::string html_style();
std::string render_svg(const Document& document);  // its board alone; empty if it has none

}  // namespace lifesim::report
