#include "sim/stats/regression.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lifesim {
namespace {

using Matrix = std::vector<std::vector<double>>;

double dot_product(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// One step of Gauss-Jordan inversion in place. Doing it again undoes it, which takes the term back out of the fit.
void pivot_on(Matrix& matrix, std::size_t term) {
  const double pivot = std::exchange(matrix[term][term], 1.0);
  for (double& entry : matrix[term]) entry /= pivot;
  for (std::size_t row = 0; row < matrix.size(); ++row) {
    if (row == term) continue;
    const double factor = std::exchange(matrix[row][term], 0.0);
    for (std::size_t column = 0; column < matrix.size(); ++column) matrix[row][column] -= factor * matrix[term][column];
  }
}

void leave_out(Matrix& matrix, std::size_t term) {
  for (std::size_t other = 0; other < matrix.size(); ++other) matrix[term][other] = matrix[other][term] = 0;
}

}  // namespace

SparseRegression::SparseRegression(Matrix rows, std::size_t spent)
    : rows_(std::move(rows)), freedom_(static_cast<double>(rows_.size()) - static_cast<double>(spent)) {
  const std::size_t terms = rows_.front().size();
  inverse_.assign(terms, std::vector<double>(terms));
  for (const std::vector<double>& row : rows_) {
    for (std::size_t a = 0; a < terms; ++a) {
      for (std::size_t b = 0; b < terms; ++b) inverse_[a][b] += row[a] * row[b];
    }
  }
  const Matrix products = inverse_;
  for (std::size_t term = 0; term < terms; ++term) {
    if (inverse_[term][term] <= 1e-6 * products[term][term]) {
      leave_out(inverse_, term);
      continue;
    }
    pivot_on(inverse_, term);
    --freedom_;
  }
}

std::vector<double> SparseRegression::fit(const std::vector<double>& observed, double least_t) const {
  const std::size_t terms = inverse_.size();
  std::vector<double> moments(terms);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (std::size_t term = 0; term < terms; ++term) moments[term] += rows_[row][term] * observed[row];
  }
  Matrix inverse = inverse_;
  std::vector<double> coefficients(terms);
  const auto solve = [&] {
    std::ranges::transform(inverse, coefficients.begin(), [&](const auto& row) { return dot_product(row, moments); });
  };
  solve();
  const double total = dot_product(observed, observed);
  // The floor keeps rounding from passing for an effect when the fit is exact.
  const double noise = std::max(total - dot_product(coefficients, moments), 1e-12 * total) / std::max(freedom_, 1.0);
  while (true) {
    std::size_t weakest = terms;
    double least = least_t * least_t * noise;
    for (std::size_t term = 0; term < terms; ++term) {
      if (inverse[term][term] <= 0) continue;
      if (const double explained = coefficients[term] * coefficients[term] / inverse[term][term]; explained < least) {
        least = explained;
        weakest = term;
      }
    }
    if (weakest == terms) return coefficients;
    pivot_on(inverse, weakest);
    leave_out(inverse, weakest);
    solve();
  }
}

}  // namespace lifesim
