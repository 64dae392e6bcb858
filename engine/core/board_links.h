// How board rows lead to one another.
#pragma once

#include <vector>

#include "engine/core/edition_data.h"

namespace lifesim {

using Links = std::vector<std::vector<int>>;

// A row leads to the row below unless it has `next`. On a loop the last row leads to the first. A link that cannot be
// made is left out and reported.
Links link_rows(const std::vector<Record>& board, bool loop, Faults& faults);
Links link_rows(const std::vector<Record>& board, bool loop);

// Every row before all that it leads to. A loop is cut where it is entered, or else at its first row.
std::vector<int> route_order(const Links& links);
// Without the links that lead back in that order.
Links without_loops(Links links);

std::vector<int> rows_of_kind(const std::vector<Record>& board, std::string_view kind);

// For each start, the rows that only it leads to, in order.
std::vector<std::vector<int>> separate_roads(const Links& links, const std::vector<int>& starts);

}  // namespace lifesim
