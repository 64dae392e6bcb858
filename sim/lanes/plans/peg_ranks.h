// Trouble's commonest question is which car gains or loses a peg. A score for it that rests on the car's pegs and steps
// home alone is worked out beforehand for every case.
#pragma once

#include "engine/trouble/rules.h"
#include "sim/lanes/decisions.h"

namespace lifesim::trouble {

struct PegRanks {
  static constexpr int kPegs = 16;  // the ranks are for fewer

  PegRanks() = default;
  PegRanks(const Rules& rules, Decision decision, const lanes::DecisionPlan& deciders, int most_pegs);

  // Multiples of kMaxCars that compare as the scores do, or 0 for a car that has no peg to lose.
  lanes::LookUp ranks;
  bool by_steps = false;  // some player's stride is not 0
  // By player. The rank is at first + steps home * stride + pegs, while every car has fewer pegs than the limit.
  lanes::LookUp firsts;
  lanes::LookUp strides;
  lanes::LookUp peg_limits;
};

}  // namespace lifesim::trouble
