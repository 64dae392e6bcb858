#include "sim/stats/regression.h"

#include <algorithm>

#include "sim/stats/stepwise.h"

namespace lifesim {

Regression::Regression(std::size_t terms, std::size_t outcomes, double spent)
    : terms_(terms), freedom_(-spent), products_(terms * terms), moments_(terms * outcomes), squares_(outcomes) {}

void Regression::add(std::span<const double> terms, std::span<const double> outcomes) {
  ++freedom_;
  for (std::size_t term = 0; term < terms_; ++term) {
    if (terms[term] == 0) continue;
    for (std::size_t other = 0; other < terms_; ++other) products_[term * terms_ + other] += terms[term] * terms[other];
    for (std::size_t outcome = 0; outcome < outcomes.size(); ++outcome)
      moments_[outcome * terms_ + term] += terms[term] * outcomes[outcome];
  }
  for (std::size_t outcome = 0; outcome < outcomes.size(); ++outcome)
    squares_[outcome] += outcomes[outcome] * outcomes[outcome];
}

std::vector<std::vector<double>> Regression::fit(double least_t) const {
  const auto size = static_cast<Eigen::Index>(terms_);
  Stepwise whole(Eigen::Map<const Eigen::MatrixXd>(products_.data(), size, size), Eigen::VectorXd::Zero(size));
  const auto taken = static_cast<double>(whole.take_first(size));
  std::vector<std::vector<double>> coefficients;
  for (std::size_t outcome = 0; outcome < squares_.size(); ++outcome) {
    const Eigen::VectorXd moments = Eigen::Map<const Eigen::VectorXd>(moments_.data() + outcome * terms_, size);
    Stepwise stepwise = whole;
    const double explained = stepwise.aim_at(moments).dot(moments);
    // The floor keeps rounding from passing for an effect when the fit is exact.
    const double noise =
        std::max(squares_[outcome] - explained, 1e-12 * squares_[outcome]) / std::max(freedom_ - taken, 1.0);
    stepwise.drop_below(least_t * least_t * noise);
    const Eigen::VectorXd weights = stepwise.solve(moments);
    coefficients.emplace_back(weights.data(), weights.data() + size);
  }
  return coefficients;
}

}  // namespace lifesim
