#include "sim/report/common.h"

#include <algorithm>
#include <array>

namespace lifesim::report {

std::vector<std::string> notices_of(const Document& document) {
  std::vector<std::string> notices;
  if (!document.stand_ins.empty()) {
    notices.push_back("Stand-in " + document.stand_ins + ": these results say nothing about the boxed game.");
  }
  if (document.partial) notices.emplace_back("Partial result: the run was stopped early, or is one shard of several.");
  notices.insert(notices.end(), document.cautions.begin(), document.cautions.end());
  return notices;
}

std::size_t column_count(const Table& table) {
  std::size_t count = table.columns.size();
  for (const auto& row : table.rows) count = std::max(count, row.size());
  return count;
}

std::string heading_at(const Table& table, std::size_t column) {
  return column < table.columns.size() ? table.columns[column] : "";
}

const Cell& cell_at(const std::vector<Cell>& row, std::size_t column) {
  static const Cell blank;
  return column < row.size() ? row[column] : blank;
}

const char* grade_word(Scorecard::Grade grade) {
  return std::array{"ok", "watch", "fix", "unsure", ""}[static_cast<std::size_t>(grade)];
}

bool holds_figures(const Table& table, std::size_t column) {
  return std::any_of(table.rows.begin(), table.rows.end(),
                     [&](const auto& row) { return std::holds_alternative<Figure>(cell_at(row, column)); });
}

}  // namespace lifesim::report
