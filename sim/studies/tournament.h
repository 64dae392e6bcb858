// Which of these strategies is strongest?
#pragma once

#include "sim/input/json_reader.h"
#include "sim/studies/study.h"

namespace lifesim {

Study tournament_study(Options& options);
Study stored_tournament_study(const JsonReader& setup);

}  // namespace lifesim
