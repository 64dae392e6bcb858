#pragma once

#include <algorithm>

#include "engine/core/seating.h"

namespace lifesim {

// Wins are counted in sixtieths, which any tie among six players divides exactly.
inline constexpr int kWholeWin = 60;

// The sixtieths that each seat wins with these scores.
inline BySeat<int> share_win(const BySeat<Money>& scores, int players) {
  constexpr std::array<int, kMaxPlayers + 1> kShares{0, 60, 30, 20, 15, 12, 10};
  Money top = scores[0];
#pragma GCC unroll 6
  for (int seat = 1; seat < players; ++seat) top = std::max(top, scores[seat]);
  int winners = 0;
#pragma GCC unroll 6
  for (int seat = 0; seat < players; ++seat) winners += scores[seat] == top;
  BySeat<int> shares{};
#pragma GCC unroll 6
  for (int seat = 0; seat < players; ++seat) shares[seat] = (scores[seat] == top) * kShares[winners];
  return shares;
}

// How one game ended. Every list is by seat.
struct Outcome {
  BySeat<Money> scores{};
  BySeat<Money> halfway{};  // the standings half way through; all zero when the game ended sooner
  SeatOrder order{};
  bool unfinished = false;
  std::int8_t winner = kNobody;  // the seat that own rules made the winner, whatever the scores
  std::uint8_t bankrupts = 0;    // a bit for each seat
  bool idle = false;             // what an experiment forces never came up
  int moves = 0;
  int turns = 0;

  // The scores as they rank.
  BySeat<Money> standings() const {
    BySeat<Money> ranked = scores;
    for (int seat = 0; seat < kMaxPlayers; ++seat)
      ranked[seat] = (bankrupts >> seat & 1U) != 0 ? kOutOfGame : scores[seat];
    return ranked;
  }

  // The sixtieths that each seat wins.
  BySeat<int> wins(int players) const {
    if (!unfinished && winner == kNobody) [[likely]]
      return bankrupts == 0 ? share_win(scores, players) : share_win(standings(), players);
    BySeat<int> shares{};
    if (!unfinished) shares[winner] = kWholeWin;
    return shares;
  }

  bool operator==(const Outcome&) const = default;
};

}  // namespace lifesim
