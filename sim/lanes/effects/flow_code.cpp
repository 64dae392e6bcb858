// Where engine/track/own/play/flow.cpp sets off effects. Moving is in walk_code.cpp.
#include "sim/lanes/effects/flow_code.h"

#include "sim/lanes/effects/effect_writer.h"
#include "sim/lanes/kept.h"
#include "sim/lanes/machine/machine.h"

namespace lifesim::lanes {
namespace {

template <class Test>
bool has_step(const own::Rulebook& book, Test test) {
  return std::ranges::any_of(book.routines,
                             [&](const own::Routine& routine) { return std::ranges::any_of(routine.code, test); });
}

bool keeps_travellers(const own::Rulebook& book) {
  return book.move != own::kNoRoutine || has_step(book, [&](const own::Instruction& step) {
           const bool goes_on = step.b.area == own::Area::constants && book.constants[step.b.index] >= 0;
           return step.code == own::Code::go_by_space ||
                  (step.code == own::Code::queue &&
                   (step.number == own::Task::move ? !goes_on : step.number == own::Task::move_to));
         });
}

// Whether anything could tell that a pawn has taken a fork's first branch without a look.
bool heeds_forks(const TrackPlan& plan, const own::Rulebook& book) {
  const auto steers = [](const own::Instruction& step) {
    return step.code == own::Code::take_branch || step.code == own::Code::choose_branch;
  };
  bool closes_branches = false;
  for (int space = 0; space < plan.nowhere; ++space) closes_branches |= book.course[space].open_if != own::kNoRoutine;
  return plan.recorded || plan.is_asked(plan.fork_decision) || closes_branches || plan.own.keeps_travellers ||
         has_step(book, steers);
}

// Whether nothing could tell that a pawn had stopped at the foot of a ladder. A rival who is moved may land with
// another move still under way, which the jump would end.
bool climbs_ladders(const TrackPlan& plan, const own::Rulebook& book) {
  return !plan.recorded && !plan.own.has_side_luck && !book.bumping &&
         !has_step(book, [](const own::Instruction& step) { return step.code == own::Code::act_as; });
}

// The totals over held cards cannot pass the sums of their columns, unless those change.
std::vector<Range> counter_ranges(const own::Rulebook& book, bool cards_change) {
  constexpr Range kAny{-kMostInOwnRules, kMostInOwnRules};
  std::vector<Range> ranges(book.counter_names.size(), kAny);
  for (const own::OwnDeck& deck : cards_change ? std::span<const own::OwnDeck>() : book.decks) {
    ranges[deck.held_counter] = {0, 0};
    for (const own::OwnDeck::Total& total : deck.totals) ranges[total.counter] = {0, 0};
  }
  for (int card = 0; !cards_change && card < book.no_card(); ++card) {
    const own::OwnDeck& deck = book.decks[book.cards[card].deck];
    ++ranges[deck.held_counter].high;
    for (const own::OwnDeck::Total& total : deck.totals) {
      const double cell = book.card_cells(card)[total.column];
      (cell < 0 ? ranges[total.counter].low : ranges[total.counter].high) += cell;
    }
  }
  return ranges;
}

// Of the totals over cards, only those that something reads are kept up.
void list_kept_counters(OwnRules& own, int players) {
  const own::Rulebook& book = *own.book;
  std::vector<bool> is_kept(book.counter_names.size(), true);
  for (const own::OwnDeck& deck : book.decks) {
    for (const auto [column, slot] : deck.totals) is_kept[slot] = own.cards_change || own.is_counter_read[slot];
  }
  for (int card = 0; card < book.no_card(); ++card) {
    own.shares.push_back({book.deck_of(card).held_counter * kWordsOfCounter, 1});
    for (const auto [column, slot] : book.deck_of(card).totals) {
      if (is_kept[slot])
        own.shares.push_back({slot * kWordsOfCounter, static_cast<std::int32_t>(book.card_cells(card)[column])});
    }
    own.first_shares.push_back(own.shares.size());
  }
  for (int slot = 1; slot < std::ssize(is_kept); ++slot) {
    for (int seat = 0; is_kept[slot] && seat < players; ++seat)
      own.columns.push_back(slot * kWordsOfCounter + seat * kGamesPerBatch);
  }
  for (int word = own.first_shared; word < own.first_changing; word += kColumnLength) own.columns.push_back(word);
}

// An odd number of cache lines keeps the games from crowding into a few sets of the cache.
LaneCards::Layout lay_out_cards(const own::Rulebook& book, int most_offers) {
  const auto after = [](std::size_t bytes) { return static_cast<std::int64_t>((bytes + 7) / 8 * 8); };
  const std::int64_t piles = after(LaneCards::kPlaces + book.cards.size());
  const std::int64_t links = after(piles + sizeof(std::uint16_t) * book.no_card());
  const std::size_t bytes = links + sizeof(own::Link) * (book.first_head_of_offers + most_offers);
  return {piles, links, after(((bytes + kCacheLine - 1) / kCacheLine | 1) * kCacheLine) / 4};
}

}  // namespace

std::string add_own_rules(TableCode& code, const own::State& start) {
  TrackPlan& plan = code.plan;
  OwnRules& own = plan.own;
  const own::Rulebook& book = *own.book;
  if (plan.most_holdings < plan.start_cash) return "a single move might overflow a lane";
  own.start = std::make_unique<own::State>(start);
  own.has_bankrupts = has_step(book, [](const own::Instruction& step) { return step.code == own::Code::go_bankrupt; });
  for (const DecisionPlan& decision : plan.decisions) {
    for (const SharedChooser& shared : decision.choosers) own.counts_questions |= shared.chooser->needs_luck;
  }
  own.keeps_travellers = keeps_travellers(book);
  own.heeds_forks = heeds_forks(plan, book);
  own.has_side_luck = book.game_decks > 0;
  own.climbs_ladders = climbs_ladders(plan, book);
  own.cards_change = std::ranges::max(book.past_changing.back()) > 0;
  own.counter_ranges = counter_ranges(book, own.cards_change);
  if (std::ranges::any_of(own.counter_ranges,
                          [](Range range) { return std::max(-range.low, range.high) > kMostInOwnRules; }))
    return "the cards' totals might overflow a lane";
  for (const own::Routine& routine : book.routines)
    own.most_offers =
        std::clamp(std::ranges::max(open_offers(routine)) * Machine::kDeepest, own.most_offers, own::kMaxOffers);
  own.cards = lay_out_cards(book, own.most_offers);
  own.is_counter_read.resize(book.counter_names.size());
  own.first_shared = static_cast<int>(book.counter_names.size()) * kWordsOfCounter;
  own.first_changing =
      own.first_shared + static_cast<int>(book.shared_names.size() + book.decks.size()) * kColumnLength;
  own.words = own.first_changing + static_cast<int>(book.changing_at_start.size()) * kGamesPerBatch;
  if (!FlowCode(code).write()) return "loops over players lie too deep inside one another";
  code.write_decisions(book.game_decisions);
  list_kept_counters(own, plan.players);
  return "";
}

FlowCode::FlowCode(TableCode& code)
    : code_(code),
      plan_(code.plan),
      book_(*code.book),
      course_(book_.course),
      halting_(routines_that_reach({own::Code::win, own::Code::end_game})),
      ending_early_(routines_that_reach({own::Code::win, own::Code::end_game, own::Code::go_bankrupt})),
      interrupting_(routines_that_reach({own::Code::win, own::Code::end_game, own::Code::queue, own::Code::spin_again,
                                         own::Code::end_turn, own::Code::go_bankrupt})) {}

// The edition's routines keep their numbers.
bool FlowCode::write() {
  for (std::size_t count = 0; count < book_.routines.size(); ++count) code_.add_routine();
  if (plan_.own.heeds_forks) write_choose_branch();
  for (int number = 0; number < std::ssize(book_.routines); ++number) {
    if (!EffectWriter(code_, *this, number).write()) return false;
  }
  lay_out_hops();
  write_turns();
  write_walk();
  return true;
}

std::vector<std::int32_t> FlowCode::called_by(const own::Instruction& step) const {
  if (step.code == own::Code::obey || step.code == own::Code::play)
    return column_of(book_.cards, &own::OwnCard::effect);
  if (step.code == own::Code::call || step.code == own::Code::call_part) return {step.number};
  return {step.code == own::Code::call_pay_day ? book_.on[own::kOnPayDay] : kNoRoutine};
}

bool FlowCode::any(const std::vector<bool>& marked, const Routines& routines) {
  return std::ranges::any_of(routines, [&](int routine) { return routine != kNoRoutine && marked[routine]; });
}

std::vector<bool> FlowCode::routines_that_reach(std::initializer_list<own::Code> codes) const {
  std::vector<bool> marked(book_.routines.size());
  const auto reaches = [&](const own::Instruction& step) {
    return std::ranges::count(codes, step.code) > 0 || any(marked, called_by(step));
  };
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t number = 0; number < marked.size(); ++number) {
      if (!marked[number] && std::ranges::any_of(book_.routines[number].code, reaches))
        marked[number] = has_grown = true;
    }
  }
  return marked;
}

// `nowhere` has an empty square.
FlowCode::Routines FlowCode::by_space(const std::function<int(int, const own::Square&)>& of_square) const {
  Routines values;
  for (int space = 0; space < plan_.nowhere; ++space) values.push_back(of_square(space, course_[space]));
  values.push_back(of_square(std::min(course_.end(), plan_.nowhere - 1), {}));
  return values;
}

Value FlowCode::cell(own::Area row, int column, Value index) {
  if (const int first = book_.first_changing(row, column); first >= 0 && row != own::Area::self)
    return code_.changing(index + first);
  std::vector<std::int32_t>& cells = cells_[{row, column}];
  if (cells.empty()) {
    const int cards = row == own::Area::space ? 0 : book_.no_card() + (row == own::Area::card);
    for (int card = 0; card < cards; ++card) cells.push_back(static_cast<std::int32_t>(book_.card_cells(card)[column]));
    for (int space = 0; row != own::Area::card && space <= plan_.nowhere; ++space)
      cells.push_back(static_cast<std::int32_t>(book_.row_cells(space)[column]));
  }
  return code_.look_up(cells, index);
}

Value FlowCode::source(Value card, int otherwise) {
  return when(card == book_.no_card(), otherwise, code_.look_up(column_of(book_.cards, &own::OwnCard::source), card));
}

Value FlowCode::option(int rows, Value number) {
  const int known = number.is_constant() ? static_cast<int>(number.range.low) : 0;
  return code_.load({Area::options, (rows + known) * kColumnLength, rows},
                    code_.game() + (number - known) * kColumnLength);
}

void FlowCode::put_option(int rows, Value number, Value value) {
  const int known = number.is_constant() ? static_cast<int>(number.range.low) : 0;
  code_.store({Area::options, (rows + known) * kColumnLength, rows}, code_.game() + (number - known) * kColumnLength,
              value);
}

void FlowCode::do_kind(const Player& player, int kind) {
  if (kind == kPayDay)
    return code_.receive(player, when(code_.get(player, field::retired), 0, code_.salary(player)), +kSalary);
  const Value acts = (code_.get(player, field::space) != plan_.nowhere) & !code_.get(player, field::retired);
  code_.add_to(player, field::side_moves, acts);
  if (code_.can_act(kind)) code_.help(kDoKind, kind, {player.entry, acts});
}

void FlowCode::choose_branch(const Player& player) {
  const Routines asking =
      by_space([&](int, const own::Square& square) { return square.fork ? choosing_branch_ : kNoRoutine; });
  code_.set(field::argument, 0);
  code_.call(code_.look_up(asking, code_.get(player, field::space)), player.entry);
}

// Its argument is twice the steps left, plus 1 if the question has the fork's own tag. With every branch closed, all
// are open.
void FlowCode::write_choose_branch() {
  code_.begin_for(true);
  const Player player{code_.entries()};
  const Value argument = code_.get(field::argument);
  const Value fork = code_.get(player, field::space);
  const Value branches = code_.look_up(plan_.branches, fork);
  const Value has_own_tag = bits(argument, 0, 1);
  const Value tag = when(has_own_tag, fork + fork_tag(0), code_.next_tag(player, !has_own_tag));
  std::vector<Value> is_open;
  Value any_open = 0;
  for (int branch = 0; branch < plan_.most_branches; ++branch) {
    const Routines firsts = by_space([&](int at, const own::Square& square) {
      return square.fork && branch < std::ssize(course_.next(at)) ? course_.next(at)[branch] : 0;
    });
    const Routines conditions = by_space(
        [&](int at, const own::Square& square) { return square.fork ? course_[firsts[at]].open_if : kNoRoutine; });
    const Value exists = branch < 2 ? 1 : branches > branch;
    is_open.push_back(exists & applies(player, when(exists, code_.look_up(conditions, fork), kNoRoutine),
                                       code_.look_up(firsts, fork)));
    any_open = any_open | is_open.back();
  }
  Value count = 0;
  for (int branch = 0; branch < plan_.most_branches; ++branch) {
    put_option(kItemRows, count, branch);
    count = count + when(any_open, is_open[branch], branches > branch);
  }
  const auto read_branch = [&](Value candidate) {
    const Value number = min(candidate, count - 1);
    const Option branch{
        .number = number, .card = option(kItemRows, number), .steps_left = bits(argument, 1, kLaneBits - 1)};
    return std::pair<Value, Reader>(number, [=, this](int reading) { return code_.read(player, reading, branch); });
  };
  const Value taken = code_.choose({plan_.fork_decision, player, count, count, tag, read_branch, [&](Value number) {
                                      return code_.first_space(player, option(kItemRows, number));
                                    }});
  if (plan_.recorded) code_.help(kNoteFork, 0, {player.entry, taken, count});
  code_.set(player, field::branch, option(kItemRows, taken) + 1);
  code_.end_routine(choosing_branch_ = code_.add_routine());
}

void FlowCode::call(const Player& player, Value routine, Value space) {
  if (routine.is(kNoRoutine)) return;
  code_.set(field::argument, space + (book_.no_card() << kCardShift));
  code_.call(routine, player.entry);
}

Value FlowCode::applies(const Player& player, Value condition, Value space) {
  call(player, condition, space);
  return (condition == kNoRoutine) | code_.get(field::argument);
}

// For the mover. Gives where what was to follow must wait.
Value FlowCode::perform(const Routines& routines, Value space, Value is_due) {
  call(code_.mover(), when(is_due, code_.look_up(routines, space), kNoRoutine), space);
  return any(interrupting_, routines) ? code_.get(field::interrupted) : 0;
}

// Ends the block.
void FlowCode::interrupt(Value is_due, own::Task::Kind then, const std::function<Value()>& amount) {
  if (is_due.is(0)) return;
  const int waits = code_.add_label();
  code_.send(waits, code_.entries(), is_due);
  code_.begin_block(waits);
  code_.help(kInterrupt, then, {code_.mover().entry, amount ? amount() : 0});
}

int FlowCode::routine(const std::function<void()>& body) {
  code_.begin_for(false);
  body();
  const int number = code_.add_routine();
  code_.end_routine(number);
  return number;
}

void FlowCode::run_occasion(own::Occasion occasion) {
  for (int seat = 0; seat < plan_.players; ++seat) {
    const Value ahead = seat - code_.seat(code_.mover());
    const Player player = code_.after(code_.mover(), ahead + (ahead < 0) * plan_.players);
    const Value is_out = code_.is_bankrupt(player) | code_.get(field::halted);
    call(player, when(is_out, kNoRoutine, book_.on[occasion]), code_.get(player, field::space));
  }
}

void FlowCode::write_turns() {
  OwnRules& own = plan_.own;
  const auto has = [&](own::Occasion occasion) { return book_.on[occasion] != own::kNoRoutine; };
  if (has(own::kOnStart)) own.opening = routine([&] { run_occasion(own::kOnStart); });
  if (has(own::kOnEnd) || book_.score) {
    own.closing = routine([&] {
      run_occasion(own::kOnEnd);
      for (int place = 0; book_.score && place < plan_.players; ++place) {
        const Player player = code_.after(code_.mover(), place);
        code_.set_counter(player, book_.score_counter, code_.value_for(*book_.score, player));
      }
    });
  }
  const auto at_starts = [&](auto member) {
    return by_space([&](int at, const own::Square& square) {
      return std::ranges::count(book_.starts, at) > 0 && square.on_landing != own::kNoRoutine ? square.*member
                                                                                              : kNoRoutine;
    });
  };
  own.setting_out = routine([&] {
    const Value acts = applies(code_.mover(), code_.look_up(at_starts(&own::Square::only_if), space()), space());
    interrupt(perform(at_starts(&own::Square::on_landing), space(), acts), own::Task::begin_turn, nullptr);
  });
  own.landings = LookUp(by_space([&](int, const own::Square& square) {
    return 2 * (pays_wage(square.on_landing) ? kNoRoutine : square.on_landing) + square.spins_again;
  }));
}

}  // namespace lifesim::lanes
