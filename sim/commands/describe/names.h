// What to call the parts of an edition before a reader who has never seen its ids.
#pragma once

#include <string>
#include <vector>

#include "sim/games/edition.h"

namespace lifesim::named {

// "college careers", from college_careers.
std::string words(std::string_view id);
std::string capitalised(std::string text);
std::string uncapitalised(std::string text);
std::string quoted(const std::string& text);
// "a, b and c"
std::string listed(const std::vector<std::string>& items, std::string_view last = "and");

bool is_money(const FieldSpec& field, double value);
// With the edition's currency or a per cent sign, where the field calls for one.
std::string amount(const Edition& edition, const FieldSpec& field, double value);
// "career", from careers, to go before "card".
std::string deck(std::string_view name);
// Its name; or its amount, when that is all that its id says; or its id as words.
std::string card(const Edition& edition, std::string_view deck, int row);
// “flood” (space 48)
std::string space(const Edition& edition, int row);
// "the fork at “crossing”", or with no name to go by "the second fork"
std::string fork(const Edition& edition, int row);
// "the short road (spaces 92 to 95)"
std::string branch(const Edition& edition, int fork, int first);
// "Spinner from 10 to 13", from rules.spinner=13.
std::string rule_change(const Edition& edition, const std::string& change);

}  // namespace lifesim::named
