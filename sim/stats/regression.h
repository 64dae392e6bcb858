// Least squares that keeps only the terms which stand out from the noise.
#pragma once

#include <span>
#include <vector>

namespace lifesim {

class Regression {
 public:
  // There is no constant term. `spent` is the degrees of freedom that centring has used.
  explicit Regression(std::size_t terms, std::size_t outcomes = 1, double spent = 0);

  void add(std::span<const double> terms, std::span<const double> outcomes);
  void add(std::span<const double> terms, double outcome) { add(terms, {&outcome, 1}); }

  // For each outcome, a coefficient for each term. Terms are dropped, the weakest first, until each is `least_t`
  // standard errors from 0.
  std::vector<std::vector<double>> fit(double least_t) const;

 private:
  std::size_t terms_;
  double freedom_;
  std::vector<double> products_;  // of each two terms
  std::vector<double> moments_;   // of each outcome and term
  std::vector<double> squares_;   // of each outcome
};

}  // namespace lifesim
