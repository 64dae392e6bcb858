// A decision as a learner sees it: the numbers on which a rule for it may rest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/language/program.h"
#include "sim/games/edition.h"
#include "strategies/source.h"

namespace lifesim::learning {

struct Input {
  enum class Kind { fact, difference, part_of_rules, part_of_start, whole_start };

  Kind kind = Kind::fact;
  std::string text;                // may stand beside any operator
  std::vector<std::string> facts;  // the fact, or the two of a difference
  int steps = 1;                   // that it takes to work out
};

struct Subject {
  DecisionSpec decision;
  std::vector<Input> inputs;
  bool is_settled = false;               // its rule is to stay, so its options are never compared
  std::vector<Program> programs;         // one for each input
  std::string start_rule;                // with its parameters filled in
  std::optional<Program> start_program;  // none for `first` and `random`

  bool is_yes_or_no() const { return decision.shape == DecisionSpec::Shape::yes_no; }
};

// One for each decision. The inputs are its facts and the differences between like facts, such as `cash` and
// `best_rival.cash`, and, if there is a start, the parts of its rule and of the edition's own.
std::vector<Subject> subjects_of(const Edition& edition, const StrategySource* start);

// Of one decision, with no parameters.
Program compile_for(std::string_view text, const std::vector<Fact>& facts, std::size_t decision);

}  // namespace lifesim::learning
