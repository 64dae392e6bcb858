#include "sim/analysis/search/remedies.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "sim/analysis/estimates/cost.h"
#include "sim/analysis/experiments/gains.h"
#include "sim/analysis/search/search.h"
#include "sim/analysis/search/suspects.h"
#include "sim/text/number_words.h"

namespace lifesim::search {
namespace {

constexpr const char* kGapPath = "difference.win_share";
constexpr std::size_t kMostGuarded = 5;
constexpr double kLeastPartMended = 0.2;
constexpr double kMostChangeInLength = 0.2;
constexpr double kCostOfAdvice = 4;  // so that no change is made for a small part of a fault that stays
constexpr double kMostWeight = 5;    // of a wide gap against a slight one
constexpr int kAttempts = 2;

Check goal_of(std::string metric, const std::function<Probe(const EditionPtr&)>& probe_on, const EditionPtr& edition,
              double low, double high) {
  return {.metric = metric,
          .cap = kMaxGames / 1'000'000,
          .probe = probe_on(edition),
          .probe_on = [probe_on](const EditionPtr& changed, const Learner& /*learner*/) { return probe_on(changed); },
          .allowed = {{std::move(metric), low, high}}};
}

// Any seat, card or branch may become an end of the gap, so all of them are followed.
std::vector<Measured> spread_in(const std::vector<Experiment>& experiments, Probe::Tallies tallies, double alpha) {
  const Experiment& first = experiments.front();
  std::vector<Mean> gains(first.topic == Topic::fork ? 1 : 0, {0, 0, static_cast<double>(tallies.front().games)});
  if (first.topic == Topic::seats) gains = as_rivals(seat_shares(tallies.front(), first.baseline.match.seating));
  for (std::size_t index = 0; index < experiments.size(); ++index) {
    for (int arm = 1; arm <= std::ssize(experiments[index].variations); ++arm)
      gains.push_back(experiments[index].means(tallies[index], arm).win_gap());
  }
  return {spread_among(kGapPath, gains, alpha)};
}

// The gap is to be no wider than `most`, among the players of this balance.
Check goal_for(const Gap& gap, const Balance& balance, double most) {
  const Contrast contrast = gap.contrast();
  const Effects tests = balance.tests_of(gap);
  const bool is_spread = gap.topic != Topic::options && (tests.size() > 1);
  std::vector<Experiment> experiments;
  const Experiment* last = nullptr;
  for (const Effect* test : is_spread ? tests : Effects{}) {
    if (std::exchange(last, test->side.experiment) != test->side.experiment) experiments.push_back(*last);
  }
  const auto probe_on = [=](const EditionPtr& edition) {
    std::vector<Experiment> moved;
    for (const Experiment& experiment : is_spread ? experiments : contrast.parts())
      moved.push_back(experiment.on_edition(edition));
    if (is_spread) return probe_of(std::move(moved), spread_in);
    return probe_of(std::move(moved), [contrast](const auto& /*parts*/, Probe::Tallies tallies, double alpha) {
      return std::vector<Measured>{{kGapPath, estimate_share_difference(contrast.gap(tallies), alpha)}};
    });
  };
  // An option should pay now and then, without becoming the only one worth taking.
  return goal_of(kGapPath, probe_on, balance.survey.match().edition, gap.topic == Topic::options ? -kLeastCost : -most,
                 most);
}

double turns_in(const Balance& balance) { return estimate_from(balance.overview["turns"]).value.value_or(0); }
double unfinished_in(const Balance& balance) {
  return estimate_from(balance.overview["unfinished_rate"]).value.value_or(0);
}

class RemedySearch {
 public:
  RemedySearch(const Balance& before, const std::optional<Space>& allowed, const Judge& judge, double games,
               Runner& runner)
      : before_(before), judge_(judge), games_(games), runner_(runner) {
    for (const Gap& gap : before.gaps) {
      const bool is_a_way = gap.topic == Topic::route || gap.topic == Topic::fork;
      const bool is_another_table =
          gap.topic == Topic::seats && std::ranges::count(faults_, Topic::seats, &Gap::topic) > 0;
      if (gap.is_fault() && faults_.size() < kLeadingFaults && !is_another_table) {
        faults_.push_back(&gap);
      } else if (gap.excuse == Gap::Excuse::none ? is_a_way : gap.excuse == Gap::Excuse::intended) {
        if (guarded_.size() < kMostGuarded) guarded_.push_back(&gap);
      }
    }
    space_ = allowed ? *allowed : suspects_of(before.survey.match().edition, faults_);
    for (Parameter& parameter : space_.parameters) {
      for (Level& level : parameter.levels) level.cost *= kCostOfAdvice;
    }
  }

  Remedies run(const RunExtras& extras) {
    Remedies best{space_, space_.start(), faults_};
    Remedies latest = best;
    for (int attempt = 1; attempt <= kAttempts && !faults_.empty() && !space_.parameters.empty(); ++attempt) {
      Evaluator evaluator = evaluator_at(latest);
      Search search(evaluator, runner_, before_.survey.match().seed, extras);
      search.start_from(latest.setting);
      search.run();
      Remedies next{space_, without_padding(search), faults_};
      if (runner_.stopped() || next.setting == latest.setting || next.setting == space_.start()) break;
      next.after = judge_(space_.edition_at(next.setting), std::uint64_t{720} << (32 + attempt));
      if (runner_.stopped()) break;
      judge(next, search);
      attribute(next, search);
      latest = next;
      if (best.by_fault.empty() || (!next.by_fault.empty() && excess_in(next) < excess_in(best))) best = next;
      const auto fell_short = [&](std::size_t goal) {
        return !(next.by_fault.contains(faults_[goal]) && next.by_fault.at(faults_[goal]).closes) &&
               search.seems_to_pass({goal});
      };
      if (next.harmed.empty() && std::ranges::none_of(std::views::iota(0U, faults_.size()), fell_short)) break;
    }
    if (!best.harmed.empty()) best.dropped = space_.changes(best.setting);
    if (best.by_fault.empty()) best.setting = space_.start();
    return best;
  }

 private:
  // A remedy that takes some luck out of a game widens every other gap a little, which an intended one may bear.
  static double leeway_of(const Gap* old) {
    return old != nullptr && old->excuse == Gap::Excuse::intended ? kLeastPartMended * old->size.value.value_or(0) : 0;
  }

  static double most_for_guarded(const Gap* old) {
    return std::max(kNoticeableGap, old != nullptr ? old->size.value.value_or(0) + kLeastCost + leeway_of(old) : 0);
  }

  // The faults come first among the goals. After a judgement, its players are the ones at hand.
  Evaluator evaluator_at(const Remedies& latest) const {
    std::vector<Check> goals;
    const auto add = [&](const Gap& gap, double most) {
      const Gap* const now = latest.after ? latest.after->gap_like(gap) : nullptr;
      goals.push_back(now != nullptr ? goal_for(*now, *latest.after, most) : goal_for(gap, before_, most));
      goals.back().limit = most + kLeastCost;
    };
    for (const Gap* fault : faults_) {
      add(*fault, fault->tolerance);
      goals.back().weight = std::clamp(*fault->size.value / kSeriousGap, 1.0, kMostWeight);
      goals.back().limit = *fault->size.value + kLeastCost;
    }
    for (const Gap* gap : guarded_) add(*gap, most_for_guarded(gap));
    for (const Gap* gap : latest.harmed) add(*gap, most_for_guarded(before_.gap_like(*gap)));
    const auto length_on = [table = before_.survey.match()](const EditionPtr& edition) {
      const Experiment games = Experiment{.baseline = {"", table}}.on_edition(edition);
      return probe_of({games}, [](const auto& played, Probe::Tallies tallies, double alpha) {
        return std::vector<Measured>{
            {"turns", basic_estimate(played.front().means(tallies.front(), 0), "turns", alpha)}};
      });
    };
    goals.push_back(goal_of("turns", length_on, space_.edition, turns_in(before_) * (1 - kMostChangeInLength),
                            turns_in(before_) * (1 + kMostChangeInLength)));
    int arms = 0;
    for (const Check& goal : goals) {
      for (const Job& job : goal.probe.jobs(0)) arms += job.shape.arms;
    }
    Evaluator evaluator(std::move(goals), space_, nullptr, in_whole_rounds(games_ / arms));
    evaluator.share_out_games(runner_);
    return evaluator;
  }

  bool bears_on(Search& search, std::size_t parameter, std::size_t goal) const {
    return search.effect_of(parameter, goal) > std::max(kLeastCost, kLeastPartMended * *faults_[goal]->size.value);
  }

  // A change stays only if it does much for some fault, or a goal hangs on it.
  Setting without_padding(Search& search) const {
    for (std::size_t parameter = 0; parameter < space_.parameters.size(); ++parameter) {
      const auto is_helped = [&](std::size_t goal) { return bears_on(search, parameter, goal); };
      if (std::ranges::none_of(std::views::iota(0U, faults_.size()), is_helped)) search.undo_unless_needed(parameter);
    }
    return search.best();
  }

  // Whether an option was poor, and another as good as choosing. Nobody loses if it then gets poorer.
  bool was_idle(const Gap& option) const {
    bool was_poor = false;
    bool had_a_match = false;
    for (const Effect* test : on_topic(before_.effects, Topic::options)) {
      was_poor |= test->name() == option.subject + "=" + option.item && test->difference.value < -kNoticeableGap;
      had_a_match |= test->name().starts_with(option.subject + "=") && test->difference.value > -kLeastCost;
    }
    return option.topic == Topic::options && was_poor && had_a_match;
  }

  void judge(Remedies& remedies, Search& search) const {
    const Balance& after = *remedies.after;
    for (const Gap& gap : after.gaps) {
      const Gap* const old = before_.gap_like(gap);
      const bool counts = gap.is_fault() ? !was_idle(gap) : gap.is_wide() && gap.excuse == Gap::Excuse::intended;
      if (counts &&
          is_clearly_less(old != nullptr ? old->size : known_exactly(0), gap.size, kNoticeableGap + leeway_of(old)))
        remedies.harmed.push_back(&gap);
    }
    const bool is_same_game = std::abs(turns_in(after) / turns_in(before_) - 1) < 1.1 * kMostChangeInLength &&
                              unfinished_in(after) < unfinished_in(before_) + kLeastCost;
    if (!remedies.harmed.empty() || !is_same_game) return;
    for (std::size_t goal = 0; goal < faults_.size(); ++goal) {
      const Gap* const fault = faults_[goal];
      const Gap* const now = after.gap_like(*fault);
      // An option that is no longer dead has no gap, so its cost is that of its test.
      const auto test = std::ranges::find(after.effects, fault->subject + "=" + fault->item, &Effect::name);
      if (now == nullptr && test == after.effects.end()) continue;
      const bool by_plan = now != nullptr && now->excuse == Gap::Excuse::planned;
      const Remedy remedy{.after = now == nullptr ? estimate_share_difference(test->difference.scaled(-1))
                                   : by_plan      ? now->size_by_plan
                                                  : now->size,
                          .closes = now == nullptr || by_plan || (!now->is_wide() && !now->is_unsure())};
      const bool was_aimed_at = std::ranges::any_of(std::views::iota(0U, space_.parameters.size()),
                                                    [&](std::size_t one) { return bears_on(search, one, goal); });
      if (is_clearly_less(remedy.after, fault->size,
                          remedy.closes || was_aimed_at ? 0 : kLeastPartMended * *fault->size.value))
        remedies.by_fault[fault] = remedy;
    }
  }

  // Each fault gets the changes that do much for it, the greatest first. They were judged together, so one that only
  // keeps something else level goes with the fault that it moves most.
  void attribute(Remedies& remedies, Search& search) const {
    const auto goal_of_fault = [&](const Gap* fault) { return std::ranges::find(faults_, fault) - faults_.begin(); };
    std::vector<std::size_t> changed;
    for (std::size_t parameter = 0; parameter < space_.parameters.size(); ++parameter) {
      if (remedies.setting[parameter] != space_.parameters[parameter].start) changed.push_back(parameter);
    }
    std::set<std::size_t> given;
    for (auto& [fault, remedy] : remedies.by_fault) {
      const std::size_t goal = goal_of_fault(fault);
      std::ranges::stable_sort(changed, std::greater{}, [&](std::size_t one) { return search.effect_of(one, goal); });
      for (const std::size_t parameter : changed) {
        if (remedy.parameters.empty() || bears_on(search, parameter, goal)) remedy.parameters.push_back(parameter);
      }
      given.insert(remedy.parameters.begin(), remedy.parameters.end());
    }
    for (const std::size_t parameter : changed) {
      const auto effect = [&](const auto& entry) { return search.effect_of(parameter, goal_of_fault(entry.first)); };
      if (!given.contains(parameter) && !given.empty())
        std::ranges::max_element(remedies.by_fault, {}, effect)->second.parameters.push_back(parameter);
    }
  }

  static double excess_in(const Remedies& remedies) {
    double excess = 0;
    for (const Gap& gap : remedies.after->gaps) excess += gap.is_fault() ? *gap.size.value : 0;
    return excess;
  }

  const Balance& before_;
  const Judge& judge_;
  double games_;
  Runner& runner_;
  std::vector<const Gap*> faults_;
  std::vector<const Gap*> guarded_;  // level enough, and to stay so
  Space space_;
};

}  // namespace

Remedies find_remedies(const Balance& before, const std::optional<Space>& allowed, const Judge& judge, double games,
                       Runner& runner, const RunExtras& extras) {
  return RemedySearch(before, allowed, judge, games, runner).run(extras);
}

}  // namespace lifesim::search
