#include "sim/commands/audit/robustness.h"

#include "sim/analysis/experiments/plausible_board.h"
#include "sim/commands/describe/phrases.h"

namespace lifesim {
namespace {

constexpr std::size_t kAuditBoards = 20;
constexpr std::size_t kMostFindingsRetested = 6;

// Only the variation behind the finding, played on another board.
Experiment on_board(const Effect& effect, const EditionPtr& board) {
  const Experiment& whole = effect.experiment();
  return (whole.topic == Topic::seats ? whole : whole.with_arms({0, effect.side.arm})).on_edition(board);
}

// 1 when the effect points the same way as the original, -1 when it is reversed and 0 when it is unclear.
int agreement(const Effect& original, const Experiment& experiment, const Tally& tally) {
  const std::vector<Effect> effects = effects_of(experiment, tally, tally);
  if (effects.empty()) return 0;
  const Effect& again = effects[original.topic() == Topic::seats ? original.side.arm : 0];
  return side_of(estimate_share_difference(again.difference), 0) * (original.difference.value > 0 ? 1 : -1);
}

}  // namespace

Json findings_across_boards(const std::vector<Finding>& findings, std::uint64_t games, Runner& runner,
                            const RunExtras& extras) {
  std::vector<const Finding*> retested;
  std::size_t arms = 0;
  for (const Finding& finding : findings) {
    const bool is_main = finding.topic == "seats" || finding.topic == "route";
    if (finding.effect == nullptr || (retested.size() >= kMostFindingsRetested && !is_main)) continue;
    retested.push_back(&finding);
    arms += finding.topic == "seats" ? 1 : 2;
  }
  if (retested.empty()) return nullptr;

  const MatchSetup& match = retested.front()->effect->experiment().baseline.match;
  const std::uint64_t games_each = std::max<std::uint64_t>(2, games / arms / kAuditBoards);
  std::vector<std::map<int, int>> agreements(retested.size());
  for (std::size_t index = 1; index <= kAuditBoards; ++index) {
    const EditionPtr board =
        runner.stopped() ? match.edition : plausible_board(*match.edition, match.seed, index, kDefaultJitter);
    std::vector<Experiment> experiments;
    experiments.reserve(retested.size());
    for (const Finding* finding : retested) experiments.push_back(on_board(*finding->effect, board));
    const auto progress_at = [&](std::size_t done) {
      return std::lerp(extras.progress_from, extras.progress_to, static_cast<double>(done) / kAuditBoards);
    };
    const std::vector<Tally> tallies = play_experiments(experiments, index * games, games_each, runner,
                                                        {extras.label, progress_at(index - 1), progress_at(index)});
    for (std::size_t row = 0; row < retested.size(); ++row)
      ++agreements[row][agreement(*retested[row]->effect, experiments[row], tallies[row])];
  }

  Json rows = Json::array();
  for (std::size_t row = 0; row < retested.size(); ++row) {
    std::map<int, int>& counts = agreements[row];
    rows.push_back({{"finding", retested[row] - findings.data()},
                    {"label", retested[row]->label},
                    {"holds", counts[1]},
                    {"unclear", counts[0]},
                    {"reversed", counts[-1]}});
  }
  return {{"boards", kAuditBoards},
          {"games", games_each},
          {"caveat", kPlausibleBoardsCaveat},
          {"findings", std::move(rows)}};
}

}  // namespace lifesim
