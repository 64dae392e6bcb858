// Which of these strategies is strongest?
#pragma once

#include "sim/commands/setup/study.h"
#include "sim/input/json/json_reader.h"

namespace lifesim {

Study tournament_study(Options& options);
Study stored_tournament_study(const JsonReader& setup);

}  // namespace lifesim
