// What every game must do. A new game joins by adding its type to the list at the end.
#include "sim/run/runner.h"
#include "tests/engine/seeded_game.h"
#include "tests/support/allocations.h"
#include "tests/support/matches.h"

namespace lifesim::test::conformance {

std::string lineup_of(const std::string& strategy, int players) {
  return players == 1 ? strategy : strategy + "," + lineup_of(strategy, players - 1);
}

template <class G>
std::vector<Money> ending_of(const typename G::State& state) {
  std::vector<Money> ending{state.moves, state.turns, state.unfinished};
  for (int seat = 0; seat < state.players; ++seat) ending.push_back(G::score(state, seat));
  return ending;
}

// Each reading behind a fact of this decision, for the first and last options. A table's index must lie within it.
template <class G>
std::vector<std::int64_t> all_that_is_seen(const typename G::Rules& rules, const std::vector<Fact>& facts,
                                           const typename G::State& state) {
  std::vector<std::int64_t> seen;
  typename G::View view(rules, state);
  for (const Fact& fact : facts) {
    if ((fact.decisions & decisions(state.question.decision)) == 0 || fact.reading == kNoReading) continue;
    for (const int option : {0, state.question.options - 1}) {
      seen.push_back(view.read(fact.reading, option));
      const std::int64_t column = fact.column_reading == kNoReading ? 0 : view.read(fact.column_reading, option);
      const auto index = static_cast<std::size_t>(seen.back() * fact.columns + column);
      if (!fact.values.empty() && index >= fact.values.size()) RC_FAIL(std::string(fact.name));
    }
  }
  return seen;
}

struct Accounts : Listener {
  BySeat<Money> totals{};

  void on(const Event& event) override {
    if (event.kind == EventKind::money || event.kind == EventKind::count) totals[event.seat] += event.amount;
  }
};

TEST_CASE_TEMPLATE_DEFINE("every game ends, has an option at each question, and keeps its invariants", G, invariants) {
  check_random_editions(G::spec().name, [](const Sample& sample) {
    const typename G::Rules rules(sample.edition.data);
    typename G::State state = G::start(rules, sample.players);
    const auto check_invariants = [&] {
      if (const std::string_view broken = G::broken_invariant(rules, state); !broken.empty())
        RC_FAIL(std::string(broken));
    };
    play_at_random<G>(rules, state, sample.id, [&] {
      if (state.question.options < 1 || state.question.seat >= state.players) RC_FAIL("a question cannot be answered");
      check_invariants();
    });
    check_invariants();
    const std::int64_t longest =
        sample.edition.data.rules.number("max_turns", sample.players * std::ssize(sample.edition.data.board));
    RC_ASSERT(state.moves <= longest);
  });
}

TEST_CASE_TEMPLATE_DEFINE("a copied state plays on identically", G, copies) {
  check_random_editions(G::spec().name, [](const Sample& sample) {
    const typename G::Rules rules(sample.edition.data);
    typename G::State state = G::start(rules, sample.players);
    typename G::State copy = state;
    std::uint64_t questions = 0;
    play_at_random<G>(rules, state, sample.id, [&] {
      if (sample.id.seed % ++questions == 0) copy = state;
    });
    play_at_random<G>(rules, copy, sample.id, [] {});
    RC_ASSERT(ending_of<G>(copy) == ending_of<G>(state));
  });
}

TEST_CASE_TEMPLATE_DEFINE("a view holds nothing hidden, and every option has a name and a group", G, views) {
  check_random_editions(G::spec().name, [](const Sample& sample) {
    const EditionData& data = sample.edition.data;
    const typename G::Rules rules(data);
    const std::vector<Fact> facts = G::facts(rules);
    typename G::State state = G::start(rules, sample.players);
    int questions = 0;
    play_at_random<G>(rules, state, sample.id, [&] {
      if (++questions > 40) return;
      typename G::State reordered = state;
      G::for_each_deck(reordered, [](Deck& deck) { deck.reverse_unseen(); });
      RC_ASSERT(all_that_is_seen<G>(rules, facts, reordered) == all_that_is_seen<G>(rules, facts, state));
      const int last = state.question.options - 1;
      RC_ASSERT(!G::option_text(data, rules, state, last).empty());
      RC_ASSERT(G::option_group(rules, state, last) < std::ssize(G::option_groups(data, state.question.decision)));
    });
  });
}

TEST_CASE_TEMPLATE_DEFINE("a watched game is the game played quietly, and its sources add up to each score", G,
                          watching) {
  check_random_editions(G::spec().name, [](const Sample& sample) {
    const std::string lineup = sample.players == 1 ? "expert" : "expert," + lineup_of("random", sample.players - 1);
    const auto match = make_match(setup_of(sample.edition, lineup), {Engine::scalar});
    std::vector<Outcome> quiet(10);
    match->play(0, quiet);
    for (std::size_t game = 0; game < quiet.size(); ++game) {
      Accounts accounts;
      const bool same_game = match->watch(game, accounts) == quiet[game];
      RC_ASSERT(same_game);
      RC_ASSERT(accounts.totals == quiet[game].scores);
    }
  });
}

TEST_CASE_TEMPLATE_DEFINE("nothing is allocated while playing", G, allocation) {
  const Edition edition = load_edition(std::string(G::spec().name));
  const std::string fixed = std::string(G::spec().base_strategy) + ",random,expert,";
  for (const auto& [last, engine, games] : {std::tuple{"gambler", Engine::scalar, 200},
                                            {"gambler", Engine::automatic, 200},
                                            {"search:rollouts=4", Engine::scalar, 2}}) {
    const auto match = make_match(setup_of(edition, fixed + last), {engine});
    std::vector<Outcome> outcomes(games);
    // A thread's first batch in lanes makes room for the machine.
    if (engine == Engine::automatic) match->play(games, std::span(outcomes).first(1));
    CHECK(allocations_in([&] { match->play(0, outcomes); }) == 0);
    CHECK(outcomes.back().moves > 0);
  }
}

TEST_CASE_TEMPLATE_DEFINE("the tally is the same on 1, 2 and 7 threads", G, threads) {
  Job job = job_of({setup_of(load_edition(std::string(G::spec().name)), "random,expert")}, 10'007);
  job.shape.score_unit = 1;
  job.shape.pairs = true;
  const Tally alone = Runner({.threads = 1}).run_one(job);
  CHECK(alone.games == 10'007);
  for (const int threads : {2, 7}) CHECK(tally_text(Runner({.threads = threads}).run_one(job)) == tally_text(alone));
}

using Games = std::tuple<spongebob::Game, classic::Game, trouble::Game>;
TEST_CASE_TEMPLATE_APPLY(invariants, Games);
TEST_CASE_TEMPLATE_APPLY(copies, Games);
TEST_CASE_TEMPLATE_APPLY(views, Games);
TEST_CASE_TEMPLATE_APPLY(watching, Games);
TEST_CASE_TEMPLATE_APPLY(allocation, Games);
TEST_CASE_TEMPLATE_APPLY(threads, Games);

}  // namespace lifesim::test::conformance
