// The games themselves, one row for each game and player.
#pragma once

#include "sim/run/job.h"

namespace lifesim {

// Makes the job write its games as rows, and gives the header that goes before them. Seats count from 1.
std::string write_games_as_csv(Job& job);

}  // namespace lifesim
