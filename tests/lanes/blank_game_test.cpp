// The blank game's lanes against the scalar engine.
#include <doctest/doctest.h>

#include <cstdlib>

#include "sim/lanes/own/listed_games.h"
#include "tests/lanes/random_matches.h"
#include "tests/own/random_effects.h"
#include "tests/support/sanitized.h"

namespace lifesim::test::blank_lanes {

const std::uint64_t kEditions = std::getenv("LIFESIM_ALL_SEEDS") != nullptr ? 3000 : kSanitized ? 8 : 70;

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
  if (seed % 3 == 0) file["rules"]["assets"] = "events.worth * rank + worth / 3";
  return edition_from_json(file, "random");
}

MatchSetup random_blank_match(std::uint64_t seed) {
  std::vector<std::string> lineup(1 + seed % 7 % kMaxPlayers, "random");
  for (std::size_t player = 0; player < lineup.size(); ++player)
    lineup[player] = (seed >> player & 2U) != 0 ? "standard" : "random";
  MatchSetup setup = lane_setup(random_blank_edition(seed), lineup);
  setup.seed = seed;
  return setup;
}

// Those that the lanes do not hand to the scalar engine.
int games_kept_by_lanes(const MatchSetup& setup, int games) {
  using G = own::Game<blank::Game>;
  const G::Rules rules(setup.edition->data);
  std::vector<Strategy> lineup;
  lineup.reserve(setup.lineup.size());
  for (const StrategySource& source : setup.lineup)
    lineup.push_back(compile_strategy(source, *setup.edition->spec, G::facts(rules)));
  const SeatOrders orders(setup.seating, static_cast<int>(lineup.size()));
  std::string reason;
  std::vector<Outcome> outcomes(games);
  make_lane_games(rules, {lineup, orders, setup.seed}, reason)->play(0, outcomes);
  return games - static_cast<int>(std::ranges::count(outcomes, kOverflowed, &Outcome::moves));
}

int games_finished(const MatchSetup& setup, int games) {
  std::vector<Outcome> outcomes(games);
  try {
    make_match(setup, {Engine::scalar})->play(0, outcomes);
  } catch (const LimitError&) {
    return 0;
  }
  return games - static_cast<int>(std::ranges::count(outcomes, true, &Outcome::unfinished));
}

TEST_CASE("lanes play the blank game as the scalar engine does, over random effects, dealt cards and positions") {
  constexpr int kGamesEach = 24;
  int kept = 0;
  int finished = 0;
  for (std::uint64_t seed = 0; seed < kEditions; ++seed) {
    INFO("seed ", seed);
    MatchSetup setup = random_blank_match(seed);
    kept += games_kept_by_lanes(setup, kGamesEach);
    finished += games_finished(setup, kGamesEach);
    if (seed % 5 == 0) setup.dealt = DealtCard{0, static_cast<int>(seed / 5 % 5)};
    CHECK(difference_or_other_error(setup, 0, kGamesEach) == "");

    QuestionPicker picker(seed);
    setup.dealt.reset();
    try {
      make_match(setup, {Engine::scalar})->watch(0, picker);
    } catch (const LimitError&) {
      continue;
    }
    if (!picker.kept) continue;
    setup.start = picker.kept;
    setup.first_answer = static_cast<int>(seed % picker.kept->common().question.options);
    CHECK(difference_or_other_error(setup, 0, kGamesEach / 2) == "");
  }
  CHECK(finished > kGamesEach * kEditions / 3);
  CHECK(kept > 0.8 * finished);
}

TEST_CASE("lanes play every game of the printings themselves, and as the scalar engine does") {
  for (const char* edition : {"life-1977", "life-2013"}) {
    for (const auto& lineup : {std::vector<std::string>(4, "random"), {"standard", "random", "standard"}}) {
      CAPTURE(edition);
      const MatchSetup setup = lane_setup(load_edition(edition), lineup);
      CHECK(games_kept_by_lanes(setup, kGamesPerBatch) == kGamesPerBatch);
      CHECK(first_difference(setup, (std::uint64_t{1} << 32) - 30, kGamesPerBatch + 50) == "");
    }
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

}  // namespace lifesim::test::blank_lanes
