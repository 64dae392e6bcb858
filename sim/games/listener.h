// Watching a game, whichever game it is.
#pragma once

#include <memory>
#include <span>
#include <string>

#include <vector>
#include "engine/core/events.h"
#include "engine/core/outcome.h"

namespace lifesim {

struct Program;

inline constexpr unsigned kEverySeat = ~0U;

// A game that is waiting on a question, or is between two turns.
class Situation {
 public:
  virtual ~Situation() = default;
  virtual const CommonState& common() const = 0;
  // As these seats see it, one bit each.
  virtual std::string option_text(int option, unsigned seats) const = 0;
  std::string option_text(int option) const { return option_text(option, kEverySeat); }
  virtual int option_group(int option) const = 0;
  // Works out expressions over the facts of the question, for one of its options.
  virtual void evaluate(std::span<const Program> programs, int option, std::span<double> values) const = 0;
  // Between turns, a row for each seat: these expressions over their facts, their standing, and whether they are out.
  virtual std::vector<std::vector<double>> standings(std::span<const Program> programs) const = 0;
  virtual std::shared_ptr<const Situation> keep() const = 0;  // a copy that outlives the call
};

struct DealtCard {
  int deck = 0;
  int row = 0;
};

// What is to come up next in a watched game. A card of the game's own decks is for the player to move.
struct Told {
  std::vector<int> spins;
  std::vector<DealtCard> cards;
  std::string_view spins_option = "--spins";  // for messages
  std::string_view cards_option = "--cards";
};

class Listener {
 public:
  virtual ~Listener() = default;
  virtual void game_begins(const SeatOrder& /*order*/) {}
  virtual void on(const Event& /*event*/) {}
  virtual void before_spin(const Situation& /*situation*/) {}
  // The option to take in place of the strategy's.
  virtual int overrule(const Situation& /*situation*/, int option) { return option; }
  virtual void decided(const Situation& /*situation*/, int /*option*/) {}
  virtual void turn_ended(const Situation& /*situation*/) {}  // not called after the last
  virtual void round_ended(int /*round*/, const BySeat<Money>& /*standings*/) {}

  Told told;  // the game takes from it, and the listener may add to it at any time
};

}  // namespace lifesim
