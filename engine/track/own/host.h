// What a track game gives to an edition's own rules.
#pragma once

#include <span>

#include "engine/core/events.h"
#include "engine/core/facts.h"
#include "engine/language/effect.h"
#include "engine/track/state.h"

namespace lifesim::own {

// A statement such as `take tile`.
struct Deed {
  Verb verb;
  std::string_view thing;
};

// A fact that an effect may set, to a whole number from 0 to `most`.
struct Settable {
  std::string_view name;
  int reading = 0;
  std::int64_t most = 1;
};

// The game's words, for one edition.
struct Terms {
  GameSpec spec;
  std::vector<Fact> facts;
  std::vector<Deed> deeds;
  std::vector<Settable> settable;
  // What Host::open_turn may ask, and whether Host::after_spin and Host::pay_salary do anything.
  DecisionSet decisions_before_spin = 0;
  bool acts_on_spins = false;
  bool pays_salary = false;
};

// The game's own state, as any player may see it.
class Sight {
 public:
  virtual const Pawn& pawn(int seat) const = 0;
  virtual std::int64_t read(int seat, int reading, int option) const = 0;
  virtual int held_row(int seat, int deck) const = 0;  // or -1

 protected:
  ~Sight() = default;
};

// The luck of effects.
class Dice {
 public:
  virtual int roll(EffectDraw draw, int sides) = 0;                                 // from 1
  virtual int pick(EffectDraw draw, int count) = 0;                                 // from 0
  virtual int pick_card(EffectDraw draw, std::span<const std::uint16_t> pile) = 0;  // its index

 protected:
  ~Dice() = default;
};

inline constexpr int kUnanswered = -1;

// The game's own rules. Each acts for the state's mover unless it names a seat, and may ask a question or for another
// spin by setting the state's phase.
class Host {
 public:
  virtual void set_out(bool college) = 0;
  virtual bool sits_out() = 0;  // spends the turn, if the player is retired or must miss it by the game's rules
  virtual void open_turn() = 0;
  virtual int spin_to_move(int seat, int move, int sides) = 0;
  virtual void after_spin(int number) = 0;
  virtual void pay_salary() = 0;
  virtual void use_luck(int seat, int move) = 0;
  virtual void act(int kind) = 0;
  virtual void answer(int option) = 0;
  virtual void do_deed(int deed) = 0;
  virtual void stop_working() = 0;
  virtual void count_up() = 0;

  virtual Money pay(int seat, Money amount, int source) = 0;  // gives what was paid
  virtual void set(int seat, int reading, std::int64_t value) = 0;
  virtual double debt(int seat) const = 0;

  virtual void tell(const Event& event) = 0;
  virtual int turn_ended() = 0;  // gives the turn before which it need not be told again
  // The answer to the waiting question, if it can be had without stopping the game.
  virtual int decide() = 0;

 protected:
  ~Host() = default;
};

}  // namespace lifesim::own
