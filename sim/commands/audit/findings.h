// An audit's findings in plain sentences, most important first.
#pragma once

#include "sim/analysis/balance/balance.h"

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

// The size of table at which most games are left unfinished.
struct Endless {
  int players = 0;
  Estimate share;

  bool is_fault() const { return share.value >= 0.01; }
  std::string text() const;
};

// How games among good players go.
struct Course {
  explicit Course(const Balance& balance);

  Estimate turns_each;  // this and the lead are empty when their sections were not chosen
  Lead lead;
  Endless endless;
};

// Faults of balance come first, by how far they move the odds of winning and the score; then what describes the game;
// then what was looked for and not found.
std::vector<Finding> findings_of(const Balance& balance, const Course& course);

}  // namespace lifesim
