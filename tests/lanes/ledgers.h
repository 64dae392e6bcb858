#pragma once

#include "sim/games/bookkeeper.h"
#include "tests/lanes/support.h"

namespace lifesim::test {

// One batch of games with its ledger.
struct RecordedGames {
  RecordedGames(const Match& match, const LedgerLayout& layout, std::uint64_t first, std::size_t games)
      : outcomes(games) {
    ledger.open(layout, games);
    match.record(first, outcomes, ledger);
  }

  std::vector<Outcome> outcomes;
  Ledger ledger;
};

inline std::string first_unlike_cell(const RecordedGames& played, const RecordedGames& expected, std::size_t game) {
  if (played.outcomes[game] != expected.outcomes[game]) return "has " + outcome_text(played.outcomes[game]);
  const LedgerLayout& layout = expected.ledger.layout();
  const auto stages = static_cast<int>(expected.ledger.column(layout.stages_reached())[game]);
  for (int cell = 0; cell < layout.cells; ++cell) {
    if (cell >= layout.standing(stages, 0) && cell < layout.first_small()) continue;
    const std::int64_t value = played.ledger.column(cell)[game];
    const std::int64_t truth = expected.ledger.column(cell)[game];
    if (value == truth) continue;
    return fmt::format("has {} in cell {}, not {} (counts begin at {}, landings at {} and standings at {})", value,
                       cell, truth, layout.first_count, layout.first_landing, layout.first_standing);
  }
  return "";
}

// As `first_difference`, for the ledgers of --columns and of --detail, in as many of the games as share a batch.
// Keeping a ledger may not change a game, so the outcomes are also held to those of a plain run.
inline std::string first_ledger_difference(const MatchSetup& setup, std::uint64_t first, std::size_t games) {
  games = games_in_a_batch(first, games);
  const std::unique_ptr<Match> scalar = make_match(setup, {.engine = Engine::scalar, .recorded = true});
  std::vector<Outcome> plain(games);
  make_match(setup)->play(first, plain);
  for (const int halfway_round : {0, scalar->halfway_round()}) {
    const LedgerLayout layout = ledger_layout(*setup.edition, static_cast<int>(setup.lineup.size()), halfway_round);
    const RecordedGames expected(*scalar, layout, first, games);
    if (expected.outcomes != plain) return "the scalar engine plays other games when it keeps a ledger";
    for (const std::string& target : lane_targets()) {
      const RecordedGames played(*make_match(setup, {Engine::lanes, nullptr, target, true}), layout, first, games);
      for (std::size_t game = 0; game < games; ++game) {
        const std::string unlike = first_unlike_cell(played, expected, game);
        if (!unlike.empty()) return fmt::format("game {} on {} {}", first + game, target, unlike);
      }
    }
  }
  return "";
}

}  // namespace lifesim::test
