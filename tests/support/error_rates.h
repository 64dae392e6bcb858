// Error rates are measured over 1,000 seeds when LIFESIM_ALL_SEEDS is set, and otherwise over the first 100 of them.
#pragma once

#include <cstdlib>

namespace lifesim::test {

inline int error_rate_seeds() { return std::getenv("LIFESIM_ALL_SEEDS") != nullptr ? 1000 : 100; }

// The errors allowed. Over 100 seeds, a true rate of 5% gives more than 11 once in 230 times.
inline int most_errors(int in_a_thousand) { return error_rate_seeds() == 1000 ? in_a_thousand : 11; }

}  // namespace lifesim::test
