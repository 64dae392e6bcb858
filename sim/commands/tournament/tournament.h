// Which of these strategies is strongest?
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command tournament_command();

Study tournament_study(Options& options);
Study stored_tournament_study(const JsonReader& setup);

namespace describe {
void tournament(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
