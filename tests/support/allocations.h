#pragma once

#include <cstddef>

namespace lifesim::test {

// How often this thread has called any form of operator new.
std::size_t allocations_so_far();

template <class Action>
std::size_t allocations_in(const Action& action) {
  const std::size_t before = allocations_so_far();
  action();
  return allocations_so_far() - before;
}

}  // namespace lifesim::test
