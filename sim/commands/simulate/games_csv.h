// The games themselves, one row for each game and player.
#pragma once

#include "sim/run/job.h"

namespace lifesim {

inline constexpr std::string_view kGamesCsvHeader = "game,seat,strategy,score,win_share\n";

// Makes the job write its games as rows. Seats count from 1.
void write_games_as_csv(Job& job);

}  // namespace lifesim
