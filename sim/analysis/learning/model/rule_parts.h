// A written rule taken apart, so that learning can build on it.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "engine/language/effect.h"

namespace lifesim::learning {

// None of these names a parameter. The score and the parts are in brackets, and are left out where luck plays a part.
struct RuleParts {
  std::string text;                // decides as the rule does
  std::string score;               // for a condition `a > b`, this is `a - b`
  std::vector<std::string> parts;  // what it adds up, and the conditions that it joins
};

RuleParts parts_of_rule(const std::string& rule, const std::map<std::string, double>& parameters, bool is_condition);

// What an effect works out or tests, in brackets and in the language of strategies. Dice count as their means.
std::string amount_text(const Expression& expression);
// What each option of a `choose` would pay the player at once, in the same way. For yes or no, it is what yes pays
// more.
std::string payout_text(const Statement& choice, bool is_condition);

}  // namespace lifesim::learning
