#include "sim/lanes/decisions.h"

#include <cmath>

#include "engine/track/view.h"

namespace lifesim::lanes {
namespace {

constexpr std::size_t kLargestRankedTable = kMaxDeck + 1;  // sorting a longer one would slow the making of a match

LookUp ranks_of(const Chooser& chooser) {
  if (chooser.kind != Chooser::Kind::look_up) return {};
  const std::vector<double>& scores = chooser.program.tables;
  const bool unordered = std::any_of(scores.begin(), scores.end(), [](double score) { return std::isnan(score); });
  const Step& step = chooser.program.steps.front();
  if (unordered || scores.size() > kLargestRankedTable || step.column_reading != kNoReading || step.table != 0)
    return {};
  if (!chooser.yes_no) return LookUp(Ranking(scores).ranks);
  std::vector<std::int32_t> answers(scores.size());
  std::transform(scores.begin(), scores.end(), answers.begin(), [](double score) { return score != 0; });
  return LookUp(answers);
}

bool ranks_cards(const SharedChooser& shared) {
  return shared.ranks.size > 0 && shared.chooser->program.steps.front().reading == kReadCard;
}

void add_chooser(DecisionPlan& plan, const Chooser& chooser, int player_bit) {
  if (chooser.kind == Chooser::Kind::fixed && chooser.fixed_option == 0) return;
  plan.interested |= player_bit;
  if (chooser.kind == Chooser::Kind::fixed) {
    plan.always_yes |= player_bit;
    return;
  }
  for (SharedChooser& shared : plan.choosers) {
    if (shared.chooser->program != chooser.program) continue;
    shared.players |= player_bit;
    return;
  }
  plan.choosers.push_back({&chooser, player_bit, ranks_of(chooser)});
}

}  // namespace

std::vector<DecisionPlan> plan_decisions(const std::vector<Strategy>& lineup) {
  std::vector<DecisionPlan> plans(lineup.front().choosers.size());
  for (std::size_t decision = 0; decision < plans.size(); ++decision) {
    DecisionPlan& plan = plans[decision];
    for (std::size_t player = 0; player < lineup.size(); ++player)
      add_chooser(plan, lineup[player].choosers[decision], 1 << player);
    plan.all_alike = !plan.choosers.empty() && plan.choosers.front().players == (1 << lineup.size()) - 1;
    plan.by_card = plan.all_alike && ranks_cards(plan.choosers.front());
  }
  return plans;
}

}  // namespace lifesim::lanes
