// The one form that every strategy takes at run time: a chooser for each decision.
#pragma once

#include <stdexcept>
#include <vector>

#include "engine/core/game_spec.h"
#include "engine/core/luck.h"
#include "strategies/program.h"
#include "strategies/source.h"

namespace lifesim {

struct Chooser {
  enum class Kind { fixed, random, look_up, program, callback };

  Kind kind = Kind::fixed;
  int fixed_option = 0;
  bool yes_no = false;  // the program is a condition, not a score
  bool needs_luck = false;
  Program program;
  Callback callback;
  std::vector<Program> callback_facts;

  template <class View>
  int choose(View& view, const Table& table, Whim& whim) const {
    if (kind == Kind::fixed) return fixed_option;
    if (kind == Kind::random) return whim.pick_option(table);
    if (kind != Kind::look_up) return choose_slowly(view, table, whim);
    return best(table.question.options,
                [&](int option) { return program.look_up(program.steps.front(), view, option); });
  }

 private:
  template <class Score>
  int best(int options, Score score) const {
    if (yes_no) return score(1) != 0;
    int chosen = 0;
    auto top = score(0);
    for (int option = 1; option < options; ++option) {
      const auto value = score(option);
      chosen += (option - chosen) * (value > top);
      top = value > top ? value : top;
    }
    return chosen;
  }

  template <class View>
  class Reader final : public FactReader {
   public:
    Reader(const Chooser& chooser, View& view, int options) : chooser_(chooser), view_(view), options_(options) {}
    int options() const override { return options_; }
    double fact(std::size_t index, int option) const override {
      return chooser_.callback_facts[index].run(view_, option, 0);
    }

   private:
    const Chooser& chooser_;
    View& view_;
    int options_;
  };

  template <class View>
  [[gnu::noinline, gnu::flatten]] int choose_slowly(View view, const Table& table, Whim& whim) const {
    const int options = table.question.options;
    if (options == 1) return 0;
    if (program.is_only(Op::reading)) {
      return best(options, [&](int option) { return view.read(program.steps.front().reading, option); });
    }
    if (kind == Kind::program) {
      const int lucky = needs_luck ? whim.pick_option(table) : 0;
      return best(options, [&](int option) { return program.run(view, option, lucky); });
    }
    return ask_callback(Reader<View>(*this, view, options));
  }

  int ask_callback(const FactReader& reader) const;
};

struct Strategy {
  std::vector<Chooser> choosers;
  int rollouts = 0;
  unsigned foregone = 0;  // the decisions, one bit each, where it always takes the first option
};

Strategy compile_strategy(const StrategySource& source, const GameSpec& spec, const std::vector<Fact>& facts);

}  // namespace lifesim
