// The branches, options and cards that good players have no use for.
#pragma once

#include "sim/commands/audit/effects.h"

namespace lifesim {

// A strategy may shun something out of habit, so a test must also have shown it to be worse.
struct DeadPart {
  Topic topic = Topic::fork;  // or options, or cards
  std::string subject;        // the id of the fork, decision or deck
  std::string item;           // the id of the branch, option or card
  std::string label;
  std::string text;
  Estimate taken;  // when it is offered

  // Only for an option that does something, as against declining:
  const Effect* always = nullptr;  // the test of taking it whenever it is offered
  const Effect* better = nullptr;  // the test of a better way, or null for the player's own judgement
  Mean cost;
};

// `overview` holds the results of a simulation with detail.
std::vector<DeadPart> dead_parts(const std::vector<Effect>& effects, const Json& overview);

}  // namespace lifesim
