// Strategies asked directly about a state.
#pragma once

#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/trouble/game.h"
#include "sim/games/bound_situation.h"
#include "sim/input/strategies/strategy_words.h"
#include "strategies/search.h"
#include "tests/support/positions.h"

namespace lifesim::test {

// The tests are built without optimisation. Under a name of its own, a game's templates are instantiated apart from
// the library's, so that the linker cannot put these slow copies in their place.
template <class G>
struct Apart : G {
  struct View : G::View {
    using G::View::View;
  };
};

template <class G>
class TypedChoice {
 public:
  TypedChoice(const std::string& decision, const std::string& players, const std::string& table = "",
              const std::shared_ptr<const Edition>& edition = position_edition(std::string(G::spec().name)))
      : rules_(edition->data),
        state_(static_cast<const BoundSituation<G>&>(*typed_position(edition, decision, players, table)).state()) {}

  int by(const std::string& word, std::uint64_t game = 0) const {
    Whim whim({1, game});
    const Strategy strategy = compile_strategy(load_strategy(word, G::spec()), G::spec(), G::facts(rules_));
    return choose_by_rules<Apart<G>>(rules_, state_, strategy, whim);
  }

  // The value of an expression for each option.
  std::vector<double> values(const std::string& text) const {
    const Program program = compile_expression(text, {G::facts(rules_), state_.question.decision, {}});
    typename Apart<G>::View view(rules_, state_);
    std::vector<double> values(state_.question.options);
    for (int option = 0; option < state_.question.options; ++option) values[option] = program.run(view, option, 0);
    return values;
  }

 private:
  typename G::Rules rules_;
  typename G::State state_;
};

using SpongebobChoice = TypedChoice<spongebob::Game>;
using ClassicChoice = TypedChoice<classic::Game>;
using TroubleChoice = TypedChoice<trouble::Game>;

// A classic player with a job.
inline std::string worker(const std::string& career, int salary, const std::string& more) {
  return fmt::format(R"({{"career": "{}", "salary": "s{}", {}}})", career, salary, more);
}

}  // namespace lifesim::test
