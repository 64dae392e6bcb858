// What a SpongeBob player may see. The facts that rest on these readings are listed in facts.cpp.
#pragma once

#include "engine/spongebob/state.h"
#include "engine/track/view.h"

namespace lifesim::spongebob {

enum Reading { kReadHome = kTrackReadings, kReadPrizes };

inline int card_of_option(const State& state, int option) {
  if (state.question.decision == kBuyTicket) return state.ticket;
  if (state.question.decision != kJobSwap) return state.offer.cards[option];
  return option == 0 ? state.player().career : state.offer.cards[option - 1];
}

class View {
 public:
  View(const Rules& rules, const State& state) : View(rules, state, state.mover) {}
  View(const Rules& rules, const State& state, int seat) : rules_(rules), state_(state), seat_(seat) {}

  std::int64_t read(int reading, int option) const {
    if (reading == kReadCard) return card_of_option(state_, option);
    if (reading == kReadHome) return state_.seats[seat_].home;
    if (reading == kReadPrizes) return state_.seats[seat_].prizes;
    return read_track(rules_, state_, seat_, reading, option);
  }

 private:
  const Rules& rules_;
  const State& state_;
  int seat_;
};

}  // namespace lifesim::spongebob
