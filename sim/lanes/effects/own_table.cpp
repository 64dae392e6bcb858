// Setting out and finishing games, and their ledgers.
#include "sim/lanes/effects/own_table.h"

#include "engine/track/view.h"
#include "sim/lanes/kept.h"

namespace lifesim::lanes {

OwnTable::OwnTable(const TrackPlan& plan, OneGame batch, const BatchOrder& order, GameRules& rules)
    : plan_(plan), book_(plan.own.book), batch_(batch), first_(order.first), rules_(rules), ledger_(order.ledger) {
  if (book_ == nullptr) return;
  thread_local Kept<std::int32_t> words;
  thread_local Kept<std::int32_t> cards;
  thread_local std::vector<Record> records;
  records.resize(std::max(records.size(), order.outcomes.size()));
  records_ = records;
  words_ = words.fit(plan.own.words);
  card_layout_ = plan.own.cards;
  cards_ = cards.fit(order.outcomes.size() * card_layout_.words);
}

OwnTable::Actor OwnTable::actor(int lane, int seat) const {
  const int ahead = seat - batch_.further(lane).get(field::seat);
  return actor({PlayerEntry::of(lane, seat, ahead < 0 ? ahead + plan_.players : ahead)});
}

// All begin alike, so the first one's columns are copied.
bool OwnTable::set_out_new_games(int games) {
  const bool fits = set_out(0, {}, *plan_.own.start);
  const auto spread = [&](std::int32_t& first) { std::fill_n(&first, games, +first); };
  for (int seat = 0; seat < plan_.players; ++seat) {
    for (int column = field::draws.column; column < kTableColumn; column += kMaxPlayers)
      spread(batch_.at(Field{column}.of(seat)));
  }
  spread(batch_.at(field::work_in_game));
  copy_first_game(1, games);
  return fits;
}

void OwnTable::copy_first_game(int first_lane, int end) const {
  for (const int column : plan_.own.columns)
    std::fill(&words_[column + first_lane], &words_[column + end], +words_[column]);
}

void OwnTable::seat_players(int lane, const SeatOrder& order, const Deal& deal) {
  open_record(lane, *plan_.own.start);
  if (deal.deck == kOwnDeck) {
    has_deals_ = true;
    const LaneCards cards = mover(lane).cards;
    own::hold_back(*book_, cards, static_cast<int>(std::ranges::find(order, 0) - order.begin()), deal.card);
    count_left({&lane, 1});
  }
  for (int seat = 0; ledger_ != nullptr && seat < plan_.players; ++seat)
    cell(actor(lane, seat), ledger_->layout().money(kStartCash)) += plan_.start_cash;
}

void OwnTable::open_record(int lane, const own::State& state) {
  batch_.further(lane).set(field::record, lane);
  Record& record = records_[lane];
  record.tasks.size = record.queued.size = 0;
  if (plan_.own.keeps_travellers) std::copy_n(state.travellers.begin(), plan_.players, record.travellers.begin());
  own::copy_cards(*book_, state.cards, mover(lane).cards);
  has_deals_ |= state.cards.counts.dealt_seat != kNobody;
  std::copy_n(state.changing.begin(), book_->changing_at_start.size(), changing(mover(lane)));
}

bool OwnTable::set_out(int lane, const CommonState& table, const own::State& state) {
  const OneGame game = batch_.further(lane);
  game.clear(field::record.column, field::side_move.column - field::record.column);
  game.set(field::work_in_game, state.work_in_game + state.work_in_turn);
  open_record(lane, state);
  count_left({&lane, 1});
  game.set(field::winner, table.winner + 1);

  bool fits = table.bankrupts == 0 || plan_.own.has_bankrupts;
  const auto fitted = [&](double value, double least, double most) {
    fits &= value >= least && value <= most;
    return static_cast<std::int32_t>(std::clamp(value, least, most));
  };
  for (std::size_t slot = 0; slot < book_->shared_names.size(); ++slot)
    shared(slot, lane) = fitted(state.shared[slot], -kMostInOwnRules, kMostInOwnRules);
  for (int seat = 0; seat < plan_.players; ++seat) {
    const OneGame pawn = actor(lane, seat).pawn;
    const own::Traveller& traveller = state.travellers[seat];
    const auto put = [&](Field field, double value) { pawn.fill(field, fitted(value, 0, field.ones())); };
    for (const Field word : {field::spins_again, field::number}) pawn.set({word.column}, 0);
    pawn.set(field::draws, traveller.draws);
    pawn.fill(field::bankrupt, table.is_bankrupt(seat));
    pawn.fill(field::spin_is_fresh, traveller.spin_is_fresh);
    pawn.fill(field::spins_again, traveller.spins_again);
    pawn.fill(field::has_ended_turn, traveller.has_ended_turn);
    pawn.fill(field::decisions_asked, traveller.game_decisions_asked >> kCareer);
    put(field::turns_to_miss, traveller.turns_to_miss);
    put(field::side_moves, traveller.side_moves);
    put(field::questions, traveller.questions);
    put(field::number, state.counters[seat][own::kNumberCounter] + kNumberBias);
    put(field::branch, traveller.branch_number);
    fits &= (plan_.own.heeds_forks || traveller.branch_number == 0) &&
            (plan_.own.keeps_travellers || traveller.branch_space < 0);
    for (int slot = 1; slot < std::ssize(book_->counter_names); ++slot)
      counter(slot, lane, seat) = fitted(state.counters[seat][slot], -kMostInOwnRules, kMostInOwnRules);
  }
  return fits;
}

void OwnTable::finish(int lane, Outcome& outcome) const {
  outcome.winner = static_cast<std::int8_t>(batch_.further(lane).get(field::winner) - 1);
  outcome.idle |= has_deals_ && mover(lane).cards.counts.dealt_seat != kNobody;
  if (!book_->score && !plan_.own.has_bankrupts && ledger_ == nullptr) return;
  for (int seat = 0; seat < plan_.players; ++seat) {
    const Actor who = actor(lane, seat);
    if (book_->score && who.pawn.get(field::bankrupt) == 0) {
      const Money money = std::exchange(outcome.scores[seat], counter(book_->score_counter, lane, seat));
      if (ledger_ != nullptr) cell(who, ledger_->layout().money(book_->score_source)) += outcome.scores[seat] - money;
    }
    const Money lost = who.pawn.get(field::bankrupt) != 0 ? std::exchange(outcome.scores[seat], 0) : 0;
    outcome.bankrupts |= who.pawn.get(field::bankrupt) << seat;
    if (outcome.halfway[seat] == kNoStanding) outcome.halfway[seat] = kOutOfGame;
    if (ledger_ == nullptr) continue;
    const LedgerLayout& layout = ledger_->layout();
    cell(who, layout.money(book_->bankruptcy_source)) -= lost;
    std::int64_t& working_turns = cell(who, layout.count(kWorkingTurns));
    if (working_turns == 0) working_turns = (outcome.turns + plan_.players - 1 - seat) / plan_.players;
    if (!layout.has_rows) continue;
    int count = kGameCounts;
    for (int slot = 0; slot < std::ssize(book_->counter_names); ++slot) {
      if (!book_->counter_names[slot].empty()) cell(who, layout.count(count++)) = counter(slot, lane, seat);
    }
    for (std::size_t slot = 0; slot < book_->shared_names.size(); ++slot)
      cell(who, layout.count(count++)) = shared(slot, lane);
  }
}

std::string_view OwnTable::broken_invariant(int lane) const {
  const Actor mover = this->mover(lane);
  if (!mover.record.queued.empty() || (!mover.record.tasks.empty() && mover.game.get(field::has_tasks) == 0))
    return "a task is overlooked";
  own::Cards cards;
  own::copy_cards(*book_, mover.cards, cards);
  return own::broken_card_invariant(*book_, cards, false, [&](int seat, const own::OwnDeck& deck) {
    return seat < plan_.players ? counter(deck.held_counter, lane, seat) : 0;
  });
}

void OwnTable::help(const Errand& errand) {
  using enum own::Code;
  const auto code = static_cast<own::Code>(errand.what);
  if (errand.what == kPayBank || errand.what == kPayPlayer) return help_with_money(errand);
  if (errand.what >= kNoteChoice && ledger_ == nullptr) return;
  if (errand.what >= kNoteMoney) return note(errand);
  if (errand.what >= kNoteChoice) return note_choice(errand);
  if (errand.what == kDoKind || errand.what == kDoDeed) return lend(errand);
  if (code == ahead || code == owned || code == set_column) return help_with_columns(errand);
  if (code == next_card || code == walk_hand || errand.what == kCountCopies) return help_with_hands(errand);
  code <= move_card || errand.what == kEndPlay ? help_with_cards(errand) : help_with_turns(errand);
}

// As Bookkeeper::decided.
void OwnTable::note_options(const Actor& who, int decision, int taken, int options, auto group_of) const {
  const auto count = [&](int first) { ledger_->count(first + who.pawn.get(field::player), who.game.get(field::game)); };
  if (options < 2) return;
  std::array<int, own::kMaxOptions> groups;
  groups.front() = group_of(taken);
  auto end = groups.begin() + 1;
  count(ledger_->layout().taken(decision, groups.front()));
  for (int option = 0; option < options; ++option) {
    const int group = group_of(option);
    if (std::find(groups.begin(), end, group) != end) continue;
    *end++ = group;
    count(ledger_->layout().passed(decision, group));
  }
}

void OwnTable::note(const Errand& errand) const {
  const LedgerLayout& layout = ledger_->layout();
  const auto [games, cells, amounts, unused] = errand.operands;
  if (errand.what <= kNoteCount) {
    const int first = errand.what == kNoteMoney ? layout.money(0) : layout.count(0);
    for (const int index : errand.places) ledger_->at(first + cells[index], games[index]) += amounts[index];
  } else if (layout.follows_play()) {
    const int first = errand.what == kNoteLanding ? layout.landings(0) : layout.ran(0);
    for (const int index : errand.places) ledger_->count(first + cells[index], games[index]);
  }
}

void OwnTable::note_choice(const Errand& errand) {
  const auto listed = [&](const Actor& who, int row) { return machine_->options()[row * kColumnLength + who.lane]; };
  if (errand.what == kNoteFork) {
    return each_actor(errand, [&](const Actor& who, int taken, int options) {
      const std::vector<int>& branches = book_->course.next(who.pawn.get(field::space));
      const auto group_of = [&](int option) { return branches[listed(who, kItemRows + option)]; };
      note_options(who, plan_.fork_decision, taken, options, group_of);
    });
  }
  each_actor(errand, [&, &choice = book_->choices[errand.number]](const Actor& who, int taken, int options) {
    const auto group_of = [&](int option) {
      return book_->group_of(choice, {listed(who, kItemRows + option), listed(who, kWrittenRows + option)}, option,
                             listed(who, kWrittenRows));
    };
    note_options(who, choice.decision, taken, options, group_of);
  });
}

}  // namespace lifesim::lanes
