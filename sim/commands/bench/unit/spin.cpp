// Flags move this figure fourfold, so the file stands alone and is built at -O2 with no -march and no LTO.
#include "sim/commands/bench/unit/spin.h"

#include <ctime>
#include <random>

namespace lifesim {
namespace {

double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

}  // namespace

double measure_spin_ns() {
  constexpr int kDraws = 2'000'000;
  std::mt19937 generator(1);
  std::uniform_int_distribution<int> spinner(1, 10);
  int total = 0;
  const double start = thread_nanoseconds();
  for (int draw = 0; draw < kDraws; ++draw) total += spinner(generator);
  [[maybe_unused]] const volatile int kept = total;
  return (thread_nanoseconds() - start) / kDraws;
}

}  // namespace lifesim
