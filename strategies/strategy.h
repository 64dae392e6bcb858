// The one form that every strategy takes at run time: a chooser for each decision.
#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "engine/core/game_spec.h"
#include "engine/core/luck.h"
#include "engine/language/program.h"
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

  // For the kinds after `random`.
  template <class View>
  int choose_by_facts(View& view, const CommonState& table, Whim& whim) const {
    if constexpr (!ReadsFourOptions<View>) {
      if (kind == Kind::look_up) {
        return best(table.question.options, [&](int option) {
          return program.look_up(program.steps.front(), [&](int reading) { return view.read(reading, option); });
        });
      }
    }
    return table.question.options == 1 ? 0 : choose_slowly(view, table, whim);
  }

 private:
  // Without a branch, which would be mispredicted half the time.
  static void keep_better(int& chosen, double& top, int option, double value) {
    chosen += (option - chosen) & -static_cast<int>(std::isgreater(value, top));
    top = value > top ? value : top;
  }

  template <class Score>
  int best(int options, Score score) const {
    if (yes_no) return score(1) != 0;
    int chosen = 0;
    double top = score(0);
    for (int option = 1; option < options; ++option) keep_better(chosen, top, option, score(option));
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
  int best_of_fours(View& view, int options, int lucky) const {
    int chosen = 0;
    double top = 0;
    for (int first = 0; first < options; first += kFour) {
      const FourReals values = program.run_four(view, first, options - 1, lucky);
      if (yes_no) return values[1] != 0;
      if (first == 0) top = values[0];
#pragma GCC unroll 4
      for (int place = 0; place < kFour; ++place) keep_better(chosen, top, first + place, values[place]);
    }
    return chosen;
  }

  template <class View>
  [[gnu::noinline, gnu::flatten]] int choose_slowly(View& view, const CommonState& table, Whim& whim) const {
    const int options = table.question.options;
    if (kind == Kind::callback) return ask_callback(Reader<View>(*this, view, options));
    const int lucky = needs_luck ? whim.pick_option(table) : 0;
    if constexpr (ReadsFourOptions<View>) {
      return best_of_fours(view, options, lucky);
    } else {
      const auto read = [&](int option) {
        return static_cast<double>(view.read(program.steps.front().reading, option));
      };
      if (program.is_only(Op::reading)) return best(options, read);
      return best(options, [&](int option) { return program.run(view, option, lucky); });
    }
  }

  int ask_callback(const FactReader& reader) const;
};

struct Strategy {
  std::shared_ptr<const std::vector<Chooser>> compiled;  // which copies share, since a learned one is large
  std::span<const Chooser> choosers;
  int rollouts = 0;
  DecisionSet foregone = 0;  // the decisions where it always takes the first option
};

Strategy compile_strategy(const StrategySource& written, const GameSpec& spec, const std::vector<Fact>& facts);

}  // namespace lifesim
