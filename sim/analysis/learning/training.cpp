#include "sim/analysis/learning/training.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <deque>

#include "engine/core/luck.h"
#include "engine/language/rule.h"
#include "sim/analysis/estimates/cost.h"
#include "sim/analysis/learning/fit/fit.h"
#include "sim/analysis/learning/sampler.h"
#include "sim/games/game_entry.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kFirstTrialGame = std::uint64_t{1} << 44;
constexpr int kSelfPlayForEachSparring = 2;
constexpr double kPartForTrials = 0.06;
constexpr std::size_t kRoundsRemembered = 6;
constexpr double kKeptOfOlderRounds = 0.9;
constexpr double kKeptAfterALargeChange = 0.25;  // since they tell of play that is no more
constexpr double kLargeChange = 0.01;            // in win share
constexpr double kCollapse = -0.05;

struct Remembered {
  learning::Findings findings;
  double weight = 1;
};

// The games of each round. They grow, since the first rounds have only coarse faults to find.
std::vector<std::uint64_t> plan_rounds(std::uint64_t games) {
  constexpr std::uint64_t kMostInARound = 40'000'000;  // whose comparisons are all in memory
  const int for_the_size = std::clamp(static_cast<int>(std::bit_width(games)) - 13, 5, 14);
  const auto rounds = std::max<std::uint64_t>(for_the_size, 2 * games / kMostInARound);
  const std::uint64_t parts = rounds * (rounds + 1) / 2;
  std::vector<std::uint64_t> plan;
  for (std::uint64_t round = 1; round <= rounds; ++round)
    plan.push_back(std::max<std::uint64_t>(1, static_cast<std::uint64_t>(Uint128{games} * round / parts)));
  return plan;
}

std::string both_of(const std::string& rule, const std::string& proviso) {
  if (proviso.empty() || proviso == "yes" || rule.empty() || rule == "no") return rule;
  return rule == "yes" || proviso == "no" ? proviso : fmt::format("({}) and {}", rule, proviso);
}

// Each player leaves one of their first few choices to chance.
Outcome play_astray(const Match& match, std::uint64_t game, std::span<Moments> /*counts*/) {
  struct Stray final : Listener {
    explicit Stray(std::uint64_t number) : game(number) {}
    int overrule(const Situation& situation, int option) override {
      constexpr int kFirstFew = 6;
      const Question& question = situation.common().question;
      const Block luck = random_block({0, game}, Purpose::search, question.seat, 0, 0);
      return choices[question.seat]++ == below(luck[0], kFirstFew) ? below(luck[1], question.options) : option;
    }

    std::uint64_t game;
    BySeat<int> choices{};
  } stray(game);
  return match.watch(game, stray);
}

class Trainer {
 public:
  Trainer(const Tables& tables, const StrategySource& start, DecisionSet to_learn, Runner& runner)
      : tables_(tables),
        edition_(*tables.match.edition),
        runner_(runner),
        facts_(game_of(edition_).facts(edition_)),
        subjects_(learning::subjects_of(edition_, &start)),
        sampler_(subjects_, runner),
        fits_(subjects_.size()),
        scorers_(subjects_.size()),
        latest_(start),
        result_{start} {
    for (std::size_t decision = 0; decision < subjects_.size(); ++decision)
      subjects_[decision].is_settled = (to_learn & decisions(decision)) == 0;
  }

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
      memory_.push_front({sampler_.compare(practice_tables(), of_round - of_trial, &scorers_,
                                           {label, progress_at(played), before_trial})});
      if (memory_.size() > kRoundsRemembered) memory_.pop_back();
      if (!runner_.interrupted()) fit_rules();
      const Tryout trial = tables_.try_out({result_.strategy, latest_}, result_.strategy, kFirstTrialGame + 2 * played,
                                           of_trial, runner_, {label, before_trial, progress_at(played + of_round)});
      if (runner_.stopped()) break;
      played += of_round;
      judge(trial.gain(1), played, of_trial);
    }
    return std::move(result_);
  }

 private:
  std::vector<learning::Practice> practice_tables() const {
    const StrategySource& player = has_collapsed_ ? result_.strategy : latest_;
    std::vector<learning::Practice> practice;
    for (int part = 0; part < (tables_.sparring ? kSelfPlayForEachSparring : 1); ++part) {
      for (MatchSetup& table : tables_.seat(player, player))
        practice.push_back({std::move(table), !tables_.has_rivals()});
    }
    if (!tables_.sparring) return practice;
    for (MatchSetup& table : tables_.seat(player, *tables_.sparring)) practice.push_back({std::move(table), false});
    return practice;
  }

  // A step of a rule is worked out for each option, and matters less in a game whose moves are slow anyway.
  double price_of_a_step(std::size_t decision) const {
    constexpr double kPriceInAFastGame = 8e-7;
    const learning::Census::Counts& counts = sampler_.census().decisions[decision];
    return kPriceInAFastGame / move_cost_of(edition_) * (counts.options + 1) / (counts.askings + 1);
  }

  learning::Fitted fit_sequel(std::size_t decision, learning::Sequel sequel, bool presumes_yes) const {
    std::vector<learning::Evidence> evidence;
    evidence.reserve(memory_.size());
    for (const Remembered& round : memory_) evidence.push_back({&round.findings[decision][sequel], round.weight});
    return learning::fit_rule(subjects_[decision], evidence, fits_[decision][sequel].score,
                              {price_of_a_step(decision), presumes_yes});
  }

  // A standing offer has a rule for whether it is worth taking, and a proviso for when it is better to wait. A turn's
  // delay costs so little that noise could put it off for ever.
  void fit_rule(std::size_t decision) {
    const learning::Subject& subject = subjects_[decision];
    const bool stands = sampler_.is_standing_offer(decision);
    learning::BySequel<learning::Fitted> fitted{fit_sequel(decision, learning::kPlayOn, stands)};
    if (stands) fitted[learning::kNeverAgree] = fit_sequel(decision, learning::kNeverAgree, false);
    const std::string rule = stands ? both_of(fitted[learning::kNeverAgree].rule, fitted[learning::kPlayOn].rule)
                                    : fitted[learning::kPlayOn].rule;
    if (rule.empty()) return;
    try {
      compile_rule(rule, subject.decision, {facts_, static_cast<int>(decision), {}});
      for (const learning::Sequel sequel : {learning::kPlayOn, learning::kNeverAgree})
        scorers_[decision][sequel] = learning::compile_for(
            learning::score_text(scaled(fitted[sequel].score, 1 / fitted[sequel].clear_lead), subject.inputs), facts_,
            decision);
    } catch (const InputError&) {
      return;  // it is past a limit of the language, so the last rule stands
    }
    fits_[decision] = std::move(fitted);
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

  // Whether the latest plays better on the paths that the start never takes, but that an experiment may force.
  bool is_better_astray(std::uint64_t played, std::uint64_t games) const {
    const auto same_text = [](const RuleSource& a, const RuleSource& b) { return a.text == b.text; };
    if (tables_.has_rivals() || std::ranges::equal(latest_.rules, result_.strategy.rules, same_text)) return false;
    Tables astray = tables_;
    astray.match.experimenter = play_astray;
    const Mean gain = astray
                          .try_out({result_.strategy, latest_}, result_.strategy, kFirstTrialGame + 2 * played,
                                   games / 2, runner_, {})
                          .gain(1);
    return gain.value > 2 * std::sqrt(gain.variance);
  }

  // The start stays until something looks better. After that a later round has had more to learn from, and so gets the
  // benefit of the doubt.
  void judge(const Mean& gain, std::uint64_t played, std::uint64_t games) {
    constexpr double kDoubt = 1.5;  // standard errors
    const double error = std::sqrt(gain.variance);
    const bool is_kept = result_.has_changed()
                             ? gain.value >= -kDoubt * error
                             : gain.value > error || (gain.value >= -error && is_better_astray(played, games));
    result_.rounds.push_back({played, gain, is_kept});
    if (is_kept) result_.strategy = latest_;
    const bool is_large = std::abs(gain.value) > std::max(kLargeChange, 2 * error);
    for (Remembered& round : memory_) round.weight *= is_large && is_kept ? kKeptAfterALargeChange : kKeptOfOlderRounds;
    has_collapsed_ = is_large && gain.value < kCollapse;
  }

  const Tables& tables_;
  const Edition& edition_;
  Runner& runner_;
  std::vector<Fact> facts_;
  std::vector<learning::Subject> subjects_;
  learning::Sampler sampler_;
  std::deque<Remembered> memory_;  // the latest round first
  std::vector<learning::BySequel<learning::Fitted>> fits_;
  learning::Scorers scorers_;  // the full scores, compiled
  StrategySource latest_;
  bool has_collapsed_ = false;  // the latest is so bad that its games, which may never end, would teach nothing
  Trained result_;
};

}  // namespace

Trained train(const Tables& tables, const StrategySource& start, std::uint64_t games, Runner& runner,
              const RunExtras& progress, DecisionSet to_learn) {
  return Trainer(tables, start, to_learn, runner).train(games, progress);
}

}  // namespace lifesim
