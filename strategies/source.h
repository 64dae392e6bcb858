// A strategy as its author wrote it, with `extends` and overrides already applied.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/game_spec.h"

namespace lifesim {

inline constexpr int kDefaultRollouts = 200;
inline constexpr int kMaxRollouts = 100'000;

// What a C++ chooser may ask: the value of the facts that it named, for each option.
class FactReader {
 public:
  virtual ~FactReader() = default;
  virtual int options() const = 0;
  virtual double fact(std::size_t index, int option) const = 0;
};

using Callback = std::function<int(const FactReader&)>;

struct Parameter {
  std::string name;
  double value = 0;
  std::optional<double> min;
  std::optional<double> max;

  // The bounds are for tuning, so they give way to a value that the user asks for.
  void set(double wanted) {
    value = wanted;
    if (min) min = std::min(*min, wanted);
    if (max) max = std::max(*max, wanted);
  }
};

struct RuleSource {
  std::string text;
  std::string origin;  // names the file and place in messages
  Callback callback;   // in place of the text
  std::vector<std::string> callback_facts;
  bool is_typed = false;  // by a person, in a file or an override, and so refused if it could be misread
};

// The edition that a strategy was fitted to, by `learn` or `explain`.
struct LearnedOn {
  std::string edition;
  std::string hash;
};

struct StrategySource {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;
  std::vector<RuleSource> rules;       // one for each decision of the game
  int rollouts = 0;                    // above 0: search, with the rules as its base
  std::vector<std::string> decisions;  // the name of each rule's decision
  std::optional<LearnedOn> learned_on;
  std::string learned_word;  // the lineup's word, when that stands for `learned` and so changes with the edition
};

// The strategy with a rule for each decision of `spec`, which a change to an edition's effects can add to or take from.
// A new one follows the edition's default, or is made at random by a strategy that makes every other so.
StrategySource fitted_to(const GameSpec& spec, StrategySource source);

// Whether the two must make the very same choices.
bool plays_alike(const StrategySource& a, const StrategySource& b);

}  // namespace lifesim
