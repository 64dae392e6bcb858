#include "sim/commands/audit/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/analysis/balance/contrast.h"
#include "sim/analysis/balance/effects.h"
#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/experiments/gains.h"
#include "sim/commands/audit/words.h"
#include "sim/commands/describe/names.h"

namespace lifesim {
namespace {

// One figure of one edition.
struct Yardstick {
  enum class Ideal { none, level, high, low };

  std::string metric;  // its path, if it has one
  std::string label;
  const char* unit = "points";
  Ideal ideal = Ideal::none;
  bool is_detail = false;  // one seat, card or decision
  Estimate whole;
  std::function<double(const Survey::Tallies&)> read;
  std::string against;  // the first branch, without which a fork's figure means something else
};

struct Movement {
  const Yardstick* before = nullptr;
  const Yardstick* after = nullptr;
  Mean change;
  double p_value = 1;
  double weight = 0;
  bool clear = false;
};

bool is_compared(const Experiment& experiment, int players) {
  return experiment.players() == players && experiment.topic != Topic::route_by_rivals &&
         experiment.topic != Topic::rules && experiment.topic != Topic::options;
}

// The extremes are those of the whole run.
Yardstick spread_yardstick(std::span<const Yardstick> parts, const std::vector<Mean>& means, std::string metric,
                           std::string label) {
  const auto [least, most] =
      std::ranges::minmax_element(parts, {}, [](const Yardstick& part) { return part.whole.value; });
  return {
      std::move(metric),
      std::move(label),
      "points",
      Yardstick::Ideal::level,
      false,
      estimate_spread(means),
      [low = least->read, high = most->read](const Survey::Tallies& tallies) { return high(tallies) - low(tallies); }};
}

class YardstickList {
 public:
  YardstickList(const PlayedSurvey& played, const SectionNames& sections)
      : survey_(played.survey), whole_(sum_of(played.batches)), match_(survey_.match()) {
    const std::vector<Experiment>& experiments = survey_.experiments();
    for (std::size_t index = 0; index < experiments.size(); ++index) {
      const Experiment& experiment = experiments[index];
      if (!is_compared(experiment, static_cast<int>(match_.lineup.size())) ||
          !is_in_use(experiments, whole_.experiments, index))
        continue;
      if (experiment.topic == Topic::seats) add_seats(index);
      for (std::size_t arm = 1; arm <= experiment.variations.size(); ++arm) add_gain(index, arm);
      const bool ends_deck = index + 1 == experiments.size() || experiments[index + 1].subject != experiment.subject;
      if (experiment.topic == Topic::cards && ends_deck && !deck_.empty()) add_spread(experiment.subject);
    }
    add_course(sections);
  }

  const std::vector<Yardstick>& yardsticks() const { return yardsticks_; }

 private:
  void add_seats(std::size_t index) {
    const std::vector<Mean> shares = seat_shares(whole_.experiments[index], match_.seating);
    for (std::size_t seat = 0; seat < shares.size(); ++seat) {
      yardsticks_.push_back({fmt::format("seats.{}.win_share", seat), fmt::format("Seat {} wins", seat + 1), "share",
                             Yardstick::Ideal::none, true, estimate_share(shares[seat]),
                             [index, seat, seating = match_.seating](const Survey::Tallies& tallies) {
                               return seat_shares(tallies.experiments[index], seating)[seat].value;
                             }});
    }
    yardsticks_.push_back(
        spread_yardstick(std::span(yardsticks_).last(shares.size()), as_rivals(shares), "", "Best seat minus worst"));
  }

  void add_gain(std::size_t index, std::size_t arm) {
    const Experiment& experiment = survey_.experiments()[index];
    if (experiment.topic == Topic::skill && arm < experiment.variations.size()) return;
    const Side test{&experiment, static_cast<int>(arm)};
    const auto gain = [index, arm, seating = match_.seating,
                       sign = experiment.topic == Topic::decisions ? -1 : 1](const Survey::Tallies& tallies) {
      return ArmMeans(tallies.experiments[index], static_cast<int>(arm), seating).win_gap().scaled(sign);
    };
    Yardstick yardstick{.metric = gain_path(experiment, test.way()),
                        .whole = estimate_share_difference(gain(whole_)),
                        .read = [gain](const Survey::Tallies& tallies) { return gain(tallies).value; }};
    if (!yardstick.whole.value) return;
    if (experiment.topic == Topic::cards) {
      yardstick.label = fmt::format("Gain from the {} {} card", plain_name(test), named::deck(experiment.subject));
      yardstick.is_detail = true;
      deck_.push_back(gain(whole_));
    } else if (experiment.topic == Topic::decisions) {
      yardstick.label = "Worth of deciding " + named::quoted(named::words(test.way().name)) + " well";
      yardstick.is_detail = true;
    } else if (experiment.topic == Topic::skill) {
      yardstick.label = "Gain from skill";
      yardstick.ideal = Yardstick::Ideal::high;
    } else {
      yardstick.against = experiment.baseline.name;
      yardstick.label = named::capitalised(plain_name(test)) + " minus " +
                        plain_name(*match_.edition, experiment.topic, experiment.subject, yardstick.against);
      yardstick.ideal = Yardstick::Ideal::level;
    }
    yardsticks_.push_back(std::move(yardstick));
  }

  void add_spread(const std::string& deck) {
    yardsticks_.push_back(spread_yardstick(std::span(yardsticks_).last(deck_.size()), deck_,
                                           "cards." + deck + ".spread",
                                           fmt::format("Spread of the {} cards", named::deck(deck))));
    deck_.clear();
  }

  void add_course(const SectionNames& sections) {
    const auto add = [&](Yardstick yardstick, const std::function<Estimate(const Survey::Tallies&)>& measure) {
      yardstick.whole = measure(whole_);
      yardstick.read = [measure](const Survey::Tallies& tallies) { return measure(tallies).value.value_or(kUnknown); };
      yardsticks_.push_back(std::move(yardstick));
    };
    const Survey& survey = survey_;
    if (sections.contains("length"))
      add({"turns_per_player", "Turns a player", "turns"},
          [&survey](const auto& tallies) { return survey.turns_each(tallies); });
    if (sections.contains("comebacks") && match_.lineup.size() > 1) {
      add({"halfway_leader_wins", "The leader half way wins", "share", Yardstick::Ideal::low},
          [](const auto& tallies) { return lead_at(kHalfWay, tallies.lead, kUsualAlpha).wins; });
    }
    add({"unfinished_rate", "Games that never end", "share", Yardstick::Ideal::low},
        [](const auto& tallies) { return estimate_share(unfinished_share(tallies.overview, 0)); });
  }

  const Survey& survey_;
  Survey::Tallies whole_;
  const MatchSetup& match_;
  std::vector<Mean> deck_;
  std::vector<Yardstick> yardsticks_;
};

// A stopped run leaves the two with different games, and then there is no interval.
Movement movement_of(const Yardstick& before, const Yardstick& after, const PlayedSurvey& old_games,
                     const PlayedSurvey& new_games) {
  Movement movement{&before, &after, {*after.whole.value - *before.whole.value}};
  const std::size_t batches = new_games.batches.size();
  const auto last_games = [](const PlayedSurvey& played) {
    const Survey::Tallies& last = played.batches.back();
    return (last.experiments.empty() ? last.overview : last.experiments.back()).games;
  };
  if (batches < 2 || old_games.batches.size() != batches || last_games(old_games) != last_games(new_games))
    return movement;
  std::vector<double> changes;
  double sum = 0;
  for (std::size_t batch = 0; batch < batches; ++batch)
    sum += changes.emplace_back(after.read(new_games.batches[batch]) - before.read(old_games.batches[batch]));
  const auto count = static_cast<double>(batches);
  double squares = 0;
  for (const double change : changes) squares += std::pow(change - sum / count, 2);
  movement.change = {movement.change.value, squares / (count - 1) / count, count};
  // Counted in games to a batch, so that the test stays wary when only a handful differ.
  movement.p_value = p_value(movement.change.scaled(static_cast<double>(last_games(new_games))));
  return movement;
}

// A gap that changed sides but kept its size is neither.
const char* judgement_of(const Movement& movement) {
  if (!movement.clear) return "none";
  const double change = movement.change.value;
  double harm = 0;
  switch (movement.after->ideal) {
    case Yardstick::Ideal::none: break;
    case Yardstick::Ideal::high: harm = -change; break;
    case Yardstick::Ideal::low: harm = change; break;
    case Yardstick::Ideal::level:
      harm = std::abs(*movement.after->whole.value) - std::abs(*movement.before->whole.value);
  }
  if (std::abs(harm) < std::min(std::abs(change) / 2, reach_of(estimate_mean(movement.change)))) return "none";
  return harm == 0 ? "none" : (harm > 0 ? "worse" : "better");
}

}  // namespace

Survey baseline_survey(Survey survey) {
  survey.drop_experiments([&](const Experiment& experiment) {
    return !is_compared(experiment, static_cast<int>(survey.match().lineup.size()));
  });
  return survey;
}

Json what_moved(const PlayedSurvey& before, const PlayedSurvey& after, const SectionNames& sections) {
  const YardstickList old_figures(before, sections);
  const YardstickList new_figures(after, sections);
  const auto players = static_cast<double>(after.survey.match().lineup.size());
  std::vector<Movement> movements;
  std::vector<double> p_values;
  for (const Yardstick& yardstick : new_figures.yardsticks()) {
    const auto old = std::ranges::find(old_figures.yardsticks(), yardstick.metric, &Yardstick::metric);
    if (old == old_figures.yardsticks().end() || old->against != yardstick.against || !old->whole.value ||
        !yardstick.whole.value)
      continue;
    if (yardstick.metric == "unfinished_rate" && old->whole.value == 0.0 && yardstick.whole.value == 0.0) continue;
    Movement& movement = movements.emplace_back(movement_of(*old, yardstick, before, after));
    // Turns count against the old length, and shares against a fair one.
    const double scale = yardstick.unit == std::string_view("turns") ? std::max(*old->whole.value, 1.0) : 1 / players;
    movement.weight = std::abs(movement.change.value) / scale;
    p_values.push_back(movement.p_value);
  }
  const std::vector<double> adjusted = holm_adjusted(p_values);
  for (std::size_t index = 0; index < movements.size(); ++index) movements[index].clear = adjusted[index] < kUsualAlpha;
  std::ranges::stable_sort(movements, std::greater{},
                           [](const Movement& movement) { return std::pair(movement.clear, movement.weight); });

  Json list = Json::array();
  for (const Movement& movement : movements) {
    const Yardstick& yardstick = *movement.after;
    list.push_back({{"metric", yardstick.metric.empty() ? Json() : Json(yardstick.metric)},
                    {"label", yardstick.label},
                    {"unit", yardstick.unit},
                    {"detail", yardstick.is_detail},
                    {"before", estimate_json(movement.before->whole)},
                    {"after", estimate_json(yardstick.whole)},
                    {"change", estimate_json(estimate_mean(movement.change))},
                    {"clear", movement.clear},
                    {"judgement", judgement_of(movement)}});
  }
  return list;
}

}  // namespace lifesim
