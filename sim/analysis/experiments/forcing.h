// Overruling the lineup's first player.
#pragma once

#include <algorithm>

#include "sim/games/match.h"

namespace lifesim {

// Gives the option to take in place of the player's own, and notes when what is tested has come up.
using Overrule = std::function<int(const Situation&, int option, bool& came_up)>;
using EventTest = std::function<bool(const Event&)>;

// `decision` is -1 for every one. Games in which nothing came up are idle.
inline MatchSetup forcing(MatchSetup match, int decision, const Overrule& rule, const EventTest& shows_it = nullptr) {
  struct Force final : Listener {
    Force(int of, const Overrule& by, const EventTest& test) : decision(of), rule(by), shows_it(test) {}
    void game_begins(const SeatOrder& order) override {
      seat = static_cast<int>(std::ranges::find(order, 0) - order.begin());
    }
    void on(const Event& event) override { came_up |= event.seat == seat && shows_it && shows_it(event); }
    int overrule(const Situation& situation, int option) override {
      const Question& question = situation.common().question;
      const bool applies =
          question.seat == seat && question.options > 1 && (decision < 0 || question.decision == decision);
      return applies && rule ? rule(situation, option, came_up) : option;
    }

    int decision;
    const Overrule& rule;
    const EventTest& shows_it;
    int seat = 0;
    bool came_up = false;
  };
  match.experimenter = [=](const Match& bound, std::uint64_t game, std::span<Moments> /*counts*/) {
    Force force(decision, rule, shows_it);
    Outcome outcome = bound.watch(game, force);
    outcome.idle = !force.came_up && (rule || shows_it);
    return outcome;
  };
  return match;
}

// The player's own choice if its group will do, or else the first option that will; -1 when there is none.
template <class WillDo>
int option_that(const Situation& situation, int chosen, WillDo will_do) {
  if (will_do(situation.option_group(chosen))) return chosen;
  for (int option = 0; option < situation.common().question.options; ++option) {
    if (will_do(situation.option_group(option))) return option;
  }
  return -1;
}

// Takes an option of the group whenever there is one.
inline int insist_on(int group, const Situation& situation, int chosen, bool& came_up) {
  const int option = option_that(situation, chosen, [group](int offered) { return offered == group; });
  came_up |= option >= 0;
  return option >= 0 ? option : chosen;
}

}  // namespace lifesim
