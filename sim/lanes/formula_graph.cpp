#include "sim/lanes/formula_graph.h"

#include <cmath>
#include <limits>

namespace lifesim::lanes {
namespace {

using Form = Formula::Form;

constexpr Range kAnything{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};

bool is_finite(Range range) { return std::isfinite(range.low) && std::isfinite(range.high); }
bool fits_a_lane(Range range) { return range.low >= INT32_MIN && range.high <= INT32_MAX; }
bool is_whole_number(double number) { return fits_a_lane({number, number}) && number == std::floor(number); }
bool gives_truth(Op op) { return op == Op::logical_not || (op >= Op::less && op <= Op::logical_or); }

// Rounding keeps order, so an operator that only rises or only falls has its extremes at the corners.
Range range_of(Op op, Range a, Range b, Range c) {
  if (gives_truth(op)) return {0, 1};
  if (op == Op::select)
    return is_finite(b) && is_finite(c) ? Range{std::min(b.low, c.low), std::max(b.high, c.high)} : kAnything;
  if (!is_finite(a) || !is_finite(b) || op == Op::remainder) return kAnything;
  if (op == Op::divide && b.low <= 0 && b.high >= 0) return kAnything;
  const auto [low, high] = std::minmax(
      {apply(op, a.low, b.low), apply(op, a.low, b.high), apply(op, a.high, b.low), apply(op, a.high, b.high)});
  return {op == Op::abs ? 0 : low, high};
}

class GraphBuilder {
 public:
  GraphBuilder(const Program& program, std::span<const Range> ranges) : program_(program), ranges_(ranges) {}

  FormulaGraph build() {
    std::vector<int> stack;
    for (const Step& step : program_.steps) {
      if (step.immediate) stack.push_back(constant(step.number));
      Operands operands{Node::kNone, Node::kNone, Node::kNone};
      const int count = operands_of(step.op);
      std::copy(stack.end() - count, stack.end(), operands.begin());
      stack.resize(stack.size() - count);
      stack.push_back(count == 0 ? leaf(step) : combine(step.op, operands));
    }
    return {std::move(nodes_), stack.back()};
  }

 private:
  using Operands = std::array<int, 3>;

  int add(const Node& node) {
    const int shared = std::min<int>(FormulaGraph::kMostShared, static_cast<int>(nodes_.size()));
    for (int index = 0; index < shared; ++index) {
      const Node& old = nodes_[index];
      if (old.form == node.form && old.op == node.op && old.operands == node.operands && old.source == node.source &&
          old.range.low == node.range.low)
        return index;
    }
    nodes_.push_back(node);
    return static_cast<int>(nodes_.size()) - 1;
  }

  int constant(double number) {
    return add({.form = is_whole_number(number) ? Form::whole : Form::real, .range = {number, number}});
  }

  bool equals(int node, double number) const { return nodes_[node].is_constant() && nodes_[node].range.low == number; }
  Range range_at(int node) const { return node == Node::kNone ? Range{0, 0} : nodes_[node].range; }

  int reading(int number) {
    const Range range = number == Formula::kLuckyReading ? Range{0, 1} : ranges_[number];
    return range.low == range.high ? constant(range.low) : add({.op = Op::reading, .source = number, .range = range});
  }

  int leaf(const Step& step) {
    if (step.op == Op::constant) return constant(step.number);
    return reading(step.op == Op::random ? Formula::kLuckyReading : step.reading);
  }

  int as_real(int node) {
    if (node == Node::kNone || !nodes_[node].is_whole()) return node;
    if (nodes_[node].is_constant()) return add({.form = Form::real, .range = nodes_[node].range});
    return add(
        {.form = Form::to_real, .op = Op::add, .operands = {node, Node::kNone, Node::kNone}, .range = range_at(node)});
  }

  // The operand that is the result too, if there is one.
  int shortcut(Op op, const Operands& operands) const {
    const auto [a, b, c] = operands;
    if (op == Op::select && nodes_[a].is_constant()) return equals(a, 0) ? c : b;
    if ((op == Op::floor || op == Op::round) && nodes_[a].is_whole()) return a;
    if ((op == Op::add || op == Op::subtract) && equals(b, 0)) return a;
    if ((op == Op::multiply || op == Op::divide) && equals(b, 1)) return a;
    if ((op == Op::add && equals(a, 0)) || (op == Op::multiply && equals(a, 1))) return b;
    return Node::kNone;
  }

  // A whole number is at most 7.5 just when it is at most 7.
  int whole_bound(Op op, int whole, int bound) {
    if (op < Op::less || op > Op::greater_equal || !nodes_[whole].is_whole() || !nodes_[bound].is_constant())
      return bound;
    const double number = nodes_[bound].range.low;
    return constant(op == Op::less || op == Op::greater_equal ? std::ceil(number) : std::floor(number));
  }

  int combine(Op op, Operands operands) {
    const auto all = [&](bool (Node::*test)() const) {
      return std::ranges::all_of(operands, [&](int node) { return node == Node::kNone || (nodes_[node].*test)(); });
    };
    const Range a = range_at(operands[0]), b = range_at(operands[1]), c = range_at(operands[2]);
    if (all(&Node::is_constant)) return constant(apply(op, a.low, b.low, c.low));
    if (const int same = shortcut(op, operands); same != Node::kNone) return same;
    const Range range = range_of(op, a, b, c);
    if (is_finite(range) && range.low == range.high) return constant(range.low);
    operands[1] = whole_bound(op, operands[0], operands[1]);
    if (all(&Node::is_whole) && op != Op::divide && fits_a_lane(range))
      return add(with_whole_product_joined({.op = op, .operands = operands, .range = range}));
    for (int& operand : operands) operand = as_real(operand);
    return add(with_product_joined({.form = Form::real, .op = op, .operands = operands, .range = range}));
  }

  // Most scores are sums of weighted readings.
  Node with_whole_product_joined(Node sum) const {
    if (sum.op != Op::add || nodes_[sum.operands[1]].op != Op::multiply) return sum;
    const Operands& factors = nodes_[sum.operands[1]].operands;
    return {.form = Form::add_whole_product,
            .op = Op::add,
            .operands = {sum.operands[0], factors[0], factors[1]},
            .range = sum.range};
  }

  Node with_product_joined(Node sum) {
    if (sum.op != Op::add && sum.op != Op::subtract) return sum;
    Node term = nodes_[sum.operands[1]];
    double weight = 1;
    const bool divides = term.op == Op::divide && range_at(term.operands[1]).low != 0;
    if ((term.op == Op::multiply || divides) && nodes_[term.operands[1]].is_constant()) {
      weight = nodes_[term.operands[1]].range.low;
      term = nodes_[term.operands[0]];
    }
    if (term.form != Form::to_real) return sum;
    sum.operands = {sum.operands[0], term.operands[0], as_real(constant(sum.op == Op::add ? weight : -weight))};
    sum.form = divides ? Form::add_quotient : Form::add_product;
    sum.op = Op::add;
    return sum;
  }

  const Program& program_;
  std::span<const Range> ranges_;
  std::vector<Node> nodes_;
};

}  // namespace

FormulaGraph graph_of(const Program& program, std::span<const Range> ranges) {
  return GraphBuilder(program, ranges).build();
}

}  // namespace lifesim::lanes
