// The door to the lane engine, which plays one game in each vector lane.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/core/outcome.h"
#include "strategies/forcing.h"
#include "strategies/rollouts.h"
#include "strategies/strategy.h"

namespace lifesim {

class Ledger;

// The lanes play this many games together, and are at their fastest when given a multiple of it.
inline constexpr int kGamesPerBatch = RolloutPlayer::kMostAtOnce;
inline constexpr int kWidestVector = 16;  // in games

inline constexpr int kOwnDeck = -2;  // in a Deal, whose card is then one of Rulebook::cards

// For the lineup's first player.
struct LaneTreatment {
  Deal deal;
  int forcing = 0;  // in LaneSetup::forcings
};
inline constexpr LaneTreatment kUntreated;

// Everything here must outlive the LaneGames made from it.
struct LaneSetup {
  const std::vector<Strategy>& lineup;
  const SeatOrders& orders;
  std::uint64_t seed = 0;
  int halfway_turn = 0;
  const std::atomic<bool>* cancelled = nullptr;  // once set, long games are cut short
  std::string_view target;  // one of lane_targets(), or empty for the fastest. Any other name leaves the lanes none
  bool recorded = false;    // for a ledger, so no question or card may be glossed over
  std::vector<Forcing> forcings{Forcing{}};  // on the track, and not in a batch with a deal
};

// Any outcome may be kOverflowed.
class LaneGames : public RolloutPlayer {
 public:
  // New games, no more than `games_in_a_batch` allows. They are shared evenly among the `treatments`, whose deals are
  // of one deck or none. Each one's games begin at `first`. A ledger must be open.
  virtual void play(std::uint64_t first, std::span<Outcome> outcomes,
                    std::span<const LaneTreatment> treatments = {&kUntreated, 1}, Ledger* ledger = nullptr) const = 0;
};

// How many of the games from `first` can share a batch: their numbers may differ only in their low 32 bits.
inline std::size_t games_in_a_batch(std::uint64_t first, std::size_t games) {
  const std::uint64_t before_carry = (std::uint64_t{1} << 32) - static_cast<std::uint32_t>(first);
  return std::min<std::uint64_t>({kGamesPerBatch, games, before_carry});
}

// Gives null, and the reason, when the lanes cannot play these games.
template <class G>
std::unique_ptr<LaneGames> make_lane_games(const typename G::Rules& rules, const LaneSetup& setup, std::string& reason);

// The instruction set that the lanes use here, as in AVX2, or "none".
std::string lane_target();
// Every one that this build and processor have, the fastest first.
std::vector<std::string> lane_targets();

}  // namespace lifesim
