#include "sim/commands/replay/replay.h"

#include <fmt/format.h>

#include <ranges>

#include "sim/commands/core/common_options.h"
#include "sim/commands/setup/result.h"
#include "sim/commands/studies/chances.h"
#include "sim/commands/studies/narrator.h"
#include "sim/games/game_entry.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"
#include "sim/text/utf8.h"
#include "strategies/play_out.h"

namespace lifesim {
namespace {

std::vector<int> told_spins(const Options& options) {
  std::vector<int> spins;
  for (const std::string& word : options.has("spins") ? options.list("spins", "") : std::vector<std::string>())
    spins.push_back(static_cast<int>(parse_count(word, "--spins", 1, kMaxAmount)));
  return spins;
}

// Each word is DECK=CARD, or just a card of the deck before.
std::vector<DealtCard> told_cards(const Options& options, const Edition& edition) {
  std::vector<DealtCard> cards;
  for (const std::string& words : options.all("cards")) {
    for (const auto& part : std::views::split(words, ','))
      add_told_card(std::string(trim_spaces({part.begin(), part.end()})), edition, "--cards", cards);
  }
  return cards;
}

// The position, if there is one, goes into `typed`.
ChosenGame game_to_replay(Options& options, Json& typed) {
  if (options.operands.empty()) return chosen_game(options);
  const std::string file = options.input_file();
  const Json json = read_result_or_json(file);
  if (json.contains("kind") || !json.contains("players")) return chosen_game(options, SavedResult(json, file));
  options.forbid({"arm", "seating", "games", "chances"}, "to a position file");
  typed = json;
  return {typed_match(json, file, options), options.count("game", 0, 0, kMaxGames)};
}

// Of each seat in a typed position, for the story's running total.
Json cash_at_start(const MatchSetup& match) {
  const std::vector<Fact> facts = game_of(*match.edition).facts(*match.edition);
  Json cash = Json::array();
  if (index_by_name(facts, "cash") < 0) return cash;
  const Program program = compile_expression("cash", {facts, 0, {}});
  for (const std::vector<double>& row : match.start->standings({&program, 1}))
    cash.push_back(static_cast<Money>(row.front()));
  return cash;
}

}  // namespace

Json replay_results(const ChosenGame& chosen, const std::atomic<bool>* cancelled, int turns, const Told& told) {
  Narrator narrator(*chosen.match.edition, chosen.match.start.get(), turns);
  narrator.told = told;
  bool is_cut_short = false;
  Outcome& outcome = narrator.so_far;
  outcome = {.order = SeatOrders(chosen.match.seating, static_cast<int>(chosen.match.lineup.size()))
                          .of({chosen.match.seed, chosen.game}),
             .unfinished = true};
  try {
    outcome = make_match(chosen.match, {Engine::scalar, cancelled})->watch(chosen.game, narrator);
    if (outcome.unfinished && !chosen.match.edition->has_own_rules) narrator.leave_out_repeats();  // no note says so
  } catch (const StoryEnds&) {
    is_cut_short = true;
  } catch (const LimitError& error) {
    narrator.stop_on(error);  // the steps that led here are what the user has come for
  }
  const auto players = static_cast<int>(chosen.match.lineup.size());
  const bool unfinished = outcome.unfinished || (cancelled != nullptr && *cancelled);
  const BySeat<int> wins = unfinished ? BySeat<int>{} : outcome.wins(players);
  Json seats = Json::array();
  for (int seat = 0; seat < players; ++seat) {
    seats.push_back({{"player", outcome.order[seat]},
                     {"strategy", chosen.match.lineup[outcome.order[seat]].name},
                     {"score", outcome.scores[seat]},
                     {"win_share", static_cast<double>(wins[seat]) / kWholeWin}});
  }
  Json results{{"game", chosen.game},
               {"seats", std::move(seats)},
               {"moves", outcome.moves},
               {"turns", outcome.turns},
               {"unfinished", unfinished},
               {"events", narrator.take_events()},
               {"declined_offers", narrator.declined_offers()}};
  if (is_cut_short) results["goes_on"] = true;
  if (chosen.match.start) results["cash_at_start"] = cash_at_start(chosen.match);
  return results;
}

Task replay_task(Options& options) {
  if (options.text("engine") == "lanes") refuse("--engine lanes", "a replay watches each step", "Use --engine auto.");
  if (!options.has("chances")) options.forbid({"precision"}, "without --chances");
  if (options.has("chances")) options.forbid({"spins", "cards", "turns"}, "with --chances");
  Json position;
  ChosenGame chosen = game_to_replay(options, position);
  Json setup = chosen.setup();
  const Told told{told_spins(options), told_cards(options, *chosen.match.edition)};
  const auto turns = static_cast<int>(options.count("turns", 0, 1, INT32_MAX));
  if (!position.is_null()) setup["position"] = position;
  if (options.has("spins")) setup["spins"] = told.spins;
  if (options.has("cards")) setup["cards"] = options.all("cards");
  if (turns > 0) setup["turns"] = turns;
  if (options.has("offers") || !position.is_null()) setup["offers"] = true;
  const std::uint64_t play_outs = options.has("chances") ? play_outs_for(options.run_length().precision) : 0;
  if (play_outs > 0) setup["play_outs"] = play_outs;
  return {std::move(setup), [chosen, play_outs, turns, told](Runner& runner) {
            Json results = replay_results(chosen, &runner.interrupted(), turns, told);
            const auto watch = [&](Listener& listener) {
              return make_match(chosen.match, {Engine::scalar, &runner.interrupted()})->watch(chosen.game, listener);
            };
            if (play_outs > 0)
              results.update(chances_over_game(chosen.seated(), watch, results["turns"], play_outs, runner));
            return results;
          }};
}

Command replay_command() {
  using namespace option;
  return {
      .name = "replay",
      .summary = "What happened in game K of that run, or would from this position?",
      .operands = {"[RESULT.json|POSITION.json]", 0, 1},
      .options = playing({kLineup,
                          kSeating,
                          kGame,
                          kArm,
                          {"games", "N", "The games of the run, which K must lie within"},
                          {"chances", "", "Chart each player's chance of winning, and name the turning points"},
                          {"precision", "P", "Give each of those chances to within ±P; 2% by default"},
                          {"offers", "", "Also tell the offers that are declined at every turn"},
                          {"spins", "A,B,...", "The coming spins and rolls, in order; after them, luck is as usual"},
                          {"cards", "DECK=CARD,...", "The coming draws, in order", true},
                          {"turns", "N", "Stop after N turns"}}),
      .examples = {"replay --edition classic --seed 7 --game 41",
                   "replay run.json --game biggest_comeback --chances --out game.html",
                   "replay position.json --spins 3,5 --turns 2",
                   "replay --edition landlords --spins 1,2 --cards chance=windfall --turns 1"},
      .task = replay_task,
      .title = "Replay",
      .describe = describe::replay};
}

}  // namespace lifesim
