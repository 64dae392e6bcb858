#pragma once

#include "sim/stats/stepwise.h"

namespace lifesim::learning {

struct Choices {
  const Eigen::MatrixXf& parts;    // what each column adds to the lead of A, by row
  const Eigen::ArrayXf& expected;  // the gain from taking A
  const std::vector<int>& steps;   // by column
};

// Drops the column that gains least for each of its steps, for as long as that is below the price. Says whether it
// dropped any.
bool drop_idle_columns(Stepwise& stepwise, const Eigen::VectorXd& target, const Choices& choices,
                       double price_of_a_step);

}  // namespace lifesim::learning
