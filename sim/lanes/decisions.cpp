#include "sim/lanes/decisions.h"

namespace lifesim::lanes {
namespace {

void add_chooser(DecisionPlan& plan, const Chooser& chooser, int player_bit) {
  if (chooser.kind == Chooser::Kind::fixed && chooser.fixed_option == 0) return;
  plan.interested |= player_bit;
  if (chooser.kind == Chooser::Kind::fixed) {
    plan.always_yes |= player_bit;
    return;
  }
  for (SharedChooser& shared : plan.choosers) {
    if (shared.chooser != &chooser && shared.chooser->program != chooser.program) continue;
    shared.players |= player_bit;
    return;
  }
  plan.choosers.push_back({&chooser, player_bit});
}

}  // namespace

std::vector<DecisionPlan> plan_decisions(const std::vector<Strategy>& lineup) {
  std::vector<DecisionPlan> plans(lineup.front().choosers.size());
  for (std::size_t decision = 0; decision < plans.size(); ++decision) {
    DecisionPlan& plan = plans[decision];
    for (std::size_t player = 0; player < lineup.size(); ++player)
      add_chooser(plan, lineup[player].choosers[decision], 1 << player);
    plan.all_alike = !plan.choosers.empty() && plan.choosers.front().players == (1 << lineup.size()) - 1;
  }
  return plans;
}

}  // namespace lifesim::lanes
