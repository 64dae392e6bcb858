#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/report/document.h"

namespace lifesim::report::samples {

inline Figure around(double value, double half_width, Unit unit = Unit::share, std::string path = "") {
  return {{value, half_width / 2, value - half_width, value + half_width}, unit, std::move(path)};
}

inline Figure alone(double value, Unit unit) { return {{value}, unit}; }

inline Document holding(std::vector<Block> blocks) { return {.sections = {{"", std::move(blocks)}}}; }

inline int occurrences(std::string_view text, std::string_view part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + part.size())) ++count;
  return count;
}

inline BoardMap board_of(const std::vector<std::vector<int>>& next) {
  BoardMap map;
  for (const auto& links : next) map.spaces.push_back({.next = links});
  return map;
}

// Every kind of block, with `text` in every string and `figure` in every figure.
inline Document everywhere(const std::string& text, const Figure& figure) {
  const double value = figure.estimate.value.value_or(0);
  const Axis axis{text, figure.unit};
  const ReferenceLine reference{value, text};
  const std::vector<Block> blocks = {
      Paragraph{text},
      List{{text}},
      Table{text, {text, text}, {{text, figure}}, 1, 1},
      BarChart{text, axis, {{text, figure}}, reference},
      LineChart{text, axis, axis, {{text, {{1, figure}}}}, reference},
      DistributionChart{text, axis, {0, 1}, {{text, {value}}}},
      HeatMap{text, text, text, text, {text}, {text}, {{figure}}, value},
      BoardMap{text, text, {{text, text, text, text, {}, BoardMap::Role::stop, true, figure}}},
  };
  return {text, text, text, text, {{text, text, text}}, true, {text}, {text}, {{text, blocks}}, {{text, text}}, text};
}

}  // namespace lifesim::report::samples
