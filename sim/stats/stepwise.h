// Least squares whose columns come and go, by the sweep operator.
#pragma once

#include <Eigen/Core>
#include <vector>

namespace lifesim {

// Finds the weights w, of the columns taken, with the least w'Cw / 2 - w't.
class Stepwise {
 public:
  Stepwise(const Eigen::MatrixXd& curvature, const Eigen::VectorXd& target)
      : size_(target.size()),
        scales_(curvature.diagonal().cwiseSqrt().cwiseMax(1e-30).cwiseInverse()),
        table_(size_ + 1, size_ + 1),
        taken_(size_) {
    table_.topLeftCorner(size_, size_) = scales_.asDiagonal() * curvature * scales_.asDiagonal();
    table_.col(size_).head(size_) = scales_.cwiseProduct(target);
    table_(size_, size_) = 0;
    table_.row(size_).head(size_) = scales_.cwiseProduct(target);
  }

  bool has(Eigen::Index column) const { return taken_[column]; }
  // One that the others all but make up would only add rounding errors.
  bool can_take(Eigen::Index column) const { return !has(column) && table_(column, column) > kLeastNovelty; }
  // Twice what the loss would fall by on taking the column, or rise by on dropping it.
  double worth_of(Eigen::Index column) const {
    return table_(column, size_) * table_(column, size_) / std::abs(table_(column, column));
  }

  // Takes the column, or drops it if it is taken.
  void toggle(Eigen::Index column) {
    const double pivot = table_(column, column);
    const Eigen::VectorXd line = table_.col(column);
    for (Eigen::Index other = 0; other <= size_; ++other) table_.col(other) -= line * (line[other] / pivot);
    table_.col(column) = line / (has(column) ? -pivot : pivot);
    table_.row(column) = line / (has(column) ? -pivot : pivot);
    table_(column, column) = -1 / pivot;
    taken_[column] = !taken_[column];
  }

  // Of the first so many columns, takes each that adds something. Gives how many that was.
  int take_first(Eigen::Index count) {
    int taken = 0;
    for (Eigen::Index column = 0; column < count; ++column) {
      if (!can_take(column)) continue;
      toggle(column);
      ++taken;
    }
    return taken;
  }

  // Backward elimination: drops the weakest column, for as long as it is worth less than that.
  void drop_below(double least_worth) {
    while (true) {
      Eigen::Index weakest = -1;
      for (Eigen::Index column = 0; column < size_; ++column) {
        if (has(column) && worth_of(column) < (weakest < 0 ? least_worth : worth_of(weakest))) weakest = column;
      }
      if (weakest < 0) return;
      toggle(weakest);
    }
  }

  // Judges the columns taken by another target, and gives their weights. No other column may be taken after this.
  Eigen::VectorXd aim_at(const Eigen::VectorXd& target) {
    Eigen::VectorXd weights = solve(target);
    table_.col(size_).head(size_) = weights.cwiseQuotient(scales_);
    table_.row(size_).head(size_) = weights.cwiseQuotient(scales_);
    return weights;
  }

  // The best weights for another target; 0 for each column that is not taken.
  Eigen::VectorXd solve(const Eigen::VectorXd& target) const {
    Eigen::VectorXd weights = Eigen::VectorXd::Zero(size_);
    for (Eigen::Index column = 0; column < size_; ++column) {
      for (Eigen::Index other = 0; has(column) && other < size_; ++other) {
        if (has(other)) weights[column] -= table_(other, column) * scales_[other] * target[other] * scales_[column];
      }
    }
    return weights;
  }

 private:
  static constexpr double kLeastNovelty = 3e-4;

  Eigen::Index size_;
  Eigen::VectorXd scales_;
  Eigen::MatrixXd table_;
  std::vector<bool> taken_;
};

}  // namespace lifesim
