#include <doctest/doctest.h>

#include "tests/strategies/choices.h"
#include "tests/support/matches.h"

namespace lifesim::test::no_peeking {

// Plays a game up to a question, then makes the future another game's: other spins, cards and tile values, and the
// unseen cards in another order. Returns the choices up to and including that question, and then the final scores.
template <class G>
std::pair<std::vector<int>, BySeat<Money>> play_with_future(const typename G::Rules& rules, const Strategy& strategy,
                                                            std::size_t questions, std::uint64_t future) {
  const GameId id{5, 0};
  const std::atomic<bool> never{false};
  typename G::State state = G::start(rules, 2);
  Luck luck(id);
  Whim whim(id);
  NoObserver nobody;
  typename G::template Play<Luck, NoObserver> play(rules, state, luck, nobody);
  std::vector<int> choices;
  while (play.advance()) {
    if (choices.size() + 1 == questions && future != id.game) {
      luck = Luck({id.seed, future});
      luck.begin_move(state.mover, state.spins[state.mover]);
      G::for_each_deck(state, [](Deck& deck) { deck.reverse_unseen(); });
    }
    if (choices.size() == questions) {
      play.answer(whim.pick_option(state));
    } else {
      choices.push_back(choose<Apart<G>>(rules, state, strategy, whim, never));
      play.answer(choices.back());
    }
  }
  BySeat<Money> ending = outcome_of<G>(state).scores;
  ending.back() = state.moves;
  return {choices, ending};
}

TEST_CASE_TEMPLATE("no built-in strategy's choice depends on what is hidden", G, spongebob::Game, classic::Game,
                   trouble::Game) {
  const Edition edition = load_edition(std::string(G::spec().name));
  const typename G::Rules rules(edition.data);
  for (const std::string& name : built_in_strategies(G::spec())) {
    const std::string word = name == "search" ? "search:base=random:rollouts=6" : name;
    const Strategy strategy = compile_strategy(load_strategy(word, G::spec()), G::spec(), G::facts(rules));
    for (const std::size_t questions : {1, 4, 9}) {
      const auto real = play_with_future<G>(rules, strategy, questions, 0);
      const auto other = play_with_future<G>(rules, strategy, questions, 1);
      CHECK_MESSAGE(real.first == other.first, word);
      CHECK(real.second != other.second);
    }
  }
}

TEST_CASE("search cannot tell whether an even gamble will pay") {
  // The base strategy never buys a ticket. With foresight, search would buy only those that win.
  struct Tickets : Listener {
    int bought = 0;
    int won = 0;
    void on(const Event& event) override {
      bought += event.kind == EventKind::spin && event.what == "for the ticket" && event.seat == 0;
      won += event.kind == EventKind::hold && event.seat == 0;
    }
  };
  const Edition edition = small_edition("spongebob", repeated("raffle", 6), R"({"rules": {"ticket_price": 0},
      "decks": {"raffle": [{"id": "even", "prize": 1000, "numbers": [2, 4, 6], "count": 20}]}})");
  const auto match = make_match(setup_of(edition, "search:base=cautious,gambler", Seating::fixed));
  Tickets tickets;
  for (std::uint64_t game = 0; game < 400; ++game) match->watch(game, tickets);
  CHECK(tickets.bought > 300);
  CHECK(std::abs(tickets.won - tickets.bought / 2.0) < 4 * std::sqrt(tickets.bought / 4.0));
}

}  // namespace lifesim::test::no_peeking
