#include "sim/analysis/search/remedies.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/estimates/cost.h"
#include "sim/analysis/experiments/gains.h"
#include "sim/analysis/search/search.h"
#include "sim/analysis/search/suspects.h"
#include "sim/text/number_words.h"

namespace lifesim::search {
namespace {

constexpr const char* kGapPath = "difference.win_share";
constexpr std::size_t kMostGuarded = 4;
constexpr double kMostChangeInLength = 0.2;
constexpr double kCostOfAdvice = 4;  // so that no change is made for a small part of a fault that stays
constexpr int kAttempts = 2;

const Gap* gap_like(const Gap& gap, const Balance& balance) {
  const auto found = std::ranges::find_if(balance.gaps, [&](const Gap& other) { return other.is_same_as(gap); });
  return found == balance.gaps.end() ? nullptr : &*found;
}

Check goal_of(std::string metric, std::function<Probe(const EditionPtr&)> probe_on, const EditionPtr& edition,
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
      } else if (is_a_way && gap.excuse == Gap::Excuse::none && guarded_.size() < kMostGuarded) {
        guarded_.push_back(&gap);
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
      Remedies next = attributed(search);
      if (runner_.stopped() || next.setting == latest.setting || next.by_fault.empty()) break;
      const std::map<const Gap*, Remedy> hoped = next.by_fault;
      next.after = judge_(space_.edition_at(next.setting), std::uint64_t{720} << (32 + attempt));
      if (runner_.stopped()) break;
      judge(next);
      latest = next;
      if (best.by_fault.empty() || (!next.by_fault.empty() && excess_in(next) < excess_in(best))) best = next;
      const auto fell_short = [&](const auto& entry) {
        return entry.second.closes && !(next.by_fault.contains(entry.first) && next.by_fault.at(entry.first).closes);
      };
      if (next.harmed.empty() && std::ranges::none_of(hoped, fell_short)) break;
    }
    if (best.by_fault.empty()) best.setting = space_.start();
    return best;
  }

 private:
  static double most_for_guarded(const Gap* old) {
    return std::max(kNoticeableGap, old != nullptr ? old->size.value.value_or(0) + kLeastCost : 0);
  }

  // The faults come first among the goals. After a judgement, its players are the ones at hand.
  Evaluator evaluator_at(const Remedies& latest) const {
    std::vector<Check> goals;
    const auto add = [&](const Gap& gap, double most) {
      const Gap* const now = latest.after ? gap_like(gap, *latest.after) : nullptr;
      goals.push_back(now != nullptr ? goal_for(*now, *latest.after, most) : goal_for(gap, before_, most));
    };
    for (const Gap* fault : faults_) add(*fault, fault->tolerance);
    for (const Gap* gap : guarded_) add(*gap, most_for_guarded(gap));
    for (const Gap* gap : latest.harmed) add(*gap, most_for_guarded(gap_like(*gap, before_)));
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

  // Each change goes with the faults that the search expects it to move. `closes` is what it expects, too.
  Remedies attributed(Search& search) const {
    Remedies remedies{space_, search.best(), faults_};
    for (std::size_t goal = 0; goal < faults_.size() && !runner_.stopped(); ++goal) {
      Remedy remedy{.closes = search.seems_to_pass({goal})};
      for (std::size_t parameter = 0; parameter < space_.parameters.size(); ++parameter) {
        if (search.effect_of(parameter, goal) > kLeastCost) remedy.parameters.push_back(parameter);
      }
      if (!remedy.parameters.empty()) remedies.by_fault[faults_[goal]] = remedy;
    }
    return remedies;
  }

  static bool is_clearly_less(const Estimate& less, const Estimate& more, double by) {
    return side_of(difference_of(more, less), 0) > 0 && *more.value - *less.value > by;
  }

  void judge(Remedies& remedies) const {
    constexpr double kLeastPartMended = 0.2;
    const Balance& after = *remedies.after;
    for (const Gap& gap : after.gaps) {
      const Gap* const old = gap_like(gap, before_);
      if (gap.is_fault() && is_clearly_less(old != nullptr ? old->size : known_exactly(0), gap.size, kNoticeableGap))
        remedies.harmed.push_back(&gap);
    }
    const bool is_same_game = std::abs(turns_in(after) / turns_in(before_) - 1) < 1.1 * kMostChangeInLength &&
                              unfinished_in(after) < unfinished_in(before_) + kLeastCost;
    for (auto& [fault, remedy] : remedies.by_fault) {
      const Gap* const now = gap_like(*fault, after);
      // An option that is no longer dead has no gap, so its cost is that of its test.
      const auto test = std::ranges::find(after.effects, fault->subject + "=" + fault->item, &Effect::name);
      if (now != nullptr) remedy.after = now->size;
      if (now == nullptr && test != after.effects.end())
        remedy.after = estimate_share_difference(test->difference.scaled(-1));
      remedy.closes = now == nullptr ? remedy.after.value.has_value() : !now->is_wide() && !now->is_unsure();
    }
    std::erase_if(remedies.by_fault, [&](const auto& entry) {
      const auto& [fault, remedy] = entry;
      return !remedies.harmed.empty() || !is_same_game ||
             !(remedy.closes || is_clearly_less(remedy.after, fault->size, kLeastPartMended * *fault->size.value));
    });
    // The changes were judged together, so one that only keeps something else level stays too.
    for (std::size_t parameter = 0; parameter < space_.parameters.size() && !remedies.by_fault.empty(); ++parameter) {
      const auto has_it = [&](const auto& entry) { return std::ranges::count(entry.second.parameters, parameter) > 0; };
      if (remedies.setting[parameter] != space_.parameters[parameter].start &&
          std::ranges::none_of(remedies.by_fault, has_it))
        remedies.by_fault.begin()->second.parameters.push_back(parameter);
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
