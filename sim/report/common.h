// What every format says or decides alike.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/report/document.h"

namespace lifesim::report {

// What a reader must know before trusting the numbers.
std::vector<std::string> notices_of(const Document& document);
// Counts the cells of a row that is longer than the heading, so that nothing is lost.
std::size_t column_count(const Table& table);
// These two are empty past the end.
std::string heading_at(const Table& table, std::size_t column);
const Cell& cell_at(const std::vector<Cell>& row, std::size_t column);
// What marks a grade where there is no colour; empty for a neutral one.
const char* grade_word(Scorecard::Grade grade);
// Such a column is aligned to the right.
bool holds_figures(const Table& table, std::size_t column);

}  // namespace lifesim::report
