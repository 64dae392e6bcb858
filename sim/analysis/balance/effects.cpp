#include "sim/analysis/balance/effects.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"

namespace lifesim {
namespace {

// In log odds, so that a fall from 5% to 1% counts for more than one from 50% to 46%.
double odds_distance(const Mean& a, const Mean& b) {
  const auto log_odds = [&](double share) { return std::log((share * a.games + 0.5) / ((1 - share) * a.games + 0.5)); };
  return std::abs(log_odds(a.value) - log_odds(b.value));
}

// In standard deviations of a game's score. It catches a costly space that few players land on, which hardly moves
// the odds of winning.
double score_distance(const Mean& change, const Mean& a, const Mean& b) {
  constexpr double kFarthest = 10;
  const double distance = std::abs(change.value) / std::sqrt(std::min(a.variance, b.variance) * a.games);
  return std::isnan(distance) ? 0 : std::min(distance, kFarthest);
}

double relative(const Mean& change, const Mean& whole) {
  return whole.value == 0 ? 0 : std::abs(change.value / whole.value);
}

std::vector<Effect> seat_effects(const Experiment& experiment, const Tally& tally, const Tally& pooled) {
  const ArmMeans means = experiment.means(pooled, 0);
  // Unfinished games have no winner, so a fair share is one of the games that are won.
  Mean fair{0, 0, means.seat_win(0).games};
  for (int seat = 0; seat < experiment.players(); ++seat)
    fair.value += means.seat_win(seat).value / experiment.players();
  std::vector<Effect> effects;
  for (int seat = 0; seat < experiment.players(); ++seat) {
    const Mean share = means.seat_win(seat);
    effects.push_back({.side = {&experiment, seat},
                       .share = share,
                       .baseline = fair,
                       .difference = share.shifted(-fair.value),
                       .weight = odds_distance(share, fair),
                       .unfinished = unfinished_share(tally, 0)});
  }
  return effects;
}

bool is_moot(const Experiment& experiment, const ArmMeans& variation) {
  return variation.frequency().value == 0 || (experiment.topic == Topic::decisions && !variation.differs_from_first());
}

// A seat that seldom won by chance also shows too little variance, so it is tested with that of a fair share.
double seat_p_value(const Effect& seat) {
  const auto spread = [](const Mean& share) { return share.value * (1 - share.value); };
  Mean difference = seat.difference;
  if (spread(seat.share) < spread(seat.baseline) && !std::isnan(difference.variance)) {
    difference.variance = spread(seat.share) > 0 ? difference.variance * spread(seat.baseline) / spread(seat.share)
                                                 : spread(seat.baseline) / difference.games;
  }
  return p_value(difference);
}

double effect_p_value(const Effect& effect) {
  if (effect.topic() == Topic::seats) return seat_p_value(effect);
  if (effect.topic() != Topic::rules) return p_value(effect.difference);
  // A rule matters if it moves any of three things.
  return std::min(
      1.0, 3 * std::min({p_value(effect.difference), p_value(effect.score_change), p_value(effect.turns_change)}));
}

}  // namespace

std::string Effect::name() const {
  return topic() == Topic::seats ? "seat " + std::to_string(side.arm + 1) : side.way().name;
}

std::vector<Effect> effects_of(const Experiment& experiment, const Tally& tally, const Tally& pooled) {
  if (tally.games == 0) return {};
  if (experiment.topic == Topic::seats) return seat_effects(experiment, tally, pooled);
  const ArmMeans baseline = experiment.means(pooled, 0);
  std::vector<Effect> effects;
  for (int arm = 1; arm <= std::ssize(experiment.variations); ++arm) {
    const ArmMeans first = experiment.means(tally, arm);
    const ArmMeans means = experiment.means(pooled, arm);
    if (is_moot(experiment, first)) continue;
    Effect effect{{&experiment, arm}, means.player_win(0), means.baseline_win(baseline),
                  means.win_gap(),    means.score_gap(),   first.per_game(first.tally().turns_gap),
                  first.frequency()};
    effect.unfinished = std::ranges::max(unfinished_share(tally, 0), unfinished_share(tally, arm), {}, &Mean::value);
    effect.changed_a_game = means.differs_from_first();
    effect.weight = odds_distance(effect.share, effect.baseline) +
                    score_distance(effect.score_change, means.player_score(0), baseline.player_score(0));
    if (experiment.topic == Topic::rules) {
      effect.weight = std::max({relative(effect.difference, effect.baseline),
                                relative(effect.score_change, baseline.player_score(0)),
                                relative(effect.turns_change, baseline.per_game(baseline.tally().turns))});
    }
    effects.push_back(effect);
  }
  return effects;
}

std::vector<Untested> untested_in(const Experiment& experiment, const Tally& tally) {
  std::vector<Untested> untested;
  for (int arm = 1; tally.games > 0 && arm <= std::ssize(experiment.variations); ++arm) {
    if (!is_moot(experiment, experiment.means(tally, arm))) continue;
    const std::string& name = experiment.arm(arm).name;
    if (experiment.topic == Topic::cards) {
      untested.push_back({Topic::cards, experiment.subject + " " + name, "the player never drew it"});
    } else if (experiment.topic != Topic::fork) {
      untested.push_back({experiment.topic, name, "it never came up, or no choice changed a game"});
    } else if (untested.empty()) {
      untested.push_back({Topic::fork, experiment.subject, "no player had a choice of all its branches"});
    }
  }
  return untested;
}

void judge_together(std::vector<Effect>& effects) {
  std::vector<double> p_values;
  p_values.reserve(effects.size());
  for (const Effect& effect : effects) p_values.push_back(effect_p_value(effect));
  const std::vector<double> adjusted = holm_adjusted(p_values);
  for (std::size_t index = 0; index < effects.size(); ++index) {
    effects[index].p_adjusted = adjusted[index];
    effects[index].clear = adjusted[index] < kUsualAlpha;
  }
}

Effects on_topic(const std::vector<Effect>& effects, Topic topic) {
  Effects found;
  for (const Effect& effect : effects) {
    if (effect.topic() == topic) found.push_back(&effect);
  }
  return found;
}

std::vector<Effects> by_subject(const std::vector<Effect>& effects, Topic topic) {
  std::vector<Effects> groups;
  for (const Effect* effect : on_topic(effects, topic)) {
    if (groups.empty() || groups.back().front()->experiment().subject != effect->experiment().subject)
      groups.emplace_back();
    groups.back().push_back(effect);
  }
  return groups;
}

const Effect& weightiest(const Effects& effects) {
  return *std::ranges::max(effects, {}, [](const Effect* effect) { return std::pair(effect->clear, effect->weight); });
}

bool Alternative::is_clearly_behind(const Alternative& better) const {
  return (clear || better.clear) && side_of(estimate_share_difference(gap_between(better.gain, gain)), 0) > 0;
}

std::vector<Alternative> alternatives_in(const Effects& tests) {
  const Effect& first = *tests.front();
  std::vector<Alternative> all;
  if (first.topic() != Topic::seats && first.topic() != Topic::cards)
    all.push_back({{first.side.experiment}, {0, 0, first.difference.games}});
  std::vector<Mean> gains;
  for (const Effect* test : tests) gains.push_back(test->difference);
  if (first.topic() == Topic::seats) gains = as_rivals(gains);
  for (std::size_t test = 0; test < tests.size(); ++test)
    all.push_back({tests[test]->side, gains[test], tests[test]->clear});
  std::ranges::stable_sort(all, {}, [](const Alternative& one) { return -one.gain.value; });
  return all;
}

}  // namespace lifesim
