// A lineup's choosers, sorted by decision. Players who decide alike are served together.
#pragma once

#include "strategies/strategy.h"

namespace lifesim::lanes {

struct SharedChooser {
  const Chooser* chooser = nullptr;
  int players = 0;  // one bit for each, by place in the lineup
};

struct DecisionPlan {
  int interested = 0;                   // the players, a bit each, who may take another option than the first
  int always_yes = 0;                   // those of them who need not be asked
  std::vector<SharedChooser> choosers;  // of the rest
  bool all_alike = false;               // everyone has the same one
};

std::vector<DecisionPlan> plan_decisions(const std::vector<Strategy>& lineup);

}  // namespace lifesim::lanes
