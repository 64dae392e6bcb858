#include "sim/commands/play/play.h"

#include <fmt/format.h>

#include "sim/commands/core/common_options.h"
#include "sim/commands/play/sight.h"
#include "sim/commands/studies/advice.h"
#include "sim/commands/studies/chances.h"
#include "sim/commands/studies/narrator.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr const char* kPerson = "you";

// Thrown when a person is asked, and the answers have run out.
struct PersonIsAsked {
  std::shared_ptr<const Situation> situation;
};

// Gives the people's answers in place of their stand-in strategy's.
class Answerer final : public Listener {
 public:
  Answerer(Narrator& narrator, unsigned people, const std::vector<int>& answers)
      : narrator_(narrator), people_(people), answers_(answers) {}

  std::size_t answers_given() const { return given_; }

  void on(const Event& event) override { narrator_.on(event); }
  void decided(const Situation& situation, int option) override { narrator_.decided(situation, option); }

  int overrule(const Situation& situation, int option) override {
    const Question& question = situation.common().question;
    if ((people_ >> question.seat & 1U) == 0) return option;
    if (given_ == answers_.size()) throw PersonIsAsked{situation.keep()};
    const int answer = answers_[given_++];
    if (answer < question.options) return answer;
    refuse("--answers",
           fmt::format("answer {} is {}, but its question has {}", given_, answer, counted(question.options, "option")),
           fmt::format("Give a number from 0 to {}.", question.options - 1));
  }

 private:
  Narrator& narrator_;
  unsigned people_;
  const std::vector<int>& answers_;
  std::size_t given_ = 0;
};

struct Sitting {
  ChosenGame chosen;
  std::vector<int> answers;
  std::optional<StrategySource> stand_in;  // with --hint, who plays on for the people

  Json play(Runner& runner) const {
    const MatchSetup& match = chosen.match;
    const Edition& edition = *match.edition;
    const std::unique_ptr<Match> table = make_match(match, {Engine::scalar, &runner.interrupted()});
    const MatchSetup seated = chosen.seated();
    unsigned people = 0;
    Json players = Json::array();
    for (const StrategySource& source : seated.lineup) {
      people |= source.name == kPerson ? 1U << players.size() : 0;
      players.push_back({{"seat", players.size() + 1}, {"strategy", source.name}});
    }
    Narrator narrator(edition, nullptr, 0, people);
    Answerer answerer(narrator, people, answers);
    Json results{{"game", chosen.game}, {"players", std::move(players)}};
    std::shared_ptr<const Situation> waiting;
    try {
      add_ending(table->watch(chosen.game, answerer), results);
    } catch (const PersonIsAsked& asked) {
      waiting = asked.situation;
    }
    if (answerer.answers_given() < answers.size() && !runner.interrupted()) {
      refuse("--answers",
             fmt::format("the game is over after {}", counted(static_cast<int>(answerer.answers_given()), "answer")),
             "Leave out the rest.");
    }
    const Json events = narrator.take_events();
    if (waiting) {
      results["question"] = question(*waiting, people);
      if (stand_in) results["question"]["hint"] = hint(seated, waiting, runner);
      const Json seen = players_seen(edition, *waiting, events, people);
      for (std::size_t seat = 0; seat < seen.size(); ++seat) results["players"][seat].update(seen[seat]);
    }
    results["events"] =
        events_seen(edition, events, people, waiting ? results["question"]["decision"].get<std::string>() : "");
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
    results["unfinished"] = outcome.unfinished;
  }

  Json question(const Situation& situation, unsigned people) const {
    const Question& asked = situation.common().question;
    Json options = Json::array();
    // A card that another of the people holds is still face down to the one who is asked.
    for (int option = 0; option < asked.options; ++option)
      options.push_back(situation.option_text(option, people & 1U << asked.seat));
    return {{"seat", asked.seat + 1},
            {"decision", chosen.match.edition->spec->decisions[asked.decision].name},
            {"options", std::move(options)}};
  }

  // The advice's own words for the options are left out, since they name face-down cards.
  Json hint(MatchSetup seated, const std::shared_ptr<const Situation>& situation, Runner& runner) const {
    for (StrategySource& source : seated.lineup) {
      if (source.name == kPerson && stand_in) source = *stand_in;
    }
    seated.start = situation;
    const Json advice = advice_for(seated, {play_outs_for(0)}, runner);
    Json hint{{"games", advice["games"]}};
    for (const Json& option : advice["options"])
      hint["options"].push_back({{"win_share", option["win_share"]}, {"clearly_worse", option["clearly_worse"]}});
    return hint;
  }
};

std::vector<int> answers_of(const Options& options) {
  std::vector<int> answers;
  for (const std::string& word :
       options.text("answers").empty() ? std::vector<std::string>() : options.list("answers", ""))
    answers.push_back(static_cast<int>(parse_count(word, "--answers", 0, INT32_MAX)));
  return answers;
}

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
  Sitting sitting{chosen_game(options), answers_of(options)};
  if (options.has("hint")) sitting.stand_in = options.strategies({"learned"}, *sitting.chosen.match.edition).front();
  Json setup = sitting.chosen.setup();
  setup["strategies"].erase(kPerson);
  setup["answers"] = sitting.answers;
  return {std::move(setup), [sitting](Runner& runner) { return sitting.play(runner); }};
}

}  // namespace

Command play_command() {
  using namespace option;
  return {
      .name = "play",
      .summary = "Sit down and play, against strategies or friends",
      .options = playing({{"lineup", "A,B,...", "you for each person, or a strategy; by default you against learned"},
                          kSeating,
                          {"game", "K", "The game of that seed, from 0"},
                          {"answers", "A,B,...", "The people's answers so far, each an option's number from 0"},
                          {"hint", "", "Give each option's chance of winning"}}),
      .examples = {"play --edition classic --lineup you,master,master",
                   "play --edition classic --lineup you,master --seating fixed --seed 7 --answers 1,0,0 --json"},
      .task = play_task,
      .title = "Play",
      .describe = describe::play};
}

}  // namespace lifesim
