// Games played on from a position, many at a time.
#pragma once

#include <span>

#include "engine/core/outcome.h"

namespace lifesim {

// An outcome with this for its `moves` is of a game that does not fit a vector lane, and must be played by itself.
inline constexpr int kOverflowed = -1;

struct Rollout {
  int game = 0;    // counted from the first, whose luck it gets
  int answer = 0;  // to the position's question
};

class RolloutPlayer {
 public:
  static constexpr int kMostAtOnce = 512;

  virtual ~RolloutPlayer() = default;
  // `position` is the State of the game in hand. The games' numbers may differ only in their low 32 bits.
  virtual void play_on(const CommonState& position, GameId first, std::span<const Rollout> rollouts,
                       std::span<Outcome> outcomes) const = 0;
};

}  // namespace lifesim
