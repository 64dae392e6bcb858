// A position typed in from a real table.
#pragma once

#include <string>
#include <vector>

#include "engine/core/game_spec.h"

namespace lifesim {

struct PositionSpec {
  std::vector<FieldSpec> table;  // besides `to_move` and `decision`, which every game has
  std::vector<FieldSpec> player;
};

// The turn of `to_move` is about to begin.
inline constexpr int kNoDecision = -1;

struct Position {
  int to_move = 0;
  int decision = kNoDecision;
  Record table;
  std::vector<Record> players;  // in turn order
  bool has_own_rules = false;   // which can bring about what the game alone never does
};

inline Place player_place(int seat, std::string key) { return {Place::Part::player, "", seat, std::move(key)}; }
inline Place table_place(std::string key) { return {Place::Part::whole, "", -1, std::move(key)}; }

}  // namespace lifesim
