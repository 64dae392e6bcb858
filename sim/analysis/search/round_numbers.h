// Numbers that could be printed on a card.
#pragma once

#include <vector>

namespace lifesim::search {

// In rising order, those from `low` to `high` with about two significant digits, and more where the range is narrow.
// None is much finer than `start`, the present value.
std::vector<double> round_numbers(double low, double high, double start, bool whole);

// To two significant digits, or to three that end in 5 as 125 does.
double nearest_round_number(double number, bool whole);

// 0 for 20,000, 1 for 25,000, 2 for 23,000, 3 for 23,500 and so on. Small whole numbers have none.
int roughness_of(double number);

}  // namespace lifesim::search
