// An effect's luck is counted from the player's last move, so in a game without moves one extra roll shifts all that
// follow. Games that are played on from a position start each turn afresh, which keeps two options on the same luck.
#pragma once

namespace lifesim::own {

// A count of draws that no game reaches by itself. The player's next move ends it.
inline constexpr int kDrawsByTurn = 1 << 25;
inline constexpr int kBitsOfDrawsInTurn = 6;

constexpr int draws_at_new_turn(int draws) {
  return draws < kDrawsByTurn ? draws : ((draws >> kBitsOfDrawsInTurn) + 1) << kBitsOfDrawsInTurn;
}

}  // namespace lifesim::own
