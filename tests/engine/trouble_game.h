#pragma once

#include "engine/trouble/game.h"
#include "tests/support/scripted_game.h"

namespace lifesim::test::trouble_rules {

// The sides of the small edition's die, as they are spun.
enum Side { kArrow = 1, kDouble, kUTurn, kSwitch };

// The first seat's two cars, and the second's.
enum Car { kFirst, kSecond, kRival = trouble::kMaxCars, kOtherRival };

// The first seat enters on space 1 and turns off on 10; the second enters on 6 and turns off on 5.
inline std::string loop_with(const std::string& two_to_five, const std::string& seven_to_ten = repeated("plain", 4)) {
  return "entry " + two_to_five + " entry " + seven_to_ten;
}

struct Game : ScriptedGame<trouble::Game> {
  explicit Game(const std::string& spaces = loop_with(repeated("plain", 4)), const std::string& patch = "{}",
                int players = 2)
      : ScriptedGame(players, spaces, patch) {}

  void put(int car, int space, int pegs = 0) {
    state.put_on_track(car, space - 1);
    state.add_pegs(car, pegs);
  }

  std::string place(int car) const {
    if (state.is_on_track(car)) return edition.data.board[rules.rows[state.spaces[car]]].id();
    return (state.at_home & trouble::only(car)) != 0 ? "home" : "start";
  }

  std::int64_t pegs(int car) const { return state.pegs[car]; }
};

}  // namespace lifesim::test::trouble_rules
