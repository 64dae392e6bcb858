#include "sim/games/game_entry.h"

#include "engine/blank/game.h"
#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/track/own/play/game.h"
#include "engine/trouble/game.h"
#include "sim/games/bound_match.h"
#include "sim/games/specs.h"

namespace lifesim {
namespace {

// A game is bound twice if it takes own rules, so that an edition without any pays nothing for them.
struct Bindings {
  std::optional<GameEntry> alone;
  std::optional<GameEntry> with_own_rules;
  LedgerTerms ledger;

  const GameSpec* spec() const { return (alone ? alone : with_own_rules)->spec; }
};

// A new game needs one line here.
const std::vector<Bindings>& all_games() {
  static const std::vector<Bindings> games{
      {bind_game<spongebob::Game>(), bind_game<own::Game<spongebob::Game>>(), {{kWorkingTurns, kTilesHeld}, "raffle"}},
      {bind_game<classic::Game>(),
       bind_game<own::Game<classic::Game>>(),
       {{kWorkingTurns, kLoansTaken, kTilesHeld, kChildrenHad}}},
      {bind_game<trouble::Game>(), std::nullopt, {{kWorkingTurns, kPegsHeld}, "", "speedway_exit", "speedway"}},
      {std::nullopt, bind_game<own::Game<blank::Game>>(), {{kWorkingTurns, kLoansTaken}}},
  };
  return games;
}

const Bindings& bindings_of(std::string_view name) {
  return *std::ranges::find_if(all_games(), [&](const Bindings& game) { return game.spec()->name == name; });
}

}  // namespace

const std::vector<const GameSpec*>& game_specs() {
  static const std::vector<const GameSpec*> specs = [] {
    std::vector<const GameSpec*> all;
    for (const Bindings& game : all_games()) all.push_back(game.spec());
    return all;
  }();
  return specs;
}

const GameSpec& game_named(std::string_view name) { return *bindings_of(name).spec(); }

const GameEntry& game_of(const Edition& edition) {
  const Bindings& game = bindings_of(edition.spec->name);
  return *(edition.has_own_rules ? game.with_own_rules : game.alone);
}

const LedgerTerms& ledger_terms(const Edition& edition) { return bindings_of(edition.spec->name).ledger; }

const std::vector<std::string>& engine_names() {
  static const std::vector<std::string> names{"auto", "scalar", "lanes"};
  return names;
}

bool differs_only_in_treatment(const MatchSetup& first, const MatchSetup& second) {
  const auto is_plain = [](const MatchSetup& setup) {
    return !setup.start && !setup.experimenter && !(setup.forcing && (setup.dealt || setup.edition->spec->loop));
  };
  return is_plain(first) && is_plain(second) && first.edition == second.edition && first.seating == second.seating &&
         first.seed == second.seed && std::ranges::equal(first.lineup, second.lineup, [](const auto& a, const auto& b) {
           return plays_alike(a, b);
         });
}

void play_forgivingly(const Match& match, std::uint64_t first, std::span<Outcome> outcomes, Treatments treatments) {
  try {
    match.play(first, outcomes, treatments);
  } catch (const InputError&) {
    if (outcomes.size() == 1) {
      outcomes.front() = kFailedGame;
      return;
    }
    const std::size_t games = outcomes.size() / std::max<std::size_t>(treatments.size(), 1);
    for (std::size_t index = 0; index < outcomes.size(); ++index)
      play_forgivingly(match, first + index % games, outcomes.subspan(index, 1),
                       treatments.empty() ? treatments : treatments.subspan(index / games, 1));
  }
}

std::unique_ptr<Match> make_match(const MatchSetup& setup, const EngineChoice& choice) {
  return game_of(*setup.edition).make_match(setup, choice);
}

}  // namespace lifesim
