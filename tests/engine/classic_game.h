#pragma once

#include "engine/classic/game.h"
#include "tests/support/scripted_game.h"

namespace lifesim::test::classic_rules {

enum Career { kArtist, kAthlete, kOfficer, kDoctor };

// Every player stands on the career start with 100 and no job, and is not asked to buy anything. Two plain spaces
// come before the end.
struct Game : ScriptedTrack<classic::Game> {
  Game(int players, const std::string& spaces, const std::string& patch = "{}")
      : ScriptedTrack(players, spaces + " plain plain", patch) {
    skip_routes();
    declined = decisions(classic::kBuyAutoInsurance, classic::kBuyHomeInsurance, classic::kBuyStock);
  }

  void employ(int seat, int career, Money salary) {
    (*this)[seat].career = career;
    (*this)[seat].profession = rules.careers[career].row;
    (*this)[seat].salary = static_cast<int>(salary / 10 - 2);
  }

  void give_stock(int seat, int number) {
    (*this)[seat].stocks |= 1U << (number - 1);
    state.free_stocks &= ~(*this)[seat].stocks;
  }

  void give_tiles(int seat, int tiles) {
    (*this)[seat].tiles += tiles;
    state.pile -= tiles;
  }

  Money salary(int seat) { return rules.salaries[(*this)[seat].salary].salary; }
};

}  // namespace lifesim::test::classic_rules
