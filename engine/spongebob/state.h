#pragma once

#include "engine/core/deck.h"
#include "engine/spongebob/rules.h"

namespace lifesim::spongebob {

struct Player : Pawn {
  Money prizes = 0;
  int tickets = 0;
  int pet = 0;
  int home = 0;
};

struct State : TrackState<Player, kSeats> {
  std::int64_t bank_tiles = 0;
  int ticket = 0;  // face up
  Deck life;
  Deck expense;
  Deck raffle;
};

inline Money salary_of(const Rules& rules, const Player& player) { return rules.careers[player.career].salary; }

inline Money worth(const Rules& rules, const Player& player) {
  return player.cash + player.prizes + rules.homes[player.home].value + player.tiles * rules.tile_value;
}

}  // namespace lifesim::spongebob
