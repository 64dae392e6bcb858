// How a player would speak of the built-in decisions and facts.
#pragma once

#include <string_view>

namespace lifesim {

struct FactWords {
  enum class Kind { amount, count, flag, too_hard };  // the last is not worked out at a table

  std::string_view name;
  Kind kind = Kind::too_hard;
  std::string_view phrase;  // an amount's noun; a count's clause, with {} for the number; a flag's clause
  std::string_view other;   // what a ranking by it takes most of; or a flag's clause when it is 0
};

// Null for one that an edition has added.
const FactWords* words_for_fact(std::string_view name);
// "Buy a stock", or for a choice among options "At a fork, take the branch". Empty for a name that it does not know.
std::string_view words_for_decision(std::string_view name);

}  // namespace lifesim
