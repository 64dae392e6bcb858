#include "sim/commands/audit/effects.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/names.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"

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

std::vector<Effect> seat_effects(const Experiment& experiment, const Tally& tally) {
  const ArmMeans means(tally, 0, experiment.baseline.match.seating);
  // Unfinished games have no winner, so a fair share is one of the games that are won.
  const Mean fair = means.per_game(means.tally().unfinished).scaled(-1).shifted(1).scaled(1.0 / experiment.players());
  std::vector<Effect> effects;
  for (int seat = 0; seat < experiment.players(); ++seat) {
    const Mean share = means.seat_win(seat);
    effects.push_back({&experiment,
                       seat,
                       share,
                       fair,
                       share.shifted(-fair.value),
                       {},
                       {},
                       odds_distance(share, fair),
                       unfinished_share(tally, 0)});
  }
  return effects;
}

bool is_moot(const Experiment& experiment, const ArmMeans& variation) {
  return (experiment.topic == Topic::decisions || experiment.topic == Topic::cards) && !variation.differs_from_first();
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

std::string to_one_decimal(const Estimate& share, std::string_view unit) {
  const std::string value = fmt::format("{:.1f}{}", 100 * std::abs(share.value.value_or(0)), unit);
  return share.low ? fmt::format("{} ±{:.1f}", value, std::max(0.1, 100 * reach_of(share))) : value;
}

}  // namespace

std::string Effect::name() const {
  return topic() == Topic::seats ? "seat " + std::to_string(index + 1) : experiment->variations[index].name;
}

std::string Effect::plain_name() const { return lifesim::plain_name(edition(), topic(), experiment->subject, name()); }

Mean Branch::behind(const Branch& better) const { return gap_between(better.gain, gain); }

bool Branch::is_clearly_behind(const Branch& better) const {
  return (clear || better.clear) && side_of(estimate_share_difference(behind(better)), 0) > 0;
}

std::vector<Effect> effects_of(const Experiment& experiment, const Tally& tally) {
  if (tally.games == 0) return {};
  if (experiment.topic == Topic::seats) return seat_effects(experiment, tally);
  const ArmMeans baseline(tally, 0, experiment.baseline.match.seating);
  std::vector<Effect> effects;
  for (int index = 0; index < static_cast<int>(experiment.variations.size()); ++index) {
    const ArmMeans means(tally, index + 1, experiment.baseline.match.seating);
    if (is_moot(experiment, means)) continue;
    Effect effect{&experiment,
                  index,
                  means.player_win(0),
                  baseline.player_win(0),
                  means.win_gap(),
                  means.score_gap(),
                  means.per_game(means.tally().turns_gap)};
    effect.unfinished =
        std::ranges::max(unfinished_share(tally, 0), unfinished_share(tally, index + 1), {}, &Mean::value);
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
  const bool is_card = experiment.topic == Topic::cards;
  std::vector<Untested> untested;
  for (int index = 0; tally.games > 0 && index < static_cast<int>(experiment.variations.size()); ++index) {
    if (!is_moot(experiment, ArmMeans(tally, index + 1, experiment.baseline.match.seating))) continue;
    untested.push_back({experiment.topic, (is_card ? experiment.subject + " " : "") + experiment.variations[index].name,
                        is_card ? "it was never dealt, or dealing it changed no game"
                                : "it never came up, or no choice changed a game"});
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
    if (groups.empty() || groups.back().front()->experiment->subject != effect->experiment->subject)
      groups.emplace_back();
    groups.back().push_back(effect);
  }
  return groups;
}

const Effect& weightiest(const Effects& effects) {
  return *std::ranges::max(effects, {}, [](const Effect* effect) { return std::pair(effect->clear, effect->weight); });
}

std::vector<Branch> branches_best_first(const Effects& tests) {
  const Effect& first = *tests.front();
  std::vector<Branch> branches{{&first.experiment->baseline, first.baseline, {0, 0, first.difference.games}}};
  for (const Effect* test : tests) branches.push_back({&test->variation(), test->share, test->difference, test->clear});
  std::ranges::stable_sort(branches, {}, [](const Branch& branch) { return -branch.gain.value; });
  return branches;
}

Mean gap_between(const Mean& a, const Mean& b) { return {a.value - b.value, a.variance + b.variance, a.games}; }

std::string plain_name(const Edition& edition, Topic topic, const std::string& subject, const std::string& name) {
  switch (topic) {
    case Topic::cards: {
      const std::vector<Record>& deck = edition.data.deck(subject);
      const auto card = std::ranges::find(deck, name, &Record::label);
      return card == deck.end() ? name : named::card(edition, subject, static_cast<int>(card - deck.begin()));
    }
    case Topic::fork: {
      const int fork = find_row(edition.data.board, subject);
      const int first = find_row(edition.data.board, name);
      return fork < 0 || first < 0 ? name : named::branch(edition, fork, first);
    }
    case Topic::decisions: return named::capitalised(named::words(name));
    case Topic::options: {
      const std::size_t equals = name.find('=');
      return named::capitalised(named::words(name.substr(0, equals) + ": always " + name.substr(equals + 1)));
    }
    case Topic::rules: return named::rule_change(edition, name);
    default: return name;
  }
}

std::string wins_phrase(const Estimate& share) {
  constexpr double kNearAnEnd = 0.01;
  return share.value > kNearAnEnd && share.value < 1 - kNearAnEnd ? to_one_decimal(share, "%") : share_phrase(share);
}

std::string wins_phrase(const Mean& share) { return wins_phrase(estimate_share(share)); }

std::string size_phrase(const Estimate& gap) { return gap.value ? to_one_decimal(gap, " pts") : "n/a"; }

std::string size_phrase(const Mean& gap) { return size_phrase(estimate_share_difference(gap)); }

std::string more_or_less(const Mean& difference) {
  return size_phrase(difference) + (difference.value < 0 ? " less" : " more");
}

}  // namespace lifesim
