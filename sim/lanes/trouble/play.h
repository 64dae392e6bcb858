// The rules of engine/trouble/play.h that follow a move: the speedway and cards.
#pragma once

#include "sim/lanes/trouble/moves.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

class Play : public MoveRules {
 public:
  Play(const LanePlan& plan, const lanes::BatchOrder& order) : MoveRules(plan, order) {}

  void play(const lanes::BatchOrder& order) {
    set_out(order);
    while (playing_ > 0 && !plan_.cancelled.load(std::memory_order_relaxed)) play_turn();
    if (clerk_.records()) clerk_.catch_up();
  }

 private:
  struct Listed {
    Ints options;
  };

  struct ListedExits {
    Ints options;
    Ints moved;
    OtherCars others;
  };

  void play_turn() {
    press_and_move();
    place_earned_pegs();
    offer_speedway();
    obey_cards();
    settle_pegs(table_.mover);
    leave_speedway();
    change_rivals_pegs();
    while (sending_back_.size() > 0) send_cars_back();
    end_turn();
  }

  void offer_speedway() {
    ask(
        kEnterSpeedway, table_.mover, at_speedway_, [](const Picked& /*games*/) { return Listed{2}; },
        [&](const Picked& games, Listed /*listed*/, Ints option) {
          const Ints number = below(games.get(field::speedway_luck), plan_.rules.spinner);
          if (clerk_.records()) clerk_.either_or(games, mover(), kEnterSpeedway, option);
          change_pegs(games.where(option == 1), look_up(plan_.speedway_pegs, number));
          games.where(option == 1).send_to(racing_);
        });
  }

  HWY_INLINE OtherCars cars_but(const Picked& games, Ints moved) const {
    return other_cars(plan_, moved, [&](int number) { return car_of(games, table_.mover, number); });
  }

  HWY_INLINE void move_car(const Picked& games, Ints moved, Ints space) const {
    const lanes::Field first_car = field::car(table_.mover, 0);
    games.set(first_car, moved, Cars{games.get(first_car, moved)}.put_at(on_track_at(space)));
    capture_at(games, space);
    tell_landing(games, space);
  }

  void leave_speedway() {
    const auto list = [&](const Picked& games) {
      const Ints moved = games.get(field::moved);
      ListedExits exits{0, moved, cars_but(games, moved)};
      for (const int space : plan_.rules.speedways)
        exits.options = exits.options + one_if(!exits.others.stand_on(space));
      return exits;
    };
    ask(kSpeedwayExit, table_.mover, racing_, list, [&](const Picked& games, const ListedExits& exits, Ints option) {
      Ints exit = 0;
      for (const int space : plan_.rules.speedways) {
        exit = when(option > -1, space, exit);
        option = option - one_if(!exits.others.stand_on(space));
      }
      if (clerk_.records()) {
        for (const int space : plan_.rules.speedways)
          clerk_.offer(games.where(!exits.others.stand_on(space)), mover(), kSpeedwayExit, plan_.rules.rows[space],
                       exit == space);
      }
      move_car(games, exits.moved, exit);
    });
  }

  // A Deck's luck, when the word is known.
  struct CardLuck {
    std::uint32_t word;
    int pick(int /*word*/, int count) const { return lifesim::below(word, count); }
  };

  // Each game has a Deck as the scalar engine does, since swapping two bytes beats anything done in vectors.
  void obey_cards() {
    for (const int game : at_card_.games()) {
      Deck& deck = deck_of(game);
      if (deck.all_seen()) deck.reshuffle();
      CardLuck luck{static_cast<std::uint32_t>(batch_.column(field::card_luck)[game])};
      const int card = deck.draw(luck, kCardWord);
      batch_.column(field::card)[game] = plan_.cards[card];
      if (clerk_.follows_play())
        clerk_.draw(batch_.column(field::game)[game], kActionDeck, plan_.rules.cards[card].row);
    }
    batch_.serve(at_card_, [&](const Picked& games) {
      const Ints card = games.get(field::card);
      const Ints effect = extract(card, 0, LanePlan::kEffectBits);
      change_pegs(games.where(effect == +kPegs), amount_of(card));
      games.where(effect == +kRivalsPegs).send_to(changing_rivals_);
      games.where(effect == +kMoveCar).send_to(moving_by_card_);
      games.where((effect == +kSendCarsBack) & (amount_of(card) > 0)).send_to(sending_back_);
    });
    batch_.serve(moving_by_card_, [&](const Picked& games) { move_by_card(games); });
  }

  HWY_INLINE static Ints amount_of(Ints card) { return hn::ShiftRight<LanePlan::kEffectBits>(card.raw); }

  HWY_INLINE void move_by_card(const Picked& games) const {
    const Ints moved = games.get(field::moved);
    const Ints steps = amount_of(games.get(field::card));  // 0 for whole laps, after which a car does not land again
    const Ints unrolled = Cars{games.get(field::car(table_.mover, 0), moved)}.space() + steps;
    const Ints space = unrolled - only(unrolled >= plan_.size, plan_.size);
    move_car(games.where((steps > 0) & !cars_but(games, moved).stand_on(space)), moved, space);
  }

  void change_rivals_pegs() {
    for (int place = 1; place < plan_.players && changing_rivals_.size() > 0; ++place) {
      batch_.visit(changing_rivals_.games(),
                   [&](const Picked& games) { change_pegs(games, amount_of(games.get(field::card))); });
      settle_pegs(table_.seat_after(table_.mover, place));
    }
    changing_rivals_.clear();
  }

  // `change_pegs` has left the card's amount in field::left.
  void send_cars_back() {
    const auto list = [&](const Picked& games) {
      ListedCars rivals{0, 0};
      for (int place = 1; place < plan_.players; ++place)
        rivals = with_cars_of(rivals, games, table_.seat_after(table_.mover, place), -1);
      return rivals;
    };
    ask(kSendBack, table_.mover, sending_back_, list, [&](const Picked& games, const ListedCars& rivals, Ints option) {
      if (clerk_.records()) clerk_.first_or_later(games, mover(), kSendBack, rivals.options, option);
      const Ints number = nth_car(rivals, option, 0, kAllCars - 1);
      const Cars car{games.get(field::car(0, 0), number)};
      games.where(rivals.options > 0).set(field::car(0, 0), number, car.put_at(look_up(plan_.turn_offs, car.owner())));
      count_down(games, rivals.options > 0, sending_back_);
    });
  }

  Queue racing_;
  Queue changing_rivals_;
  Queue moving_by_card_;
  Queue sending_back_;
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
