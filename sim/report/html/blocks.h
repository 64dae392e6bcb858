// Each kind of block as HTML.
//
// Charts have no fixed width. Marks are placed in percent and sized in pixels, and words are left to the browser to
// wrap, so that text is as legible on a phone as on a desktop.
#pragma once

#include <string>

#include "sim/report/document.h"

namespace lifesim::report::html {

std::string to_html(const Paragraph& paragraph);
std::string to_html(const List& list);
std::string to_html(const Table& table);
std::string to_html(const Scorecard& card);
std::string to_html(const FaultList& faults);
std::string to_html(const BarChart& chart);
std::string to_html(const LineChart& chart);
std::string to_html(const DistributionChart& chart);
std::string to_html(const HeatMap& map);
std::string to_html(const BoardMap& map);

}  // namespace lifesim::report::html
