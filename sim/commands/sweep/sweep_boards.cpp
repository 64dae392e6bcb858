// A sweep over plausible boards. The first job plays the edition itself.

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/experiments/plausible_board.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/stats/series.h"

namespace lifesim {
namespace {

struct Sides {
  std::uint64_t below = 0;
  std::uint64_t unclear = 0;
  std::uint64_t above = 0;

  std::uint64_t& on(int side) { return side == 0 ? unclear : (side > 0 ? above : below); }
  std::uint64_t total() const { return below + unclear + above; }
};

std::string boards_verdict(const SweepTarget& target, int own_side, Sides sides) {
  const std::string level = target.level_phrase();
  if (own_side == 0) {
    return fmt::format(
        "On this edition {} cannot be told from {}. Of {} made-up boards like it, it is above on {}, below on {} and "
        "unclear on {}.",
        target.metric, level, sides.total(), sides.above, sides.below, sides.unclear);
  }
  return fmt::format(
      "On this edition {} is {} {}. That holds on {} of {} made-up boards like it, is reversed on {} and is unclear on "
      "{}.",
      target.metric, own_side > 0 ? "above" : "below", level, sides.on(own_side), sides.total(), sides.on(-own_side),
      sides.unclear);
}

Json boards_results(const SweepTarget& target, const SweepTables& tables, const std::vector<Tally>& tallies,
                    double alpha) {
  const Estimate own = tables.measured(0, tallies, alpha);
  const int own_side = side_of(tables.judged(own, 0, tallies), *target.level);
  std::uint64_t games = tallies.front().games;
  Json boards = Json::array();
  Sides sides;
  Series values;
  for (std::size_t board = 1; board < tables.size(); ++board) {
    const Estimate estimate = tables.measured(board, tallies, alpha);
    boards.push_back(estimate_json(estimate));
    games += tallies[board].games;
    if (!estimate.value) continue;
    ++sides.on(side_of(tables.judged(estimate, board, tallies), *target.level));
    values.add(*estimate.value);
  }
  const std::uint64_t holding = sides.on(own_side);
  const Mean holds = own_side == 0 ? Mean{} : mean_of({holding, holding}, sides.total());
  const Mean unfinished = pooled_unfinished(std::span(tallies).first(tables.size()));
  return {{"games", games},
          {"verdict", boards_verdict(target, own_side, sides) + unfinished_warning(unfinished)},
          {"unfinished_rate", Estimator{alpha}.share(unfinished)},
          {"caveat", kPlausibleBoardsCaveat},
          {"edition", estimate_json(own)},
          {"above", sides.above},
          {"below", sides.below},
          {"unclear", sides.unclear},
          {"holds", Estimator{alpha}.share(holds)},
          {"mean", Estimator{alpha}.mean(values.mean())},
          {"boards", std::move(boards)}};
}

}  // namespace

Study sweep_boards(const SweepTarget& target, std::uint64_t boards, double jitter) {
  const auto tables = std::make_shared<SweepTables>(target);
  const auto match = std::make_shared<const MatchSetup>(target.match);
  for (std::uint64_t board = 0; board <= boards; ++board) {
    const auto lay_board = [match, board, jitter] {
      MatchSetup laid = *match;
      if (board > 0) laid.edition = plausible_board(*match->edition, match->seed, board, jitter);
      for (StrategySource& player : laid.lineup) player.learned_word.clear();  // there are too many boards to learn
      return laid;
    };
    // Each board has games of its own, so that one run of luck cannot tip them all.
    tables->add(lay_board, static_cast<int>(match->lineup.size()), board * target.games);
  }
  Study study{target.setup(), tables->jobs()};
  for (std::int64_t board = 0; Job & job : std::span(study.jobs).first(tables->size()))
    job.tags = {{{"board", board++}}};
  study.setup["boards"] = boards;
  study.setup["jitter"] = jitter;
  study.conclude = [target, tables](const std::vector<Tally>& tallies, double alpha) {
    return boards_results(target, *tables, tallies, alpha);
  };
  return study;
}

}  // namespace lifesim
