// Why games do not finish. A tally only counts them, so one is played again and watched.
#pragma once

#include <stdexcept>

#include "sim/run/job.h"

namespace lifesim {

struct UnfinishedGame {
  MatchSetup match;
  std::uint64_t game = 0;
  std::string cause;  // follows "it", as in "is stopped by max_turns"
  bool is_circle = false;
  std::uint64_t work = 0;  // that its effects did, in the units of the engine's limits

  // Of the games that it was played among.
  std::uint64_t games = 0;
  std::uint64_t unfinished = 0;
  bool cut_short = false;
};

// Ends a run that has played long without finishing one game.
struct NothingFinishes : std::runtime_error {
  NothingFinishes() : std::runtime_error("no game finishes") {}
};

// The note with which own rules give a game up. Its `item` is the work that the effects did.
inline bool stops_the_game(const Event& event) { return event.kind == EventKind::note && event.item >= 0; }

// The first arm in which every game is unfinished.
std::optional<std::size_t> arm_that_never_finishes(const Tally& tally);

UnfinishedGame watch_unfinished(const MatchSetup& setup, std::uint64_t game, const EngineChoice& choice);

// Looks among the first few unfinished games from `first` up to `end`.
std::optional<UnfinishedGame> find_circle(const MatchSetup& setup, std::uint64_t first, std::uint64_t end,
                                          const EngineChoice& choice);

}  // namespace lifesim
