// A validated edition: a game, and the data of one printing of it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/core/game_spec.h"
#include "sim/text/json.h"

namespace lifesim {

struct Edition {
  const GameSpec* spec = nullptr;  // the game's, with all that the edition adds
  std::string name;
  std::string title;     // the name, when the file gives none
  std::string currency;  // for reports, as in "$" or "gold"; may be empty
  std::string hash;      // of the game, rules, board and decks, however they were spelt
  Json provenance;       // the file's own, with "changes" listing what `set` and --set altered
  EditionData data;
  std::vector<std::string> warnings;
  std::vector<std::string> intended;  // metric paths of imbalances that the designer means
  std::string lineup;                 // the file's default, if it names one
  bool has_own_rules = false;
  bool is_stored = false;                    // in a result, whose games were played as its rules parse, doubtful or not
  std::shared_ptr<const GameSpec> own_spec;  // keeps `spec` alive, unless that is the game's own

  void use_spec(GameSpec own) { spec = (own_spec = std::make_shared<const GameSpec>(std::move(own))).get(); }
};

using EditionPtr = std::shared_ptr<const Edition>;

}  // namespace lifesim
