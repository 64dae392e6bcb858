// tune --goals: the smallest change to an edition that passes a file of checks.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

// `name_of` gives the variant's name from the edition's.
Task goals_task(Options& options, std::string (*name_of)(const Options&, const std::string& original));

namespace describe {
void goals(const JsonReader& setup, const JsonReader& results, report::Document& document);
}

}  // namespace lifesim
