// The single changes that might mend a fault, each as a ladder of round settings.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/games/edition.h"

namespace lifesim {

// Where the cause of a fault is likely to lie.
struct Suspects {
  std::vector<std::string> names;       // of a deck, route or decision; values with a word of theirs are suspect
  std::vector<std::vector<int>> roads;  // rows of the board
  std::string deck;
  int card = -1;  // the row of one card in that deck, or -1 for the whole deck
  std::string decision;
  std::string card_flag;  // the cards that have it are suspect together
};

struct Tweak {
  std::vector<std::string> changes;  // --set words
  std::string words;                 // "Raising house resale from 0% to 90%"
};

struct Lever {
  double from = 0;
  std::vector<double> steps;  // ever further from there
  std::function<Tweak(double)> at;
  // How loath a designer would be to touch it. 0 is for one value among the suspects, and 1 weighs as much as doubling
  // that.
  double reluctance = 0;
  bool is_suspect = true;
  bool is_amount = false;  // it can be set between its steps
  bool is_whole = true;

  // The numbers of two significant digits from one setting to another, which is included.
  std::vector<double> finer_steps(double near, double far) const;
};

// The likeliest first. They refer to the edition, which must outlive them.
std::vector<Lever> levers_for(const Edition& edition, const Suspects& suspects);

}  // namespace lifesim
