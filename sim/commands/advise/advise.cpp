#include "sim/commands/advise/advise.h"

#include <numeric>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/advise/standing.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/result.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/studies/chances.h"
#include "sim/commands/studies/chosen_game.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

class Adviser {
 public:
  // `match` starts from the position, with its lineup in seat order.
  Adviser(MatchSetup match, RunLength length)
      : match_(std::move(match)), length_(length), question_(match_.start->common().question) {
    match_.seating = Seating::fixed;
    check_lineup(match_, "--lineup");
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

struct DecisionCatcher final : Listener {
  explicit DecisionCatcher(std::uint64_t number) : wanted(number) {}
  void decided(const Situation& situation, int /*option*/) override {
    if (seen++ == wanted) caught = situation.keep();
  }

  std::uint64_t wanted;
  std::uint64_t seen = 0;
  std::shared_ptr<const Situation> caught;
};

Task advice_task(const MatchSetup& match, Json setup, const RunLength& length) {
  setup["games"] = length.games;
  if (length.precision > 0) setup["precision"] = length.precision;
  if (match.start->common().question.options == 0) {
    check_lineup(match, "--lineup");
    return {std::move(setup), [match, length](Runner& runner) { return who_is_ahead(match, length, runner); }};
  }
  return {std::move(setup), [adviser = Adviser(match, length)](Runner& runner) { return adviser.advise(runner); }};
}

Task advise_in_game(const ChosenGame& chosen, const Options& options, const RunLength& length) {
  DecisionCatcher catcher(options.count("decision", 0, 0, ~std::uint64_t{0}));
  make_match(chosen.match, {Engine::scalar})->watch(chosen.game, catcher);
  if (!catcher.caught) {
    refuse("--decision", fmt::format("game {} has {} decisions", chosen.game, catcher.seen),
           "Give the number after # in its replay.");
  }
  MatchSetup match = chosen.seated();
  match.start = catcher.caught;
  Json setup = chosen.setup();
  setup["decision"] = catcher.wanted;
  return advice_task(match, std::move(setup), length);
}

Task advise_typed_position(const Json& position, const std::string& file, Options& options, const RunLength& length) {
  options.forbid({"game", "decision", "arm", "seating"}, "to a position file");
  const MatchSetup match = typed_match(position, file, options);
  Json setup = stored_match(match);
  setup["position"] = position;
  return advice_task(match, std::move(setup), length);
}

}  // namespace

Json advice_for(const MatchSetup& match, const RunLength& length, Runner& runner) {
  return Adviser(match, length).advise(runner);
}

Task advise_task(Options& options) {
  if (!options.has("games") && !options.has("precision")) options.values["precision"] = {"0.005"};
  const RunLength length = options.run_length();
  options.values.erase("games");  // here it counts play-outs, not the games of the run
  if (options.operands.empty()) {
    if (!options.has("decision"))
      refuse("advise", "there is no position", "Give a position file, or --game K --decision D.");
    return advise_in_game(chosen_game(options), options, length);
  }
  const std::string file = options.input_file();
  const Json json = read_result_or_json(file);
  if (!json.contains("kind")) return advise_typed_position(json, file, options, length);
  options.require("decision", "12");
  return advise_in_game(chosen_game(options, SavedResult(json, file)), options, length);
}

Command advise_command() {
  using namespace option;
  return {.name = "advise",
          .summary = "What should I do in this position, or who is ahead?",
          .operands = {"[POSITION.json|RESULT.json]", 0, 1},
          .options = playing({kLineup,
                              kSeating,
                              kGame,
                              kArm,
                              {"decision", "D", "The decision that replay marks #D in that game"},
                              {"games", "N", "The games played on from each option"},
                              {"precision", "P", "Play until each win chance is within ±P; 0.5% by default"}}),
          .examples = {"advise --edition classic --game 41 --decision 12", "advise position.json"},
          .task = advise_task,
          .title = "Advice",
          .describe = describe::advise};
}

}  // namespace lifesim
