#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // RapidCheck would otherwise seed itself at random.
  setenv("RC_PARAMS", "seed=1", 0);
  return doctest::Context(argc, argv).run();
}
