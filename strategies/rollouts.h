// Games played on from positions, many at a time.
#pragma once

#include <span>

#include "engine/core/outcome.h"

namespace lifesim {

// An outcome with this for its `moves` is of a game that does not fit a vector lane, and must be played by itself.
inline constexpr int kOverflowed = -1;

struct Rollout {
  const CommonState* position = nullptr;  // the State of the game in hand
  int game = 0;                           // counted from the first, whose luck it gets
  int answer = 0;                         // to the position's question
  SeatOrder order{0, 1, 2, 3, 4, 5};
};

class RolloutPlayer {
 public:
  static constexpr int kMostAtOnce = 2048;

  virtual ~RolloutPlayer() = default;
  // The games' numbers may differ only in their low 32 bits. It is fastest when positions of one turn stand together.
  virtual void play_on(GameId first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const = 0;
};

}  // namespace lifesim
