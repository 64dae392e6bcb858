// What a classic player may see. The facts that rest on these readings are listed in facts.cpp.
#pragma once

#include <bit>

#include "engine/classic/state.h"
#include "engine/track/view.h"

namespace lifesim::classic {

enum Reading {
  kReadSalaryCard = kTrackReadings,  // the salary card behind the option
  kReadSalary,
  kReadHouse,
  kReadLoans,
  kReadChildren,
  kReadStocks,
  kReadAutoInsured,
  kReadHomeInsured,
  kReadNetCash,
  kReadPile,
  kReadBestRivalNetCash,
  kReadBestRivalSalary,
  kReadBestRivalCashOutlook,
  kReadBestResidentCash,
  kReadRivalSpacesAhead,
  kReadCashOutlook,
  kReadSecondRivalOutlook,
  kReadRobbableRivals,
  kReadRivalTiles,  // from here on: of the rival behind the option
  kReadRivalOutlook,
  kReadRivalSpace,
  kReadRivalCashOutlook,
};

// Far below any real cash, yet safe in a vector lane.
inline constexpr Money kNoResident = -2'000'000'000;

inline int rival_of_option(const State& state, int option) {
  if (state.question.decision == kPickVictim) return state.rivals.cards[option];
  return option == 0 ? state.mover : state.rivals.cards[option - 1];
}

inline int career_of_option(const State& state, int option) {
  if (state.question.decision == kCareer) return state.offer.cards[option];
  return option == 0 ? state.player().career : state.offer.cards[(option - 1) / state.salaries.size];
}

inline int salary_of_option(const State& state, int option) {
  if (state.question.decision == kPickSalary) return state.salaries.cards[option];
  if (state.question.decision == kPickTrade) return state.seats[rival_of_option(state, option)].salary;
  return option == 0 ? state.player().salary : state.salaries.cards[(option - 1) % state.salaries.size];
}

class View {
 public:
  View(const Rules& rules, const State& state) : View(rules, state, state.mover) {}
  View(const Rules& rules, const State& state, int seat) : rules_(rules), state_(state), seat_(seat) {}

  std::int64_t read(int reading, int option) const {
    const Player& player = state_.seats[seat_];
    switch (reading) {
      case kReadCard: return career_of_option(state_, option);
      case kReadSalaryCard: return salary_of_option(state_, option);
      case kReadSalary: return player.salary;
      case kReadHouse: return player.house;
      case kReadLoans: return player.loans;
      case kReadChildren: return player.children;
      case kReadStocks: return std::popcount(player.stocks);
      case kReadAutoInsured: return player.auto_insured;
      case kReadHomeInsured: return player.home_insured;
      case kReadNetCash: return net_cash(rules_, player);
      case kReadPile: return state_.pile;
      case kReadRivalTiles: return state_.seats[rival_of_option(state_, option)].tiles;
      case kReadRivalOutlook: return outlook(rules_, state_.seats[rival_of_option(state_, option)]);
      case kReadCashOutlook: return cash_outlook(player);
      case kReadRivalCashOutlook: return cash_outlook(state_.seats[rival_of_option(state_, option)]);
      case kReadRivalSpace: return state_.seats[rival_of_option(state_, option)].space;
      default:
        return reading < kTrackReadings ? read_track(rules_, state_, seat_, reading, option) : read_rivals(reading);
    }
  }

 private:
  Money cash_outlook(const Player& player) const { return outlook(rules_, player) - player.tiles * rules_.mean_tile; }

  Money second_rival_outlook() const {
    Money best = kOutOfGame;
    Money second = kOutOfGame;
    for (int place = 1; place < state_.players; ++place) {
      const int rival = state_.seat_after(seat_, place);
      const Money next = state_.is_bankrupt(rival) ? kOutOfGame : outlook(rules_, state_.seats[rival]);
      second = std::max(second, std::min(best, next));
      best = std::max(best, next);
    }
    if (best == kOutOfGame) return outlook(rules_, state_.seats[seat_]);
    return second == kOutOfGame ? best : second;
  }

  std::int64_t read_rivals(int reading) const {
    switch (reading) {
      case kReadBestRivalNetCash:
        return best_rival(state_, seat_, [&](const Player& rival) { return net_cash(rules_, rival); });
      case kReadBestRivalSalary:
        return best_rival(state_, seat_, [&](const Player& rival) { return salary_of(rules_, rival); });
      case kReadBestRivalCashOutlook:
        return best_rival(state_, seat_, [&](const Player& rival) { return cash_outlook(rival); });
      case kReadSecondRivalOutlook: return second_rival_outlook();
      case kReadRobbableRivals: return count_rivals(state_, seat_, can_be_robbed);
      case kReadBestResidentCash:
        return best_rival(state_, seat_,
                          [](const Player& rival) { return rival.at_estates ? rival.cash : kNoResident; });
      default:
        return count_rivals(state_, seat_, [&](const Player& rival) {
          const Track& track = rules_.track;
          return track.distances()[rival.space == track.nowhere() ? track.start(false) : rival.space];
        });
    }
  }

  const Rules& rules_;
  const State& state_;
  int seat_;
};

}  // namespace lifesim::classic
