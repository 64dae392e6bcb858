#include "sim/commands/learn/training.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <deque>

#include "engine/language/rule.h"
#include "sim/games/game_entry.h"
#include "sim/learning/fit/fit.h"
#include "sim/learning/sampler.h"

namespace lifesim {
namespace {

double knob(const char* name, double usual) {
  const char* text = getenv(name);
  return text ? atof(text) : usual;
}

constexpr std::uint64_t kFirstTrialGame = std::uint64_t{1} << 44;
constexpr double kPartForTrials = 0.06;
const std::size_t kRoundsRemembered = knob("WINDOW", 4);
const double kWeightOfARoundAgo = knob("DECAY", 0.7);

// The games of each round. They grow, since the first rounds have only coarse faults to find.
std::vector<std::uint64_t> plan_rounds(std::uint64_t games) {
  constexpr std::uint64_t kMostInARound = 40'000'000;  // whose comparisons are all in memory
  const int for_the_size = std::clamp(static_cast<int>(std::bit_width(games)) - 15, 5, 12);
  const auto rounds = std::max<std::uint64_t>(for_the_size, 2 * games / kMostInARound);
  const std::uint64_t parts = rounds * (rounds + 1) / 2;
  std::vector<std::uint64_t> plan;
  for (std::uint64_t round = 1; round <= rounds; ++round)
    plan.push_back(std::max<std::uint64_t>(1, static_cast<std::uint64_t>(Uint128{games} * round / parts)));
  return plan;
}

std::string both_of(const std::string& rule, const std::string& proviso) {
  if (proviso.empty() || proviso == "yes" || rule == "no") return rule;
  return rule == "yes" || proviso == "no" ? proviso : fmt::format("({}) and {}", rule, proviso);
}

class Trainer {
 public:
  Trainer(const Tables& tables, const StrategySource& start, Runner& runner)
      : tables_(tables),
        edition_(*tables.match.edition),
        runner_(runner),
        facts_(game_of(edition_).facts(edition_)),
        subjects_(learning::subjects_of(edition_, &start)),
        sampler_(subjects_, !tables.has_rivals(), runner),
        scores_(subjects_.size()),
        scorers_(subjects_.size()),
        latest_(start),
        result_{start} {}

  Trained train(std::uint64_t games, const RunExtras& progress) {
    const std::vector<std::uint64_t> plan = plan_rounds(games);
    std::uint64_t played = 0;
    for (const std::uint64_t of_round : plan) {
      const auto progress_at = [&](std::uint64_t done) {
        return std::lerp(progress.progress_from, progress.progress_to,
                         std::min(1.0, static_cast<double>(done) / static_cast<double>(games)));
      };
      const auto of_trial = static_cast<std::uint64_t>(kPartForTrials * static_cast<double>(of_round));
      const std::string label =
          fmt::format("{}, round {} of {}", progress.label, result_.rounds.size() + 1, plan.size());
      const double before_trial = progress_at(played + of_round - of_trial);
      const double t0 = runner_.seconds();
      memory_.push_front(sampler_.compare(tables_.seat(latest_, latest_), of_round - of_trial, &scorers_,
                                          {label, progress_at(played), before_trial}));
      if (memory_.size() > kRoundsRemembered) memory_.pop_back();
      const double t1 = runner_.seconds();
      if (!runner_.interrupted()) fit_rules();
      const double t2 = runner_.seconds();
      const Tryout trial = tables_.try_out({result_.strategy, latest_}, result_.strategy, kFirstTrialGame + 2 * played,
                                           of_trial, runner_, {label, before_trial, progress_at(played + of_round)});
      if (runner_.stopped()) break;
      played += of_round;
      judge(trial.gain(1), played);
      if (getenv("DBG"))
        fprintf(stderr, "round %zu gain %.2f +- %.2f  sample %.1f fit %.1f trial %.1f\n", result_.rounds.size(),
                trial.gain(1).value * 100, 100 * std::sqrt(trial.gain(1).variance), t1 - t0, t2 - t1,
                runner_.seconds() - t2);
    }
    return std::move(result_);
  }

 private:
  // A rule that is asked often must be short.
  int most_steps(std::size_t decision) const {
    constexpr double kFewest = 20;
    constexpr double kMost = 600;
    const learning::Census& census = sampler_.census();
    const double steps = knob("ALLOW", 1) * edition_.spec->rule_allowance * census.moves /
                         std::max(census.decisions[decision].options, 1.0);
    return static_cast<int>(std::clamp(steps, kFewest, kMost));
  }

  void fit_rule(std::size_t decision) {
    learning::BySequel<learning::Fitted> fitted;
    learning::Subject subject = subjects_[decision];
    for (const learning::Sequel sequel : {learning::kPlayOn, learning::kNeverAgree}) {
      std::vector<learning::Evidence> evidence;
      for (const learning::Findings& round : memory_)
        evidence.push_back(
            {&round[decision][sequel], evidence.empty() ? 1 : evidence.back().weight * kWeightOfARoundAgo});
      if (sequel == learning::kNeverAgree) subject.start_rule = "yes";
      fitted[sequel] = learning::fit_rule(subject, evidence, scores_[decision][sequel], most_steps(decision));
    }
    if (fitted[learning::kPlayOn].rule.empty()) return;
    const std::string rule = both_of(fitted[learning::kPlayOn].rule, fitted[learning::kNeverAgree].rule);
    try {
      compile_rule(rule, subject.decision, {facts_, static_cast<int>(decision), {}});
      for (const learning::Sequel sequel : {learning::kPlayOn, learning::kNeverAgree}) {
        scorers_[decision][sequel] =
            learning::compile_for(learning::score_text(fitted[sequel].score, subject.inputs), facts_, decision);
        scores_[decision][sequel] = std::move(fitted[sequel].score);
      }
    } catch (const InputError&) {
      return;  // it is past a limit of the language, so the last rule stands
    }
    latest_.rules[decision].text = rule;
  }

  void fit_rules() {
    if (result_.rounds.empty()) {
      latest_.parameters.clear();
      for (std::size_t decision = 0; decision < subjects_.size(); ++decision)
        latest_.rules[decision] = {subjects_[decision].start_rule,
                                   "the learned rule for " + subjects_[decision].decision.name};
    }
    runner_.for_each(subjects_.size(), [&](std::size_t decision) { fit_rule(decision); });
  }

  // The start stays until something looks better. After that a later round has had more to learn from, and so gets the
  // benefit of the doubt.
  void judge(const Mean& gain, std::uint64_t played) {
    constexpr double kDoubt = 1.5;  // standard errors
    const double error = std::sqrt(gain.variance);
    const bool is_kept = result_.has_changed() ? gain.value >= -kDoubt * error : gain.value > error;
    result_.rounds.push_back({played, gain, is_kept});
    if (is_kept) result_.strategy = latest_;
  }

  const Tables& tables_;
  const Edition& edition_;
  Runner& runner_;
  std::vector<Fact> facts_;
  std::vector<learning::Subject> subjects_;
  learning::Sampler sampler_;
  std::deque<learning::Findings> memory_;  // the latest round first
  std::vector<learning::BySequel<learning::Score>> scores_;
  learning::Scorers scorers_;  // those scores, compiled
  StrategySource latest_;
  Trained result_;
};

}  // namespace

Trained train(const Tables& tables, const StrategySource& start, std::uint64_t games, Runner& runner,
              const RunExtras& progress) {
  return Trainer(tables, start, runner).train(games, progress);
}

std::string usual_start(const Edition& edition) {
  return master_of(edition) ? "master" : std::string(edition.spec->strong_strategy);
}

}  // namespace lifesim
