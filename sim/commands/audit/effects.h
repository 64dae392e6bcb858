// What each experiment of an audit showed.
#pragma once

#include "sim/commands/metrics/experiments.h"
#include "sim/stats/estimate.h"
#include "sim/stats/mean.h"

namespace lifesim {

// Gaps in win share. A clear one is a fault from the second size up, or from the first if it lies in something dead.
inline constexpr double kLeastCost = 0.005;
inline constexpr double kNoticeableGap = 0.02;
inline constexpr double kSeriousGap = 0.05;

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
  const Edition& edition() const { return *experiment->baseline.match.edition; }
  const Variation& variation() const { return experiment->variations[index]; }
  int card_row() const { return variation().match.dealt->row; }
  // As the result stores it, and as a reader would say it.
  std::string name() const;
  std::string plain_name() const;
};

using Effects = std::vector<const Effect*>;

// One way to go at a fork or at the start, with its gain over the way that the tests took as their baseline.
struct Branch {
  const Variation* way = nullptr;
  Mean share;
  Mean gain;
  bool clear = false;

  const std::string& id() const { return way->name; }
  Mean behind(const Branch& better) const;
  bool is_clearly_behind(const Branch& better) const;
};

// Leaves out a card or a decision that changed no game, which `untested_in` lists.
std::vector<Effect> effects_of(const Experiment& experiment, const Tally& tally);
std::vector<Untested> untested_in(const Experiment& experiment, const Tally& tally);

// Marks the effects that are clear, with Holm's correction across them all.
void judge_together(std::vector<Effect>& effects);

Effects on_topic(const std::vector<Effect>& effects, Topic topic);
std::vector<Effects> by_subject(const std::vector<Effect>& effects, Topic topic);
const Effect& weightiest(const Effects& effects);
std::vector<Branch> branches_best_first(const Effects& tests);
// Two effects share their luck, so the sum of their variances overstates the noise, which is the safe side.
Mean gap_between(const Mean& a, const Mean& b);

// A test's stored name for a reader. It stays as it is when the edition has nothing of that name.
std::string plain_name(const Edition& edition, Topic topic, const std::string& subject, const std::string& name);
// For sentences, which keep to one decimal and the wider side of an interval. A size has no sign, since the words
// around it give the direction: "2.1 pts ±0.3".
std::string wins_phrase(const Estimate& share);
std::string wins_phrase(const Mean& share);
std::string size_phrase(const Estimate& gap);
std::string size_phrase(const Mean& gap);
// "2.1 pts ±0.3 less"
std::string more_or_less(const Mean& difference);

}  // namespace lifesim
