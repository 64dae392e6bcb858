#include "sim/commands/tune/balance_target.h"

#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/commands/setup/variable.h"

namespace lifesim {

double BalanceTarget::miss(const Played& played) const {
  double squares = 0;
  for (const Measured& found : played.measured())
    squares += std::pow(found.estimate.value.value_or(kUnknown) - target, 2);
  return squares;
}

double BalanceTarget::tolerance(const Played& before) const {
  constexpr double kNearEnough = 0.005;
  if (metric_at(metric).is_share()) return kNearEnough;
  return kNearEnough * std::abs(target != 0 ? target : before.measured().front().estimate.value.value_or(0));
}

BalanceTarget::Status BalanceTarget::status(const Played& played, double tolerance) const {
  if (!metric_at(metric).is_share() && fewest_games(played.tallies) < kFewestGamesToJudgeAMean)
    return Status::undecided;
  // Any one estimate can miss the target, so they share the error rate.
  const double alpha = kUsualAlpha / static_cast<double>(played.measured().size());
  Status worst = Status::met;
  for (const Measured& found : played.measured(alpha)) {
    const Estimate estimate =
        allowing_for_unfinished(found.path, found.estimate, most_unfinished(played.tallies).value);
    if (side_of(estimate, target - tolerance) < 0 || side_of(estimate, target + tolerance) > 0) return Status::missed;
    if (!estimate.low || *estimate.low < target - tolerance || *estimate.high > target + tolerance)
      worst = Status::undecided;
  }
  return worst;
}

std::string BalanceTarget::verdict(const Played& played, double tolerance) const {
  const std::vector<Measured> after = played.measured();
  const Measured furthest = std::ranges::max(
      after, {}, [&](const Measured& found) { return std::abs(found.estimate.value.value_or(0) - target); });
  const bool is_share = metric_at(metric).is_share();
  const std::string goal = is_share ? fmt::format("{} ±{:g} pts", percent_phrase(target), 100 * tolerance)
                                    : fmt::format("{} ±{:.3g}", plain_number(target), tolerance);
  const std::string seen =
      fmt::format("on games that the optimiser never saw, {} is {}",
                  after.size() > 1 ? "the furthest from it, " + furthest.path + "," : furthest.path,
                  report::figure_text({furthest.estimate, metric_at(furthest.path).unit}));
  switch (status(played, tolerance)) {
    case Status::met: return fmt::format("The target of {} is met: {}.", goal, seen);
    case Status::missed:
      return fmt::format("The target of {} is not met: {}. Try a wider range, another value or more --games.", goal,
                         seen);
    default:
      return fmt::format(
          "These games cannot tell whether the target of {} is met: {}. Try {}.", goal, seen,
          most_unfinished(played.tallies).value > tolerance && is_share ? "a higher rules.max_turns" : "more --games");
  }
}

}  // namespace lifesim
