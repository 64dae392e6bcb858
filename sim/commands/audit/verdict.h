// An audit's first screen: the verdict, the scorecard and the faults.
#pragma once

#include <map>

#include "sim/commands/audit/findings.h"
#include "sim/commands/audit/survey.h"
#include "sim/commands/audit/table_sizes.h"

namespace lifesim {

// Only so many faults are shown first, and given a search for a remedy.
inline constexpr std::size_t kLeadingFaults = 5;

// In the order of Grade.
const std::vector<std::string>& grade_names();

struct Evidence {
  int players = 0;
  bool is_partial = false;
  SectionNames sections;
  Course course;
  std::vector<Effect> effects;
  std::vector<DeadPart> dead;
  std::vector<Imbalance> imbalances;
  std::vector<RemedySearch> remedies;  // for the first of those
  std::vector<AcrossTables> tables;
  std::map<const Effect*, std::string> on_other_boards;  // a sentence
};

// The keys status, verdict, scorecard, faults, dead and player_counts.
Json verdict_json(const Evidence& evidence);

}  // namespace lifesim
