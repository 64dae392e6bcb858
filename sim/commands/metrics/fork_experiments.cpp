// Each branch of each fork against its first. The player is steered to the fork, so that every game tests it.
#include <fmt/format.h>

#include "engine/core/board_links.h"
#include "sim/commands/metrics/experiments.h"

namespace lifesim {
namespace {

// For each space, which of its branches to take.
using Turnings = std::vector<std::uint8_t>;

std::vector<bool> spaces_leading_to(const Links& links, const std::vector<int>& order, int target) {
  std::vector<bool> leads(links.size());
  for (auto space = order.rbegin(); space != order.rend(); ++space) {
    leads[*space] = *space == target || std::ranges::any_of(links[*space], [&](int next) { return leads[next]; });
  }
  return leads;
}

// The first branch that leads to the target; where none does, the first of all.
Turnings turnings_towards(const Links& links, const std::vector<bool>& leads) {
  Turnings turnings(links.size());
  for (std::size_t space = 0; space < links.size(); ++space) {
    const auto onward = std::ranges::find_if(links[space], [&](int next) { return leads[next]; });
    if (onward != links[space].end()) turnings[space] = static_cast<std::uint8_t>(onward - links[space].begin());
  }
  return turnings;
}

// The lane engine can play an expression, but a long one is slow, and has a limit. A look-up serves any board.
RuleSource steering_rule(const Links& links, Turnings turnings) {
  constexpr std::ptrdiff_t kMostTerms = 4;
  if (std::ranges::count_if(turnings, [](int branch) { return branch > 0; }) > kMostTerms) {
    const auto look_up = [kept = std::move(turnings)](const FactReader& facts) -> int {
      return kept[static_cast<std::size_t>(facts.fact(0, 0)) - 1];
    };
    return {"", "audit", look_up, {"row"}};
  }
  std::string rule = "0";
  for (std::size_t space = 0; space < links.size(); ++space) {
    if (turnings[space] > 0)
      rule += fmt::format(" + (row == {} and branch.row == {})", space + 1, links[space][turnings[space]] + 1);
  }
  return {rule, "audit"};
}

}  // namespace

void add_fork_experiments(const MatchSetup& match, AuditPlan& plan) {
  const GameSpec& spec = *match.edition->spec;
  const int decision = index_by_name(spec.decisions, spec.fork_decision);
  if (decision < 0) return;
  const std::vector<Record>& board = match.edition->data.board;
  const Links links = link_rows(board, false);
  const std::vector<int> order = route_order(links);

  for (int fork = 0; fork < static_cast<int>(board.size()); ++fork) {
    if (links[fork].size() < 2) continue;
    const std::vector<bool> leads = spaces_leading_to(links, order, fork);
    std::vector<RouteSpec> routes = spec.routes;
    std::erase_if(routes, [&](const RouteSpec& route) {
      return std::ranges::none_of(rows_of_kind(board, route.start_kind), [&](int start) { return leads[start]; });
    });
    if (routes.empty() && !spec.routes.empty() && !match.edition->has_own_rules) {  // an effect could send a pawn there
      plan.untested.push_back({Topic::fork, board[fork].id(), "no route leads to it"});
      continue;
    }
    const MatchSetup routed = routes.size() == 1 ? with_route_rule(match, 0, routes.front().rule) : match;
    Turnings turnings = turnings_towards(links, leads);
    const auto taking = [&](std::size_t branch) {
      turnings[fork] = static_cast<std::uint8_t>(branch);
      Variation variation{board[links[fork][branch]].id(), routed};
      variation.match.lineup.front().rules[decision] = steering_rule(links, turnings);
      return variation;
    };
    Experiment& experiment = plan.experiments.emplace_back(Experiment{Topic::fork, board[fork].id(), taking(0)});
    for (std::size_t branch = 1; branch < links[fork].size(); ++branch) experiment.variations.push_back(taking(branch));
  }
}

}  // namespace lifesim
