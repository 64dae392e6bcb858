// An audit's findings in plain sentences, most important first.
#pragma once

#include "sim/commands/audit/effects.h"
#include "sim/commands/metrics/course.h"

namespace lifesim {

struct Finding {
  std::string topic;
  std::string label;  // a few words, for a table or a chart
  std::string text;
  Estimate size;
  std::string unit;  // of the size: points, share or turns
  bool clear = true;
  double weight = 0;
  const Effect* effect = nullptr;  // set for a clear fault of balance, which other boards can put to the test
};

// How games among good players go.
struct Course {
  Json overview;        // the results of a simulation with detail
  Estimate turns_each;  // this and the lead are empty when their sections were not chosen
  HalfwayLead lead;
};

// Faults of balance come first, by how far they move the odds of winning and the score; then what describes the game;
// then what was looked for and not found.
std::vector<Finding> findings_of(const std::vector<Effect>& effects, const Course& course);

}  // namespace lifesim
