// A Trouble edition, laid out for play. The rules are in docs/games/trouble.md.
#pragma once

#include <vector>

#include "engine/core/game_spec.h"

namespace lifesim::trouble {

inline constexpr int kSeats = 4;
inline constexpr int kMaxCars = 4;
inline constexpr int kMaxTurns = 1'000'000;
inline constexpr int kMaxPegChange = 100;  // each peg is a decision, so a game's length rests on this
inline constexpr int kMaxFaces = 255;
inline constexpr int kLongestDrive = 2 * kMaxSpinner;

// Each list is in the order of spec().
enum Kind { kPlainSpace, kEntry, kBaby, kSpeedway, kCard };
enum Face { kArrow, kDouble, kUTurn, kSwitch };
enum Effect { kPegs, kRivalsPegs, kMoveCar, kSendCarsBack };
enum Decision { kMove, kEnterSpeedway, kSpeedwayExit, kAddPeg, kRemovePeg, kSendBack };
inline constexpr int kCarsHome = 0;
inline constexpr int kActionDeck = 0;
inline constexpr std::array<std::string_view, 4> kFaceNames{"arrow", "double", "u_turn", "switch"};

inline constexpr std::array<int, 4> kFaceSteps{1, 2, -1, 1};  // for each number pressed

const GameSpec& spec();

struct Card {
  int row = 0;
  Effect effect = kPegs;
  int amount = 0;
};

// Spaces are numbered round the loop from the first entry.
struct Rules {
  explicit Rules(const EditionData& data);

  int size = 0;
  int spinner;
  int cars;
  std::int64_t pegs_needed;
  int baby_pass;
  int baby_land;
  int max_turns;
  std::vector<Face> die;
  std::vector<int> speedway_pegs;
  std::vector<Card> cards;

  std::vector<int> rows;  // the board row of each space
  std::vector<Kind> kinds;
  std::vector<int> entries;
  std::vector<int> speedways;
  std::vector<int> presses_reaching;  // by distance round the loop, of spinner x faces presses
  std::vector<int> presses_entering;  // the same for a car at start, which cannot move back

  int turn_off(int seat, int players) const;

  // `unrolled` may lie up to kLongestDrive off either end of the loop.
  int wrap(int unrolled) const { return wrapped_[unrolled + kLongestDrive]; }
  int babies_between(int first, int last) const {
    return babies_before_[last + 1 + kLongestDrive] - babies_before_[first + kLongestDrive];
  }
  int steps_between(int from, int to) const { return to >= from ? to - from : to - from + size; }

 private:
  std::vector<int> wrapped_;
  std::vector<int> babies_before_;
};

}  // namespace lifesim::trouble
