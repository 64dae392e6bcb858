// Least squares that keeps only the terms which stand out from the noise.
#pragma once

#include <vector>

namespace lifesim {

class SparseRegression {
 public:
  // One row of terms for each observation, with no constant. `spent` is the degrees of freedom that centring has used.
  SparseRegression(std::vector<std::vector<double>> rows, std::size_t spent);

  // A coefficient for each term. Terms are dropped, the weakest first, until each is `least_t` standard errors from 0.
  std::vector<double> fit(const std::vector<double>& observed, double least_t) const;

 private:
  std::vector<std::vector<double>> rows_;
  std::vector<std::vector<double>> inverse_;  // of the terms' products; 0 for a term that repeats others
  double freedom_;
};

}  // namespace lifesim
