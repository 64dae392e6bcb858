#include "sim/games/catalog.h"

#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/trouble/game.h"
#include "sim/games/bound_match.h"
#include "sim/games/specs.h"

namespace lifesim {
namespace {

// A new game needs one line here.
const std::vector<GameEntry>& game_entries() {
  static const std::vector<GameEntry> entries{
      bind_game<spongebob::Game>(),
      bind_game<classic::Game>(),
      bind_game<trouble::Game>(),
  };
  return entries;
}

}  // namespace

const std::vector<const GameSpec*>& game_specs() {
  static const std::vector<const GameSpec*> specs = [] {
    std::vector<const GameSpec*> all;
    for (const GameEntry& entry : game_entries()) all.push_back(entry.spec);
    return all;
  }();
  return specs;
}

const GameEntry& game_of(const Edition& edition) {
  const std::vector<GameEntry>& entries = game_entries();
  return *std::find_if(entries.begin(), entries.end(),
                       [&](const GameEntry& entry) { return entry.spec == edition.spec; });
}

const std::vector<std::string>& engine_names() {
  static const std::vector<std::string> names{"auto", "scalar", "lanes"};
  return names;
}

std::unique_ptr<Match> make_match(const MatchSetup& setup, const EngineChoice& choice) {
  return game_of(*setup.edition).make_match(setup, choice);
}

}  // namespace lifesim
