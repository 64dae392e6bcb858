// How far each deck, route, fork, option and set of seats is from level. All are screened on the same games. Close
// rivals for best and worst get more, and the gap between the two ends is then measured on fresh games, until its
// interval settles its grade.
#pragma once

#include "sim/analysis/balance/dead.h"
#include "sim/analysis/balance/survey.h"

namespace lifesim {

struct Gap {
  // Why a wide one is no fault.
  enum class Excuse { none, intended, repeated_luck, unreached, planned };

  Topic topic = Topic::seats;
  std::string subject;  // the id of the deck, fork or decision, or the size of the table
  std::string item;     // the id of the card, route, branch, option or seat at fault; empty for a whole deck
  Side better;
  Side worse;
  Mean better_share;
  Mean worse_share;
  Estimate size;
  double ceiling = 0;  // the most that any two of its alternatives may differ by
  bool clear = false;
  double tolerance = kNoticeableGap;
  Mean frequency;  // of the games in which it comes up
  double times_met = 0;
  Mean unfinished;
  double weight = 0;  // how far it moves the odds of winning and the score
  bool is_dead = false;
  Excuse excuse = Excuse::none;
  std::string plan;       // the earlier branch after which the worse one is as good
  Estimate size_by_plan;  // the gap for a player who takes it

  const Experiment& experiment() const { return *better.experiment; }
  Contrast contrast() const { return {better, worse}; }
  // As an edition's `intended` names it.
  std::string path() const;

  bool is_wide() const { return clear && size.value >= tolerance; }
  bool is_fault() const { return is_wide() && excuse == Excuse::none; }
  bool is_serious() const { return is_fault() && size.value >= kSeriousGap; }
  bool may_be_wide() const { return is_wide() || !(ceiling < kSeriousGap); }
  bool is_unsure() const { return !is_wide() && excuse == Excuse::none && may_be_wide(); }
};

// Whether it is less beyond doubt, and seems so by that much.
bool is_clearly_less(const Estimate& less, const Estimate& more, double by);
// Whether the edition's `intended` has this path, or one that it lies under.
bool is_intended(const Edition& edition, const std::string& path);

struct Budget {
  std::uint64_t first_game = 0;
  std::uint64_t games = 0;    // of each match in the screening
  std::uint64_t effort = 0;   // the most games, of all its matches together, that one gap gets after that
  double precision = 0.005;   // of the gaps that are reported
  std::uint64_t batches = 1;  // of the screening
};

struct Balance {
  Balance(Survey planned, const Budget& budget, Runner& runner, const RunExtras& extras);
  Balance(const Balance&) = delete;  // its parts point into its survey

  // The arms that compete in a gap's deck, fork or table.
  Effects tests_of(const Gap& gap) const;
  // The gap here that answers to one of another balance. Null if there is none.
  const Gap* gap_like(const Gap& other) const;

  Survey survey;
  std::vector<Survey::Tallies> batches;
  Survey::Tallies screened;
  std::vector<Tally> pooled;  // for each experiment
  Json overview;
  std::vector<Effect> effects;
  std::vector<Untested> untested;
  std::vector<SeldomUsed> seldom;
  std::vector<Gap> gaps;  // the faults first, and the worst of those first
};

}  // namespace lifesim
