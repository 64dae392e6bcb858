// An audit's first screen: the verdict, the scorecard and the faults.
#pragma once

#include <map>

#include "sim/analysis/search/remedies.h"
#include "sim/commands/audit/findings.h"
#include "sim/commands/audit/table_sizes.h"
#include "sim/report/document.h"

namespace lifesim {

using Grade = report::Scorecard::Grade;
// In the order of Grade.
const std::vector<std::string>& grade_names();

struct Evidence {
  const Balance& balance;
  Course course;
  bool is_partial = false;
  search::Remedies remedies;
  std::vector<AcrossTables> tables;
  std::map<const Experiment*, std::string> on_other_boards;  // a sentence

  bool has(const char* section) const { return balance.survey.sections().contains(section); }
  int players() const { return static_cast<int>(balance.survey.match().lineup.size()); }
  const Edition& edition() const { return *balance.survey.match().edition; }
};

// A branch that is never open, though players come to its fork.
bool is_closed_branch(const SeldomUsed& part, const Edition& edition);

std::vector<report::Scorecard::Entry> marks_of(const Evidence& evidence);

// The keys status, verdict, scorecard, faults, described, dead, rarely_right and player_counts.
Json verdict_json(const Evidence& evidence);

}  // namespace lifesim
