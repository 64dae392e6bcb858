#include <doctest/doctest.h>

#include "engine/classic/game.h"
#include "engine/core/errors.h"
#include "engine/spongebob/game.h"
#include "engine/trouble/game.h"
#include "sim/lanes/tables.h"
#include "tests/lanes/ledgers.h"
#include "tests/lanes/long_board.h"
#include "tests/lanes/support.h"

namespace lifesim::test {
namespace {

MatchSetup mixed_table(Edition edition) {
  return lane_setup(std::move(edition), {"expert", "random", "college", "career"});
}

// Every card differs from the others, in so far as a small Life card can.
Edition with_deck_of(const std::string& game, const std::string& deck, int cards) {
  Json json = edition_to_json(with_longer_board(load_edition(game), 4));
  Json card = json["decks"][deck][0];
  card.erase("count");
  json["decks"][deck] = Json::array();
  for (int number = 0; number < cards; ++number) {
    card["id"] = fmt::format("card-{}", number);
    for (const char* key : {"amount", "prize", "value", "salary"}) {
      if (card.contains(key)) card[key] = 150 + 7 * number;
    }
    if (card.contains("tiles")) card["tiles"] = number % 11;
    json["decks"][deck].push_back(card);
  }
  return edition_from_json(json, "a deck of another size");
}

// A batch as the lanes leave it, before any game is played again.
template <class G>
std::vector<Outcome> lanes_alone(const MatchSetup& setup) {
  const typename G::Rules rules(setup.edition->data);
  std::vector<Strategy> lineup;
  lineup.reserve(setup.lineup.size());
  for (const StrategySource& source : setup.lineup)
    lineup.push_back(compile_strategy(source, G::spec(), G::facts(rules)));
  const int players = static_cast<int>(lineup.size());
  const SeatOrders orders(setup.seating, players);
  const std::atomic<bool> cancelled{false};
  std::string reason;
  const auto lanes =
      make_lane_games<G>(rules, {lineup, orders, setup.seed, G::halfway_round(rules) * players, &cancelled}, reason);
  REQUIRE(reason == "");
  std::vector<Outcome> outcomes(kGamesPerBatch);
  lanes->play(0, outcomes);
  return outcomes;
}

void check_refused(const MatchSetup& setup, const std::string& reason) {
  CHECK(make_match(setup)->scalar_reason() == reason);
  const std::string message = "--engine lanes cannot play these games: " + reason + ". Use --engine auto.";
  CHECK_THROWS_WITH_AS(make_match(setup, {Engine::lanes}), message.c_str(), InputError);
}

}  // namespace

TEST_CASE("lanes play face-down decks of any size") {
  for (const auto& [game, deck] :
       {std::pair{"spongebob", "life"}, {"spongebob", "expense"}, {"spongebob", "raffle"}, {"classic", "tile"}}) {
    for (const int cards : {4, 16, 17, 32, 33, 65, kMaxDeck})
      CHECK(first_difference(mixed_table(with_deck_of(game, deck, cards)), 0, 19) == "");
    CHECK(first_ledger_difference(mixed_table(with_deck_of(game, deck, kMaxDeck)), 0, 19) == "");
  }
}

TEST_CASE("lanes play held decks of any size") {
  CHECK(first_difference(mixed_table(with_deck_of("spongebob", "career", kMaxDeck)), 0, 40) == "");
  CHECK(first_difference(mixed_table(with_deck_of("classic", "salary", kMaxDeck)), 0, 40) == "");
}

TEST_CASE("lanes play a board ten times as long") {
  for (const char* game : {"spongebob", "classic"})
    CHECK(first_difference(mixed_table(with_longer_board(load_edition(game), 10)), 0, 37) == "");
  CHECK(first_difference(mixed_table(with_longer_board(load_edition("spongebob"), 35)), 0, 9) == "");
}

TEST_CASE("lanes play amounts of a billion, and refuse only what one move might overflow") {
  for (const char* game : {"spongebob", "classic"}) {
    for (const char* cash : {"rules.start_cash=950000000", "rules.start_cash=1000000000"})
      CHECK(first_difference(mixed_table(load_edition(game, {cash})), 0, 50) == "");
  }
  CHECK(first_difference(mixed_table(load_edition("classic", {"rules.loan=950000001"})), 0, 50) == "");
  CHECK(first_difference(mixed_table(load_edition("classic", {"rules.college_loans=40000"})), 0, 50) == "");
  check_refused(mixed_table(load_edition("classic", {"rules.college_loans=90000"})),  // at 25,000 each
                "a single move might overflow a lane");
}

TEST_CASE("only the games that outgrow a lane are left to the scalar engine") {
  // A player with a stock gets some ten dividends, and a lane holds fewer than twelve of these.
  const MatchSetup setup = lane_setup(load_edition("classic", {"rules.stock_dividend=180000000"}),
                                      {"investor", "career", "career", "career"});
  std::vector<Outcome> expected(kGamesPerBatch);
  make_match(setup, {Engine::scalar})->play(0, expected);
  const std::vector<Outcome> played = lanes_alone<classic::Game>(setup);
  int overflowed = 0;
  for (std::size_t game = 0; game < played.size(); ++game) {
    const Money top = std::ranges::max(expected[game].scores);
    if (top > INT32_MAX) CHECK(played[game].moves == kOverflowed);
    if (top < 1'800'000'000) CHECK(played[game] == expected[game]);
    overflowed += top > INT32_MAX;
  }
  CHECK(overflowed > 50);
  CHECK(overflowed < kGamesPerBatch - 50);
  CHECK(first_difference(setup, 0, kGamesPerBatch) == "");
  CHECK(first_ledger_difference(setup, 0, kGamesPerBatch) == "");
}

TEST_CASE("lanes play SpongeBob games on either side of what a lane holds") {
  const MatchSetup setup = mixed_table(load_edition("spongebob", {"rules.tile_value=150000000"}));
  const auto overflowed = std::ranges::count(lanes_alone<spongebob::Game>(setup), kOverflowed, &Outcome::moves);
  CHECK(overflowed > 0);
  CHECK(overflowed < kGamesPerBatch);
  CHECK(first_difference(setup, 0, kGamesPerBatch) == "");
  CHECK(first_ledger_difference(setup, 0, kGamesPerBatch) == "");
}

TEST_CASE("lanes cash in up to 100 tiles for a card, and refuse more") {
  const auto with_card_of = [](int tiles) {
    return mixed_table(
        load_edition("spongebob", {"rules.tile_supply=120", fmt::format("decks.life.life-1.tiles={}", tiles)}));
  };
  CHECK(first_difference(with_card_of(100), 0, 100) == "");
  check_refused(with_card_of(101), "a Life card gives more than 100 tiles");
}

TEST_CASE("a Trouble game whose pegs outgrow a lane is played again, and the rest are kept") {
  // A press earns some 75 pegs, so the car reaches 65,535 in about half of these games.
  const std::vector<std::string> changes{"rules.baby_pass=100", "rules.baby_land=100", "rules.pegs_needed=65534",
                                         "rules.max_turns=890", "rules.cars=1"};
  MatchSetup setup = lane_setup(load_edition("trouble", changes), {"greedy"});
  CHECK(first_difference(setup, 0, 9) == "");
  CHECK(first_ledger_difference(setup, 0, 9) == "");
  const auto overflowed = std::ranges::count(lanes_alone<trouble::Game>(setup), kOverflowed, &Outcome::moves);
  CHECK(overflowed > 0);
  CHECK(overflowed < kGamesPerBatch);
  check_refused(lane_setup(load_edition("trouble", {"rules.pegs_needed=65535"}), {"greedy"}),
                "a car needs more than 65,534 pegs");
}

TEST_CASE("lanes refuse C++ strategies, search and a processor without their instructions") {
  MatchSetup setup = mixed_table(load_edition("classic"));
  CHECK(make_match(setup, {.lane_target = "none"})->scalar_reason() ==
        "this processor has none of the vector instructions that the lanes use");
  CHECK_THROWS_AS(make_match(setup, {Engine::lanes, nullptr, "none"}), InputError);
  CHECK(lane_target() == lane_targets().front());
  setup.lineup[2].rules[1].callback = [](const FactReader& /*facts*/) { return 0; };
  check_refused(setup, "a rule in C++ or Python decides one game at a time");
  setup.lineup[0].rollouts = 1;
  check_refused(setup, "search plays one game at a time");
}

TEST_CASE("a Divisor's multiplication gives the exact quotient") {
  constexpr std::int64_t kLargest = (std::int64_t{1} << 31) - 1;
  int wrong = 0;
  for (const std::int64_t by : {1, 2, 3, 7, 641, 20'000, 65'536, 65'537, 536'870'913, 999'999'999, 1'000'000'000}) {
    const lanes::Divisor divisor(static_cast<std::int32_t>(by));
    for (const std::int64_t number :
         {std::int64_t{0}, by - 1, by, kLargest / by * by - 1, kLargest / by * by, kLargest}) {
      const std::uint64_t product =
          static_cast<std::uint64_t>(2 * number) * static_cast<std::uint32_t>(divisor.multiplier);
      wrong += static_cast<std::int64_t>(product >> (32 + divisor.shift)) != number / by;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace lifesim::test
