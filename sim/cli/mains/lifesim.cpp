#include "sim/cli/program.h"

int main(int argc, char** argv) {
  lifesim::Cluster alone;
  return lifesim::run_program({argv + 1, argv + argc}, alone);
}
