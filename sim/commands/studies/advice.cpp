#include "sim/commands/studies/advice.h"

#include <numeric>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/study.h"
#include "sim/commands/studies/chances.h"

namespace lifesim {
namespace {

class Adviser {
 public:
  Adviser(MatchSetup match, RunLength length)
      : match_(std::move(match)), length_(length), question_(match_.start->common().question) {
    match_.seating = Seating::fixed;
  }

  // A tally holds each option's difference from the first, so a short run finds the best option and puts it first. If
  // the full run finds another, its games are played again in that order.
  Json advise(Runner& runner) const {
    constexpr std::uint64_t kPilotGames = 1'000;
    std::vector<int> order(question_.options);
    std::iota(order.begin(), order.end(), 0);
    Tally tally = play(runner, order, {std::min(kPilotGames, length_.games)});
    put_best_first(order, tally);
    tally = play(runner, order, length_);
    std::vector<int> best_first = order;
    if (!put_best_first(best_first, tally)) return results(order, tally, true);
    const Tally again = play(runner, best_first, {tally.games});
    return runner.stopped() ? results(order, tally, false) : results(best_first, again, true);
  }

 private:
  Mean chance(const Tally& tally, int arm) const {
    return ArmMeans(tally, arm, Seating::fixed).player_win(question_.seat);
  }

  double widest_chance(const Tally& tally) const {
    double reach = 0;
    for (int arm = 0; arm < question_.options; ++arm)
      reach = std::max(reach, reach_of(estimate_share(chance(tally, arm))));
    return reach;
  }

  Tally play(Runner& runner, const std::vector<int>& order, const RunLength& length) const {
    std::vector<MatchSetup> arms(order.size(), match_);
    for (std::size_t arm = 0; arm < order.size(); ++arm) arms[arm].first_answer = order[arm];
    Job job = job_of(std::move(arms), length.games);
    job.first_game = kFirstPlayOut;
    job.shape.focus = question_.seat;
    stop_at_precision(job, length, [this](const Tally& tally) { return widest_chance(tally); });
    return runner.run_one(job);
  }

  bool put_best_first(std::vector<int>& order, const Tally& tally) const {
    int best = 0;
    for (int arm = 1; arm < question_.options; ++arm)
      best = chance(tally, arm).value > chance(tally, best).value ? arm : best;
    std::swap(order.front(), order[best]);
    return best != 0;
  }

  Json results(const std::vector<int>& order, const Tally& tally, bool best_is_first) const {
    std::vector<double> p_values;
    for (int arm = 1; arm < question_.options; ++arm)
      p_values.push_back(p_value(ArmMeans(tally, arm, Seating::fixed).win_gap()));
    const std::vector<double> adjusted = holm_adjusted_against_best(p_values);

    Json options(question_.options, Json());
    std::vector<std::string> rivals;
    for (int arm = 0; arm < question_.options; ++arm) {
      const ArmMeans means(tally, arm, Seating::fixed);
      const bool worse = arm > 0 && adjusted[arm - 1] < kUsualAlpha && means.win_gap().value < 0;
      const std::string text = match_.start->option_text(order[arm]);
      if (arm > 0 && !worse) rivals.push_back(text);
      options[order[arm]] = {
          {"option", text},
          {"win_share", Estimator{}.share(chance(tally, arm))},
          {"score", Estimator{}.mean(means.player_score(question_.seat))},
          {"against_best", arm == 0 ? estimate_json(known_exactly(0)) : Estimator{}.gap(means.win_gap())},
          {"clearly_worse", worse},
          {"unfinished_rate", Estimator{}.share(unfinished_share(tally, arm))}};
    }
    const std::string first = match_.start->option_text(order.front());
    const std::string finding =
        best_is_first && tally.games > 0
            ? verdict(first, chance(tally, 0), rivals)
            : fmt::format("The run was stopped before the options were ranked. Each is set against '{}'.", first);
    const Mean unfinished = most_unfinished(tally);
    Json json{{"games", tally.games},
              {"verdict", finding + unfinished_warning(unfinished, "the games after one option")},
              {"seat", question_.seat + 1},
              {"decision", match_.edition->spec->decisions[question_.decision].name},
              {"best", order.front()},
              {"clear", rivals.empty()},
              {"unfinished_rate", Estimator{}.share(unfinished)},
              {"options", std::move(options)}};
    note_precision(json, length_, widest_chance(tally));
    return json;
  }

  std::string verdict(const std::string& best, const Mean& best_chance, const std::vector<std::string>& rivals) const {
    const std::string wins = share_phrase(best_chance);
    if (question_.options == 1) return fmt::format("The only option is '{}', which wins {}.", best, wins);
    if (best_chance.value == 0) return "No option won any of these games, so they cannot tell which is best.";
    if (rivals.empty()) return fmt::format("'{}' is clearly best, and wins {}.", best, wins);
    return fmt::format(
        "'{}' looks best and wins {}, but these games cannot tell it from {}.", best, wins,
        rivals.size() == 1 ? "'" + rivals.front() + "'" : fmt::format("{} other options", rivals.size()));
  }

  MatchSetup match_;
  RunLength length_;
  Question question_;
};

}  // namespace

Json advice_for(const MatchSetup& match, const RunLength& length, Runner& runner) {
  return Adviser(match, length).advise(runner);
}

}  // namespace lifesim
