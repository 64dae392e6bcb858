#pragma once

#include <string>
#include <vector>

#include "sim/run/cluster.h"

namespace lifesim {

// The whole program, for one process or for each rank of many. It gives the exit status.
int run_program(const std::vector<std::string>& arguments, Cluster& cluster);

}  // namespace lifesim
