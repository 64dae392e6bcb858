// The vocabulary that every game shares, and the limits that size its fixed arrays.
#pragma once

#include <array>
#include <cstdint>

namespace lifesim {

using Money = std::int64_t;

inline constexpr int kMaxPlayers = 6;
inline constexpr int kMaxSpaces = 4096;
inline constexpr int kMaxDeck = 255;
inline constexpr int kMaxSpinner = 32;
inline constexpr int kMaxOffer = 8;
inline constexpr int kMaxBranches = 4;
inline constexpr Money kMaxAmount = 1'000'000'000;
inline constexpr double kMaxScore = 1e13;

// Rises whenever a seed's games change. 2 changed only the order of balanced seating.
inline constexpr int kGamesVersion = 2;

inline constexpr int kNobody = -1;

// The standing of a bankrupt, which is below any other and is shown as 0.
inline constexpr Money kOutOfGame = -(Money{1} << 60);
constexpr Money as_shown(Money standing) { return standing == kOutOfGame ? 0 : standing; }

template <class T>
using BySeat = std::array<T, kMaxPlayers>;

// The decision that a game is waiting for.
struct Question {
  int decision = 0;
  int seat = 0;
  int options = 0;
  int tag = 0;  // tells apart the questions of one move, so that each has luck of its own
};

// The part of a game's state that can be read without knowing the game.
struct CommonState {
  int players = 0;
  int mover = 0;
  int moves = 0;
  int turns = 0;
  bool unfinished = false;
  int winner = kNobody;    // whatever the scores
  unsigned bankrupts = 0;  // a bit for each seat that has left the game
  BySeat<int> spins{};     // moves and retired turns so far: the index into each seat's luck
  Question question;

  bool is_bankrupt(int seat) const { return (bankrupts >> seat & 1U) != 0; }
  int seat_after(int seat, int places = 1) const {
    const int next = seat + places;
    return next < players ? next : next - players;
  }
};

// A card held back for one seat, who gets it in place of their first draw from that deck.
struct Deal {
  int seat = kNobody;
  int deck = -1;
  int card = 0;
};

}  // namespace lifesim
