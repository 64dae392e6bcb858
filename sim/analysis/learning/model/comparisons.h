// Pairs of options, each played out from one position on the same luck.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lifesim::learning {

// What follows option B. An offer that stands from turn to turn needs both. To a player who will take it next turn, no
// only means a delay, and so a bad bargain never shows until it is set against refusing for good.
enum Sequel { kPlayOn, kNeverAgree };
template <class T>
using BySequel = std::array<T, 2>;

// In a yes-or-no decision A is yes. In any other it is the option that the strategy took.
struct Comparison {
  float gain = 0;        // in win share, from taking A and not B
  float stands_for = 1;  // the pairs like it that were met
  bool took_a = true;
  bool a_comes_first = false;     // and so wins a tie
  std::int8_t start_prefers = 0;  // 1 for A, -1 for B, 0 if it picks at random
};

struct Comparisons {
  std::vector<Comparison> rows;
  std::array<std::vector<std::vector<float>>, 2> inputs;  // by side, input and row. A yes-or-no decision has no B

  int sides() const { return inputs[1].empty() ? 1 : 2; }
};

}  // namespace lifesim::learning
