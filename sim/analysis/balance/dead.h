// The branches, options and cards that good players have no use for, and those that they need only now and then.
#pragma once

#include "sim/analysis/balance/effects.h"
#include "sim/analysis/experiments/census.h"

namespace lifesim {

// A strategy may shun something out of habit, so a test must also have shown it to be worse.
struct SeldomUsed {
  enum class Why {
    shunned,      // dead: players leave it, and are right to
    trap,         // dead: players take it, and do better without
    unreached,    // dead: no player came to this fork, or could take this branch
    rarely_right  // alive: the few who take it need it
  };

  Why why = Why::shunned;
  Topic topic = Topic::fork;  // or options, or cards
  std::string subject;        // the id of the fork, decision or deck
  std::string item;           // the id of the branch, option or card; empty for a whole fork
  Estimate taken;             // when it is offered
  Mean size;                  // what it costs; or what it gains for the few
  Side side;
  Side better;  // for an option: a better way, or the player's own judgement

  bool is_dead() const { return why != Why::rarely_right; }
  // Whether it is an option that does nothing.
  bool declines() const;
};

// Gives what players would lose, where they take an option or branch, if they had to take their next best.
using BanTest = std::function<Mean(int decision, int group)>;

// `overview` holds the results of a simulation with detail. Forks are looked at only if there is a census.
std::vector<SeldomUsed> seldom_used(const Edition& edition, const std::vector<Effect>& effects, const Json& overview,
                                    const Census* census, const BanTest& loss_without);

}  // namespace lifesim
