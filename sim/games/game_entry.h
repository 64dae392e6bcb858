// What can be asked of an edition's game without playing it.
#pragma once

#include "engine/core/facts.h"
#include "engine/core/position.h"
#include "sim/games/match.h"
#include "sim/ledger/ledger_layout.h"

namespace lifesim {

struct GameEntry {
  const GameSpec* spec;
  std::unique_ptr<Match> (*make_match)(const MatchSetup&, const EngineChoice&);
  std::vector<Fact> (*facts)(const Edition&);
  std::vector<std::string> (*option_groups)(const EditionData&, int decision);
  PositionSpec (*position_spec)(const EditionData&);
  std::shared_ptr<const Situation> (*set_up)(const std::shared_ptr<const Edition>&, const Position&, Faults&);
};

// What a game's ledger needs beyond its GameSpec.
struct LedgerTerms {
  std::vector<GameCount> counts;
  std::string_view deck_of_prizes;      // whose cards are won, and never dealt
  std::string_view decision_of_spaces;  // other than a fork's
  std::string_view kind_on_offer;       // in that decision
};

const GameEntry& game_of(const Edition& edition);
const LedgerTerms& ledger_terms(const Edition& edition);

}  // namespace lifesim
