// lifesim-mpi: the same program, with its games spread over MPI ranks.
#include "sim/cli/program.h"
#include "sim/mpi/mpi_cluster.h"

int main(int argc, char** argv) {
  lifesim::MpiCluster cluster;
  return lifesim::run_program({argv + 1, argv + argc}, cluster);
}
