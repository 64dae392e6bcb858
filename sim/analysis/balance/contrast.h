// A gap in win share that can be measured again: on fresh games, on a changed edition or at another size of table.
#pragma once

#include <optional>

#include "sim/analysis/experiments/experiments.h"

namespace lifesim {

// One arm of an experiment, or one seat of its table.
struct Side {
  const Experiment* experiment = nullptr;
  int arm = 0;

  const Variation& way() const { return experiment->arm(arm); }
  bool operator==(const Side&) const = default;
};

class Contrast {
 public:
  Contrast() = default;
  // Sides of two experiments are each set against their own baseline.
  Contrast(Side better, Side worse);

  const std::vector<Experiment>& parts() const { return parts_; }
  std::size_t arms() const { return seats_ ? 1 : 2 * parts_.size(); }

  // Each takes a tally for each part.
  Mean gap(std::span<const Tally> tallies) const;
  std::pair<Mean, Mean> shares(std::span<const Tally> tallies) const;

  Contrast on_edition(const EditionPtr& edition) const;
  // Rivals like the last one are added, or the last ones leave.
  Contrast at_table_of(int players) const;

 private:
  std::vector<Experiment> parts_;  // with their arms in the order that they had
  int sign_ = 1;                   // of the first part's gap; a second part's is the other way
  std::optional<std::pair<int, int>> seats_;
};

std::vector<Mean> seat_shares(const Tally& tally, Seating seating);
// One seat's win is another's loss, so this raises the variances until the sum of two is that of their difference.
std::vector<Mean> as_rivals(std::vector<Mean> seats);
// Two gains share their luck, so the sum of their variances overstates the noise, which is the safe side.
Mean gap_between(const Mean& a, const Mean& b);

}  // namespace lifesim
