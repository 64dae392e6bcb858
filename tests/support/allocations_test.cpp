#include "tests/support/allocations.h"

#include <doctest/doctest.h>

#include "sim/input/editions/edition.h"

namespace lifesim::test {

TEST_CASE("the allocation counter sees the library's allocations, and nothing when there are none") {
  CHECK(allocations_in([] { load_edition("trouble"); }) > 0);
  CHECK(allocations_in([] { ::operator delete(::operator new(8)); }) == 1);
  CHECK(allocations_in([] {}) == 0);
}

}  // namespace lifesim::test
