// What one batch is to play.
#pragma once

#include "sim/lanes/field.h"

namespace lifesim::lanes {

// A position lies in the middle of a turn, and the lanes take games only between turns.
class TurnEnds {
 public:
  // The State of this rollout as its first turn ends, until the next call. Null if the game ended first, and has its
  // outcome. The outcome's `order` is set either way.
  virtual const CommonState* reach(const Rollout& rollout, Outcome& outcome) = 0;

 protected:
  ~TurnEnds() = default;
};

// A game with this for its `moves` was played to the end in a detour, which has written its outcome.
inline constexpr int kSettled = kOverflowed - 1;

// The own rules of a classic or SpongeBob edition, which the scalar engine plays for one game at a time. Games are
// numbered from `first`.
class Detours {
 public:
  // Before the first step, and before the final count.
  virtual void open(OneGame first, int games) = 0;
  virtual void close(OneGame first, int games) = 0;
  // Finishes the moves whose hops ask for it.
  virtual void take(OneGame first, std::span<const std::int32_t> games) = 0;
  virtual void note_standings(OneGame first, std::span<const std::int32_t> games) = 0;
  virtual void note_branch(OneGame game, int branch) = 0;

 protected:
  ~Detours() = default;
};

// 1 to kGamesPerBatch games, whose numbers differ only in their low 32 bits.
struct BatchOrder {
  GameId first;
  std::span<Outcome> outcomes;
  std::span<const Rollout> rollouts;  // one for each outcome, or none for new games
  TurnEnds* turn_ends = nullptr;
  Ledger* ledger = nullptr;  // for new games only
  Detours* detours = nullptr;
};

}  // namespace lifesim::lanes
