#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

#include "tests/support/sanitized.h"

int main(int argc, char** argv) {
  // RapidCheck would otherwise seed itself at random.
  setenv("RC_PARAMS", lifesim::test::kSanitized ? "seed=1 max_success=30" : "seed=1", 0);
  return doctest::Context(argc, argv).run();
}
