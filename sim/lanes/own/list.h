// Lists of the games that are at the same point of the rules. Each entry also says who acts in that game.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "sim/lanes/lane_games.h"

namespace lifesim::own::listed {

inline constexpr unsigned kGames = kGamesPerBatch;
inline constexpr unsigned kPawns = kMaxPlayers * kGames;

// One seat of one game. It indexes the players' columns as it is, and the games' through game_of.
using PawnId = std::uint16_t;
using List = std::span<PawnId>;

constexpr unsigned game_of(unsigned pawn) { return pawn % kGames; }
constexpr unsigned seat_of(unsigned pawn) { return pawn / kGames; }
constexpr unsigned pawn_at(unsigned seat, unsigned game) { return seat * kGames + game; }

// A list that grows, in room that another owns.
struct Queue {
  PawnId* first;
  PawnId* end;

  bool empty() const { return end == first; }
  void push(unsigned pawn) { *end++ = static_cast<PawnId>(pawn); }
  void append(List list) { end = std::copy(list.begin(), list.end(), end); }
  // Empties it. While the list is gone through, each entry may be pushed back once it has been read.
  List take() { return {first, std::exchange(end, first)}; }
};

// The tests of these two are as good as random, so neither branches on them.
template <class Test>
[[gnu::always_inline]] inline void split(List list, Queue& yes, Queue& no, Test test) {
  PawnId* passed = yes.end;
  PawnId* failed = no.end;
  for (const unsigned pawn : list) {
    const std::size_t passes = test(pawn);
    *passed = *failed = static_cast<PawnId>(pawn);
    passed += passes;
    failed += passes ^ 1U;
  }
  yes.end = passed;
  no.end = failed;
}

template <class Test>
[[gnu::always_inline]] inline List keep_if(List list, Test test) {
  PawnId* kept = list.data();
  for (const unsigned pawn : list) {
    const bool passes = test(pawn);
    *kept = static_cast<PawnId>(pawn);
    kept += passes;
  }
  return {list.data(), kept};
}

// Room for lists, given back in the order of a stack.
class Arena {
 public:
  class Room {
   public:
    explicit Room(Arena& arena) : arena_(arena), mark_(arena.top_) {}
    Room(const Room&) = delete;
    ~Room() { arena_.top_ = mark_; }

    PawnId* take(std::size_t entries) { return std::exchange(arena_.top_, arena_.top_ + entries); }
    Queue queue(std::size_t entries) {
      PawnId* const first = take(entries);
      return {first, first};
    }

   private:
    Arena& arena_;
    PawnId* mark_;
  };

  // If so, there is room besides for the few lists that any one step needs.
  bool has_room(std::size_t entries) const { return top_ - entries_.get() + entries + kSpare <= kSize; }

 private:
  static constexpr std::size_t kSize = 512 * kGames;
  static constexpr std::size_t kSpare = 32 * kGames;

  std::unique_ptr<PawnId[]> entries_ = std::make_unique_for_overwrite<PawnId[]>(kSize);
  PawnId* top_ = entries_.get();
};

}  // namespace lifesim::own::listed
