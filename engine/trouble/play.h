// Life Trouble: cars race round a loop gathering pegs, and the first player with every car home wins.
#pragma once

#include <bit>

#include "engine/core/events.h"
#include "engine/trouble/options.h"

namespace lifesim::trouble {

// The words of a press, after the number.
inline constexpr int kSpeedwayWord = kSecondSpinWord;
inline constexpr int kDieWord = kSecondCardWord;

template <class Luck, class Observer>
class Play {
 public:
  Play(const Rules& rules, State& state, Luck& luck, Observer& observer)
      : rules_(rules), state_(state), luck_(luck), observer_(observer) {}

  // Plays on until a player must decide (true) or the game is over (false).
  bool advance() {
    while (true) {
      if (state_.phase == Phase::start_turn) press();
      if (state_.phase == Phase::next_rival) change_next_rivals_pegs();
      if (state_.phase == Phase::change_pegs) offer_cars_for_pegs();
      if (state_.phase == Phase::act) act_on_space();
      if (state_.phase == Phase::leave_speedway) ask<kSpeedwayExit>(state_.mover, count_exits(rules_, state_));
      if (state_.phase == Phase::send_back) offer_cars_to_send_back();
      if (state_.phase == Phase::end_turn) end_turn();
      if (state_.phase == Phase::decide) return true;
      if (state_.phase == Phase::over) return false;
    }
  }

  void answer(int option) {
    switch (state_.question.decision) {
      case kMove: return take<kMove>(option);
      case kEnterSpeedway: return take<kEnterSpeedway>(option);
      case kSpeedwayExit: return take<kSpeedwayExit>(option);
      case kAddPeg: return take<kAddPeg>(option);
      case kRemovePeg: return take<kRemovePeg>(option);
      default: return take<kSendBack>(option);
    }
  }

 private:
  void tell(EventKind kind, int car, std::string_view what, int space = -1, std::int64_t amount = 0) {
    observer_.on({kind, owner_of(car), amount, space < 0 ? -1 : rules_.rows[space], -1, car % kMaxCars, what});
  }

  // True when the answer came at once.
  template <Decision Asked>
  bool ask(int seat, int options) {
    state_.question = {Asked, seat, options, state_.asked++};
    if constexpr (Decides<Observer, State>) {
      take<Asked>(observer_.decide(state_));
    } else {
      state_.phase = Phase::decide;
    }
    return Decides<Observer, State>;
  }

  template <Decision Asked>
  void take(int option) {
    state_.phase = Phase::end_turn;
    if constexpr (Asked == kMove) make_move(option);
    if constexpr (Asked == kEnterSpeedway) option == 1 ? race() : void();
    if constexpr (Asked == kSpeedwayExit) move_car(exit_of_option(rules_, state_, option));
    if constexpr (Asked == kAddPeg) add_peg(state_.peg_candidate(option));
    if constexpr (Asked == kRemovePeg) remove_peg(state_.peg_candidate(option));
    if constexpr (Asked == kSendBack) send_back_by_card(nth_car(state_.candidates, option));
  }

  void press() {
    ++state_.turns;
    ++state_.moves;
    state_.asked = 0;
    observer_.on({.kind = EventKind::turn, .seat = state_.mover});
    luck_.begin_move(state_.mover, ++state_.spins[state_.mover]);
    const int number = luck_.spin(kMoveWord, rules_.spinner);
    const int side = luck_.spin(kDieWord, rules_.faces) - 1;
    observer_.on(
        {.kind = EventKind::spin, .seat = state_.mover, .amount = number, .what = kFaceWords[rules_.die[side]]});
    const int options = list_moves(rules_, state_, rules_.press(number, side));
    state_.phase = Phase::end_turn;
    if (options > 0) {
      ask<kMove>(state_.mover, options);
    } else {
      observer_.on({.kind = EventKind::note, .seat = state_.mover, .what = "has no car that can move"});
    }
  }

  void end_turn() {
    if (state_.turns >= rules_.max_turns) {
      state_.unfinished = true;
      state_.phase = Phase::over;
      return;
    }
    observer_.turn_ended(state_);
    state_.mover = state_.seat_after(state_.mover);
    state_.phase = Phase::start_turn;
  }

  void make_move(int option) {
    if (option >= state_.drive_count) return swap_cars(swap_of_option(state_, option));
    const Drive drive = drive_of_option(state_, option);
    state_.car = drive.car;
    if (drive.goes_home) return go_home(pegs_on_the_way_home(rules_, state_, drive.car));
    const Route route = rules_.route(state_.spaces[drive.car], state_.steps);
    move_car(route.to);
    change_pegs(state_.mover, route.pegs, Phase::act);
  }

  void swap_cars(CarPair pair) {
    const int space = state_.spaces[pair.first];
    state_.put_on_track(pair.first, state_.spaces[pair.second]);
    state_.put_on_track(pair.second, space);
    for (const int car : {pair.first, pair.second}) tell(EventKind::pass, car, "is swapped to", state_.spaces[car]);
  }

  void move_car(int space) {
    state_.lift(state_.car);
    tell(EventKind::land, state_.car, "", space);
    if (state_.on(space) != 0) send_to_start(std::countr_zero(state_.on(space)));
    state_.put_on_track(state_.car, space);
  }

  void send_to_start(int car) {
    state_.lift(car);
    state_.spaces[car] = static_cast<std::int16_t>(state_.turn_offs[owner_of(car)]);
    tell(EventKind::note, car, "goes back to start");
  }

  void go_home(int earned) {
    const auto lacking = static_cast<int>(std::max<std::int64_t>(0, rules_.pegs_needed - state_.pegs[state_.car]));
    state_.lift(state_.car);
    state_.at_home |= only(state_.car);
    state_.add_pegs(state_.car, lacking);
    tell(EventKind::gain, state_.car, "peg", -1, lacking);
    tell(EventKind::note, state_.car, "goes home");
    observer_.on({.kind = EventKind::count, .seat = state_.mover, .amount = 1, .item = kCarsHome});
    change_pegs(state_.mover, earned - lacking, Phase::end_turn);
    if (state_.cars_home(state_.mover) == rules_.cars) state_.phase = Phase::over;
  }

  void change_pegs(int seat, int pegs, Phase after) {
    state_.peg_seat = seat;
    state_.pegs_left = pegs;
    state_.after_pegs = after;
    state_.phase = Phase::change_pegs;
  }

  void offer_cars_for_pegs() {
    const int seat = state_.peg_seat;
    const auto count = [&](CarSet cars) { return kByteBits.count[(state_.candidates = cars) >> seat * kMaxCars]; };
    const CarSet on_track = cars_of(seat) & state_.on_track;
    for (const int cars = count(on_track); state_.pegs_left > 0 && cars > 0;) {
      if (!ask<kAddPeg>(seat, cars)) return;
    }
    while (state_.pegs_left < 0 && (on_track & state_.with_pegs) != 0) {
      if (!ask<kRemovePeg>(seat, count(on_track & state_.with_pegs))) return;
    }
    state_.phase = state_.after_pegs;
  }

  void add_peg(int car) {
    state_.add_pegs(car, 1);
    tell(EventKind::gain, car, "peg", -1, 1);
    --state_.pegs_left;
    state_.phase = Phase::change_pegs;
  }

  void remove_peg(int car) {
    state_.remove_peg(car);
    tell(EventKind::gain, car, "peg", -1, -1);
    ++state_.pegs_left;
    state_.phase = Phase::change_pegs;
  }

  void act_on_space() {
    state_.phase = Phase::end_turn;
    const Kind kind = rules_.kinds[state_.spaces[state_.car]];
    if (kind == kSpeedway) ask<kEnterSpeedway>(state_.mover, 2);
    if (kind == kCard) obey_card();
  }

  void race() {
    const int number = luck_.spin(kSpeedwayWord, rules_.spinner);
    observer_.on({.kind = EventKind::spin, .seat = state_.mover, .amount = number, .what = "in the speedway"});
    change_pegs(state_.mover, rules_.speedway_pegs[number - 1], Phase::leave_speedway);
  }

  void obey_card() {
    if (state_.deck.all_seen()) state_.deck.reshuffle();
    const Card& card = rules_.cards[state_.deck.draw(luck_, kCardWord)];
    observer_.on({.kind = EventKind::draw, .seat = state_.mover, .item = card.row, .deck = kActionDeck});
    state_.card_amount = card.amount;
    state_.rivals_done = 0;
    switch (card.effect) {
      case kPegs: return change_pegs(state_.mover, card.amount, Phase::end_turn);
      case kRivalsPegs: state_.phase = Phase::next_rival; return;
      case kMoveCar: return move_by_card(card.amount);
      case kSendCarsBack: state_.phase = Phase::send_back; return;
    }
  }

  void change_next_rivals_pegs() {
    state_.phase = Phase::end_turn;
    if (++state_.rivals_done == state_.players) return;
    change_pegs(state_.seat_after(state_.mover, state_.rivals_done), state_.card_amount, Phase::next_rival);
  }

  void move_by_card(int amount) {
    const int space = rules_.wrap(state_.spaces[state_.car] + amount);
    if ((state_.on(space) & cars_of(state_.mover)) == 0) move_car(space);
  }

  void offer_cars_to_send_back() {
    state_.candidates = state_.on_track & ~cars_of(state_.mover);
    state_.phase = Phase::end_turn;
    if (state_.card_amount > 0 && state_.candidates != 0) ask<kSendBack>(state_.mover, count_cars(state_.candidates));
  }

  void send_back_by_card(int car) {
    send_to_start(car);
    --state_.card_amount;
    state_.phase = Phase::send_back;
  }

  static constexpr std::array<std::string_view, 4> kFaceWords{"with the arrow", "with the double", "with the U-turn",
                                                              "with the switch"};

  const Rules& rules_;
  State& state_;
  Luck& luck_;
  Observer& observer_;
};

}  // namespace lifesim::trouble
