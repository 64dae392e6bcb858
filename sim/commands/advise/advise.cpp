#include "sim/commands/advise/advise.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/commands/advise/standing.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/setup/result.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/studies/advice.h"
#include "sim/commands/studies/chosen_game.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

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
  check_lineup(match, "--lineup");
  const auto work = match.start->common().question.options == 0 ? who_is_ahead : advice_for;
  return {std::move(setup), [=](Runner& runner) { return work(match, length, runner); }};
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
