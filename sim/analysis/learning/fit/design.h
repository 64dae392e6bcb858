// The comparisons of one decision as arrays, with each input in units of about its own size.
#pragma once

#include <Eigen/Core>

#include "sim/analysis/learning/fit/fit.h"
#include "sim/analysis/learning/model/cuts.h"

namespace lifesim::learning {

class Design {
 public:
  // The rows are dealt into folds, each a fair sample of the whole.
  static constexpr int kFolds = 16;

  Design(const Subject& subject, std::span<const Evidence> evidence);

  Eigen::Index rows() const { return gains.size(); }
  Eigen::Index first_of_fold(int fold) const { return rows() * fold / kFolds; }

  // For the rows from `first` that fit in `values`.
  void work_out(const Product& product, int side, Eigen::Index first, Eigen::Ref<Eigen::ArrayXf> values) const;
  // A's value minus B's, in every row.
  Eigen::ArrayXf lead_of(const Product& product) const;
  // What the product comes to in the game, where here it is 1.
  double unit_of(const Product& product) const;

  int sides = 1;
  Eigen::ArrayXf gains;
  Eigen::ArrayXf start_prefers;
  std::vector<Cuts> cuts;                 // by input
  std::vector<bool> varies_by_option;     // likewise
  std::array<Eigen::ArrayXXf, 2> inputs;  // by side, then row and input
  std::array<Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic>, 2> bins;
};

}  // namespace lifesim::learning
