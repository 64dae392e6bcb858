// What holds for any effects at all.
#include <cstdlib>
#include <numeric>

#include "sim/games/game_entry.h"
#include "strategies/search.h"
#include "tests/own/random_effects.h"
#include "tests/support/allocations.h"
#include "tests/support/sanitized.h"

TYPE_TO_STRING(lifesim::blank::Game);

namespace lifesim::test::properties {

const std::uint64_t kEditions = std::getenv("LIFESIM_ALL_SEEDS") != nullptr ? 3000 : kSanitized ? 25 : 150;
constexpr int kPlayers = 3;

template <class Base>
Edition random_own_edition(std::uint64_t seed, bool closed = false) {
  return edition_from_json(RandomEffects(std::string(Base::spec().name), seed, closed).edition(), "random");
}

// With a new Play at every question, so that nothing can be carried outside the state.
template <class G, class AtQuestion>
Outcome play_on(const typename G::Rules& rules, typename G::State state, GameId id, const AtQuestion& at_question) {
  for (int answer = state.phase == TrackPhase::decide ? Whim(id).pick_option(state) : -1;;
       answer = Whim(id).pick_option(state)) {
    Luck luck(id);
    NoObserver nobody;
    typename G::template Play<Luck, NoObserver> play(rules, state, luck, nobody);
    if (answer >= 0) play.answer(answer);
    if (!play.advance()) break;
    at_question(state);
  }
  CHECK(G::broken_invariant(rules, state).empty());
  return outcome_of<G>(state);
}

struct Accounts : Listener {
  BySeat<Money> totals{};
  void on(const Event& event) override {
    if (event.kind == EventKind::money || event.kind == EventKind::count) totals[event.seat] += event.amount;
  }
};

TEST_CASE_TEMPLATE(
    "with random effects, a game ends or is unfinished, conserves its cards, and plays on alike from a copy", Base,
    blank::Game, classic::Game, spongebob::Game) {
  using G = own::Game<Base>;
  std::array<int, 2> unfinished{};
  int copies = 0;
  for (std::uint64_t seed = 0; seed < kEditions; ++seed) {
    INFO("seed ", seed);
    const Edition edition = random_own_edition<Base>(seed);
    const typename G::Rules rules(edition.data);
    MatchSetup setup = setup_of(edition, "random,random,random", Seating::fixed);
    const GameId id{setup.seed, 0};
    std::optional<typename G::State> copy;
    std::uint64_t questions = 0;
    const Outcome stepped = play_on<G>(rules, G::start(rules, kPlayers), id, [&](const typename G::State& state) {
      if (++questions > 50) return;
      CHECK(G::broken_invariant(rules, state).empty());
      CHECK(!G::option_text(edition.data, rules, state, state.question.options - 1).empty());
      if (!state.own.frames.empty() && (!copy || seed % questions == 0)) copy = state;
    });
    CHECK(stepped.turns <= 200);
    ++unfinished[stepped.unfinished];

    const Outcome quiet = outcomes_of(setup, 1).front();
    CHECK(quiet.scores == stepped.scores);
    CHECK(quiet.moves == stepped.moves);
    if (copy) CHECK(bool{play_on<G>(rules, *copy, id, [](const auto& /*state*/) {}) == stepped});
    copies += copy.has_value();
  }
  CHECK(unfinished[false] > kEditions / 3);
  CHECK(unfinished[true] > 0);
  CHECK(copies > kEditions / 3);
}

TEST_CASE_TEMPLATE("with random effects, a watched game is the quiet one, and its sources add up to each score", Base,
                   blank::Game, classic::Game, spongebob::Game) {
  for (std::uint64_t seed = 0; seed < kEditions; ++seed) {
    const Edition edition = random_own_edition<Base>(seed);
    INFO("seed ", seed, ": ", edition_to_json(edition).dump());
    const auto match = make_match(setup_of(edition, "random,random,random"));
    std::array<Outcome, 3> quiet{};
    CHECK(allocations_in([&] { match->play(0, quiet); }) == 0);
    for (std::size_t game = 0; game < quiet.size(); ++game) {
      Accounts accounts;
      CHECK(bool{match->watch(game, accounts) == quiet[game]});
      CHECK(accounts.totals == quiet[game].scores);
    }
  }
}

TEST_CASE("with random effects between players, money paid equals money received") {
  int changed_hands = 0;
  for (std::uint64_t seed = 0; seed < kEditions; ++seed) {
    for (const Outcome& outcome :
         outcomes_of(setup_of(random_own_edition<blank::Game>(seed, true), "random,random,random"), 3)) {
      CHECK(std::accumulate(outcome.scores.begin(), outcome.scores.end(), Money{0}) == 1000 * kPlayers);
      changed_hands += outcome.scores[0] != 1000;
    }
  }
  CHECK(changed_hands > kEditions);
}

TEST_CASE("with random effects, no fact depends on the order of a pile, and each stays within its table") {
  using G = own::Game<blank::Game>;
  for (std::uint64_t seed = 0; seed < kEditions; ++seed) {
    const Edition edition = random_own_edition<blank::Game>(seed);
    const G::Rules rules(edition.data);
    int questions = 0;
    play_on<G>(rules, G::start(rules, kPlayers), {seed, 0}, [&](const G::State& state) {
      if (++questions > 5) return;
      G::State reordered = state;
      std::reverse(reordered.own.cards.piles.begin(),
                   reordered.own.cards.piles.begin() + state.own.cards.counts.decks[0].in_pile);
      const int last = state.question.options - 1;
      for (const Fact& fact : rules.book.facts_of_strategies) {
        if ((fact.decisions & decisions(state.question.decision)) == 0 || fact.reading == kNoReading) continue;
        const double seen = G::View(rules, state).read(fact.reading, last);
        if (seen != G::View(rules, reordered).read(fact.reading, last)) FAIL_CHECK(fact.name);
        if (!fact.values.empty() && !(seen >= 0 && seen < static_cast<double>(fact.values.size())))
          FAIL_CHECK(fact.name);
      }
      CHECK(G::option_group(rules, state, last) <
            std::ssize(game_of(edition).option_groups(edition.data, state.question.decision)));
    });
  }
}

TEST_CASE("search finds a good bet in own rules, but cannot see the spin or the card to come") {
  const char* deck =
      R"({"decks": {"coin": [{"id": "up", "effect": "collect 10"}, {"id": "down", "effect": "pay 10"}]}})";
  const auto gains = [&](const std::string& bet) {
    const Spaces spaces{
        Json{{"stop", true}, {"effect", "if seat == 1 { pay 5; choose bet { no { } yes { " + bet + " } } }"}}.dump()};
    std::map<Money, int> seen;
    for (const Outcome& outcome : outcomes_of(
             setup_of(own_edition("track", spaces, deck), "search:rollouts=50,standard", Seating::fixed), 200)) {
      ++seen[outcome.scores[0] - 995];
    }
    return seen;
  };
  for (const char* bet : {"draw coin", "collect spin() > 5 ? 10 : -10"}) {
    std::map<Money, int> seen = gains(bet);
    CHECK(seen[0] < 10);                         // betting is the only way to win
    CHECK(std::abs(seen[10] - seen[-10]) < 57);  // four standard errors
  }
}

}  // namespace lifesim::test::properties
