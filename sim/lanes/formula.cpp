#include "sim/lanes/formula.h"

#include <bit>

#include "sim/lanes/formula_graph.h"

namespace lifesim::lanes {
namespace {

// The last node that needs each, or kNone where the result does not depend on it.
std::vector<int> last_uses(const FormulaGraph& graph) {
  std::vector<int> last(graph.nodes.size(), Node::kNone);
  last[graph.result] = static_cast<int>(graph.nodes.size());
  for (int node = graph.result; node >= 0; --node) {
    for (const int operand : graph.nodes[node].operands) {
      if (last[node] != Node::kNone && operand != Node::kNone) last[operand] = std::max(last[operand], node);
    }
  }
  return last;
}

// The place among the workings of each node that needs one. A place is used again once its value is done with.
std::vector<int> place_workings(const FormulaGraph& graph, const std::vector<int>& last_use) {
  std::vector<int> places(graph.nodes.size());
  std::vector<int> busy_until;
  for (int node = 0; node <= graph.result; ++node) {
    if (last_use[node] == Node::kNone || graph.nodes[node].is_leaf()) continue;
    const auto free = std::ranges::find_if(busy_until, [&](int until) { return until <= node; });
    places[node] = static_cast<int>(free - busy_until.begin());
    if (free == busy_until.end()) busy_until.emplace_back();
    busy_until[places[node]] = last_use[node];
  }
  return places;
}

Formula::Cell add_constant(Formula& formula, const Node& node) {
  const auto first = static_cast<int>(formula.constants.size());
  auto halves = std::bit_cast<std::array<std::int32_t, 2>>(node.range.low);
  if (node.is_whole()) halves.fill(static_cast<std::int32_t>(node.range.low));
  for (int word = 0; word < Formula::kWordsPerConstant; ++word) formula.constants.push_back(halves[word % 2]);
  return {first, 0};
}

}  // namespace

Formula::Formula(const Program& program, std::span<const Range> ranges) {
  static_assert(2 * (kMaxStack + FormulaGraph::kMostShared + 3) <= kWorkings, "there is room for at least one slot");
  const FormulaGraph graph = graph_of(program, ranges);
  const std::vector<int> last_use = last_uses(graph);
  const std::vector<int> places = place_workings(graph, last_use);
  slots = std::min(kMostSlots, kWorkings / 2 / (1 + std::ranges::max(places)));

  std::vector<Cell> cells(graph.nodes.size());
  for (int index = 0; index <= graph.result; ++index) {
    const Node& node = graph.nodes[index];
    if (last_use[index] == Node::kNone) continue;
    if (node.is_constant()) {
      cells[index] = add_constant(*this, node);
    } else if (node.op == Op::reading) {
      cells[index] = {node.source * kMostSlots, 1};
      wanted |= std::uint64_t{1} << node.source;
    } else {
      cells[index] = {kFirstWorking + places[index] * 2 * slots, 2};
      Line& line = lines.emplace_back(Line{node.form, node.op, cells[index]});
      for (std::size_t place = 0; place < line.operands.size(); ++place)
        line.operands[place] = cells[node.operands[node.operands[place] == Node::kNone ? 0 : place]];
    }
  }
  result = cells[graph.result];
  is_whole = graph.nodes[graph.result].is_whole();
}

}  // namespace lifesim::lanes
