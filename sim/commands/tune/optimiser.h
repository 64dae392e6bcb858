#pragma once

#include <functional>
#include <vector>

namespace lifesim {

using Point = std::vector<double>;

// The best point that NLopt's BOBYQA finds in the unit cube within so many evaluations. Its quadratic model smooths the
// small steps that a fixed set of games leaves in the cost. A cost of NaN ends the search.
Point minimise(const std::function<double(const Point&)>& cost, Point start, double first_step, int evaluations);

}  // namespace lifesim
