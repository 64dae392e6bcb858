// The `setup` of a result, which holds all that is needed to play its games again.
#pragma once

#include "sim/commands/setup/options.h"
#include "sim/input/json/json_reader.h"
#include "sim/run/job.h"

namespace lifesim {

Json stored_edition(const Edition& edition);
Json stored_strategy(const StrategySource& source, const GameSpec& spec);
// The same with `no_rule`: the option taken at each decision for which neither it nor the edition has a rule.
Json stored_strategy(const StrategySource& source, const Edition& edition);
Json stored_match(const MatchSetup& match);
Json stored_match(const MatchSetup& match, const RunLength& length);

// All that decides the games, without the titles and descriptions that a later release may reword.
Json deciding_setup(const Json& setup);
// A checksum of that. Checkpoints and shards store it, so it must not change.
std::string fingerprint_of(std::string_view kind, const Json& setup, const Shard& shard);
bool has_lexicographic_seating(const Json& setup);

EditionPtr read_stored_edition(const JsonReader& stored);
StrategySource read_stored_strategy(const JsonReader& stored, const GameSpec& spec);
// Refuses a setup of an unknown games_version. The lineup may be longer than a table.
MatchSetup read_stored_match(const JsonReader& setup);
RunLength read_stored_length(const JsonReader& setup);

// A study whose players differ from one edition to the next keeps them in its setup's `learned`, by the edition's hash.
Learner recording_learner(Learner learner, const std::shared_ptr<Json>& kept);
Learner stored_learner(const JsonReader& setup);

}  // namespace lifesim
