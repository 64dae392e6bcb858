// One game of a batch in the scalar engine's state. Copying is most of what a detour costs, so each part is read only
// when it is needed, and the rest of the state is left over from other games.
#pragma once

#include <bit>

#include "engine/track/own/play/game.h"
#include "sim/lanes/detours/detour_plan.h"
#include "sim/lanes/detours/records.h"

namespace lifesim::lanes {

// Above Traveller::game_decisions_asked's own bits: those that the lanes may have asked since the player's last spin.
inline constexpr int kPerhapsAsked = kFirstForkTag;

// A player comes in three parts: the pawn, with its money and space; the holdings, which are all else that the game
// knows; and the record, which own rules add. The bank comes with the first holdings. Sets have a bit for each seat.
template <class Columns>
class Stopover {
 public:
  using Plan = typename Columns::Plan;
  using State = typename own::Game<typename Plan::Game>::State;

  Stopover(const Plan& plan, const DetourPlan& detours, const State& start)
      : state(start),
        plan_(plan),
        detours_(detours),
        everyone_((1U << plan.players) - 1),
        records_(detours.book, plan.players, start.own) {
    state.own.tasks.size = 0;
  }

  int most_games() const { return records_.most_games(); }

  void turn_to(OneGame game, const SeatOrder& order) {
    game_ = game;
    order_ = &order;
    records_.turn_to(game.get(field::record));
    state.mover = state.own.turn_of = first_seat_ = game.get(field::seat);
    state.phase = TrackPhase::walk;
    state.turns = game.get(field::turns);
    state.moves = game.get(field::moves);
    state.working = game.get(field::working);
    // This can only find a circle too soon, and an unfinished game is played again.
    state.own.work_in_turn = game.get(field::work);
    state.own.work_in_game = 0;
    has_ = {};
  }

  // In place of what the lane holds.
  void take_whole(const State& whole) {
    state = whole;
    has_ = {everyone_, everyone_, everyone_, everyone_, kAllParts, Columns::kAllDecks};
  }

  unsigned everyone() const { return everyone_; }
  unsigned mover() const { return 1U << state.mover; }

  void need_pawns(unsigned seats) {
    each_of(seats & ~std::exchange(has_.pawns, has_.pawns | seats), [&](int seat) { read_pawn(seat); });
  }
  void need_holdings(unsigned seats) {
    if ((seats & ~has_.holdings) != 0) read_holdings(seats);
  }
  void change_holdings(unsigned seats) {
    need_holdings(seats);
    has_.changed |= seats;
  }
  void need_decks(unsigned decks) {
    each_of(decks & ~std::exchange(has_.decks, has_.decks | decks),
            [&](int deck) { Columns::read_deck(plan_, deck, state, game_); });
  }
  void need_mover() {
    read_pawn(first_seat_);
    read_record(first_seat_);
    has_.pawns = has_.records = 1U << first_seat_;
  }
  void need(Reach reach) {
    if ((reach & kAllParts & ~has_.parts) != 0) read_parts(reach & ~has_.parts);
  }

  // For a fork that the mover takes in the lanes.
  void note_branch(int branch) {
    const int fork = game_.get(field::space);
    SeatRecord kept;
    records_.read_seat(first_seat_, kept, state.own);
    note_turning(kept.traveller, fork, detours_.book.course.next(fork)[branch]);
    records_.write_seat(first_seat_, kept, state.own);
    game_.set(field::record, records_.word());
  }

  // Once a move is over. False if the game no longer fits a lane, which leaves the state as it is.
  bool write_back() {
    state.mover = first_seat_ = state.own.turn_of;
    const int work = state.own.work_in_turn + state.own.work_in_game;
    bool fits = work <= own::kMaxWorkInTurn;
    each_of(has_.pawns & ~has_.changed, [&](int seat) { fits &= write_pawn(seat); });
    if (has_.changed != 0) fits &= write_holdings();
    own::Traveller& traveller = state.own.travellers[first_seat_];
    const bool was_to_spin = std::exchange(traveller.spins_again, false);
    each_of(has_.records, [&](int seat) { fits &= write_record(seat); });
    traveller.spins_again = was_to_spin;
    if (reaches(has_.parts, kSharedCounters)) records_.write_shared(state.own);
    if (reaches(has_.parts, kOwnCards)) {
      records_.write_cards(state.own);
      if (!deals_game_card()) game_.set(field::card_held_back, state.own.cards.dealt_seat != kNobody);
    }
    game_.set(field::record, records_.word());
    game_.set(field::work, work);
    game_.set(field::turns, state.turns);
    game_.set(field::moves, state.moves);
    game_.set(field::working, state.working);
    game_.set(field::phase,
              was_to_spin && !traveller.has_ended_turn && !state.player().retired ? kMustSpin : kTurnOver);
    return fits;
  }

  State state;

 private:
  struct Parts {
    unsigned pawns = 0;
    unsigned holdings = 0;
    unsigned changed = 0;  // holdings
    unsigned records = 0;
    Reach parts = 0;
    unsigned decks = 0;
  };

  template <class Visit>
  static void each_of(unsigned members, Visit visit) {
    for (; members != 0; members &= members - 1) visit(std::countr_zero(members));
  }

  int place_of(int seat) const { return seat - first_seat_ + (seat < first_seat_ ? plan_.players : 0); }
  int dealt_seat() const { return static_cast<int>(std::ranges::find(*order_, 0) - order_->begin()); }
  bool deals_game_card() const { return plan_.deal.deck >= 0 && plan_.deal.deck < detours_.book.game_decks; }

  [[gnu::always_inline]] void read_pawn(int seat) {
    const OneGame game = game_;
    const int place = place_of(seat);
    auto& pawn = state.seats[seat];
    pawn.cash = game.get(field::cash.of(place));
    pawn.space = game.get(field::space.of(place));
    state.spins[seat] = game.get(field::spins.of(place));
    pawn.college = game.get(field::college.of(place)) != 0;
    pawn.retired = game.get(field::retired.of(place)) != 0;
    Columns::read_debts(pawn, place, game);
  }

  bool write_pawn(int seat) const {
    const int place = place_of(seat);
    const auto& pawn = state.seats[seat];
    const int spins = state.spins[seat];
    static_assert(field::space.shift == 0 && field::space.bits + field::seat.bits + field::spins.bits == kLaneBits);
    game_.set({field::space.of(place).column},
              pawn.space | seat << field::seat.shift | std::int64_t{spins} << field::spins.shift);
    game_.set(field::cash.of(place), pawn.cash);
    return Columns::write_debts(plan_, pawn, place, game_) && spins < kMostSpins;
  }

  [[gnu::noinline]] void read_holdings(unsigned seats) {
    if (has_.holdings == 0) {
      Columns::read_bank(state, game_);
      const bool held_back = deals_game_card() && game_.get(field::card_held_back) != 0;
      state.deal = held_back ? Deal{dealt_seat(), plan_.deal.deck, plan_.deal.card} : Deal{};
    }
    need_pawns(seats);
    each_of(seats & ~std::exchange(has_.holdings, has_.holdings | seats), [&](int seat) {
      const int place = place_of(seat);
      auto& player = state.seats[seat];
      player.career = game_.get(field::career.of(place));
      player.degree = game_.get(field::degree.of(place)) != 0;
      Columns::read_holdings(player, place, game_);
    });
  }

  [[gnu::noinline]] bool write_holdings() const {
    bool fits = state.deal.seat == kNobody || deals_game_card();
    each_of(has_.changed, [&](int seat) { fits &= plan_.write_player(state, place_of(seat), *order_, game_); });
    each_of(has_.decks, [&](int deck) { Columns::write_deck(plan_, deck, state, game_); });
    Columns::write_bank(state, game_);
    if (deals_game_card()) game_.set(field::card_held_back, state.deal.seat != kNobody);
    return fits;
  }

  [[gnu::noinline]] void read_parts(Reach parts) {
    has_.parts |= parts;
    if (reaches(parts, kRivalPawns)) need_pawns(everyone_);
    if (reaches(has_.parts, kRivalCounters))
      each_of(everyone_ & ~std::exchange(has_.records, everyone_), [&](int seat) { read_record(seat); });
    if (reaches(parts, kSharedCounters)) records_.read_shared(state.own);
    if (!reaches(parts, kOwnCards)) return;
    records_.read_cards(state.own);
    const int own_deck = plan_.deal.deck - detours_.book.game_decks;
    if (own_deck >= 0 && !records_.has_cards())
      own::hold_back(detours_.book, state.own, dealt_seat(), own_deck, plan_.deal.card);
  }

  // Does to the traveller what the turns and spins in the lanes would have done.
  [[gnu::always_inline]] void read_record(int seat) {
    SeatRecord kept;
    records_.read_seat(seat, kept, state.own);
    own::Traveller& traveller = state.own.travellers[seat] = kept.traveller;
    const Pawn& pawn = state.seats[seat];
    traveller.turns_to_miss = game_.get(field::waits) >> seat * kBitsOfSeat & (kSteers - 1);
    if (state.turns >= kept.next_turn) traveller.spins_again = traveller.has_ended_turn = false;
    if (kept.retired || kept.spins == state.spins[seat]) return;
    traveller.draws = traveller.questions = 0;
    traveller.game_decisions_asked = detours_.stops[pawn.space].questions << kPerhapsAsked;
    state.own.counters[seat][own::kNumberCounter] = 1 + (game_.get(field::numbers) >> seat * kBitsOfSeat & kSeatOnes);
    if (detours_.retraces_first_branches)
      note_first_branches(traveller, kept.space == plan_.nowhere ? detours_.book.starts[pawn.college] : kept.space,
                          pawn.space);
  }

  bool write_record(int seat) {
    const own::Traveller& traveller = state.own.travellers[seat];
    const Pawn& pawn = state.seats[seat];
    const int next_turn = state.turns + (seat == first_seat_ ? plan_.players : place_of(seat));
    records_.write_seat(seat, {traveller, state.spins[seat], pawn.space, next_turn, pawn.retired}, state.own);
    const bool steers = traveller.branch_number != 0 || traveller.branch_space >= 0;
    const int waits = (traveller.turns_to_miss & (kSteers - 1)) | (steers ? kSteers : 0);
    const int shift = seat * kBitsOfSeat;
    game_.set(field::waits, (game_.get(field::waits) & ~(kSeatOnes << shift)) | waits << shift);
    return traveller.turns_to_miss < kSteers;
  }

  static void note_turning(own::Traveller& traveller, int fork, int branch) {
    traveller.turnings[traveller.turnings_taken++ % own::Traveller::kForksRemembered] = {
        static_cast<std::int16_t>(fork), static_cast<std::int16_t>(branch)};
  }

  void note_first_branches(own::Traveller& traveller, int from, int to) const {
    const std::vector<DetourPlan::Stop>& stops = detours_.stops;
    for (int fork = stops[from].next_fork; stops[fork].steps_to_end > stops[to].steps_to_end;) {
      const int branch = detours_.book.course.next(fork).front();
      note_turning(traveller, fork, branch);
      fork = stops[branch].next_fork;
    }
  }

  const Plan& plan_;
  const DetourPlan& detours_;
  unsigned everyone_;
  OneGame game_{};
  const SeatOrder* order_ = nullptr;
  int first_seat_ = 0;  // whose columns come first
  Parts has_;
  Records records_;
};

}  // namespace lifesim::lanes
