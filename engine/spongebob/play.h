// The SpongeBob edition: careers, pets, homes, raffles and no debt. The richest player at Shady Shoals wins.
#pragma once

#include "engine/spongebob/state.h"
#include "engine/track/play.h"

namespace lifesim::spongebob {

template <class Luck, class Observer>
class Play : public TrackPlay<Play<Luck, Observer>, Rules, State, Luck, Observer> {
  using Base = TrackPlay<Play, Rules, State, Luck, Observer>;
  friend Base;

 public:
  using Base::Base;

  void answer(int option) {
    state_.phase = TrackPhase::spin;  // what follows a route or a stop
    switch (state_.question.decision) {
      case kCollege: return Base::take_route(option == 1);
      case kFork: return Base::take_branch(option);
      case kCareer: return take_career(state_.offer.cards[option]);
      case kPet: return adopt_pet(state_.offer.cards[option]);
      case kHome: return move_in(state_.offer.cards[option]);
      case kJobSwap: return swap_job(option);
      default: return buy_ticket(option == 1);
    }
  }

 protected:
  using Base::ask, Base::player, Base::receive, Base::tell, Base::tell_card;
  using Base::luck_, Base::observer_, Base::rules_, Base::state_;

  void start_turn() {
    if (player().retired) return spend_retired_turn();
    if (Base::is_first_turn()) return ask(kCollege, 2);
    state_.phase = TrackPhase::spin;
  }

  void spin() { Base::spin_to_move(); }

  Money salary() { return salary_of(rules_, player()); }

  void land(int kind) {
    switch (kind) {
      case kLife: return draw_life_card();
      case kExpense: return pay_expense();
      case kRaffle: return offer_ticket();
      case kRent: return pay_bill(rules_.homes[player().home].rent, kRentPaid);
      case kSpinAgain: state_.phase = TrackPhase::spin; return;
      case kChangeJobs: return offer_job_swap();
      case kCareerChoice: return stop_for(kCareer, kCareerDeck, &Pawn::career, Base::careers_open_to_player());
      case kAdoptPet: return stop_for(kPet, kPetDeck, &Player::pet, rules_.pets.none());
      case kPickHome: return stop_for(kHome, kHomeDeck, &Player::home, rules_.homes.none());
      case kRetire: return Base::retire_pawn();
      default: return;
    }
  }

  void pay_bill(Money bill, int source) {
    const Money shortfall_takes = rules_.shortfall_excused ? 0 : player().cash;
    const bool affordable = bill <= player().cash;
    if (!affordable)
      tell(EventKind::note, rules_.shortfall_excused ? "cannot pay, and is excused" : "cannot pay in full");
    receive(-(affordable ? bill : shortfall_takes), source);
  }

  void pay_expense() {
    const Card& card = rules_.expenses[state_.expense.draw(luck_, kCardWord)];
    tell_card(EventKind::draw, kExpenseDeck, card.row);
    pay_bill(card.amount, kExpenses);
  }

  void draw_life_card() {
    const Card& card = rules_.life_cards[state_.life.draw(luck_, kCardWord)];
    tell_card(EventKind::draw, kLifeDeck, card.row);
    take_tiles(card.amount);
  }

  void take_tiles(std::int64_t tiles) {
    while (state_.bank_tiles < tiles) cash_in_tiles(tiles - state_.bank_tiles);
    state_.bank_tiles -= tiles;
    player().tiles += tiles;
    tell(EventKind::gain, "tile", tiles);
  }

  // Tiles go back one at a time from whoever holds the most. Whole rounds of that are taken at once, since a card may
  // be worth a billion tiles.
  void cash_in_tiles(std::int64_t missing) {
    std::int64_t most = 0;
    std::int64_t next_most = 0;
    int holders = 0;
    for (const Player& holder : state_.seats) most = std::max(most, holder.tiles);
    for (const Player& holder : state_.seats) {
      holders += holder.tiles == most;
      if (holder.tiles < most) next_most = std::max(next_most, holder.tiles);
    }
    const std::int64_t each = missing < 2 * holders ? 1 : std::min(most - next_most, missing / holders);
    for (int seat = 0; seat < state_.players && missing > 0; ++seat) {
      if (state_.seats[seat].tiles != most) continue;
      state_.seats[seat].tiles -= each;
      state_.bank_tiles += each;
      missing -= each;
      observer_.on({.kind = EventKind::gain, .seat = seat, .amount = -each, .what = "tile"});
      receive(seat, each * rules_.tile_value, kTilesCashed);
    }
  }

  template <class Holder>
  void stop_for(int decision, int deck, int Holder::* held, int eligible) {
    Base::draw_cards(state_.offer, deck, held, eligible, rules_.cards_offered);
    state_.phase = TrackPhase::spin;
    if (state_.offer.size > 0) ask(decision, state_.offer.size);
  }

  void take_career(int card) {
    player().career = card;
    tell_card(EventKind::hold, kCareerDeck, rules_.careers[card].row);
  }

  void adopt_pet(int card) {
    player().pet = card;
    tell_card(EventKind::hold, kPetDeck, rules_.pets[card].row);
    pay_bill(rules_.pets[card].fee, kPetFee);
  }

  void move_in(int card) {
    player().home = card;
    tell_card(EventKind::hold, kHomeDeck, rules_.homes[card].row);
    pay_bill(rules_.homes[card].rent, kRentPaid);
  }

  void offer_job_swap() {
    if (player().career == rules_.careers.none()) return;
    Base::draw_cards(state_.offer, kCareerDeck, &Pawn::career, Base::careers_open_to_player(), rules_.cards_offered);
    if (state_.offer.size > 0) ask(kJobSwap, 1 + state_.offer.size);
  }

  void swap_job(int option) {
    if (option > 0) take_career(state_.offer.cards[option - 1]);
    state_.phase = TrackPhase::end_turn;
  }

  bool turn_up_ticket() {
    if (state_.raffle.size() == 0) return false;
    state_.ticket = state_.raffle.draw(luck_, kCardWord);
    tell_card(EventKind::draw, kRaffleDeck, rules_.tickets[state_.ticket].row);
    return true;
  }

  void offer_ticket() {
    if (!turn_up_ticket()) return;
    if (player().cash >= rules_.ticket_price) return ask(kBuyTicket, 2);
    tell(EventKind::note, "cannot afford the ticket");
  }

  void buy_ticket(bool buy) {
    state_.phase = TrackPhase::end_turn;
    if (!buy) return;
    receive(-rules_.ticket_price, kTicketPrice);
    spin_for_ticket();
  }

  void spin_for_ticket() {
    const Card& ticket = rules_.tickets[state_.ticket];
    if (!ticket.wins_on(Base::spin_for("for the ticket", kSecondSpinWord))) return;
    state_.raffle.remove_last_drawn();
    player().prizes += ticket.amount;
    ++player().tickets;
    tell_card(EventKind::hold, kRaffleDeck, ticket.row);
  }

  void spend_retired_turn() {
    state_.phase = TrackPhase::end_turn;
    if (!rules_.retiree_spin) return;
    Base::begin_luck();
    if (Base::spin_for("in retirement", kMoveWord) == rules_.track.spinner() && turn_up_ticket()) spin_for_ticket();
  }

  void final_count() {
    for (int seat = 0; seat < state_.players; ++seat) {
      Player& counted = state_.seats[seat];
      counted.score = worth(rules_, counted);
      Base::count(seat, counted.prizes, kPrizes);
      Base::count(seat, rules_.homes[counted.home].value, kHomeValue);
      Base::count(seat, counted.tiles * rules_.tile_value, kTiles);
    }
  }
};

}  // namespace lifesim::spongebob
