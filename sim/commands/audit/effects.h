// What each experiment of an audit showed.
#pragma once

#include "sim/commands/metrics/experiments.h"
#include "sim/stats/mean.h"

namespace lifesim {

// One variation against its baseline, or one seat against a fair share.
struct Effect {
  const Experiment* experiment = nullptr;
  int index = 0;  // of the variation or seat
  Mean share;
  Mean baseline;
  Mean difference;
  Mean score_change;
  Mean turns_change;
  double weight = 0;  // for ranking within and across topics
  Mean unfinished;    // of the variation or the baseline, whichever has more
  bool changed_a_game = true;
  double p_adjusted = 1;
  bool clear = false;

  Topic topic() const { return experiment->topic; }
  std::string name() const;
};

// Leaves out a card or a decision that changed no game, which `untested_in` lists.
std::vector<Effect> effects_of(const Experiment& experiment, const Tally& tally);
std::vector<Untested> untested_in(const Experiment& experiment, const Tally& tally);

// Marks the effects that are clear, with Holm's correction across them all.
void judge_together(std::vector<Effect>& effects);

}  // namespace lifesim
