// The sections of a simulation's report, which an audit shows too.
#pragma once

#include "sim/commands/describe/parts.h"
#include "sim/games/edition.h"

namespace lifesim::describe {

Section scores_section(const JsonReader& results, const std::vector<std::string>& players);
Section length_section(const JsonReader& setup, const JsonReader& results);
Section money_section(const JsonReader& detail, const std::vector<std::string>& players);
BoardMap board_map(const Edition& edition);  // without shades
Section landings_section(const JsonReader& detail, const JsonReader& setup);
Section lead_section(const JsonReader& detail, std::size_t seats, const std::vector<std::string>& players);
// Both are empty without own rules.
Section rules_section(const JsonReader& detail);
Section never_ran_section(const JsonReader& detail, const JsonReader& games);
Section chances_section(const JsonReader& setup, const JsonReader& results, const JsonReader& seats,
                        const std::vector<JsonReader>& events);
Section cards_section(const JsonReader& detail);
Section options_section(const JsonReader& detail, const std::vector<std::string>& players);

}  // namespace lifesim::describe
