// Own rules in the lanes, against the scalar engine.
#include <doctest/doctest.h>

#include <cstdlib>

#include "engine/blank/game.h"
#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/track/own/play/game.h"
#include "strategies/play_out.h"
#include "tests/lanes/ledgers.h"
#include "tests/lanes/own_variants.h"
#include "tests/lanes/random_matches.h"
#include "tests/support/sanitized.h"

namespace lifesim::test::own_lanes {

const std::uint64_t kEditions = std::getenv("LIFESIM_ALL_SEEDS") != nullptr ? 2000 : kSanitized ? 20 : 60;

// Random effects, with all that only the blank game has, and rules for the decisions that read what players may see.
Edition random_blank_edition(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto one_of = [&](const std::vector<std::string>& texts) { return texts[random() % texts.size()]; };
  Json file = RandomEffects("track", seed, false).edition();
  file["rules"].update({{"max_players", 6}, {"loan", 300}, {"loan_repayment", 400}});
  file["kinds"]["bank"] = one_of({"take loan", "repay loan", "can_borrow = no", "loans = 2", "pay 1500.5 + loans"});
  file["board"][15]["effect"] = "do bank; collect best_rival.worth / 7 + rivals_working + events.left + spaces_to_go";
  file["board"][16].update({{"kind", "bank"}, {"when", "pass"}});
  file["board"][17].update({{"amount", 30}, {"effect", R"(let stake = spin()
      choose bet: rival in rivals { ask { collect space.amount * stake from rival } give { pay 5 to rival } }
      if holds(events, "2") { take branch "21" })"}});
  file["board"][18]["effect"] =
      "choose event: found in 2 from events { keep found }; pick rival in rivals by rival.cash { pay 9 to rival }";
  file["board"][19]["next"] = {"20", "21"};
  file["decide"] = {
      {"bet", one_of({"rival.cash * ask + stake", "rival.worth - space.amount * give", "random + rival.rank"})},
      {"event", one_of({"found.worth", "mod(found.worth + cash, 7)"})},
      {"fork", one_of({"branch.spaces", "branch.row * (steps_left - 3)", "random", "-branch.pay_days"})}};
  if (seed % 2 == 0) {
    file["board"][0]["kind"] = "start_career";
    file["board"].insert(file["board"].begin(),
                         Json{{"id", "u"}, {"kind", "start_college"}, {"next", {"1"}}, {"effect", "pay 1200"}});
    file["decide"]["college"] = "college_rivals < 1";
  }
  if (file.contains("secret")) file["decide"].erase("bet");  // rivals' worth is then not to be seen
  if (seed % 3 == 0 && !file.contains("secret")) file["rules"]["assets"] = "events.worth * rank + worth / 3";
  return edition_from_json(file, "random");
}

template <class Base>
MatchSetup random_own_match(std::uint64_t seed) {
  constexpr bool kIsBlank = std::same_as<Base, blank::Game>;
  Edition edition =
      kIsBlank ? random_blank_edition(seed) : RandomVariants(std::string(Base::spec().name), seed).edition();
  MatchSetup setup = RandomMatches(seed).setup_for(std::move(edition));
  if (seed % 5 == 0)
    setup.dealt = {index_by_name(setup.edition->spec->decks, "events"), static_cast<int>(seed / 5 % 5)};
  return setup;
}

// Those that the lanes do not hand to the scalar engine.
template <class Base>
int games_kept_by_lanes(const MatchSetup& setup, int games) {
  using G = own::Game<Base>;
  const typename G::Rules rules(setup.edition->data);
  std::vector<Strategy> lineup;
  lineup.reserve(setup.lineup.size());
  for (const StrategySource& source : setup.lineup)
    lineup.push_back(compile_strategy(source, *setup.edition->spec, G::facts(rules)));
  const SeatOrders orders(setup.seating, static_cast<int>(lineup.size()));
  std::string reason;
  std::vector<Outcome> outcomes(games);
  make_lane_games<G>(rules, {lineup, orders, setup.seed}, reason)->play(0, outcomes);
  return games - static_cast<int>(std::ranges::count(outcomes, kOverflowed, &Outcome::moves));
}

// -1 if one passes a limit.
int games_finished(const MatchSetup& setup, int games) {
  std::vector<Outcome> outcomes(games);
  try {
    make_match(setup, {Engine::scalar})->play(0, outcomes);
  } catch (const LimitError&) {
    return -1;
  }
  return games - static_cast<int>(std::ranges::count(outcomes, true, &Outcome::unfinished));
}

struct TurnPicker : Listener {
  void turn_ended(const Situation& situation) override {
    if (situation.common().turns <= 5) kept = situation.keep();
  }

  std::shared_ptr<const Situation> kept;
};

void check_positions(MatchSetup setup, std::uint64_t seed) {
  setup.dealt.reset();
  QuestionPicker question(seed);
  TurnPicker turn;
  make_match(setup, {Engine::scalar})->watch(0, question);
  make_match(setup, {Engine::scalar})->watch(0, turn);
  for (const auto& kept : {question.kept, turn.kept}) {
    if (!kept) continue;
    setup.start = kept;
    setup.first_answer = kept == turn.kept ? kNoQuestion : static_cast<int>(seed % kept->common().question.options);
    CHECK(difference_or_other_error(setup, 0, 9) == "");
  }
}

// Some are for decisions and forks that never come up.
void check_forcings(const MatchSetup& setup, std::uint64_t seed) {
  using Way = Forcing::Way;
  const GameSpec& spec = *setup.edition->spec;
  std::vector<Forcing> forcings;
  const Links links = link_rows(setup.edition->data.board, false);
  for (int fork = 0, decision = index_by_name(spec.decisions, "fork"); fork < std::ssize(links); ++fork) {
    if (links[fork].size() < 2) continue;
    std::vector<bool> kept(links.size());
    for (std::size_t space = 0; space < kept.size(); ++space) kept[space] = (space + seed) % 3 != 0;
    forcings.push_back({Way::insists, decision, links[fork].back(), fork, kept});
    forcings.push_back({Way::shuns, decision, links[fork].front()});
    if (setup.edition->has_own_rules) forcings.push_back({Way::diverts, decision, links[fork].back(), fork});
  }
  for (int index = 0; const DecisionSpec& decision : spec.decisions) {
    if (decision.shape == DecisionSpec::Shape::yes_no ||
        (decision.own && decision.name.size() == 2 && decision.name[0] == 'e')) {
      for (const Way way : {Way::insists, Way::shuns}) forcings.push_back({way, index, static_cast<int>(seed / 2 % 2)});
    }
    ++index;
  }
  for (std::size_t index = seed % 5; index < forcings.size(); index += 5) {
    CAPTURE(index);
    CHECK(difference_or_other_error(setup.with(forcings[index]), 0, 7) == "");
  }
  forcings.resize(std::min<std::size_t>(forcings.size(), 12));
  std::vector<MatchSetup> arms{setup};
  for (const Forcing& forcing : forcings) arms.push_back(setup.with(forcing));
  check_shared_batches(arms, 5);
}

TEST_CASE("the lanes force on classic and SpongeBob what the scalar engine does") {
  for (std::uint64_t seed = 0; seed < kEditions; ++seed) {
    INFO("seed ", seed);
    MatchSetup setup = RandomMatches(seed).setup(seed % 3 == 0 ? "spongebob" : "classic");
    setup.dealt.reset();
    if (make_match(setup)->scalar_reason().empty()) check_forcings(setup, seed);
  }
}

TEST_CASE("the lanes give up a move that never ends") {
  const MatchSetup endless = random_own_match<blank::Game>(787);
  CHECK(games_finished(endless, 19) < 19);
  CHECK(first_difference(endless, 0, 19) == "");
}

TEST_CASE_TEMPLATE("with random effects and strategies, the lanes play the scalar engine's games and keep its ledger",
                   Base, blank::Game, classic::Game, spongebob::Game) {
  constexpr int kGames = 19;
  int kept = 0;
  int finished = 0;
  for (std::uint64_t seed = 0; seed < kEditions; ++seed) {
    INFO("seed ", seed);
    MatchSetup setup = random_own_match<Base>(seed);
    CHECK(difference_or_other_error(setup, RandomMatches(seed).first_game(),
                                    seed % 40 == 1 ? kGamesPerBatch + 3 : kGames) == "");
    if (games_finished(setup, kGames) < 0) continue;
    CHECK(first_ledger_difference(setup, 0, kGames) == "");
    setup.dealt.reset();
    if (games_finished(setup, kGames) < 0) continue;
    check_positions(setup, seed);
    check_forcings(setup, seed);
    kept += games_kept_by_lanes<Base>(setup, kGames);
    finished += games_finished(setup, kGames);
  }
  CHECK(finished > kGames * kEditions / 3);  // random effects keep many games from ending
  CHECK(kept > 0.8 * finished);
}

TEST_CASE("lanes play every game of the printings and the benchmarks' games themselves, as the scalar engine does") {
  for (const std::string name : {"life-1977", "life-2013", "little-life", "landlords", "auction-house", "chutes",
                                 "classic-as-data", "feuds", "pig", "race-day"}) {
    const Edition edition =
        load_edition(name.starts_with("l") ? name : LIFESIM_SOURCE_DIR "/bench/games/" + name + ".json");
    for (auto lineup : {std::vector<std::string>(4, "random"), {"standard", "random", "standard"}}) {
      CAPTURE(name);
      if (name == "pig") lineup.resize(2);
      const MatchSetup setup = lane_setup(edition, lineup);
      const int games = name == "life-2013" ? kGamesPerBatch : 20;
      CHECK(games_kept_by_lanes<blank::Game>(setup, games) == games);
      CHECK(first_difference(setup, (std::uint64_t{1} << 32) - 30, games + 50) == "");
      CHECK(first_ledger_difference(setup, 0, 20) == "");
    }
  }
}

TEST_CASE("the lanes play ladders, and effects that only some games run, as the scalar engine does") {
  const auto go_to = [](int space) {
    return Json{{"effect", "go to space.target"}, {"target", std::to_string(space)}}.dump();
  };
  const std::vector<std::pair<Spaces, std::string>> editions{
      // To a ladder, to a pay day, to an effect, and back.
      {{go_to(2), go_to(6), go_to(7), R"({"pass_effect": "spin again"})", go_to(1), R"({"kind": "pay_day"})",
        "collect spin(); spin again"},
       R"({"rules": {"occupied": "share"}, "on": {"pay_day": "collect 7"}})"},
      // A rival spins in the middle of a move, which the ladder then ends.
      {{"for r in rivals where r.number > 0 { as r { move 2 } }", R"({"pass_effect": "spin again"})", go_to(4), "",
        "collect 100"},
       R"({"rules": {"occupied": "share", "move": "1", "rounds": 1}})"},
      // The best score of the pick takes over a variable of the `as`.
      {Spaces(6, R"({"level": 2, "effect": ["choose c { a { as space.owner { luck += 1 }",
         "pick s in all spaces by s.level { claim s } } b { } }; collect luck"]})"),
       R"({"counters": {"luck": 0}})"},
      // Games that pass an `as` by keep their own actor.
      {Spaces(
           6,
           "for r in rivals { if r.cash > cash { as r { as mover { if cash > 990 { pay spin() } } } } }; collect seat"),
       "{}"},
      // Each statement comes back to the rows, but for those after `done`.
      {Spaces(6, "luck = spin()"), R"({"counters": {"luck": 0}, "on": {"spin": [
         "if number > 1 { pay 900 * number }", "for p in players where p.luck == number { as p { collect 3 } }",
         "if luck > 0 { collect 60 / luck }", "if number == 2 { done }", "collect roll(4) * 2"]}})"}};
  for (const auto& [spaces, patch] : editions) {
    CAPTURE(patch);
    const MatchSetup setup = lane_setup(own_edition("track", spaces, patch), {"random", "random", "random"});
    CHECK(first_difference(setup, 0, kGamesPerBatch) == "");
    CHECK(games_kept_by_lanes<blank::Game>(setup, 100) == 100);
  }
}

TEST_CASE("an amount past the limits is the same error in the blank game's lanes") {
  for (const char* effect :
       {"collect cash * 9999999", "repeat 19000 { collect 900000000 }", "take branch 3", "move cash * 9"}) {
    CAPTURE(effect);
    const std::string passing = Json{{"pass_effect", effect}, {"effect", effect}}.dump();
    const MatchSetup setup = lane_setup(own_edition("track", {passing, R"({"next": ["3", "4"]})"}), {"random"});
    std::vector<Outcome> outcomes(4);
    CHECK_THROWS_AS(make_match(setup, {Engine::lanes})->play(0, outcomes), LimitError);
  }
}

}  // namespace lifesim::test::own_lanes
