// A Trouble match, laid out for the lanes.
#pragma once

#include "engine/track/own/rulebook.h"
#include "engine/trouble/view.h"
#include "sim/lanes/field.h"
#include "sim/lanes/machine/code.h"
#include "sim/lanes/plans/peg_ranks.h"

namespace lifesim::trouble {

// A car is one word: its space, its Threat (at start, on the track or home), its owner and its pegs.
inline constexpr int kWhereShift = 12;
inline constexpr int kOwnerShift = 14;
inline constexpr int kPegsShift = 16;
inline constexpr int kMostPegs = 0xFFFF;
static_assert(kMaxSpaces <= 1 << kWhereShift && kThreats <= 4 && kSeats <= 4);

inline std::int32_t word_of(const State& state, int car) {
  const int where = state.is_on_track(car) * kFromTrack + (state.at_home >> car & 1U) * kFromHome;
  return static_cast<std::int32_t>(state.spaces[car] | where << kWhereShift | owner_of(car) << kOwnerShift |
                                   state.pegs[car] << kPegsShift);
}

// So is a drive: the space where it ends, that space's kind, and from kPegsShift the pegs that it earns.
inline constexpr int kKindShift = kWhereShift;

namespace field {

using lanes::Field;

// These last from turn to turn.
constexpr Field car(int seat, int number) { return {seat * kMaxCars + number}; }
inline constexpr Field order{kAllCars};
constexpr Field player(int seat) { return {order.column, 2 * seat, 2}; }  // the place in the lineup
inline constexpr Field game{kAllCars + 1};                                // from the batch's first, for its luck
inline constexpr Field outcome{kAllCars + 2};                             // where its outcome and its deck are kept
inline constexpr int kLastingColumns = kAllCars + 3;

// Of the press.
inline constexpr Field drives{kLastingColumns};  // as in State
inline constexpr Field drive_count{kLastingColumns + 1};
inline constexpr Field swappable{kLastingColumns + 2};  // the cars on the track, or 0 without the switch
inline constexpr Field speedway_luck{kLastingColumns + 3};
inline constexpr Field card_luck{kLastingColumns + 4};

// Of the rest of the turn.
inline constexpr Field moved{kLastingColumns + 5};  // the number of the mover's car
inline constexpr Field card{kLastingColumns + 6};   // as in LanePlan::cards
inline constexpr Field left{kLastingColumns + 7};   // pegs to place or take, or cars to send back
inline constexpr Field asked{kLastingColumns + 8};
inline constexpr Field lucky{kLastingColumns + 9};  // the option that `random` picked
inline constexpr Field best{kLastingColumns + 10};  // the option that scored highest

constexpr Field drive(int number) { return {kLastingColumns + 11 + number}; }
constexpr Field pegs_home(int number) { return {drive(kMaxCars).column + number}; }  // earned on the way there
constexpr Field whim(int word) { return {pegs_home(kMaxCars).column + word}; }
static_assert(whim(kWordsPerBlock).column <= lanes::kColumns);

}  // namespace field

// 1 for the option that `random` picked. Each reading is an input of the machine.
inline constexpr int kLuckyReading = kReadReadyDangerChange + 1;

struct Formula {
  int routine = 0;
  std::uint64_t wanted = 0;  // readings
};

// Players are sets of bits, by place in the lineup.
struct Scoring {
  int players = 0;
  Formula formula;
  Formula of_swaps;  // for `move`, whose other formula is of drives alone
};

struct Deciders {
  int always_yes = 0;
  int at_random = 0;
  int by_score = 0;
  bool all_alike = false;
  bool scores_need_luck = false;
  std::vector<Scoring> scorings;
};

// The presses in a thousand that take one car to each space, two spaces to a word.
struct alignas(64) ThreatRow {
  std::array<std::int32_t, kThreatsAtOnce / 2> words{};
};

struct Game;

struct LanePlan {
  using Game = trouble::Game;
  static constexpr int kEffectBits = 2;

  LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* /*none*/);

  // Why the lanes cannot play this edition, or nothing.
  static std::string refusal(const Rules& rules);

  // Sets out a game whose turn has just ended. False if it does not fit a lane.
  bool write(const State& state, const SeatOrder& order, lanes::OneGame game) const;

  const Rules& rules;
  const SeatOrders& orders;
  const std::atomic<bool>& cancelled;
  int players;
  int everyone;
  int cars;
  int size;
  int pegs_needed;
  int halfway_turn;
  State start;
  lanes::Code code;
  std::array<Deciders, kDecisions> deciders;
  std::array<PegRanks, 2> peg_ranks;  // for adding and for removing
  bool needs_whims = false;

  lanes::LookUp turn_offs;                                  // by seat
  lanes::LookUp face_steps;                                 // by side of the die, for each number pressed
  lanes::LookUp face_swaps;                                 // likewise, 1 or 0
  lanes::LookUp speedway_pegs;                              // by number, from 0
  std::vector<std::int32_t> drives;                         // by steps from -spinner, then by space
  std::array<lanes::ShortLookUp, kSeats> pegs_to_turn_off;  // by space
  int pegs_in_a_lap = 0;
  std::vector<std::int32_t> nth_drive;  // by State::drives, then by option: its bit
  std::vector<std::int32_t> pairs;      // kCarPairs, with the second car from bit 8
  std::vector<std::int32_t> cards;      // the amount, above the Effect
  std::vector<std::int32_t> threats;    // Rules::threats, from its first entry
  std::vector<ThreatRow> threat_rows;   // the same for a short loop: by Threat, then by kThreatsAtOnce spaces
  int threats_stride;                   // from one Threat to the next

 private:
  void list_deciders(const std::vector<Strategy>& lineup);
  void list_drives();
  void list_cards();
  void list_threat_rows();
};

}  // namespace lifesim::trouble
