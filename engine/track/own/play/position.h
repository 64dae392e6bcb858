// The part of a typed position that own rules add.
#pragma once

#include <functional>

#include "engine/core/position.h"
#include "engine/track/own/rulebook.h"

namespace lifesim::own {

PositionSpec with_own_keys(PositionSpec spec, const Rulebook& book);
// The position as the game alone should read it.
Position part_for_game(const Rulebook& book, Position position);

struct SetUpStage {
  const Rulebook& book;
  CommonTrackState& table;
  State& own;
  Host& host;
  const Sight& sight;
  BySeat<Pawn*> pawns;
  std::function<void()> reset;  // to the state that the game made of its part
};

// For a decision of an effect, the position is as it stood when that effect began, and the effect is run up to there.
void set_up_own(const EditionData& data, const Position& position, const SetUpStage& stage, Faults& faults);

}  // namespace lifesim::own
