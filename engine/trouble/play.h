// Life Trouble: cars race round a loop gathering pegs, and the first player with every car home wins.
#pragma once

#include <bit>

#include "engine/core/events.h"
#include "engine/trouble/state.h"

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
      if (state_.phase == Phase::next_rival) change_next_rivals_pegs();
      if (state_.phase == Phase::change_pegs) change_a_peg();
      if (state_.phase == Phase::act) act_on_space();
      if (state_.phase == Phase::leave_speedway) ask(kSpeedwayExit, state_.mover, count_exits(rules_, state_));
      if (state_.phase == Phase::send_back) offer_cars_to_send_back();
      if (state_.phase == Phase::end_turn) end_turn();
      if (state_.phase == Phase::start_turn) press();
      if (state_.phase == Phase::decide) return true;
      if (state_.phase == Phase::over) return false;
    }
  }

  void answer(int option) {
    state_.phase = Phase::end_turn;
    switch (state_.question.decision) {
      case kMove: return make_move(option);
      case kEnterSpeedway: return option == 1 ? race() : void();
      case kSpeedwayExit: return move_car(exit_of_option(rules_, state_, option));
      case kAddPeg: return change_peg_of(nth_car(state_.candidates, option), 1);
      case kRemovePeg: return change_peg_of(nth_car(state_.candidates, option), -1);
      default: return send_back_by_card(nth_car(state_.candidates, option));
    }
  }

 private:
  void tell(EventKind kind, int car, std::string_view what, int space = -1, std::int64_t amount = 0) {
    observer_.on({kind, owner_of(car), amount, space < 0 ? -1 : rules_.rows[space], -1, car % kMaxCars, what});
  }

  void ask(int decision, int seat, int options) {
    state_.question = {decision, seat, options, state_.asked++};
    state_.phase = Phase::decide;
  }

  void press() {
    ++state_.turns;
    ++state_.moves;
    state_.asked = 0;
    observer_.on({.kind = EventKind::turn, .seat = state_.mover});
    luck_.begin_move(state_.mover, ++state_.spins[state_.mover]);
    const int number = luck_.spin(kMoveWord, rules_.spinner);
    const Face face = rules_.die[luck_.spin(kDieWord, static_cast<int>(rules_.die.size())) - 1];
    observer_.on({.kind = EventKind::spin, .seat = state_.mover, .amount = number, .what = kFaceWords[face]});
    state_.steps = number * kFaceSteps[face];
    const int options = list_moves(rules_, state_, face == kSwitch);
    if (options > 0) return ask(kMove, state_.mover, options);
    observer_.on({.kind = EventKind::note, .seat = state_.mover, .what = "has no car that can move"});
    state_.phase = Phase::end_turn;
  }

  void end_turn() {
    state_.unfinished = state_.turns >= rules_.max_turns;
    state_.phase = state_.unfinished ? Phase::over : Phase::start_turn;
    if (state_.unfinished) return;
    observer_.turn_ended(state_);
    state_.mover = state_.seat_after(state_.mover);
  }

  void make_move(int option) {
    if (option >= state_.drive_count) return swap_cars(state_.swap_of_option(option));
    const Drive drive = state_.drives[option];
    const int earned = pegs_on_the_way(rules_, state_, drive);
    state_.car = drive.car;
    if (drive.goes_home()) return go_home(earned);
    move_car(rules_.wrap(state_.spaces[drive.car] + state_.steps));
    change_pegs(state_.mover, earned, Phase::act);
  }

  void swap_cars(CarPair pair) {
    const int space = state_.spaces[pair.first];
    state_.put_on_track(pair.first, state_.spaces[pair.second]);
    state_.put_on_track(pair.second, space);
    for (const int car : {pair.first, pair.second}) tell(EventKind::pass, car, "is swapped to", state_.spaces[car]);
  }

  void lift(int car) {
    Occupant& occupant = state_.occupants[state_.spaces[car]];
    occupant = static_cast<Occupant>(static_cast<CarSet>(occupant) & ~only(car));
    state_.on_track &= ~only(car);
  }

  void move_car(int space) {
    lift(state_.car);
    tell(EventKind::land, state_.car, "", space);
    if (state_.on(space) != 0) send_to_start(std::countr_zero(state_.on(space)));
    state_.put_on_track(state_.car, space);
  }

  void send_to_start(int car) {
    lift(car);
    state_.spaces[car] = state_.turn_offs[owner_of(car)];
    tell(EventKind::note, car, "goes back to start");
  }

  void go_home(int earned) {
    const auto lacking = static_cast<int>(std::max<std::int64_t>(0, rules_.pegs_needed - state_.pegs[state_.car]));
    lift(state_.car);
    state_.at_home |= only(state_.car);
    state_.pegs[state_.car] += lacking;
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
    state_.phase = pegs == 0 ? after : Phase::change_pegs;
  }

  void change_a_peg() {
    const bool gain = state_.pegs_left > 0;
    state_.candidates = cars_of(state_.peg_seat) & state_.on_track & (gain ? ~0U : state_.with_pegs);
    state_.phase = state_.after_pegs;
    if (state_.candidates != 0) ask(gain ? kAddPeg : kRemovePeg, state_.peg_seat, count_cars(state_.candidates));
  }

  void change_peg_of(int car, int change) {
    state_.pegs[car] += change;
    state_.with_pegs = (state_.with_pegs & ~only(car)) | CarSet{state_.pegs[car] > 0} << car;
    tell(EventKind::gain, car, "peg", -1, change);
    change_pegs(state_.peg_seat, state_.pegs_left - change, state_.after_pegs);
  }

  void act_on_space() {
    state_.phase = Phase::end_turn;
    const Kind kind = rules_.kinds[state_.spaces[state_.car]];
    if (kind == kSpeedway) ask(kEnterSpeedway, state_.mover, 2);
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
    const int unrolled = (state_.spaces[state_.car] + amount) % rules_.size;
    const int space = unrolled < 0 ? unrolled + rules_.size : unrolled;
    if ((state_.on(space) & cars_of(state_.mover)) == 0) move_car(space);
  }

  void offer_cars_to_send_back() {
    state_.candidates = state_.on_track & ~cars_of(state_.mover);
    state_.phase = Phase::end_turn;
    if (state_.card_amount > 0 && state_.candidates != 0) ask(kSendBack, state_.mover, count_cars(state_.candidates));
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
