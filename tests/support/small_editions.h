// Editions small enough to work out by hand.
#pragma once

#include <string>

#include "sim/input/editions/edition.h"

namespace lifesim::test {

// `spaces` are words of the form kind[:amount[:career]][>next|next], which get the ids 1, 2 and so on. In a track game
// both starts ("college" and "career") lead to space 1, and a last space, "end", is added. `patch` is a JSON merge
// patch on the edition file. See small_editions.cpp for the rules and cards.
Json small_edition_json(const std::string& game, const std::string& spaces, const std::string& patch = "{}");
Edition small_edition(const std::string& game, const std::string& spaces, const std::string& patch = "{}");

// The word that many times, with a space after each.
std::string repeated(const std::string& word, int times);

}  // namespace lifesim::test
