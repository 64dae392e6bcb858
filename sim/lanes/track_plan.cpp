#include "sim/lanes/track_plan.h"

namespace lifesim::lanes {

TrackPlan::TrackPlan(const Track& board, const LaneSetup& setup)
    : track(board),
      orders(setup.orders),
      seed(setup.seed),
      players(static_cast<int>(setup.lineup.size())),
      halfway_turn(setup.halfway_turn),
      deal(setup.deal),
      decisions(plan_decisions(setup.lineup)),
      spinner(track.spinner()),
      nowhere(track.nowhere()),
      hops(track.hop_words()) {
  if (decisions[kFork].interested == 0) {
    take_first_branches();
  } else {
    list_branches();
  }
}

void TrackPlan::take_first_branches() {
  for (std::int32_t& bits : hops) {
    for (Hop hop{bits}; hop.steps_left() > 0; hop = {bits})
      bits =
          track.hop(track.branch_path(hop.space(), 0), hop.steps_left()).bits + (hop.pay_days() << Hop::kPayDaysShift);
  }
}

void TrackPlan::list_branches() {
  branches.resize(track.size());
  branch_spaces.resize(hops.size() / spinner);
  for (int space = 0; space < track.size(); ++space) {
    branches[space] = static_cast<int>(track.next(space).size());
    most_branches = std::max(most_branches, branches[space]);
    for (int branch = 0; branches[space] > 1 && branch < branches[space]; ++branch)
      branch_spaces[track.branch_path(space, branch)] = track.next(space)[branch];
  }
}

std::string refuse_lineup(const std::vector<Strategy>& lineup) {
  for (const Strategy& strategy : lineup) {
    for (const Chooser& chooser : strategy.choosers) {
      if (chooser.kind == Chooser::Kind::callback) return "a C++ strategy decides one game at a time";
    }
  }
  return "";
}

// Half of what a lane holds, so that the sum or difference of any two amounts fits.
std::string refuse_amounts(double worst_case) {
  return worst_case > static_cast<double>(kMaxAmount) ? "amounts might pass 1,000,000,000 and overflow a lane" : "";
}

std::string refuse_deck(std::string_view name, std::size_t cards) {
  if (cards <= DeckPlan::kMostCards) return "";
  return "the " + std::string(name) + " deck has more than " + std::to_string(DeckPlan::kMostCards) + " cards";
}

}  // namespace lifesim::lanes
