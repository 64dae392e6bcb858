// What a tally says of A against one B.
#pragma once

#include "sim/analysis/estimates/arm_means.h"
#include "sim/commands/setup/options.h"

namespace lifesim {

// Any measure but the win share is tested this strictly, so that it adds almost nothing to the false alarms.
inline constexpr double kStrictAlpha = 0.001;

class Comparison {
 public:
  // A is the tally's first arm. B is `arm`, one of `challengers` that are all tested against A.
  Comparison(MatchSetup a, MatchSetup b, int arm, int challengers);

  // A minus B.
  Estimate win_difference(const Tally& tally, double alpha) const;
  // 1 when A clearly wins more often, -1 when B does, and otherwise 0.
  int winning_side(const Tally& tally) const;
  // `games`, `verdict`, `moved`, `a`, `b`, `difference` and `pairing`.
  Json results(const Tally& tally, double alpha) const;

 private:
  struct Movement {
    std::string measure;
    double size = 0;  // as a part of the larger side
    std::string sentence;
  };

  Estimate share_gap(const Mean& gap, double alpha) const;
  Json differences(const ArmMeans& b, double alpha) const;
  bool has_two_rule_sets() const { return a_.edition->hash != b_.edition->hash; }
  std::string name_of(const MatchSetup& match, const char* letter) const;
  double clear_change(const Mean& a, const Mean& b, const Mean& gap) const;
  std::vector<Movement> movements(const Tally& tally) const;
  std::string verdict(const Tally& tally, const std::vector<Movement>& moved) const;

  MatchSetup a_;
  MatchSetup b_;
  int arm_;
  int challengers_;
  bool identical_;
};

// Several Bs, the one that wins most often first.
Json ranked_results(const std::vector<Comparison>& comparisons, const Tally& tally, double alpha);

}  // namespace lifesim
