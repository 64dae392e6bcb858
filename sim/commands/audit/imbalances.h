// How far each deck, route, fork, option and set of seats is from level, and which of them are faults.
#pragma once

#include "sim/commands/audit/dead.h"
#include "sim/commands/remedy/remedy.h"
#include "sim/report/document.h"

namespace lifesim {

using Grade = report::Scorecard::Grade;

struct Imbalance {
  Topic topic = Topic::seats;
  std::string subject;  // the id of the deck, fork or decision
  std::string item;     // the id of the card, route, branch, option or seat at fault; empty for a whole deck
  std::string label;    // "House cards"
  std::string title;    // as a fault
  std::string text;
  std::string brief;    // for the scorecard
  std::string measure;  // "the spread"
  std::string better;   // the two sides of the gap
  std::string worse;
  Ailment ailment;
  bool clear = false;
  const Effect* evidence = nullptr;  // its weightiest test

  Grade grade() const;
  bool is_fault() const { return grade() == Grade::fix || grade() == Grade::watch; }
};

// The faults come first, by how far they move the odds of winning and the score.
std::vector<Imbalance> imbalances_of(const std::vector<Effect>& effects, const std::vector<DeadPart>& dead);

}  // namespace lifesim
