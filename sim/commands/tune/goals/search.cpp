#include "sim/commands/tune/goals/search.h"

#include <algorithm>
#include <cmath>

namespace lifesim {
namespace {

// How far each round's survey reaches, as a share of a dial's rungs.
constexpr std::array<double, 6> kSurveyReach{1, 0.35, 0.35, 0.15, 0.15, 0.06};
constexpr std::size_t kFewDials = 8;

}  // namespace

GoalSearch::GoalSearch(Gauge& gauge, Runner& runner, std::uint64_t seed)
    : gauge_(&gauge),
      runner_(&runner),
      luck_(seed),
      goals_(gauge.tunable()),
      forecast_(gauge.dials(), gauge.reading_count()),
      best_(gauge.dials().start()) {}

void GoalSearch::run() {
  take_aim();
  if (miss_at(best_).worst > 0) rounds(0, kSurveyReach.size());
  if (!seems_to_pass() && goals_.size() > 1) {
    hopeful_ = false;
    take_aim();
    follow_plans();
  }
  undo_needless_changes();
}

void GoalSearch::run_again() {
  gauge_->start_afresh();
  take_aim();
  follow_plans();
  if (!is_safe()) rounds(3, kSurveyReach.size());
}

GoalSearch GoalSearch::alone(std::size_t goal) const {
  GoalSearch lone = *this;
  if (goals_.size() == 1) return lone;
  lone.progress_.label = "trying a goal alone";
  lone.pursue({goal}, 4);
  return lone;
}

bool GoalSearch::succeeds_from(GoalSearch alone) {
  alone.progress_.label = "adding the other goals";
  alone.pursue(goals_, 5);
  if (runner_->stopped() || !alone.seems_to_pass()) return false;
  *this = std::move(alone);
  undo_needless_changes();
  return true;
}

void GoalSearch::pursue(const GoalSet& goals, std::size_t end_round) {
  goals_ = goals;
  hopeful_ = true;
  if (measure(best_).empty()) best_ = gauge_->dials().start();  // it had lost something that these goals measure
  take_aim();
  follow_plans();
  if (!is_safe()) rounds(2, end_round);
}

GoalSet GoalSearch::obstacles_to(std::size_t goal, const GoalSet& others) {
  goals_ = others;
  goals_.push_back(goal);
  const Sighting from{best_, measure(best_)};
  if (others.size() < 2 || from.readings.empty()) return others;
  take_aim();
  const std::vector<RungSpan> open = spans_around_best(1, true);
  const auto seems_possible = [&](const GoalSet& with) {
    std::vector<Aim> aims = aims_;
    std::erase_if(aims, [&](const Aim& aim) { return aim.goal != goal && std::ranges::count(with, aim.goal) == 0; });
    const Setting plan = plan_setting({gauge_->dials(), forecast_, aims, from, open}, luck_);
    return !Miss(aims, forecast_.at(plan, from)).is_outside();
  };
  GoalSet needed = others;
  if (seems_possible(others)) {  // play has shown otherwise, so name those that this setting misses
    std::erase_if(needed,
                  [&](std::size_t other) { return !Miss(gauge_->aims(best_, {other}), from.readings).is_outside(); });
    return needed.empty() ? others : needed;
  }
  for (const std::size_t other : others) {
    GoalSet without = needed;
    std::erase(without, other);
    if (!without.empty() && !runner_->interrupted() && !seems_possible(without)) needed = without;
  }
  return needed;
}

bool GoalSearch::is_safe() { return miss_at(best_).worst <= 0.5; }

void GoalSearch::take_aim() {
  constexpr double kHopefulPull = 6;
  measure(best_);
  aims_ = gauge_->aims(best_, goals_);
  for (Aim& aim : aims_) aim.pull = hopeful_ ? kHopefulPull : 1;
}

void GoalSearch::consider(const Setting& setting) {
  if (const double price = price_at(setting); !runner_->stopped() && price < price_at(best_)) best_ = setting;
}

void GoalSearch::rounds(std::size_t first, std::size_t end) {
  constexpr double kWorthwhile = 0.4;  // a little less than one change costs
  int idle_rounds = 0;
  for (std::size_t round = first; round < end && !runner_->stopped(); ++round) {
    progress_.progress_from = static_cast<double>(round) / kSurveyReach.size();
    progress_.progress_to = static_cast<double>(round + 1) / kSurveyReach.size();
    const bool all_dials =
        best_.size() <= kFewDials || best_ == gauge_->dials().start() || (round % 2 == 0 && !is_safe());
    const double before = price_at(best_);
    survey(spans_around_best(kSurveyReach[round], all_dials),
           round == 0 ? 10 : 5);  // later surveys only correct the first
    progress_.progress_from = progress_.progress_to;
    follow_plans();
    idle_rounds = price_at(best_) > before - kWorthwhile ? idle_rounds + 1 : 0;
    take_aim();
    const int patience = !is_safe() ? 3 : (best_.size() > kFewDials && goals_.size() > 1 ? 2 : 1);
    if (idle_rounds >= patience) return;
  }
}

std::vector<RungSpan> GoalSearch::spans_around_best(double reach, bool all_dials) const {
  std::vector<RungSpan> spans;
  for (std::size_t index = 0; index < best_.size(); ++index) {
    const Dial& dial = gauge_->dials().all[index];
    const int rungs = static_cast<int>(std::ceil((dial.numeric ? reach : 1) * dial.size()));
    if (all_dials || best_[index] != dial.start)
      spans.push_back({index, std::max(0, best_[index] - rungs), std::min(dial.size() - 1, best_[index] + rungs)});
  }
  return spans;
}

// Moving every dial in every trial learns far more from a game than moving one at a time does. The trials of a group
// share their luck, and the groups do not, so that no effect is the luck of one set of games.
void GoalSearch::survey(const std::vector<RungSpan>& spans, double most_measurements) {
  constexpr std::size_t kGroup = 4;
  const std::size_t terms = forecast_.terms(spans);
  const std::size_t group_count = 8 + terms / 2;
  const double measurements = std::clamp(static_cast<double>(terms) / 8, 2.0, most_measurements);
  const double share = measurements / static_cast<double>(group_count * kGroup);
  std::vector<std::vector<Sighting>> groups;
  while (groups.size() < group_count) {
    const auto done = static_cast<double>(groups.size()) / static_cast<double>(group_count);
    const double bar = std::lerp(progress_.progress_from, progress_.progress_to, done);
    std::vector<Sighting>& group = groups.emplace_back();
    std::vector<std::vector<Probe>> probes;
    for (int attempt = 0; group.size() < kGroup; ++attempt) {
      const Setting setting = drawn_from(spans, attempt);
      std::vector<Probe> of_setting = gauge_->probes_at(setting, goals_);
      if (of_setting.empty()) continue;
      probes.push_back(std::move(of_setting));
      group.push_back({setting});
      attempt = -1;
    }
    const std::vector<Readings> readings = gauge_->sample(*runner_, probes, goals_, share, {progress_.label, bar, bar});
    if (runner_->stopped()) return;
    for (std::size_t index = 0; index < kGroup; ++index) group[index].readings = readings[index];
  }
  forecast_.fit(spans, groups);
}

// The ends of a span say most about a slope. After each setting that the rules refuse, fewer dials move.
Setting GoalSearch::drawn_from(const std::vector<RungSpan>& spans, int attempt) {
  const bool fits_bends = forecast_.terms(spans) > spans.size();
  Setting setting = best_;
  for (const RungSpan& span : spans) {
    if (pick_between(luck_, 0, attempt * attempt / 8) > 0) continue;
    const int kind = pick_between(luck_, 0, fits_bends ? 3 : 1);
    setting[span.dial] = kind == 0 ? span.first : (kind == 1 ? span.last : pick_between(luck_, span.first, span.last));
  }
  return setting;
}

// Each plan starts from what the last one really gave, and strays less far.
void GoalSearch::follow_plans() {
  Sighting from{best_, measure(best_)};
  for (const double wariness : {0.0, 0.1, 0.3, 0.6}) {
    if (runner_->stopped()) return;
    const Setting plan = valid_plan(from, wariness);
    if (plan == from.setting) return;
    const Sighting reached{plan, measure(plan)};
    consider(plan);
    forecast_.learn(from, reached, aims_);
    if (plan == best_ && Miss(aims_, reached.readings).worst < 0.2) return;
    from = reached;
  }
}

// When the rules refuse a plan, one of the dials at fault is kept from going so far, and it is planned again.
Setting GoalSearch::valid_plan(const Sighting& from, double wariness) {
  constexpr int kMostTries = 12;
  std::vector<RungSpan> open = spans_around_best(1, true);
  const auto is_valid = [&](const Setting& setting) { return !gauge_->probes_at(setting, goals_).empty(); };
  for (int tried = 0; tried < kMostTries; ++tried) {
    Setting plan = plan_setting({gauge_->dials(), forecast_, aims_, from, open, wariness}, luck_);
    if (is_valid(plan)) return plan;
    const std::size_t first = luck_() % plan.size();
    for (std::size_t turn = 0; turn < plan.size(); ++turn) {
      const std::size_t dial = (first + turn) % plan.size();
      int refused = std::exchange(plan[dial], from.setting[dial]);
      if (refused == plan[dial] || !is_valid(plan)) continue;
      const bool rose = refused > plan[dial];
      for (int valid = plan[dial]; std::abs(refused - valid) > 1;) {
        plan[dial] = (refused + valid) / 2;
        (is_valid(plan) ? valid : refused) = plan[dial];
      }
      (rose ? open[dial].last : open[dial].first) = rose ? refused - 1 : refused + 1;
      break;
    }
  }
  return from.setting;
}

// The forecast may credit a change with an effect that was only noise, so those that it hardly needs are tried without.
void GoalSearch::undo_needless_changes() {
  constexpr double kWorthTrying = 1.2;  // in margins
  for (std::size_t dial = 0; dial < best_.size() && !runner_->stopped(); ++dial) {
    Setting without = best_;
    without[dial] = gauge_->dials().all[dial].start;
    if (without == best_) continue;
    const Sighting best{best_, measure(best_)};
    const Readings expected = forecast_.at(without, best);
    const auto hardly_suffers = [&](const Aim& aim) {
      return aim.shortfall(expected) < aim.shortfall(best.readings) + kWorthTrying;
    };
    if (std::ranges::all_of(aims_, hardly_suffers) && !measure(without).empty()) consider(without);
  }
}

}  // namespace lifesim
