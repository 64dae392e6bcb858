// Which parts of a game's state an effect can touch, so that a detour need copy no others.
#pragma once

#include "engine/track/own/rulebook.h"
#include "engine/track/view.h"

namespace lifesim::lanes {

// Beyond the mover's pawn and counters. What the game's own rules and facts need is fetched when they are called on.
using Reach = unsigned;
inline constexpr Reach kRivalPawns = 1;
inline constexpr Reach kRivalCounters = 2 | kRivalPawns;
inline constexpr Reach kSharedCounters = 4;
inline constexpr Reach kOwnCards = 8;
inline constexpr Reach kAllParts = kRivalCounters | kSharedCounters | kOwnCards;
inline constexpr Reach kGameQuestions = 16;  // it may set off one of the game's own decisions

constexpr bool reaches(Reach reach, Reach part) { return (reach & part) == part; }

// For each routine, with all that it may set off.
std::vector<Reach> reach_of_routines(const own::Rulebook& book);

inline bool counts_assets(const own::Rulebook& book, int reading) {
  return book.assets && reading >= kReadWorth && reading <= kReadBestRivalOutlook;
}

// For a fact of the mover's, or of a player whom their question names.
inline Reach reach_of_reading(const own::Rulebook& book, int reading) {
  const int fact = reading % own::kReadingsOfPlayer;
  if (fact < own::kReadLeft) return counts_assets(book, fact) ? kAllParts : 0;
  if (fact < own::kReadCounter) return fact < own::kReadShared ? kOwnCards : kSharedCounters;
  if (fact >= own::kReadHolds && fact < own::kReadOfQuestion) return kOwnCards;
  return fact == reading ? 0 : kRivalCounters;
}

// Whether any effect may read a player's last spin, or move a pawn back the way that it came.
bool effects_read_numbers(const own::Rulebook& book);
bool effects_retrace(const own::Rulebook& book);

}  // namespace lifesim::lanes
