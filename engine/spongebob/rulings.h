// The SpongeBob rules one at a time, as an edition's own rules call on them. Host, in engine/track/own/host.h, says
// what each is for.
#pragma once

#include "engine/spongebob/play.h"

namespace lifesim::spongebob {

enum Deed { kTakeTile, kReturnTile, kDeeds };

template <class Luck, class Observer>
class Rulings : public Play<Luck, Observer> {
  using Base = Play<Luck, Observer>;
  using Base::player, Base::rules_, Base::state_;

 public:
  using Base::Base;

  void set_out(bool college) { Base::stand_on_start(college); }
  void pay_salary() { Base::receive(Base::salary(), kSalary); }
  void count_up() { Base::final_count(); }

  bool sits_out() {
    if (player().retired) Base::spend_retired_turn();
    return player().retired;
  }

  // A deck that no space draws from may be empty.
  void act(int kind) {
    if ((kind == kLife && rules_.life_cards.empty()) || (kind == kExpense && rules_.expenses.empty())) return;
    Base::land(kind);
  }

  Money pay_up(Money amount, int source) {
    const Money before = player().cash;
    Base::pay_bill(amount, source);
    return before - player().cash;
  }

  void do_deed(int deed) {
    if (deed == kTakeTile) return rules_.tile_supply > 0 ? Base::take_tiles(1) : void();
    if (player().tiles == 0) return;
    --player().tiles;
    ++state_.bank_tiles;
    Base::tell(EventKind::gain, "tile", -1);
  }

  // It has no purchases before a spin, and no career pays its holder.
  void open_turn() {}
  void after_spin(int /*number*/) {}
  void stop_working() {}
};

}  // namespace lifesim::spongebob
