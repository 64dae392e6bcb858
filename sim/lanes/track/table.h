// A batch of track games from the outside: seating the players, asking them, and reading off the outcomes.
#pragma once

#include "sim/lanes/batch_order.h"
#include "sim/lanes/track/choose.h"
#include "sim/lanes/track/clerk.h"
#include "sim/lanes/track/offer.h"
#include "sim/lanes/track/view.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

template <class Plan, class View, int kSeats>
class TrackTable {
 public:
  TrackTable(const Plan& plan, GameId first) : plan_(plan), philox_(first), clerk_(plan) {}

 protected:
  // The last seat starts as the mover, so that the first turn passes to seat 1 like any other. Spare lanes in the last
  // row play games that nobody reads.
  void seat_players(GameId first, std::span<Outcome> outcomes) {
    games_ = static_cast<int>(outcomes.size());
    batch_.open_rows(games_);
    batch_.each_row([&](const Row& row) { clear_table(row); });
    plan_.orders.each_from(first, games_, [&](int game, const SeatOrder& order) {
      outcomes[game].order = order;
      outcomes_[game] = &outcomes[game];
      for (int place = 0; place < plan_.players; ++place)
        batch_.column(field::player.of(place))[game] = order[first_seat_of(place)] << field::player.shift;
    });
  }

  void seat_rollouts(const BatchOrder& order) {
    for (std::size_t index = 0; index < order.outcomes.size(); ++index) {
      Outcome& outcome = order.outcomes[index];
      const CommonState* state = order.turn_ends->reach(order.rollouts[index], outcome);
      if (state == nullptr) continue;
      batch_.game(games_).set(field::first_pile, games_ * kPilesPerGame * plan_.pile_stride);
      if (!plan_.write(static_cast<const typename Plan::State&>(*state), outcome.order, batch_.game(games_))) {
        outcome.moves = kOverflowed;
        continue;
      }
      batch_.game(games_).set(field::game, order.rollouts[index].game);
      outcomes_[games_++] = &outcome;
    }
    batch_.pad_last_row(games_, kColumns);
    for (int spare = games_; spare < games_with_spares(); ++spare) batch_.game(spare).set(field::working, 0);
    batch_.open_rows(games_);
  }

  // Moves the games that go on to the front, so that the rows stay full. Gives how many there are.
  // It waits until enough have ended to pay for the moving.
  int gather_unfinished(int games) {
    const std::int32_t* const working = batch_.column(field::working);
    Ints counts = 0;
    for (int first = 0; first < games; first += kLanes) counts = counts + one_if(load(working + first) > 0);
    const int unfinished = hn::GetLane(hn::SumOfLanes(IntTag(), counts.raw));
    if (unfinished > games - games / 4) return games;
    for (int hole = 0;; ++hole) {
      while (games > hole && working[games - 1] == 0) --games;
      while (hole < games && working[hole] != 0) ++hole;
      if (hole >= games) return games;
      batch_.swap_games(hole, --games, plan_.lasting_columns);
      std::swap(outcomes_[hole], outcomes_[games]);
    }
  }

  int games_with_spares() const { return (games_ + kLanes - 1) / kLanes * kLanes; }

  void write_outcomes() {
    for (int game = 0; game < games_with_spares(); ++game) {
      if (outcomes_[game] == nullptr || batch_.column(field::moves)[game] == kSettled) continue;
      Outcome& outcome = *outcomes_[game];
      outcome.scores = outcome.halfway = {};
      for (int place = 0; place < plan_.players; ++place) {
        const int seat = batch_.column(field::seat.of(place))[game] >> field::seat.shift & field::seat.ones();
        outcome.scores[seat] = batch_.column(field::score.of(place))[game];
        outcome.halfway[place] = batch_.column(field::halfway(place))[game];
      }
      outcome.unfinished = false;
      outcome.winner = kNobody;
      outcome.bankrupts = 0;
      outcome.idle = plan_.deal.deck >= 0 && batch_.column(field::card_held_back)[game] != 0;
      outcome.moves = batch_.column(field::moves)[game];
      outcome.turns = batch_.column(field::turns)[game];
    }
  }

  template <class Access>
  HWY_INLINE void receive(const Games<Access>& games, Ints amount, Ints source, int place = 0) const {
    games.add(field::cash.of(place), amount);
    clerk_.money(games, source, amount, place);
  }

  HWY_INLINE void keep_card(const Picked& games, int deck, Field held, Ints card) const {
    games.set(held, card);
    clerk_.hold(games, deck, card);
  }

  HWY_INLINE bool interests_anyone(int decision) const { return plan_.decisions[decision].interested != 0; }

  // `tag` is Question::tag.
  HWY_INLINE Ints choose(int decision, const Picked& games, const Menu& menu, Ints tag) const {
    if (!interests_anyone(decision)) return 0;
    const DecisionPlan& choosers = plan_.decisions[decision];
    if (choosers.by_card) return only(games.chosen(), choose_by_card(choosers.choosers.front(), menu));
    const Ints player = choosers.all_alike ? Ints(0) : games.get(field::player);
    Ints option = one_if(is_in(player, choosers.always_yes));
    if (!choosers.choosers.empty())
      ask_choosers(choosers, menu, View(plan_, philox_, games, tag), player, games.chosen(), option);
    return option;
  }

  HWY_INLINE Ints choose(int decision, const Picked& games, const Menu& menu) const {
    return choose(decision, games, menu, decision);
  }

  // Where the player says yes.
  HWY_INLINE Mask agrees(int decision, const Picked& games, Ints card = 0) const {
    Menu yes;
    yes.add(games.chosen(), card);
    const Ints option = choose(decision, games, yes);
    clerk_.either_or(games, decision, option);
    return games.chosen() & (option == 1);
  }

  // The menu's first option changes nothing, and nobody is asked unless there is another.
  HWY_INLINE Ints keep_or_pick(int decision, const Picked& games, const Menu& menu) const {
    const Ints option = choose(decision, games, menu);
    clerk_.either_or(games.where(menu.options() > 1), decision, option);
    return option;
  }

  HWY_INLINE void draw_careers(LaneOffer& offer, const Picked& games, int wanted) const {
    const Ints eligible = when(games.has(field::degree), plan_.no_career, plan_.open_careers);
    draw_cards(offer, games, {kCareerDeck, field::career, wanted}, eligible);
  }

  HWY_INLINE void draw_cards(LaneOffer& offer, const Picked& games, const Drawing& drawing, Ints eligible) const {
    draw_offer<kSeats>(offer, plan_, philox_, games, drawing, eligible);
  }

  // The card that the player is to keep. Gives some card of the deck where the offer is empty.
  HWY_INLINE Ints pick_card(int decision, const Picked& games, const LaneOffer& offer, int wanted) const {
    Menu menu;
    for (int card = 0; card < wanted; ++card) menu.add(card < offer.size, offer.cards[card], offer.cards[card]);
    const Ints option = choose(decision, games, menu);
    clerk_.among(games, decision, menu, option, plan_.card_rows[offer.deck]);
    return menu.behind(option);
  }

  const Plan& plan_;
  Philox philox_;
  Batch batch_;
  int games_ = 0;
  TrackClerk clerk_;

 private:
  int first_seat_of(int place) const { return (place == 0 ? plan_.players : place) - 1; }

  HWY_INLINE void clear_table(const Row& games) const {
    for (int column = 0; column < plan_.players * kColumnsPerPlayer; ++column) games.set({column}, 0);
    for (int place = 0; place < plan_.players; ++place) {
      games.set(field::cash.of(place), plan_.start_cash);
      games.set(field::space.of(place), plan_.nowhere);
      games.set(field::seat.of(place), first_seat_of(place));
      games.set(field::halfway(place), 0);
    }
    games.set(field::phase, kTurnOver);
    games.set(field::turns, 0);
    games.set(field::moves, 0);
    games.set(field::working, plan_.players);
    games.set(field::card_held_back, 1);
    games.set(field::game, games.numbers());
    games.set(field::first_pile, games.numbers() * (kPilesPerGame * plan_.pile_stride));
  }

  std::array<Outcome*, kGamesPerBatch> outcomes_{};  // null for a spare lane
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
