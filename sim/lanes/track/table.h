// A batch of track games from the outside: seating the players, asking them, and reading off the outcomes.
#pragma once

#include "sim/lanes/batch_order.h"
#include "sim/lanes/effects/own_table.h"
#include "sim/lanes/track/clerk.h"
#include "sim/lanes/track/hops.h"
#include "sim/lanes/track/offer.h"
#include "sim/lanes/vector/steps.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

template <class Plan, int kSeats>
class TrackTable : public GameRules {
 public:
  TrackTable(const Plan& plan, const BatchOrder& order)
      : plan_(plan),
        philox_(order.first),
        clerk_(plan),
        own_table_(plan, batch_.game(0), order, *this),
        machine_(plan.code, kSteps, order.first,
                 {batch_.words(), own_table_.words(), own_table_.words_of_cards(), batch_.column(field::spoiled),
                  batch_.column(field::work), own::kMaxWorkInTurn, &own_table_}) {}

 protected:
  ~TrackTable() = default;

  // The last seat starts as the mover, so that the first turn passes to seat 1 like any other. Spare lanes in the last
  // row play nothing.
  void seat_players(const BatchOrder& batch) {
    games_ = static_cast<int>(batch.outcomes.size());
    batch_.open_rows(games_);
    batch_.each_row([&](const Row& row) { clear_table(row); });
    if (plan_.has_own_rules() && !own_table_.set_out_new_games(games_with_spares()))
      std::fill_n(batch_.column(field::spoiled), games_, 1);
    const int games = games_ / static_cast<int>(batch.treatments.size());
    for (int lane = 0; const LaneTreatment& treatment : batch.treatments) {
      const Deal& deal = treatment.deal;
      std::fill_n(batch_.column(field::forcing) + lane, games, treatment.forcing);
      dealt_deck_ = std::max(dealt_deck_, deal.deck);
      std::fill_n(batch_.column(field::card_held_back) + lane, games,
                  deal.deck >= 0 ? deal.card + 1 : plan_.forcings[treatment.forcing].way != Forcing::Way::none);
      plan_.orders.each_from(batch.first, games, [&](int game, const SeatOrder& order) {
        (outcomes_[lane] = &batch.outcomes[lane])->order = order;
        batch_.column(field::game)[lane] = game;
        for (int place = 0; place < plan_.players; ++place)
          batch_.column(field::player.of(place))[lane] = order[first_seat_of(place)] << field::player.shift;
        if (plan_.has_own_rules()) own_table_.seat_players(lane, order, deal);
        ++lane;
      });
    }
    idle_spare_lanes();
  }

  void seat_rollouts(const BatchOrder& order) {
    for (std::size_t index = 0; index < order.outcomes.size(); ++index) {
      Outcome& outcome = order.outcomes[index];
      const auto [state, own_state] = order.turn_ends->reach(order.rollouts[index], outcome);
      if (state == nullptr) continue;
      batch_.game(games_).set(field::first_pile, games_ * kPilesPerGame * plan_.pile_stride);
      if (!plan_.write(static_cast<const typename Plan::State&>(*state), outcome.order, batch_.game(games_)) ||
          (own_state != nullptr && !own_table_.set_out(games_, *state, *own_state))) {
        outcome.moves = kOverflowed;
        continue;
      }
      batch_.game(games_).set(field::game, order.rollouts[index].game);
      outcomes_[games_++] = &outcome;
    }
    batch_.pad_last_row(games_, kColumns);
    if (plan_.has_own_rules()) own_table_.copy_first_game(games_, games_with_spares());
    idle_spare_lanes();
    batch_.open_rows(games_);
  }

  // Leaves the games to the scalar engine.
  template <class Access>
  HWY_INLINE static void stop(const Games<Access>& games) {
    games.set(field::working, 0);
    games.set(field::moves, kOverflowed);
  }

  // Moves the games that go on to the front, so that the rows stay full. Gives how many there are.
  // It waits until enough have ended to pay for the moving.
  int gather_unfinished(int games) {
    const std::int32_t* const working = batch_.column(field::working);
    Ints counts = 0;
    for (int first = 0; first < games; first += kLanes) counts = counts + one_if(load(working + first) > 0);
    const int unfinished = hn::GetLane(hn::SumOfLanes(IntTag(), counts.raw));
    if (unfinished > games - games / 4) return games;
    Queue holes;
    Queue going_on;
    batch_.each_row([&](const Row& row) {
      const Mask has_ended = row.get(field::working) == 0;
      row.where(has_ended & (row.numbers() < unfinished)).send_to(holes);
      row.where((!has_ended) & (row.numbers() >= unfinished)).send_to(going_on);
    });
    const auto swap_in = [ended = holes.games(), others = going_on.games()](auto* column) {
      for (std::size_t pair = 0; pair < ended.size(); ++pair) std::swap(column[ended[pair]], column[others[pair]]);
    };
    for (const int column : plan_.lasting_columns) swap_in(batch_.column({column}));
    for (const int column : plan_.own.columns) swap_in(&own_table_.words()[column]);
    swap_in(outcomes_.data());
    return unfinished;
  }

  static int with_spares(int games) { return (games + kLanes - 1) / kLanes * kLanes; }
  int games_with_spares() const { return with_spares(games_); }

  void write_outcomes() {
    for (int game = 0; game < games_with_spares(); ++game) {
      if (outcomes_[game] == nullptr) continue;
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
      outcome.idle = batch_.column(field::is_idle)[game] != 0;
      outcome.moves = batch_.column(field::moves)[game];
      outcome.turns = batch_.column(field::turns)[game];
      if (plan_.has_own_rules()) own_table_.finish(game, outcome);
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

  // `list` fills the menu for each vector of the games. When the machine has chosen for them all, `take` is given
  // each vector with its menu and the option. A simple choice needs no machine, and takes one pass.
  template <class List, class Take>
  HWY_INLINE void ask(int decision, std::span<const std::int32_t> games, List list, Take take) {
    if (games.empty()) return;
    const int routine = decision < 0 ? kNoRoutine : plan_.answering[decision].routine;
    for (const bool lists : {true, false}) {
      const bool takes = !lists || routine == kNoRoutine;
      batch_.visit(games, [&, first = -kLanes](const Picked& some) mutable {
        Menu menu(machine_.options(), first += kLanes);
        if (lists) menu.clear(), list(some, menu);
        if (takes)
          take(some, menu, !lists ? menu.answer() : decision < 0 ? Ints(0) : answer_at_once(decision, some, menu));
      });
      if (takes) return;
      machine_.run(routine, games);
    }
  }

  // `is_asked` gives where the question is put, and `take` is given where the player says yes.
  template <class IsAsked, class Take>
  HWY_INLINE void ask_whether(int decision, std::span<const std::int32_t> games, IsAsked is_asked, Take take) {
    ask(
        decision, games, [&](const Picked& some, Menu& yes) { yes.add(is_asked(some)); },
        [&](const Picked& some, const Menu& yes, Ints option) {
          if (decision >= 0) clerk_.either_or(some.where(yes.options() > 0), decision, option);
          take(some, option == 1);
        });
  }

  template <class Take>
  HWY_INLINE void ask_whether(int decision, std::span<const std::int32_t> games, Take take) {
    ask_whether(decision, games, [](const Picked& /*some*/) { return everywhere(); }, take);
  }

  // The player keeps one of the cards drawn, if there are any. `take` is given those games and the card.
  template <class Take>
  HWY_INLINE void pick_card(int decision, std::span<const std::int32_t> games, const Drawing& drawing, Take take) {
    ask(
        decision, games,
        [&](const Picked& some, Menu& menu) {
          LaneOffer offer;
          draw_cards(offer, some, drawing);
          for (int card = 0; card < drawing.wanted; ++card)
            menu.add(card < offer.size, offer.cards[card], offer.cards[card]);
        },
        [&](const Picked& some, const Menu& menu, Ints option) {
          clerk_.among(some, decision, menu, option, plan_.card_rows[drawing.deck]);
          take(some.where(menu.options() > 0), menu.behind(option).card());
        });
  }

  HWY_INLINE Drawing careers(int wanted) const { return {kCareerDeck, field::career, plan_.no_career, wanted}; }

  HWY_INLINE void draw_cards(LaneOffer& offer, const Picked& games, Drawing drawing) const {
    drawing.has_deals = drawing.deck == dealt_deck_;
    const Ints eligible =
        drawing.deck == kCareerDeck ? when(games.has(field::degree), drawing.cards, plan_.open_careers) : drawing.cards;
    draw_offer<kSeats>(offer, plan_, philox_, games, drawing, eligible);
  }

  const Plan& plan_;
  Philox philox_;
  Batch batch_;
  int games_ = 0;
  TrackClerk clerk_;
  OwnTable own_table_;
  Machine machine_;

 private:
  int first_seat_of(int place) const { return (place == 0 ? plan_.players : place) - 1; }

  HWY_INLINE Ints answer_at_once(int decision, const Picked& games, const Menu& menu) const {
    const Answering& answering = plan_.answering[decision];
    if (!answering.is_random) return answering.card_ranks.size == 0 ? 0 : menu.best_by(answering.card_ranks);
    Ints word = decision == kFork ? games.get(field::space) + fork_tag(0) : decision;
    whim_word(philox_, games, word);
    return below(word, answering.is_yes_no ? menu.options() + menu.options() : menu.options());
  }

  void idle_spare_lanes() {
    for (int spare = games_; spare < games_with_spares(); ++spare) {
      batch_.game(spare).set(field::working, 0);
      batch_.game(spare).set(field::moves, kOverflowed);
    }
  }

  HWY_INLINE void clear_table(const Row& games) const {
    for (const int column : plan_.lasting_columns) games.set({column}, 0);
    games.set(field::side_move, 0);
    for (int place = 0; place < plan_.players; ++place) {
      games.set(field::cash.of(place), plan_.start_cash);
      games.set(field::space.of(place), plan_.nowhere);
      games.set(field::seat.of(place), first_seat_of(place));
    }
    games.set(field::phase, kTurnOver);
    games.set(field::working, plan_.players);
    games.set(field::card_held_back, 0);
    games.set(field::game, games.numbers());
    games.set(field::first_pile, games.numbers() * (kPilesPerGame * plan_.pile_stride));
  }

  int dealt_deck_ = -1;
  std::array<Outcome*, kGamesPerBatch> outcomes_{};  // null for a spare lane
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
