// Watching a game, whichever game it is.
#pragma once

#include <memory>
#include <string>

#include "engine/core/events.h"
#include "engine/core/outcome.h"

namespace lifesim {

// A game that is waiting on a question, or is between two turns.
class Situation {
 public:
  virtual ~Situation() = default;
  virtual const CommonState& common() const = 0;
  virtual std::string option_text(int option) const = 0;
  virtual int option_group(int option) const = 0;
  virtual std::shared_ptr<const Situation> keep() const = 0;  // a copy that outlives the call
};

class Listener {
 public:
  virtual ~Listener() = default;
  virtual void game_begins(const SeatOrder& /*order*/) {}
  virtual void on(const Event& /*event*/) {}
  virtual void decided(const Situation& /*situation*/, int /*option*/) {}
  virtual void turn_ended(const Situation& /*situation*/) {}  // not called after the last
  virtual void round_ended(int /*round*/, const BySeat<Money>& /*standings*/) {}
};

}  // namespace lifesim
