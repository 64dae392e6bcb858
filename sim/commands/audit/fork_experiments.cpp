// Each branch of each fork against its first. The player is steered to the fork, so that every game tests it.
#include <fmt/format.h>

#include "engine/core/board_links.h"
#include "engine/language/expression.h"
#include "sim/commands/audit/experiments.h"

namespace lifesim {
namespace {

std::string branch_term(int fork, int first_space) {
  return fmt::format("(row == {} and branch.row == {})", fork + 1, first_space + 1);
}

std::vector<bool> spaces_leading_to(const Links& links, int target) {
  std::vector<bool> leads(links.size());
  const std::vector<int> order = route_order(links);
  for (auto space = order.rbegin(); space != order.rend(); ++space) {
    leads[*space] = *space == target || std::ranges::any_of(links[*space], [&](int next) { return leads[next]; });
  }
  return leads;
}

// A rule that scores 1 for each turning on the way, where the first branch will not do.
std::string steering_rule(const Links& links, const std::vector<bool>& leads, int target) {
  constexpr std::size_t kRoomForTerms = 100;
  std::string rule = "0";
  for (int space = 0; space < static_cast<int>(links.size()) && rule.size() + kRoomForTerms < kMaxExpressionLength;
       ++space) {
    if (space == target || !leads[space] || leads[links[space].front()]) continue;
    rule += " + " + branch_term(space, *std::ranges::find_if(links[space], [&](int next) { return leads[next]; }));
  }
  return rule;
}

}  // namespace

std::vector<Experiment> fork_experiments(const MatchSetup& table) {
  const std::vector<Record>& board = table.edition->data.board;
  const Links links = link_rows(board, false);
  std::vector<Experiment> experiments;
  for (int fork = 0; fork < static_cast<int>(board.size()); ++fork) {
    if (links[fork].size() < 2) continue;
    const std::vector<bool> leads = spaces_leading_to(links, fork);
    const bool by_college = leads[rows_of_kind(board, "start_college").front()];
    const bool by_career = leads[rows_of_kind(board, "start_career").front()];
    const MatchSetup routed =
        by_college == by_career ? table : with_rule(table, 0, "college", by_college ? "yes" : "no");
    const std::string steering = steering_rule(links, leads, fork);
    const auto taking = [&](int branch) {
      return Variation{board[branch].id(), with_rule(routed, 0, "fork", steering + " + " + branch_term(fork, branch))};
    };
    Experiment& experiment =
        experiments.emplace_back(Experiment{Topic::fork, board[fork].id(), taking(links[fork].front())});
    for (const int branch : std::span(links[fork]).subspan(1)) experiment.variations.push_back(taking(branch));
  }
  return experiments;
}

}  // namespace lifesim
