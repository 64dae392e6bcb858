#include "sim/analysis/learning/fit/shorten.h"

namespace lifesim::learning {

bool drop_idle_columns(Stepwise& stepwise, const Eigen::VectorXd& target, const Choices& choices,
                       double price_of_a_step) {
  const auto gain_of = [&](const Stepwise& some) {
    const Eigen::VectorXf leads = choices.parts * some.solve(target).cast<float>();
    return static_cast<double>((leads.array().sign() * choices.expected).mean()) / 2;
  };
  for (bool has_dropped = false;; has_dropped = true) {
    const double gain = gain_of(stepwise);
    Eigen::Index idlest = -1;
    double least_loss = 0;
    for (Eigen::Index column = 0; column < target.size(); ++column) {
      if (!stepwise.has(column)) continue;
      Stepwise without = stepwise;
      without.toggle(column);
      const double loss = (gain - gain_of(without)) / choices.steps[column];
      if (idlest >= 0 && loss >= least_loss) continue;
      idlest = column;
      least_loss = loss;
    }
    if (idlest < 0 || least_loss > price_of_a_step) return has_dropped;
    stepwise.toggle(idlest);
  }
}

}  // namespace lifesim::learning
