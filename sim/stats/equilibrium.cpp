#include "sim/stats/equilibrium.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace lifesim {
namespace {

constexpr double kSettledGain = 1e-9;

double orders_of(const std::vector<int>& sorted) {
  double orders = 1;
  int alike = 0;
  for (std::size_t place = 0; place < sorted.size(); ++place) {
    alike = place > 0 && sorted[place] == sorted[place - 1] ? alike + 1 : 1;
    orders = orders * static_cast<double>(place + 1) / alike;
  }
  return orders;
}

double mean_payoff(const std::vector<double>& mix, const std::vector<double>& payoffs) {
  return std::inner_product(mix.begin(), mix.end(), payoffs.begin(), 0.0);
}

std::vector<double> as_mix(std::vector<double> weights, double least = 0) {
  for (double& weight : weights) weight = weight > least ? weight : 0;
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight = sum > 0 ? weight / sum : 1.0 / static_cast<double>(weights.size());
  return weights;
}

}  // namespace

SymmetricGame::SymmetricGame(int strategies, const std::vector<TablePayoffs>& tables) : strategies_(strategies) {
  for (const TablePayoffs& table : tables) {
    for (std::size_t seat = 0; seat < table.strategies.size(); ++seat) {
      if (seat > 0 && table.strategies[seat] == table.strategies[seat - 1]) continue;
      std::vector<int> rivals = table.strategies;
      rivals.erase(rivals.begin() + static_cast<std::ptrdiff_t>(seat));
      cases_.push_back({table.strategies[seat], table.payoffs[seat] * orders_of(rivals), rivals});
    }
  }
}

std::vector<double> SymmetricGame::payoffs(const std::vector<double>& mix) const {
  std::vector<double> sums(strategies_);
  for (const Case& one : cases_) {
    double part = one.payoff;
    for (const int rival : one.rivals) part *= mix[rival];
    sums[one.strategy] += part;
  }
  return sums;
}

double SymmetricGame::gain_by_leaving(const std::vector<double>& mix) const {
  const std::vector<double> each = payoffs(mix);
  return std::ranges::max(each) - mean_payoff(mix, each);
}

// Players move towards whatever does better than the mix. Where they go round in circles, their average is near the
// middle.
std::vector<double> SymmetricGame::drift() const {
  constexpr int kSteps = 80;
  std::vector<double> mix = as_mix(std::vector<double>(strategies_, 1));
  std::vector<double> average(strategies_);
  for (int step = 1; step <= kSteps; ++step) {
    const std::vector<double> each = payoffs(mix);
    const double mean = mean_payoff(mix, each);
    const double most_gain = std::ranges::max(each) - mean;
    if (most_gain < kSettledGain) return mix;
    for (int strategy = 0; strategy < strategies_; ++strategy) {
      mix[strategy] *= std::exp(std::max(-3.0, (each[strategy] - mean) / most_gain) / std::sqrt(step));
      if (step > kSteps / 2) average[strategy] += mix[strategy];
    }
    mix = as_mix(mix);
  }
  return as_mix(average);
}

// Each strategy must have no share or no shortfall from the best payoff, which is the last unknown. Fischer and
// Burmeister's function makes an equation of that, and Levenberg and Marquardt's method solves them.
std::vector<double> SymmetricGame::settle(const std::vector<double>& start) const {
  constexpr int kMostSteps = 60;
  constexpr double kShareForAPayoff = 30;  // payoffs differ far less than shares
  const auto misses_at = [&](const Eigen::VectorXd& point) {
    const std::vector<double> each = payoffs({point.data(), point.data() + strategies_});
    Eigen::VectorXd misses(strategies_ + 1);
    for (int strategy = 0; strategy < strategies_; ++strategy) {
      const double shortfall = point[strategies_] - each[strategy] * kShareForAPayoff;
      misses[strategy] = std::hypot(point[strategy], shortfall) - point[strategy] - shortfall;
    }
    misses[strategies_] = point.head(strategies_).sum() - 1;
    return misses;
  };
  Eigen::VectorXd point(strategies_ + 1);
  std::ranges::copy(start, point.data());
  point[strategies_] = mean_payoff(start, payoffs(start)) * kShareForAPayoff;
  Eigen::VectorXd misses = misses_at(point);
  Eigen::MatrixXd slopes(strategies_ + 1, strategies_ + 1);
  double damping = 1e-3;
  for (int step = 0; step < kMostSteps && misses.norm() > kSettledGain / 10; ++step) {
    constexpr double kNudge = 1e-8;
    for (int unknown = 0; unknown <= strategies_; ++unknown) {
      Eigen::VectorXd nudged = point;
      nudged[unknown] += kNudge;
      slopes.col(unknown) = (misses_at(nudged) - misses) / kNudge;
    }
    Eigen::MatrixXd normal = slopes.transpose().lazyProduct(slopes);
    normal.diagonal().array() += damping * misses.norm();
    const Eigen::VectorXd next = point - normal.ldlt().solve(slopes.transpose().lazyProduct(misses));
    const Eigen::VectorXd next_misses = misses_at(next);
    const bool is_nearer = next_misses.norm() < misses.norm();
    damping *= is_nearer ? 0.2 : 10;
    if (!is_nearer) continue;
    point = next;
    misses = next_misses;
  }
  return as_mix({point.data(), point.data() + strategies_}, kSettledGain);
}

std::vector<double> SymmetricGame::equilibrium() const {
  std::vector<double> best = settle(drift());
  for (int strategy = 0; strategy < strategies_ && gain_by_leaving(best) > kSettledGain; ++strategy) {
    std::vector<double> leaning(strategies_, 1);
    leaning[strategy] = 10.0 * strategies_;
    const std::vector<double> other = settle(as_mix(leaning));
    if (gain_by_leaving(other) < gain_by_leaving(best)) best = other;
  }
  return best;
}

}  // namespace lifesim
