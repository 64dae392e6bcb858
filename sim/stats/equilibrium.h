// The mix of strategies that nobody gains by leaving, when every player draws from the same mix.
#pragma once

#include <vector>

namespace lifesim {

// One way to fill the table. The payoff is for one seat.
struct TablePayoffs {
  std::vector<int> strategies;  // one for each seat, in rising order
  std::vector<double> payoffs;  // likewise
};

class SymmetricGame {
 public:
  // `tables` has every way.
  SymmetricGame(int strategies, const std::vector<TablePayoffs>& tables);

  // Of each strategy, against rivals who draw from the mix.
  std::vector<double> payoffs(const std::vector<double>& mix) const;
  // Where there are several, this is the one that players drift to from an even mix, if they settle at all.
  std::vector<double> equilibrium() const;

 private:
  struct Case {
    int strategy = 0;
    double payoff = 0;  // times the orders in which the rivals could be drawn
    std::vector<int> rivals;
  };

  std::vector<double> drift() const;
  std::vector<double> settle(const std::vector<double>& start) const;
  double gain_by_leaving(const std::vector<double>& mix) const;

  int strategies_;
  std::vector<Case> cases_;
};

}  // namespace lifesim
