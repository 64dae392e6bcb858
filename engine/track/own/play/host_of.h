// Binds a track game's rules, its luck and an observer to the interfaces that own rules call.
#pragma once

#include <utility>

#include "engine/track/own/host.h"

namespace lifesim::own {

// `Base` is the game, as in game.h.
template <class Base>
class SightOf final : public Sight {
 public:
  SightOf(const typename Base::Rules& rules, const typename Base::State& state) : rules_(rules), state_(state) {}

  const Pawn& pawn(int seat) const override { return state_.seats[seat]; }
  std::int64_t read(int seat, int reading, int option) const override {
    return typename Base::View(rules_, state_, seat).read(reading, option);
  }
  int held_row(int seat, int deck) const override { return Base::held_row(rules_, state_.seats[seat], deck); }

 private:
  const typename Base::Rules& rules_;
  const typename Base::State& state_;
};

template <class Luck>
class DiceOf final : public Dice {
 public:
  explicit DiceOf(Luck& luck) : luck_(luck) {}

  int roll(EffectDraw draw, int sides) override { return luck_.spin_for_effect(draw, sides); }
  int pick(EffectDraw draw, int count) override { return luck_.pick_for_effect(draw, count); }
  int pick_card(EffectDraw draw, std::span<const std::uint16_t> pile) override {
    if constexpr (requires { luck_.pick_card(draw, pile); }) return luck_.pick_card(draw, pile);
    return pick(draw, static_cast<int>(pile.size()));
  }

 private:
  Luck& luck_;
};

// The game's `Rulings` are its Play, opened up one rule at a time.
template <class Base, class State, class Luck, class Observer>
class HostOf final : public Host {
 public:
  HostOf(const typename Base::Rules& rules, State& state, Luck& luck, Observer& observer)
      : rules_(rules), state_(state), luck_(luck), observer_(observer), rulings_(rules, state, luck, observer) {}

  void set_out(bool college) override { for_mover().set_out(college); }
  bool sits_out() override { return for_mover().sits_out(); }
  void open_turn() override { for_mover().open_turn(); }
  void after_spin(int number) override { for_mover().after_spin(number); }
  void pay_salary() override { for_mover().pay_salary(); }
  void act(int kind) override { for_mover().act(kind); }
  void answer(int option) override { for_mover().answer(option); }
  void do_deed(int deed) override { for_mover().do_deed(deed); }
  void stop_working() override { for_mover().stop_working(); }
  void count_up() override { for_mover().count_up(); }

  void use_luck(int seat, int move) override { luck_.begin_move(seat, move); }
  int spin_to_move(int seat, int move, int sides) override {
    luck_.begin_move(seat, move);
    return luck_.spin(kMoveWord, sides);
  }

  Money pay(int seat, Money amount, int source) override {
    const int mover = std::exchange(state_.mover, seat);
    const Money paid = for_mover().pay_up(amount, source);
    state_.mover = mover;
    return paid;
  }
  void set(int seat, int reading, std::int64_t value) override { Base::set(state_.seats[seat], reading, value); }
  double debt(int seat) const override { return Base::debt(rules_, state_.seats[seat]); }

  void tell(const Event& event) override { observer_.on(event); }
  int turn_ended() override {
    observer_.turn_ended(state_);
    if constexpr (!Observer::kListens && requires { observer_.next_look; }) return observer_.next_look;
    return 0;
  }
  int decide() override {
    if constexpr (Decides<Observer, State>) return observer_.decide(state_);
    return kUnanswered;
  }

 private:
  using Rulings = typename Base::template Rulings<Luck, Observer>;

  Rulings& for_mover() {
    rulings_.follow_mover();
    return rulings_;
  }

  const typename Base::Rules& rules_;
  State& state_;
  Luck& luck_;
  Observer& observer_;
  Rulings rulings_;
};

}  // namespace lifesim::own
