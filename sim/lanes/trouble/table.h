// A batch of Trouble games from the outside: setting them out, asking the players, and reading off the outcomes.
//
// A turn is one press, so the same seat moves in every game. A game that ends gives its lane to the last one, so the
// rows stay full.
#pragma once

#include "sim/lanes/batch_order.h"
#include "sim/lanes/trouble/scorer.h"
#include "sim/lanes/vector/clerk.h"
#include "sim/lanes/vector/philox.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

class TroubleTable {
 protected:
  TroubleTable(const LanePlan& plan, const lanes::BatchOrder& order)
      : plan_(plan), philox_(order.first), scorer_(plan, batch_) {}

  void set_out(const lanes::BatchOrder& order) {
    outcomes_ = order.outcomes;
    clerk_.open(order.ledger);
    order.rollouts.empty() ? set_out_new_games(order.first) : set_out_rollouts(order);
  }

  template <class Access>
  HWY_INLINE Blocks block(const Games<Access>& games, Purpose purpose, Ints part) const {
    return philox_(games.get(field::game), table_.spins[table_.mover], stream_of(purpose, table_.mover, part));
  }

  // The word for a question with this tag. The first block of a turn's whims is at hand.
  template <class Access>
  HWY_INLINE Ints whim(const Games<Access>& games, Ints tag) const {
    if (any(tag > kWordsPerBlock - 1)) return block(games, Purpose::choice, tag >> 2).word(tag);
    return games.get(field::whim(0), tag);
  }

  // `whim` gives the word from which Whim picks an option.
  template <class Access, class Whim>
  HWY_INLINE Ints answer(Decision decision, int seat, const Games<Access>& games, Ints options, Whim whim) const {
    const Deciders& deciders = plan_.deciders[decision];
    if (deciders.by_score == plan_.everyone) return games.get(field::best);
    const Ints player = deciders.all_alike ? Ints(0) : games.get(field::player(seat));
    Ints option = one_if(is_in(player, deciders.always_yes));
    if (deciders.at_random != 0) option = when(is_in(player, deciders.at_random), below(whim(), options), option);
    if (deciders.by_score != 0) option = when(is_in(player, deciders.by_score), games.get(field::best), option);
    return option;
  }

  // Empties the queue. `list` gives something with a count of `options`, which `take` gets with the answer. A game
  // without options is not asked.
  template <class List, class Take>
  HWY_INLINE void ask(Decision decision, int seat, Queue& waiting, List list, Take take) {
    if (waiting.size() == 0) return;
    const auto next_whim = [&](const Picked& games) { return whim(games, games.get(field::asked)); };
    if (plan_.deciders[decision].scores_need_luck) {
      batch_.visit(waiting.games(),
                   [&](const Picked& games) { games.set(field::lucky, below(next_whim(games), list(games).options)); });
    }
    if (plan_.deciders[decision].by_score != 0) scorer_.score(decision, seat, waiting);
    batch_.serve(waiting, [&](const Picked& games) {
      const auto listed = list(games);
      const Ints option = answer(decision, seat, games, listed.options, [&] { return next_whim(games); });
      if (plan_.needs_whims) games.add(field::asked, one_if(listed.options > 0));
      take(games, listed, option);
    });
  }

  // Leaves the scalar engine to play these games. Here they run on, to no purpose and no harm.
  HWY_INLINE void give_up(const Picked& games) {
    if (games.none()) return;
    const Spilled places(when(games.chosen(), games.get(field::outcome), -1));
    for (const int place : places.values) {
      if (place >= 0) outcomes_[place].moves = kOverflowed;
    }
  }

  HWY_INLINE Deck& deck_of(int game) { return decks_[batch_.column(field::outcome)[game]]; }

  void end_turn() {
    const std::span<const std::int32_t> won = won_.games();
    for (auto game = won.rbegin(); game != won.rend(); ++game) end_game(*game, false);
    won_.clear();
    while (table_.turns >= plan_.rules.max_turns && playing_ > 0) end_game(playing_ - 1, true);
    for (int game = 0; table_.turns == plan_.halfway_turn && game < playing_; ++game) note_standings(game);
    if (clerk_.follows_play() && table_.mover + 1 == plan_.players) end_round();
    table_.mover = table_.seat_after(table_.mover);
    batch_.open_rows(playing_);
  }

  const LanePlan& plan_;
  Philox philox_;
  Batch batch_;
  Scorer scorer_;
  CommonState table_;  // of every game
  int playing_ = 0;
  Queue won_;  // in rising order
  Clerk clerk_{field::game};

 private:
  // Spare lanes in the last row hold games that nobody reads.
  void set_out_new_games(GameId first) {
    table_ = plan_.start;
    playing_ = static_cast<int>(outcomes_.size());
    batch_.open_rows(playing_);
    batch_.each_row([&](const Row& games) {
      for (int car = 0; car < kAllCars; ++car) games.set({car}, word_of(plan_.start, car));
      games.set(field::order, 0);
      games.set(field::game, games.numbers());
      games.set(field::outcome, games.numbers());
    });
    plan_.orders.each_from(first, playing_, [&](int game, const SeatOrder& order) {
      outcomes_[game] = {.order = order};
      decks_[game] = plan_.start.deck;
      for (int seat = 0; seat < plan_.players; ++seat) batch_.game(game).fill(field::player(seat), order[seat]);
    });
  }

  void set_out_rollouts(const lanes::BatchOrder& order) {
    for (int index = 0; index < std::ssize(outcomes_); ++index) {
      const auto* state =
          static_cast<const State*>(order.turn_ends->reach(order.rollouts[index], outcomes_[index]).first);
      if (state == nullptr) continue;
      const lanes::OneGame game = batch_.game(playing_);
      if (!plan_.write(*state, outcomes_[index].order, game)) {
        outcomes_[index].moves = kOverflowed;
        continue;
      }
      game.set(field::game, order.rollouts[index].game);
      game.set(field::outcome, index);
      decks_[index] = state->deck;
      table_ = *state;
      ++playing_;
    }
    batch_.pad_last_row(playing_, field::kLastingColumns);
    end_turn();
  }

  HWY_INLINE Outcome& outcome_of(int game) { return outcomes_[batch_.column(field::outcome)[game]]; }

  HWY_INLINE int cars_home(int game, int seat) {
    int home = 0;
    for (int number = 0; number < plan_.cars; ++number)
      home += (batch_.column(field::car(seat, number))[game] & kFromHome << kWhereShift) != 0;
    return home;
  }

  HWY_INLINE int pegs(int game, int seat, int number) {
    return batch_.column(field::car(seat, number))[game] >> kPegsShift & kMostPegs;
  }

  HWY_INLINE int standing(int game, int seat) {
    int points = cars_home(game, seat) * (plan_.pegs_needed + 1);
    for (int number = 0; number < plan_.cars; ++number) points += std::min(pegs(game, seat, number), plan_.pegs_needed);
    return points;
  }

  HWY_INLINE void note_standings(int game) {
    for (int seat = 0; seat < plan_.players; ++seat) outcome_of(game).halfway[seat] = standing(game, seat);
  }

  HWY_NOINLINE void end_round() {
    const int round = table_.turns / plan_.players;
    for (int game = 0; game < playing_; ++game) {
      clerk_.ledger().end_round(batch_.column(field::game)[game], round,
                                [&](int seat) { return standing(game, seat); });
    }
  }

  HWY_NOINLINE void tell_end(int game, const Outcome& outcome) {
    const LedgerLayout& layout = clerk_.layout();
    for (int seat = 0; seat < plan_.players; ++seat) {
      const auto cell = [&](int first) -> std::int64_t& {
        return clerk_.ledger().at(first + outcome.order[seat], batch_.column(field::game)[game]);
      };
      cell(layout.money(kCarsHome)) = outcome.scores[seat];
      cell(layout.count(kWorkingTurns)) = table_.spins[seat];
      for (int number = 0; number < plan_.cars; ++number) cell(layout.count(kPegsHeld)) += pegs(game, seat, number);
    }
  }

  void end_game(int game, bool unfinished) {
    Outcome& outcome = outcome_of(game);
    for (int seat = 0; seat < plan_.players; ++seat) outcome.scores[seat] = cars_home(game, seat);
    outcome.unfinished = unfinished;
    if (outcome.moves != kOverflowed) outcome.moves = table_.moves;
    outcome.turns = table_.turns;
    if (clerk_.records()) tell_end(game, outcome);
    batch_.copy_game(--playing_, game, field::kLastingColumns);
  }

  std::span<Outcome> outcomes_;
  std::array<Deck, kGamesPerBatch> decks_;
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
