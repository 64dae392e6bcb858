#include "sim/commands/tune/balance_target.h"

#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/commands/setup/variable.h"

namespace lifesim {

std::vector<Measured> BalanceTarget::measured(const Tally& tally, double alpha) const {
  return measure(basic_results(match, tally, alpha), metric, "--metric");
}

double BalanceTarget::miss(const Tally& tally) const {
  double squares = 0;
  for (const Measured& found : measured(tally))
    squares += std::pow(found.estimate.value.value_or(kUnknown) - target, 2);
  return squares;
}

double BalanceTarget::tolerance(const Tally& before) const {
  constexpr double kNearEnough = 0.005;
  if (metric_at(metric).is_share()) return kNearEnough;
  return kNearEnough * std::abs(target != 0 ? target : measured(before).front().estimate.value.value_or(0));
}

BalanceTarget::Status BalanceTarget::status(const Tally& tally, double tolerance) const {
  if (!metric_at(metric).is_share() && tally.games < kFewestGamesToJudgeAMean) return Status::undecided;
  // Any one estimate can miss the target, so they share the error rate.
  const double alpha = kUsualAlpha / static_cast<double>(measured(tally).size());
  Status worst = Status::met;
  for (const Measured& found : measured(tally, alpha)) {
    const Estimate estimate = allowing_for_unfinished(found.path, found.estimate, unfinished_share(tally, 0).value);
    if (side_of(estimate, target - tolerance) < 0 || side_of(estimate, target + tolerance) > 0) return Status::missed;
    if (!estimate.low || *estimate.low < target - tolerance || *estimate.high > target + tolerance)
      worst = Status::undecided;
  }
  return worst;
}

std::string BalanceTarget::verdict(const Tally& tally, double tolerance) const {
  const std::vector<Measured> after = measured(tally);
  const Measured furthest = std::ranges::max(
      after, {}, [&](const Measured& found) { return std::abs(found.estimate.value.value_or(0) - target); });
  const bool is_share = metric_at(metric).is_share();
  const std::string goal = is_share ? fmt::format("{} ±{:g} pts", percent_phrase(target), 100 * tolerance)
                                    : fmt::format("{} ±{:.3g}", plain_number(target), tolerance);
  const std::string seen =
      fmt::format("on games that the optimiser never saw, {} is {}",
                  after.size() > 1 ? "the furthest from it, " + furthest.path + "," : furthest.path,
                  is_share ? share_phrase(furthest.estimate) : number_phrase(furthest.estimate));
  switch (status(tally, tolerance)) {
    case Status::met: return fmt::format("The target of {} is met: {}.", goal, seen);
    case Status::missed:
      return fmt::format("The target of {} is not met: {}. Try a wider range, another value or more --games.", goal,
                         seen);
    default:
      return fmt::format(
          "These games cannot tell whether the target of {} is met: {}. Try {}.", goal, seen,
          unfinished_share(tally, 0).value > tolerance && is_share ? "a higher rules.max_turns" : "more --games");
  }
}

}  // namespace lifesim
