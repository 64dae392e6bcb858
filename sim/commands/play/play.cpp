#include "sim/commands/play/play.h"

#include <fmt/format.h>

#include "sim/commands/core/common_options.h"
#include "sim/commands/play/answerer.h"
#include "sim/commands/play/review.h"
#include "sim/commands/play/sight.h"
#include "sim/commands/studies/advice.h"
#include "sim/commands/studies/chances.h"
#include "sim/commands/studies/narrator.h"

namespace lifesim {
namespace {

constexpr const char* kPerson = "you";

std::string with_name_of_space(const std::string& option, const Edition& edition) {
  constexpr std::string_view kSpace = "space ";
  const int row = option.starts_with(kSpace) ? find_row(edition.data.board, option.substr(kSpace.size())) : -1;
  return row >= 0 && edition.data.board[row].has("name")
             ? fmt::format("{} ({})", option, edition.data.board[row].label())
             : option;
}

struct Sitting {
  ChosenGame chosen;
  People people;
  bool hints = false;
  bool reviews = false;
  std::optional<StrategySource> stand_in;  // who plays on for the people, in a hint or a review

  Json play(Runner& runner) const {
    const Edition& edition = *chosen.match.edition;
    const std::unique_ptr<Match> table = make_match(chosen.match, {Engine::scalar, &runner.interrupted()});
    const Watch watch = [&](Listener& audience) {
      Answerer answerer(audience, people, edition);
      const Outcome outcome = table->watch(chosen.game, answerer);
      if (answerer.replies_used() == people.replies.size() || runner.interrupted()) return outcome;
      refuse("--answers", "the game is over after " + counted(static_cast<int>(answerer.replies_used()), "answer"),
             "Leave out the rest.");
    };
    Narrator narrator(edition, nullptr, 0, people.seats);
    Json results{{"game", chosen.game}, {"players", Json::array()}};
    PersonIsAsked asked;
    try {
      add_ending(watch(narrator), results);
    } catch (const PersonIsAsked& waiting) {
      asked = waiting;
      results["question"] = asked.is_pause ? pause(*asked.situation) : question(*asked.situation);
      if (!asked.forced.empty()) results["question"]["forced"] = replies_json(asked.forced, edition);
      if (hints && !asked.is_pause) results["question"]["hint"] = hint(asked.situation, runner);
    }
    const Json events = narrator.take_events();
    // Once the game is over, all hands are shown.
    const Json seen = players_seen(edition, asked.situation.get(), chosen.match.lineup.size(), events,
                                   asked.situation ? people.seats : kEverySeat);
    for (std::size_t seat = 0; const StrategySource& source : chosen.seated().lineup) {
      results["players"].push_back({{"seat", seat + 1}, {"strategy", source.name}});
      results["players"].back().update(seen[seat++]);
    }
    const bool decides = asked.situation && !asked.is_pause;
    results["events"] =
        events_seen(edition, events, people.seats, decides ? results["question"]["decision"].get<std::string>() : "");
    if (reviews && asked.situation) refuse("--review", "the game is not over", "Give all of its --answers.");
    if (reviews) {
      results.update(chances_over_game(playing_on(), watch, results["turns"], play_outs_for(0), runner));
      results["costliest"] = costliest_choices(playing_on(), watch, people.seats, runner);
    }
    return results;
  }

 private:
  void add_ending(const Outcome& outcome, Json& results) const {
    const auto players = static_cast<int>(chosen.match.lineup.size());
    const BySeat<int> wins = outcome.unfinished ? BySeat<int>{} : outcome.wins(players);
    for (int seat = 0; seat < players; ++seat) {
      results["scores"].push_back(outcome.scores[seat]);
      results["win_shares"].push_back(static_cast<double>(wins[seat]) / kWholeWin);
    }
    results["turns"] = outcome.turns;
    results["unfinished"] = outcome.unfinished;
  }

  static Json pause(const Situation& situation) {
    return {{"seat", situation.common().mover + 1}, {"decision", "spin"}, {"options", {"spin"}}, {"pause", true}};
  }

  Json question(const Situation& situation) const {
    const Question& asked = situation.common().question;
    Json options = Json::array();
    // A card that another of the people holds is still face down to the one who is asked.
    for (int option = 0; option < asked.options; ++option)
      options.push_back(with_name_of_space(situation.option_text(option, 1U << asked.seat), *chosen.match.edition));
    return {{"seat", asked.seat + 1},
            {"decision", chosen.match.edition->spec->decisions[asked.decision].name},
            {"options", std::move(options)}};
  }

  MatchSetup playing_on() const {
    MatchSetup seated = chosen.seated();
    for (StrategySource& source : seated.lineup) {
      if (source.name == kPerson && stand_in) source = *stand_in;
    }
    return seated;
  }

  // The advice's own words for the options are left out, since they name face-down cards.
  Json hint(const std::shared_ptr<const Situation>& situation, Runner& runner) const {
    MatchSetup seated = playing_on();
    seated.start = situation;
    const Json advice = advice_for(seated, {play_outs_for(0)}, runner);
    Json hint{{"games", advice["games"]}};
    for (const Json& option : advice["options"])
      hint["options"].push_back({{"win_share", option["win_share"]},
                                 {"against_best", option["against_best"]},
                                 {"clearly_worse", option["clearly_worse"]}});
    return hint;
  }
};

Task play_task(Options& options) {
  if (options.text("engine") == "lanes") refuse("--engine lanes", "people watch each step", "Use --engine auto.");
  options.coded[kPerson] = [](const Edition& edition, const InputFolder& folder) {
    StrategySource source = load_strategy("random", edition, folder, unlearned_strategy);
    source.name = kPerson;
    return source;
  };
  if (!options.has("lineup")) {
    std::string lineup = kPerson;
    for (std::size_t rivals = default_lineup(*options.edition()).size(); --rivals > 0;) lineup += ",learned";
    options.values["lineup"] = {lineup};
  }
  if (std::ranges::count(options.list("lineup", ""), kPerson) == 0)
    refuse("--lineup", "no person is at the table", "Write 'you' for each, as in you,master. To watch, use replay.");
  Sitting sitting{chosen_game(options), {}, options.has("hint"), options.has("review")};
  const Edition& edition = *sitting.chosen.match.edition;
  sitting.people = {0, read_replies(options, edition), options.has("pause")};
  for (int seat = 0; const StrategySource& source : sitting.chosen.seated().lineup)
    sitting.people.seats |= (source.name == kPerson ? 1U : 0U) << seat++;
  if (sitting.hints || sitting.reviews) sitting.stand_in = options.strategies({kLearned}, edition).front();
  Json setup = sitting.chosen.setup();
  setup["strategies"].erase(kPerson);
  setup["answers"] = replies_json(sitting.people.replies, edition);
  if (sitting.people.pauses) setup["pause"] = true;
  if (sitting.reviews) setup["play_outs"] = play_outs_for(0);
  return {std::move(setup), [sitting](Runner& runner) { return sitting.play(runner); }};
}

}  // namespace

Command play_command() {
  using namespace option;
  return {
      .name = "play",
      .summary = "Sit down and play, against strategies or friends",
      .options = playing(
          {{"lineup", "A,B,...", "you for each person, or a strategy; by default you against learned"},
           kSeating,
           {"game", "K", "The game of that seed, from 0"},
           {"answers", "A,B,...",
            "The people's answers so far, each an option's number from 0; spin=N or DECK=CARD names the luck to come"},
           {"pause", "", "Also wait before the spin, in a person's turn that has asked them nothing"},
           {"review", "", "After the game, give the chances over it and the people's costliest choices"},
           {"hint", "", "Give each option's chance of winning"}}),
      .examples = {"play --edition classic --lineup you,master,master",
                   "play --edition classic --lineup you,master --seating fixed --seed 7 --answers 1,0,0 --json"},
      .task = play_task,
      .title = "Play",
      .describe = describe::play};
}

}  // namespace lifesim
