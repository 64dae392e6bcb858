// Where the games of a match leave the lanes for a detour, and what each detour needs.
#pragma once

#include "sim/lanes/detours/reach.h"
#include "sim/lanes/track_plan.h"

namespace lifesim::lanes {

// The game's decisions that landing on a kind may ask, a bit each.
using QuestionsOfKind = unsigned (*)(int kind);

class DetourPlan {
 public:
  // Marks the hops of `lanes`, and tells it what to keep.
  DetourPlan(const own::Rulebook& rulebook, const LaneSetup& setup, QuestionsOfKind questions_of, TrackPlan& lanes);

  // Why detours cannot play these games, or nothing.
  static std::string refusal(const own::Rulebook& book, const std::vector<Strategy>& lineup);

  struct Stop {
    Reach reach = 0;         // of its effect
    unsigned questions = 0;  // that its kind may ask, if their luck matters to anyone
    // Going by first branches: the next fork from here on, or else the end, and the steps to the end.
    int next_fork = 0;
    int steps_to_end = 0;
  };

  const own::Rulebook& book;
  std::vector<Stop> stops;  // by space, and for nowhere
  bool opens_by_detour;     // until every player has set out
  bool retraces_first_branches = false;

 private:
  void follow_first_branches(const Track& track);
  void mark_hops(TrackPlan& lanes) const;
  std::int32_t marked_hop(const TrackPlan& lanes, int from, int branch, int steps, std::int32_t hop) const;
  bool acts_on_leaving(int space) const;
};

}  // namespace lifesim::lanes
