// Seeded matches: any edition, seating and dealt card, with library strategies whose rules are replaced at random.
#pragma once

#include <random>

#include "engine/track/own/rulebook.h"
#include "sim/games/specs.h"
#include "tests/lanes/support.h"
#include "tests/support/random_editions.h"

namespace lifesim::test {

inline constexpr int kHeldDecks = 3;  // both games list them first

class RandomMatches {
 public:
  explicit RandomMatches(std::uint64_t seed) : random_(seed) {}

  MatchSetup setup(const std::string& game) {
    return setup_for(below(6) == 0 ? load_edition(game) : random_edition(game, random_()));
  }

  MatchSetup setup_for(Edition played) {
    MatchSetup setup = lane_setup(std::move(played), {});
    const Edition& edition = *setup.edition;
    const std::string_view game = edition.spec->name;
    game_decisions_ = static_cast<int>(std::ranges::count(edition.spec->decisions, false, &DecisionSpec::own));
    facts_ = game_of(edition).facts(edition);
    std::erase_if(facts_, [](const Fact& fact) { return fact.secrecy == Secrecy::hidden; });
    const int most_players = edition.data.rules.small("max_players");
    const int players = below(2) == 0 ? most_players : 1 + below(most_players);
    for (int player = 0; player < players; ++player) setup.lineup.push_back(strategy(*edition.spec));
    setup.seating = one_of<Seating>({Seating::balanced, Seating::fixed, Seating::spin});
    setup.seed = random_() >> below(64);
    if (game != "trouble" && game != "track" && below(3) == 0) setup.dealt = dealt_card(edition);
    return setup;
  }

  std::uint64_t first_game() {
    return one_of<std::uint64_t>({0, random_() % 1000, (std::uint64_t{1} << 32) - below(40), random_() >> 1});
  }

  std::size_t games() { return below(8) == 0 ? kGamesPerBatch + below(40) : 1 + below(70); }

 private:
  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  template <class Item>
  Item one_of(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  DealtCard dealt_card(const Edition& edition) {
    const int deck = below(kHeldDecks);
    return {deck, one_of(edition.data.cards(edition.spec->decks[deck].name))};
  }

  StrategySource strategy(const GameSpec& spec) {
    std::vector<std::string> names = built_in_strategies(spec);
    std::erase(names, "search");
    StrategySource source = load_named_strategy(below(4) == 0 ? "random" : one_of(names), spec, {});
    const int changes_in_four = below(5);
    for (int decision = 0; decision < static_cast<int>(source.rules.size()); ++decision) {
      if (below(4) < changes_in_four) source.rules[decision] = {rule(decision, spec.decisions[decision])};
    }
    return source;
  }

  std::string rule(int decision, const DecisionSpec& spec) {
    const bool yes_no = spec.shape == DecisionSpec::Shape::yes_no;
    if (below(5) == 0) return one_of<std::string>({"random", "first", yes_no ? "yes" : "random"});
    const std::string score = expression(decision, below(4));
    if (decision >= game_decisions_ && !yes_no) return score + " + random";  // it must tell named options apart
    return yes_no && below(2) == 0 ? fmt::format("{} > {}", score, expression(decision, 1)) : score;
  }

  std::string expression(int decision, int depth) {
    if (depth == 0) return leaf(decision);
    const std::string a = expression(decision, depth - 1);
    const std::string b = expression(decision, below(depth));
    switch (below(8)) {
      case 0: return fmt::format("({}({}))", one_of<std::string>({"-", "not ", "abs", "floor", "round"}), a);
      case 1: return fmt::format("{}({}, {})", one_of<std::string>({"min", "max", "mod"}), a, b);
      case 2: return fmt::format("({} ? {} : {})", expression(decision, below(depth)), a, b);
      case 3:
        return fmt::format("({} {} {})", a, one_of<std::string>({"<", "<=", ">", ">=", "==", "!=", "and", "or"}), b);
      default: return fmt::format("({} {} {})", a, one_of<std::string>({"+", "-", "*", "/"}), b);
    }
  }

  // The facts of one decision tell its options apart, so they are favoured.
  std::string leaf(int decision) {
    if (below(6) == 0) return one_of<std::string>({"0", "1", "2.5", "300", "50000", "random"});
    std::vector<std::string> names;
    for (const Fact& fact : facts_) {
      if ((fact.decisions & decisions(decision)) != 0 && (fact.listed || !fact.names_option))
        names.insert(names.end(), fact.decisions == kEveryDecision ? 1 : 8, std::string(fact.name));
    }
    const std::string name = one_of(names);
    // Infinite unless the fact is 0 or 1, which leads on to NaN.
    return below(12) == 0 ? fmt::format("({} * 1e308)", name) : name;
  }

  std::mt19937_64 random_;
  std::vector<Fact> facts_;
  int game_decisions_ = 0;
};

// Keeps one of a game's questions, each as likely as another.
class QuestionPicker : public Listener {
 public:
  explicit QuestionPicker(std::uint64_t seed) : random_(seed) {}

  void decided(const Situation& situation, int /*option*/) override {
    if (random_() % ++seen_ == 0) kept = situation.keep();
  }

  std::shared_ptr<const Situation> kept;

 private:
  std::mt19937_64 random_;
  std::uint64_t seen_ = 0;
};

}  // namespace lifesim::test
