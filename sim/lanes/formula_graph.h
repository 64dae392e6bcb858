// The values that an expression works out, each once, simplified in ways that change no score. No operator tells zero
// from minus zero, so that difference is let go.
#pragma once

#include "sim/lanes/formula.h"

namespace lifesim::lanes {

struct Node {
  static constexpr int kNone = -1;

  Formula::Form form = Formula::Form::whole;
  Op op = Op::constant;
  std::array<int, 3> operands{kNone, kNone, kNone};  // earlier nodes
  int source = 0;                                    // a reading
  Range range;                                       // a constant's is its value; not finite if it may be NaN

  bool is_whole() const { return form == Formula::Form::whole || form == Formula::Form::add_whole_product; }
  bool is_constant() const { return op == Op::constant; }
  bool is_leaf() const { return op == Op::constant || op == Op::reading; }
};

struct FormulaGraph {
  // Only these first nodes are used more than once, which bounds the values alive at a time.
  static constexpr int kMostShared = 200;

  std::vector<Node> nodes;  // the result may not need them all
  int result = 0;
};

FormulaGraph graph_of(const Program& program, std::span<const Range> ranges);

}  // namespace lifesim::lanes
