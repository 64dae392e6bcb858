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

enum Kind { kPlainSpace, kEntry, kBaby, kSpeedway, kCard, kKinds };
enum Face : int { kArrow, kDouble, kUTurn, kSwitch };  // a name that is none of them maps to one past the end
enum Effect { kPegs, kRivalsPegs, kMoveCar, kSendCarsBack };
inline constexpr int kEffects = kSendCarsBack + 1;
enum Decision { kMove, kEnterSpeedway, kSpeedwayExit, kAddPeg, kRemovePeg, kSendBack, kDecisions };
inline constexpr int kCarsHome = 0;
inline constexpr int kActionDeck = 0;
inline constexpr std::array<std::string_view, 4> kFaceNames{"arrow", "double", "u_turn", "switch"};

inline constexpr std::array<int, 4> kFaceSteps{1, 2, -1, 1};  // for each number pressed

static_assert(kFaceNames[kArrow] == "arrow" && kFaceNames[kDouble] == "double" && kFaceNames[kUTurn] == "u_turn" &&
              kFaceNames[kSwitch] == "switch");
static_assert(kMaxSpaces + kLongestDrive <= INT16_MAX && kLongestDrive * kMaxPegChange <= INT16_MAX,
              "a Press and a Route hold spaces and pegs in 16 bits");

const GameSpec& spec();

struct Card {
  int row = 0;
  Effect effect = kPegs;
  int amount = 0;
};

// A number and a face of the die.
struct Press {
  std::int16_t steps = 0;  // negative on a U-turn
  std::int16_t shift = 0;  // the same, as steps forward within one lap
  bool may_swap = false;
};

// Where a drive ends, and the pegs that it earns.
struct Route {
  std::int16_t to = 0;
  std::int16_t pegs = 0;
};

// Where a rival's car is, for the presses that would bring it to a space.
enum Threat { kFromStart, kFromTrack, kFromHome, kThreats };
inline constexpr int kThreatsAtOnce = 32;

// Spaces are numbered round the loop from the first entry.
struct Rules {
  explicit Rules(const EditionData& data);

  int size = 0;
  int spinner;
  int faces = 0;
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

  int turn_off(int seat, int players) const;
  int wrap(int unrolled) const { return (unrolled % size + size) % size; }
  int steps_between(int from, int to) const { return to - from + (to < from ? size : 0); }

  Press press(int number, int side) const { return presses_[side * kMaxSpinner + number - 1]; }
  Route route(int from, int steps) const { return routes_[(steps + kMaxSpinner) * size + from]; }
  // The pegs for passing each of the next `steps` spaces, up to kLongestDrive of them.
  int pegs_for_passing(int from, int steps) const { return pegs_before_[from + steps + 1] - pegs_before_[from + 1]; }

  // The presses in a thousand that take a car from `from` to `to`, and to each of the kThreatsAtOnce spaces from there.
  const std::int16_t* threats(int threat, int from, int to) const {
    return &threats_[threat * (2 * size + kThreatsAtOnce) + size + to - from];
  }

 private:
  void list_presses();
  void list_routes();
  void list_threats();

  std::vector<Press> presses_;
  std::vector<Route> routes_;
  std::vector<int> pegs_before_;
  std::vector<std::int16_t> threats_;
};

}  // namespace lifesim::trouble
