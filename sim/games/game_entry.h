// What can be asked of an edition's game without playing it.
#pragma once

#include "engine/core/facts.h"
#include "engine/core/position.h"
#include "sim/games/match.h"

namespace lifesim {

struct GameEntry {
  const GameSpec* spec;
  std::unique_ptr<Match> (*make_match)(const MatchSetup&, const EngineChoice&);
  std::vector<Fact> (*facts)(const Edition&);
  std::vector<std::string> (*option_groups)(const EditionData&, int decision);
  PositionSpec (*position_spec)(const EditionData&);
  std::shared_ptr<const Situation> (*set_up)(const std::shared_ptr<const Edition>&, const Position&, Faults&);
};

const GameEntry& game_of(const Edition& edition);

}  // namespace lifesim
