// Keeps games that were played by a wrong rule apart from today's. A setup lists the corrections that its games could
// meet, so one from before them has another fingerprint, and a setup that can meet none is stored as it always was.
#pragma once

#include "sim/commands/setup/study.h"
#include "sim/input/json/json_reader.h"

namespace lifesim {

// Each of these sets has a bit for each Correction.
unsigned corrections_met_by(const MatchSetup& match);
unsigned corrections_met_by(const Study& study);
unsigned corrections_in(const Json& setup, const char* key = "corrections");
// As the setup's last key, or none for an empty set.
void record_corrections(Json& setup, unsigned corrections, const char* key = "corrections");

// "before a rule was corrected: ..."
std::string before_corrections(unsigned corrections);
// For a result that was played before one of its rules was corrected, or a replay of one. Otherwise it is empty.
// `stored_study` is its command's, and may be null.
std::string corrections_warning(const JsonReader& setup, Study (*stored_study)(const JsonReader&));

}  // namespace lifesim
