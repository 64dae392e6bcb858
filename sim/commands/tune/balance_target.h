// What an edition is tuned towards, and whether some games show that it got there.
#pragma once

#include "sim/commands/metrics/probe.h"

namespace lifesim {

struct BalanceTarget {
  // In order of precedence.
  enum class Status { met, undecided, missed };
  static constexpr std::array<std::string_view, 3> kStatusNames{"met", "undecided", "missed"};

  MatchSetup match;
  std::string metric;
  double target = 0;

  // What the optimiser makes small.
  double miss(const Played& played) const;
  // How near counts as met: half a point of a share, or half a percent of anything else.
  double tolerance(const Played& before) const;
  // Met when every interval lies within the tolerance, and missed when one lies beyond it.
  Status status(const Played& played, double tolerance) const;
  std::string verdict(const Played& played, double tolerance) const;
};

}  // namespace lifesim
