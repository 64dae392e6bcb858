// What each experiment of an audit showed.
#pragma once

#include "sim/analysis/balance/contrast.h"

namespace lifesim {

// Gaps in win share. A clear one is a fault from the second size up, or from the first if it lies in something dead.
inline constexpr double kLeastCost = 0.005;
inline constexpr double kNoticeableGap = 0.02;
inline constexpr double kSeriousGap = 0.05;

// One variation against its baseline, or one seat against a fair share, in the games in which it came up.
struct Effect {
  Side side;
  Mean share;
  Mean baseline;
  Mean difference;
  Mean score_change;
  Mean turns_change;
  Mean frequency{1, 0};  // of those games
  double weight = 0;     // for ranking within and across topics
  Mean unfinished;       // of the variation or the baseline, whichever has more
  bool changed_a_game = true;
  double p_adjusted = 1;
  bool clear = false;

  const Experiment& experiment() const { return *side.experiment; }
  Topic topic() const { return experiment().topic; }
  const Edition& edition() const { return experiment().edition(); }
  int card_row() const { return side.way().match.dealt->row; }
  // As the result stores it.
  std::string name() const;
};

using Effects = std::vector<const Effect*>;

// `tally` has every arm's first games. In `pooled`, the wins and scores of some arms have more. What never came up is
// left out, and `untested_in` lists it.
std::vector<Effect> effects_of(const Experiment& experiment, const Tally& tally, const Tally& pooled);
std::vector<Untested> untested_in(const Experiment& experiment, const Tally& tally);

// Marks the effects that are clear, with Holm's correction across them all.
void judge_together(std::vector<Effect>& effects);

Effects on_topic(const std::vector<Effect>& effects, Topic topic);
std::vector<Effects> by_subject(const std::vector<Effect>& effects, Topic topic);
const Effect& weightiest(const Effects& effects);

// A seat, card, route, branch or option among those that it is set against.
struct Alternative {
  Side side;
  Mean gain;  // over its experiment's baseline
  bool clear = false;

  bool is_clearly_behind(const Alternative& better) const;
};

// The best first. The baseline is among them where it is a route, a branch or the player's own judgement.
std::vector<Alternative> alternatives_in(const Effects& tests);

}  // namespace lifesim
