// How often players meet each deck, fork and branch.
#pragma once

#include "sim/run/job.h"

namespace lifesim {

Job census_job(MatchSetup match);

class Census {
 public:
  Census(const Edition& edition, Tally tally) : decks_(edition.spec->decks.size()), tally_(std::move(tally)) {}

  // Among players who meet it at all. Several cards in one turn are one meeting.
  double turns_with_deck(int deck) const { return times_met(deck); }
  double times_down_branch(int row) const { return times_met(decks_ + row); }
  std::uint64_t games() const { return tally_.games; }

 private:
  double times_met(std::size_t thing) const;

  std::size_t decks_;
  Tally tally_;
};

}  // namespace lifesim
