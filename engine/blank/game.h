// The blank game is played only as own::Game<blank::Game>, so it has just what that asks of a game.
#pragma once

#include "engine/blank/rules.h"
#include "engine/core/position.h"
#include "engine/track/own/host.h"
#include "engine/track/play.h"
#include "engine/track/view.h"

namespace lifesim::blank {

enum Reading { kReadLoans = kTrackReadings, kReadCanBorrow };
enum Deed { kTakeLoan, kRepayLoan, kDeeds };

// Host, in engine/track/own/host.h, says what each of these is for.
template <class Luck, class Observer>
class Rulings : public TrackPlay<Rulings<Luck, Observer>, Rules, State, Luck, Observer> {
  using Base = TrackPlay<Rulings, Rules, State, Luck, Observer>;
  using Base::player, Base::receive, Base::rules_, Base::state_;

 public:
  using Base::Base;

  void set_out(bool college) { Base::stand_on_start(college); }
  bool sits_out() { return player().retired; }
  void act(int kind) { return kind == kRetire ? Base::retire_pawn() : void(); }

  Money pay_up(Money amount, int source) {
    if (amount > player().cash && rules_.loan > 0 && player().can_borrow)
      borrow(loans_to_cover(amount - player().cash, rules_.loan));
    receive(-amount, source);
    return amount;
  }

  void do_deed(int deed) {
    if (deed == kTakeLoan) return player().can_borrow ? borrow(1) : void();
    if (player().loans == 0 || player().cash < rules_.loan_repayment) return;
    --player().loans;
    Base::tell(EventKind::gain, "loan", -1);
    receive(-rules_.loan_repayment, kRepayments);
  }

  void count_up() {
    for (int seat = 0; seat < state_.players; ++seat) {
      Player& counted = state_.seats[seat];
      counted.score = worth(rules_, counted);
      Base::count(seat, counted.score - counted.cash, kRepayments);
    }
  }

  // It has no purchases, salaries or questions.
  void open_turn() {}
  void after_spin(int /*number*/) {}
  void pay_salary() {}
  void answer(int /*option*/) {}
  void stop_working() {}

 private:
  void borrow(std::int64_t loans) {
    player().loans += loans;
    Base::tell(EventKind::gain, "loan", loans);
    receive(loans * rules_.loan, kLoans);
  }
};

class View {
 public:
  View(const Rules& rules, const State& state, int seat) : rules_(rules), state_(state), seat_(seat) {}

  std::int64_t read(int reading, int option) const {
    if (reading == kReadLoans) return state_.seats[seat_].loans;
    if (reading == kReadCanBorrow) return state_.seats[seat_].can_borrow;
    return read_track(rules_, state_, seat_, reading, option);
  }

 private:
  const Rules& rules_;
  const State& state_;
  int seat_;
};

struct Game {
  using Rules = blank::Rules;
  using State = blank::State;
  using View = blank::View;
  template <class Luck, class Observer>
  using Rulings = blank::Rulings<Luck, Observer>;

  static const GameSpec& spec() { return blank::spec(); }
  static own::Terms terms(const EditionData& data, const Rules& rules);
  static State start(const Rules& rules, int players);
  static void set(Player& player, int reading, std::int64_t value);
  static double debt(const Rules& rules, const Player& player) { return debt_of(player.loans, rules.loan_repayment); }

  // It has no decks.
  static int held_row(const Rules& /*rules*/, const Player& /*player*/, int /*deck*/) { return -1; }
  static void deal(const Rules& /*rules*/, State& /*state*/, int /*seat*/, int /*deck*/, int /*row*/) {}
  template <class Visit>
  static void for_each_deck(State& /*state*/, Visit /*visit*/) {}

  static std::string option_text(const EditionData& data, const Rules& rules, const State& state, int option);
  static std::vector<std::string> option_groups(const EditionData& data, int decision);
  static int option_group(const Rules& rules, const State& state, int option);
  static PositionSpec position_spec(const EditionData& data);
  static State set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults);
};

}  // namespace lifesim::blank
