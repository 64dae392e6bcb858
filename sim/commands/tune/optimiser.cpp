#include "sim/commands/tune/optimiser.h"

#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <limits>
#include <memory>

namespace lifesim {
namespace {

struct Descent {
  const std::function<double(const Point&)>& cost;
  nlopt_opt optimiser;
  Point best;
  double least = std::numeric_limits<double>::infinity();
  std::exception_ptr failure;
};

// An exception must not cross NLopt's C code.
double evaluate(unsigned size, const double* at, double* /*gradient*/, void* data) {
  Descent& descent = *static_cast<Descent*>(data);
  const Point point(at, at + size);
  double cost = std::nan("");
  try {
    cost = descent.cost(point);
  } catch (...) {
    descent.failure = std::current_exception();
  }
  if (std::isnan(cost)) nlopt_force_stop(descent.optimiser);
  if (cost < descent.least) {
    descent.least = cost;
    descent.best = point;
  }
  return cost;
}

}  // namespace

Point minimise(const std::function<double(const Point&)>& cost, Point start, double first_step, int evaluations) {
  constexpr double kFinestStep = 1e-4;
  const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> optimiser(nlopt_create(NLOPT_LN_BOBYQA, start.size()),
                                                                    nlopt_destroy);
  if (!optimiser) throw std::bad_alloc();
  Descent descent{cost, optimiser.get(), start};
  nlopt_set_min_objective(optimiser.get(), evaluate, &descent);
  nlopt_set_lower_bounds1(optimiser.get(), 0);
  nlopt_set_upper_bounds1(optimiser.get(), 1);
  nlopt_set_initial_step1(optimiser.get(), first_step);
  nlopt_set_xtol_abs1(optimiser.get(), kFinestStep);
  nlopt_set_maxeval(optimiser.get(), evaluations);
  double least = 0;
  // However it ends, the best point so far stands.
  nlopt_optimize(optimiser.get(), start.data(), &least);
  if (descent.failure) std::rethrow_exception(descent.failure);
  return descent.best;
}

}  // namespace lifesim
