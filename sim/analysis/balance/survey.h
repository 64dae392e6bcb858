// The games that an audit plays on one edition before it knows what it will find.
#pragma once

#include <set>

#include "sim/analysis/experiments/course.h"
#include "sim/analysis/experiments/experiments.h"

namespace lifesim {

// What --only chooses from.
const std::vector<std::string>& audit_sections();
using SectionNames = std::set<std::string>;

// The key of `results` that lists the topic's tests.
const char* results_key(Topic topic);

class Survey {
 public:
  struct Tallies {
    Tally overview;
    Tally lead;
    std::vector<Tally> experiments;

    Tallies& operator+=(const Tallies& other);
  };

  // `match` is a table of `player`.
  Survey(const MatchSetup& match, const StrategySource& player, const SectionNames& sections);

  const MatchSetup& match() const { return match_; }
  const SectionNames& sections() const { return sections_; }
  const std::vector<Experiment>& experiments() const { return plan_.experiments; }
  const std::vector<Untested>& untested() const { return plan_.untested; }
  // The matches of a whole audit, whichever sections were chosen, so that choosing changes no figure.
  std::size_t usual_arms() const { return usual_arms_; }

  void drop_experiments(const std::function<bool(const Experiment&)>& test) { std::erase_if(plan_.experiments, test); }

  // The same games, however many batches they are split into.
  std::vector<Tallies> play(std::uint64_t first_game, std::uint64_t games, std::uint64_t batches, Runner& runner,
                            const RunExtras& extras) const;

  // The results of `simulate --detail` at this table, and one more figure of those games.
  Json overview(const Tallies& tallies) const;
  Estimate turns_each(const Tallies& tallies) const;

 private:
  MatchSetup match_;
  SectionNames sections_;
  AuditPlan plan_;
  std::size_t usual_arms_ = 0;
  Job overview_;
  Job lead_;
};

Survey::Tallies sum_of(const std::vector<Survey::Tallies>& batches);

}  // namespace lifesim
