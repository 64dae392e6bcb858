// Each branch of each fork against its first.
#include <fmt/format.h>

#include <map>

#include "engine/core/board_links.h"
#include "engine/track/own_keys.h"
#include "sim/analysis/experiments/experiments.h"
#include "sim/games/game_entry.h"

namespace lifesim {
namespace {

// A `take branch` that some effect holds.
struct TakeBranch {
  const Record* holder;
  std::string first_space;  // if it names one
  std::string decision;     // if it is an option's doing
};

class ForkPlanner {
 public:
  ForkPlanner(const MatchSetup& match, int decision)
      : match_(match),
        data_(match.edition->data),
        decision_(decision),
        links_(link_rows(data_.board, false)),
        order_(route_order(links_)) {
    own::for_each_statement(
        match.edition->data, [&](const Statement& statement, const Record& holder, const Statement* choice) {
          if (statement.verb != Verb::take_branch) return;
          takes_.push_back(
              {&holder, statement.quoted ? statement.name.text : "", choice != nullptr ? choice->name.text : ""});
        });
  }

  void add_to(AuditPlan& plan) const {
    for (int fork = 0; fork < std::ssize(links_); ++fork) {
      if (links_[fork].size() < 2) continue;
      const auto add = [&](Approach approach, const std::function<MatchSetup(int branch)>& taking) {
        Experiment experiment{.topic = Topic::fork, .subject = data_.board[fork].id(), .approach = approach};
        for (const int branch : links_[fork])
          experiment.variations.push_back({data_.board[branch].id(), taking(branch)});
        experiment.baseline = experiment.variations.front();
        experiment.variations.erase(experiment.variations.begin());
        plan.experiments.push_back(std::move(experiment));
      };
      add(Approach::asked, [&](int branch) { return asked(match_, fork, branch, {}); });
      const TakeBranch* const settled = settled_by(fork);
      if (settled != nullptr && !settled->decision.empty()) {
        // The branch alone would be had without whatever the option costs.
        plan.untested.push_back(
            {Topic::fork, data_.board[fork].id(),
             fmt::format("the decision '{}' settles it, and is measured instead", settled->decision), true});
      } else if (settled != nullptr && std::ranges::none_of(links_[fork], [&](int row) { return can_close(row); })) {
        add(Approach::sent, [&](int branch) { return sent(fork, branch); });
      }
      if (const std::vector<bool> leads = spaces_leading_to(fork); can_be_missed(leads, fork))
        add(Approach::led, [&, routed = on_route_to(leads)](int branch) { return asked(routed, fork, branch, leads); });
    }
  }

  Experiment plans(int fork, int unplanned, int planned) const {
    constexpr std::size_t kMostPlans = 6;
    Experiment experiment{Topic::fork, data_.board[fork].id(), {"", asked(match_, fork, unplanned, {})}};
    const std::vector<bool> leads = spaces_leading_to(fork);
    for (auto earlier = order_.rbegin(); earlier != order_.rend(); ++earlier) {
      for (const int branch : *earlier != fork && links_[*earlier].size() > 1 ? links_[*earlier] : std::vector<int>()) {
        if (!leads[branch] || experiment.variations.size() == kMostPlans) continue;
        std::vector<bool> kept = leads;
        for (const int other : links_[*earlier]) kept[other] = other == branch;
        experiment.variations.push_back({data_.board[branch].id(), asked(match_, fork, planned, std::move(kept))});
      }
    }
    return experiment;
  }

 private:
  const Record& kind_of(int row) const { return data_.section(own::kind_section(data_.board[row].text("kind"))); }
  bool can_close(int row) const { return data_.board[row].has("open_if") || kind_of(row).has("open_if"); }

  // One that is an option's doing comes first.
  const TakeBranch* settled_by(int fork) const {
    const TakeBranch* found = nullptr;
    for (const TakeBranch& take : takes_) {
      const auto stands_on = [&](int row) { return take.holder == &data_.board[row] || take.holder == &kind_of(row); };
      const auto is_fork_of_its = [&](int row) { return links_[row].size() > 1 && stands_on(row); };
      const bool applies = take.first_space.empty()
                               ? stands_on(fork) || std::ranges::none_of(order_, is_fork_of_its)
                               : std::ranges::count(links_[fork], find_row(data_.board, take.first_space)) > 0;
      if (applies && (found == nullptr || !take.decision.empty())) found = &take;
    }
    return found;
  }

  std::vector<bool> spaces_leading_to(int target) const {
    std::vector<bool> leads(links_.size());
    for (auto space = order_.rbegin(); space != order_.rend(); ++space)
      leads[*space] = *space == target || std::ranges::any_of(links_[*space], [&](int next) { return leads[next]; });
    return leads;
  }

  std::vector<RouteSpec> routes_to(const std::vector<bool>& leads) const {
    std::vector<RouteSpec> routes = match_.edition->spec->routes;
    std::erase_if(routes, [&](const RouteSpec& route) {
      return std::ranges::none_of(rows_of_kind(data_.board, route.start_kind), [&](int start) { return leads[start]; });
    });
    return routes;
  }

  bool can_be_missed(const std::vector<bool>& leads, int fork) const {
    const auto has_way_round = [&](int row) {
      return leads[row] && row != fork && std::ranges::any_of(links_[row], [&](int next) { return !leads[next]; });
    };
    return routes_to(leads).size() == 1 || std::ranges::any_of(order_, has_way_round);
  }

  MatchSetup on_route_to(const std::vector<bool>& leads) const {
    const std::vector<RouteSpec> routes = routes_to(leads);
    return routes.size() == 1 ? with_route_rule(match_, 0, routes.front().rule) : match_;
  }

  // With `leads`, the player keeps to the spaces that lead to the fork.
  MatchSetup asked(const MatchSetup& match, int fork, int branch, std::vector<bool> leads) const {
    return match.with({Forcing::Way::insists, decision_, branch, fork, std::move(leads)});
  }

  MatchSetup sent(int fork, int branch) const { return match_.with({Forcing::Way::diverts, decision_, branch, fork}); }

  const MatchSetup& match_;
  const EditionData& data_;
  int decision_;
  Links links_;
  std::vector<int> order_;
  std::vector<TakeBranch> takes_;
};

}  // namespace

void add_fork_experiments(const MatchSetup& match, AuditPlan& plan) {
  const GameSpec& spec = *match.edition->spec;
  if (const int decision = index_by_name(spec.decisions, spec.fork_decision); decision >= 0)
    ForkPlanner(match, decision).add_to(plan);
}

Experiment plans_experiment(const MatchSetup& match, int fork, int unplanned, int planned) {
  const GameSpec& spec = *match.edition->spec;
  return ForkPlanner(match, index_by_name(spec.decisions, spec.fork_decision)).plans(fork, unplanned, planned);
}

bool is_in_use(std::span<const Experiment> experiments, std::span<const Tally> tallies, std::size_t index) {
  constexpr double kLeastFrequency = 0.005;
  const Experiment& asked_about = experiments[index];
  if (asked_about.topic != Topic::fork) return true;
  std::map<Approach, double> frequencies;
  for (std::size_t other = 0; other < experiments.size(); ++other) {
    const Experiment& experiment = experiments[other];
    if (experiment.topic != Topic::fork || experiment.subject != asked_about.subject) continue;
    double& most = frequencies[experiment.approach];
    for (int arm = 1; arm <= std::ssize(experiment.variations); ++arm)
      most = std::max(most, experiment.means(tallies[other], arm).frequency().value);
  }
  const auto best = std::ranges::max_element(
      frequencies, {}, [](const auto& entry) { return std::min(entry.second, double{kLeastFrequency}); });
  return best->first == asked_about.approach;
}

}  // namespace lifesim
