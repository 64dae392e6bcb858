#include "sim/analysis/search/search.h"

#include <algorithm>
#include <cmath>

namespace lifesim::search {
namespace {

// How far each round's survey reaches, as a share of a parameter's levels.
constexpr std::array<double, 6> kSurveyReach{1, 0.35, 0.35, 0.15, 0.15, 0.06};
constexpr std::size_t kFewParameters = 8;

}  // namespace

Search::Search(Evaluator& evaluator, Runner& runner, std::uint64_t seed, RunExtras progress)
    : evaluator_(&evaluator),
      runner_(&runner),
      random_(seed),
      goals_(evaluator.tunable()),
      surrogate_(evaluator.space(), evaluator.reading_count()),
      best_(evaluator.space().start()),
      whole_(std::move(progress)) {}

void Search::run() {
  set_objectives();
  if (loss_at(best_).worst > 0) rounds(0, kSurveyReach.size());
  if (!seems_to_pass() && goals_.size() > 1) {
    hopeful_ = false;
    set_objectives();
    follow_plans();
  }
  undo_needless_changes();
}

void Search::run_again() {
  evaluator_->start_afresh();
  set_objectives();
  follow_plans();
  if (!is_safe()) rounds(3, kSurveyReach.size());
}

Search Search::alone(std::size_t goal) const {
  Search lone = *this;
  if (goals_.size() == 1) return lone;
  lone.progress_.label = "trying a goal alone";
  lone.pursue({goal}, 4);
  return lone;
}

bool Search::succeeds_from(Search alone) {
  alone.progress_.label = "adding the other goals";
  alone.pursue(goals_, 5);
  if (runner_->stopped() || !alone.seems_to_pass()) return false;
  *this = std::move(alone);
  undo_needless_changes();
  return true;
}

void Search::pursue(const GoalSet& goals, std::size_t end_round) {
  goals_ = goals;
  hopeful_ = true;
  if (measure(best_).empty()) best_ = evaluator_->space().start();  // it had lost something that these goals measure
  set_objectives();
  follow_plans();
  if (!is_safe()) rounds(2, end_round);
}

GoalSet Search::obstacles_to(std::size_t goal, const GoalSet& others) {
  goals_ = others;
  goals_.push_back(goal);
  const Sample from{best_, measure(best_)};
  if (others.size() < 2 || from.readings.empty()) return others;
  set_objectives();
  const std::vector<LevelSpan> open = spans_around_best(1, true);
  const auto seems_possible = [&](const GoalSet& with) {
    std::vector<Objective> objectives = objectives_;
    std::erase_if(objectives, [&](const Objective& objective) {
      return objective.goal != goal && std::ranges::count(with, objective.goal) == 0;
    });
    const Setting plan = plan_setting({evaluator_->space(), surrogate_, objectives, from, open}, random_);
    return !Loss(objectives, surrogate_.at(plan, from)).is_outside();
  };
  GoalSet needed = others;
  if (seems_possible(others)) {  // play has shown otherwise, so name those that this setting misses
    std::erase_if(needed, [&](std::size_t other) {
      return !Loss(evaluator_->objectives(best_, {other}), from.readings).is_outside();
    });
    return needed.empty() ? others : needed;
  }
  for (const std::size_t other : others) {
    GoalSet without = needed;
    std::erase(without, other);
    if (!without.empty() && !runner_->interrupted() && !seems_possible(without)) needed = without;
  }
  return needed;
}

Setting Search::best_without(std::size_t parameter) const {
  Setting without = best_;
  without[parameter] = evaluator_->space().parameters[parameter].start;
  return without;
}

double Search::effect_of(std::size_t parameter, std::size_t goal) {
  const Readings now = measure(best_);
  const Readings then = measure(best_without(parameter));
  if (now.empty() || then.empty()) return 0;
  const Objective& gap = *std::ranges::find(objectives_, goal, &Objective::goal);
  const double effect = std::abs(gap.value(then)) - std::abs(gap.value(now));
  return std::isnan(effect) ? 0 : effect;
}

void Search::undo_unless_needed(std::size_t parameter) {
  const Setting without = best_without(parameter);
  if (without == best_ || runner_->stopped()) return;
  const Readings now = measure(best_);
  const Readings then = measure(without);
  const auto is_lost = [&](const Objective& goal) { return goal.shortfall(now) <= 1 && goal.shortfall(then) > 1; };
  if (!then.empty() && !runner_->stopped() && std::ranges::none_of(objectives_, is_lost)) best_ = without;
}

bool Search::is_safe() { return loss_at(best_).worst <= 0.5; }

void Search::set_objectives() {
  constexpr double kHopefulPull = 6;
  measure(best_);
  objectives_ = evaluator_->objectives(best_, goals_);
  for (Objective& objective : objectives_) objective.pull *= hopeful_ ? kHopefulPull : 1;
}

void Search::consider(const Setting& setting) {
  if (const double price = price_at(setting); !runner_->stopped() && price < price_at(best_)) best_ = setting;
}

void Search::rounds(std::size_t first, std::size_t end) {
  constexpr double kWorthwhile = 0.4;  // a little less than one change costs
  int idle_rounds = 0;
  for (std::size_t round = first; round < end && !runner_->stopped(); ++round) {
    progress_.progress_from =
        std::lerp(whole_.progress_from, whole_.progress_to, static_cast<double>(round) / kSurveyReach.size());
    progress_.progress_to =
        std::lerp(whole_.progress_from, whole_.progress_to, static_cast<double>(round + 1) / kSurveyReach.size());
    const bool all_parameters =
        best_.size() <= kFewParameters || best_ == evaluator_->space().start() || (round % 2 == 0 && !is_safe());
    const double before = price_at(best_);
    survey(spans_around_best(kSurveyReach[round], all_parameters),
           round == 0 ? 10 : 5);  // later surveys only correct the first
    progress_.progress_from = progress_.progress_to;
    follow_plans();
    idle_rounds = price_at(best_) > before - kWorthwhile ? idle_rounds + 1 : 0;
    set_objectives();
    const int patience = !is_safe() ? 3 : (best_.size() > kFewParameters && goals_.size() > 1 ? 2 : 1);
    if (idle_rounds >= patience) return;
  }
}

std::vector<LevelSpan> Search::spans_around_best(double reach, bool all_parameters) const {
  std::vector<LevelSpan> spans;
  for (std::size_t index = 0; index < best_.size(); ++index) {
    const Parameter& parameter = evaluator_->space().parameters[index];
    const int levels = static_cast<int>(std::ceil((parameter.numeric ? reach : 1) * parameter.size()));
    if (all_parameters || best_[index] != parameter.start)
      spans.push_back(
          {index, std::max(0, best_[index] - levels), std::min(parameter.size() - 1, best_[index] + levels)});
  }
  return spans;
}

// Moving every parameter in every trial learns far more from a game than moving one at a time does. The trials of a
// group share their luck, and the groups do not, so that no effect is the luck of one set of games.
void Search::survey(const std::vector<LevelSpan>& spans, double most_measurements) {
  constexpr std::size_t kGroup = 4;
  const std::size_t terms = surrogate_.terms(spans);
  const std::size_t group_count = 8 + terms / 2;
  const double measurements = std::clamp(static_cast<double>(terms) / 8, 2.0, most_measurements);
  const double share = measurements / static_cast<double>(group_count * kGroup);
  std::vector<std::vector<Sample>> groups;
  while (groups.size() < group_count) {
    const auto done = static_cast<double>(groups.size()) / static_cast<double>(group_count);
    const double bar = std::lerp(progress_.progress_from, progress_.progress_to, done);
    std::vector<Sample>& group = groups.emplace_back();
    std::vector<std::vector<Probe>> probes;
    for (int attempt = 0; group.size() < kGroup; ++attempt) {
      const Setting setting = drawn_from(spans, attempt);
      std::vector<Probe> of_setting = evaluator_->probes_at(setting, goals_);
      if (of_setting.empty()) continue;
      probes.push_back(std::move(of_setting));
      group.push_back({setting});
      attempt = -1;
    }
    const std::vector<Readings> readings =
        evaluator_->sample(*runner_, probes, goals_, share, {progress_.label, bar, bar});
    if (runner_->stopped()) return;
    for (std::size_t index = 0; index < kGroup; ++index) group[index].readings = readings[index];
  }
  surrogate_.fit(spans, groups);
}

// The ends of a span say most about a slope. After each setting that the rules refuse, fewer parameters move.
Setting Search::drawn_from(const std::vector<LevelSpan>& spans, int attempt) {
  const bool fits_bends = surrogate_.terms(spans) > spans.size();
  Setting setting = best_;
  for (const LevelSpan& span : spans) {
    if (pick_between(random_, 0, attempt * attempt / 8) > 0) continue;
    const int kind = pick_between(random_, 0, fits_bends ? 3 : 1);
    setting[span.parameter] =
        kind == 0 ? span.first : (kind == 1 ? span.last : pick_between(random_, span.first, span.last));
  }
  return setting;
}

// Each plan starts from what the last one really gave, and strays less far.
void Search::follow_plans() {
  Sample from{best_, measure(best_)};
  for (const double wariness : {0.0, 0.1, 0.3, 0.6}) {
    if (runner_->stopped()) return;
    const Setting plan = valid_plan(from, wariness);
    if (plan == from.setting) return;
    const Sample reached{plan, measure(plan)};
    consider(plan);
    surrogate_.correct(from, reached, objectives_);
    if (plan == best_ && Loss(objectives_, reached.readings).worst < 0.2) return;
    from = reached;
  }
}

// When the rules refuse a plan, one of the parameters at fault is kept from going so far, and it is planned again.
Setting Search::valid_plan(const Sample& from, double wariness) {
  constexpr int kMostTries = 12;
  std::vector<LevelSpan> open = spans_around_best(1, true);
  const auto is_valid = [&](const Setting& setting) { return !evaluator_->probes_at(setting, goals_).empty(); };
  for (int tried = 0; tried < kMostTries; ++tried) {
    Setting plan = plan_setting({evaluator_->space(), surrogate_, objectives_, from, open, wariness}, random_);
    if (is_valid(plan)) return plan;
    const std::size_t first = random_() % plan.size();
    for (std::size_t turn = 0; turn < plan.size(); ++turn) {
      const std::size_t parameter = (first + turn) % plan.size();
      int refused = std::exchange(plan[parameter], from.setting[parameter]);
      if (refused == plan[parameter] || !is_valid(plan)) continue;
      const bool rose = refused > plan[parameter];
      for (int valid = plan[parameter]; std::abs(refused - valid) > 1;) {
        plan[parameter] = (refused + valid) / 2;
        (is_valid(plan) ? valid : refused) = plan[parameter];
      }
      (rose ? open[parameter].last : open[parameter].first) = rose ? refused - 1 : refused + 1;
      break;
    }
  }
  return from.setting;
}

// The surrogate may credit a change with an effect that was only noise, so those that it hardly needs are tried
// without.
void Search::undo_needless_changes() {
  constexpr double kWorthTrying = 1.2;  // in margins
  for (std::size_t parameter = 0; parameter < best_.size() && !runner_->stopped(); ++parameter) {
    const Setting without = best_without(parameter);
    if (without == best_) continue;
    const Sample best{best_, measure(best_)};
    const Readings expected = surrogate_.at(without, best);
    const auto hardly_suffers = [&](const Objective& objective) {
      return objective.shortfall(expected) < objective.shortfall(best.readings) + kWorthTrying;
    };
    if (std::ranges::all_of(objectives_, hardly_suffers) && !measure(without).empty()) consider(without);
  }
}

}  // namespace lifesim::search
