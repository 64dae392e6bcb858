// Finds the conditions that cannot mean what they say, such as `x == 5 or 6`.
#pragma once

#include <functional>

#include "engine/language/expression.h"

namespace lifesim {

// What is known of a name before any game.
struct Known {
  std::optional<double> constant;
  bool never_zero = false;
  bool is_own = false;  // a counter, a column, or a variable that holds no condition
};

// What the whole expression is taken as.
enum class TakenAs { number, condition, money };

Doubts doubts_of_conditions(const Expression& expression, TakenAs use,
                            const std::function<Known(const std::string&)>& known);

// For a fact that counts from 1.
bool counts_from_one(std::string_view fact);

}  // namespace lifesim
