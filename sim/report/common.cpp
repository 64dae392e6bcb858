#include "sim/report/common.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lifesim::report {
namespace {

std::string stand_in_notice(const PlayedEdition& edition, bool is_named) {
  const std::string heading = "Stand-in " + edition.stand_ins + (is_named ? " in " + edition.name : "");
  if (edition.stand_ins == "board and cards" && edition.guessed.empty())
    return fmt::format("{}: {} results say nothing about the boxed game.", heading, is_named ? "its" : "these");
  const std::string parts = edition.stand_ins == "board"             ? "the board"
                            : edition.stand_ins == "cards"           ? "the cards"
                            : edition.stand_ins == "cards (in part)" ? "some of the cards"
                                                                     : "the board and some of the cards";
  return fmt::format("{}: the edition guesses at {}. Figures that depend on that may differ in the boxed game.",
                     heading, edition.guessed.empty() ? parts : edition.guessed);
}

}  // namespace

std::vector<std::string> notices_of(const Document& document) {
  std::vector<std::string> notices;
  for (const PlayedEdition& edition : document.editions) {
    const auto differs = [&](const PlayedEdition& other) { return other.stand_ins != edition.stand_ins; };
    const std::string notice = stand_in_notice(edition, std::ranges::any_of(document.editions, differs));
    if (!edition.stand_ins.empty() && std::ranges::count(notices, notice) == 0) notices.push_back(notice);
  }
  if (document.partial) notices.emplace_back("Partial result: the run was stopped early, or is one shard of several.");
  notices.insert(notices.end(), document.cautions.begin(), document.cautions.end());
  for (const std::string& warning : document.warnings) notices.push_back("Warning: " + warning);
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
