#include "sim/commands/audit/effects.h"

#include <cmath>

#include "sim/commands/estimates/arm_means.h"

namespace lifesim {
namespace {

// On the scale of odds, never winning and always winning are both far from anything ordinary.
double odds_distance(const Mean& a, const Mean& b) {
  const auto log_odds = [&](double share) { return std::log((share * a.games + 0.5) / ((1 - share) * a.games + 0.5)); };
  return std::abs(log_odds(a.value) - log_odds(b.value));
}

// In standard deviations of a game's score. A trap that many step over moves the odds little, and this a long way.
double score_distance(const Mean& change, const Mean& a, const Mean& b) {
  constexpr double kFarthest = 10;
  const double distance = std::abs(change.value) / std::sqrt(std::min(a.variance, b.variance) * a.games);
  return std::isnan(distance) ? 0 : std::min(distance, kFarthest);
}

double relative(const Mean& change, const Mean& whole) {
  return whole.value == 0 ? 0 : std::abs(change.value / whole.value);
}

std::vector<Effect> seat_effects(const Experiment& experiment, const Tally& tally) {
  const ArmMeans means(tally, 0, experiment.baseline.table.seating);
  // Unfinished games have no winner, so a fair share is one of the games that are won.
  const Mean fair = means.per_game(means.tally().unfinished).scaled(-1).shifted(1).scaled(1.0 / experiment.players());
  std::vector<Effect> effects;
  for (int seat = 0; seat < experiment.players(); ++seat) {
    const Mean share = means.seat_win(seat);
    effects.push_back({&experiment, seat, share, fair, share.shifted(-fair.value), {}, {}, odds_distance(share, fair)});
  }
  return effects;
}

}  // namespace

std::string Effect::name() const {
  return topic() == Topic::seats ? "seat " + std::to_string(index + 1) : experiment->variations[index].name;
}

std::vector<Effect> effects_of(const Experiment& experiment, const Tally& tally) {
  if (tally.games == 0) return {};
  if (experiment.topic == Topic::seats) return seat_effects(experiment, tally);
  const ArmMeans baseline(tally, 0, experiment.baseline.table.seating);
  std::vector<Effect> effects;
  for (int index = 0; index < static_cast<int>(experiment.variations.size()); ++index) {
    const ArmMeans means(tally, index + 1, experiment.baseline.table.seating);
    const bool may_be_moot = experiment.topic == Topic::decisions || experiment.topic == Topic::cards;
    if (may_be_moot && !means.differs_from_first()) continue;
    Effect effect{&experiment,
                  index,
                  means.player_win(0),
                  baseline.player_win(0),
                  means.win_gap(),
                  means.score_gap(),
                  means.per_game(means.tally().turns_gap)};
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

void judge_together(std::vector<Effect>& effects) {
  std::vector<double> p_values;
  for (const Effect& effect : effects) {
    // A rule matters if it moves any of three things.
    const double any =
        3 * std::min({p_value(effect.difference), p_value(effect.score_change), p_value(effect.turns_change)});
    p_values.push_back(effect.topic() == Topic::rules ? std::min(any, 1.0) : p_value(effect.difference));
  }
  const std::vector<double> adjusted = holm_adjusted(p_values);
  for (std::size_t index = 0; index < effects.size(); ++index) {
    effects[index].p_adjusted = adjusted[index];
    effects[index].clear = adjusted[index] < kUsualAlpha;
  }
}

}  // namespace lifesim
