// A validated edition: a game, and the data of one printing of it.
#pragma once

#include <string>
#include <vector>

#include "engine/core/game_spec.h"
#include "sim/text/json.h"

namespace lifesim {

struct Edition {
  const GameSpec* spec = nullptr;
  std::string name;
  std::string title;  // the name, when the file gives none
  std::string hash;   // of the game, rules, board and decks, however they were spelt
  Json provenance;    // the file's own, with "changes" listing what `set` and --set altered
  EditionData data;
  std::vector<std::string> warnings;
};

}  // namespace lifesim
