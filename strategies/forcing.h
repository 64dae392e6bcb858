// What an experiment forces on the lineup's first player. All else is left to their strategy.
#pragma once

#include <vector>

namespace lifesim {

// A game in which the thing never came up is idle.
struct Forcing {
  enum class Way {
    none,     // as a baseline for the others
    insists,  // takes an option of the group whenever there is one
    shuns,    // takes the best by their own score of the options outside the group, or else the first
    diverts,  // takes the fork's branch, whatever the rules say
  };

  // Whether the player may keep an option, at the space where they stand.
  bool allows(int offered, int space) const {
    if (way == Way::insists && fork >= 0 && space != fork) return kept.empty() || kept[offered];
    return (offered == group) == (way == Way::insists);
  }
  bool overrules(int asked) const { return asked == decision && (way == Way::insists || way == Way::shuns); }

  bool operator==(const Forcing&) const = default;

  Way way = Way::none;
  int decision = -1;       // a fork, a yes-or-no decision, or one whose options all have names
  int group = -1;          // as in tallies
  int fork = -1;           // if it is for that one alone
  std::vector<bool> kept;  // the spaces to keep to at any other
};

}  // namespace lifesim
