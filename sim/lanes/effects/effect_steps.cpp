// What each step of engine/track/own/code.h does, as in engine/track/own/play/machine_steps.cpp.
#include "sim/lanes/effects/effect_writer.h"

namespace lifesim::lanes {
namespace {

constexpr Range kAnAmount{-kMaxAmount, kMaxAmount};

}  // namespace

Value EffectWriter::value(own::Slot slot) {
  switch (slot.area) {
    case own::Area::constants: return book_.constants[slot.index];
    case own::Area::counters: return code_.counter(actor_, slot.index);
    case own::Area::shared: return code_.shared(slot.index);
    case own::Area::scratch:
    case own::Area::variables:
      return slot == own::kActor ? actor_.entry : slot == own::kCardInPlay ? card_in_play() : read(local_of(slot));
    default: return cell(slot.area, slot.index);
  }
}

// As Machine::within. Games that are elsewhere must not be spoiled by it.
Value EffectWriter::whole(own::Slot slot, Range allowed) {
  const Value number = exactly(Op::round, value(slot));
  const Value is_kept = number.range.is_inside(allowed) ? 1 : is_here_;
  return code_.checked(exactly(Op::select, is_kept, number, std::max(allowed.low, 0.0)), allowed);
}

Player EffectWriter::player(own::Slot slot) {
  const Value entry = code_.checked(value(slot), {}).within({0, INT32_MAX});
  const auto known = std::ranges::find_if(players_, [&](const Player& one) { return one.entry.is_same(entry); });
  return known != players_.end() ? *known : Player{entry};
}

Value EffectWriter::cell(own::Area row, int column) {
  const Value space = bits(code_.checked(read(kSetting), {}), 0, kCardShift);
  if (row != own::Area::self) return flow_.cell(row, column, row == own::Area::card ? card_in_play() : space);
  if (std::max(book_.first_changing(own::Area::space, column), book_.first_changing(own::Area::card, column)) >= 0)
    return when(card_in_play() == book_.no_card(), cell(own::Area::space, column), cell(own::Area::card, column));
  return flow_.cell(row, column, when(card_in_play() == book_.no_card(), space + book_.no_card(), card_in_play()));
}

// NOLINTNEXTLINE(readability-function-size): one case for each step
void EffectWriter::write_step(const Instruction& step) {
  using enum own::Code;
  const auto give = [&](Value result) { write(local_of(step.a), result); };
  const auto unless = [&](Op op) { branch(step, !exactly(op, value(step.b), value(step.c))); };
  switch (step.code) {
    case copy:
      if (!begins_loop_over_players(at_ + 1)) break;
      return begin_loop_over_players(static_cast<int>(book_.constants[step.b.index]));
    case jump:
    case loop: return go(at_ + 1 + step.number, 1);
    case jump_if: return branch(step, exactly(Op::not_equal, value(step.b), 0));
    case jump_unless: return branch(step, !exactly(Op::not_equal, value(step.b), 0));
    case jump_unless_less: return unless(Op::less);
    case jump_unless_less_equal: return unless(Op::less_equal);
    case jump_unless_equal: return unless(Op::equal);
    case jump_unless_not_equal: return unless(Op::not_equal);
    case own::Code::next_player:
    case next_player_with: return EffectWriter::next_player(step);
    case next_card: {
      if (lists_few_cards(at_)) return list_cards(step);
      const Value card = leaves_cards(at_) ? follow_link(step) : errand(step, {}, {}, {0, 1.0 * book_.no_card()});
      give(card);
      return branch(step, card == book_.no_card());
    }
    case pick:
    case ask: return settle_choice(step);
    case own::Code::call:
    case call_part:
    case call_pay_day:
    case obey:
    case play: return EffectWriter::call(step);
    case result:
      code_.set(field::argument, flow_.is_move(number_) ? whole(step.b, {-kMaxSpaces, kMaxSpaces})
                                                        : exactly(Op::not_equal, value(step.b), 0));
      [[fallthrough]];
    case own::Code::leave: return EffectWriter::leave();
    case win:
    case end_game: {
      const Value halts = errand(step, {}, {}, {0, 1});
      go(end_, halts);
      return go(at_ + 1, !halts);
    }
    default: break;
  }
  step.code <= holds ? give(EffectWriter::compute(step)) : change(step);
  go(at_ + 1, 1);
}

Value EffectWriter::compute(const Instruction& step) {
  using enum own::Code;
  const auto fact_of = [&](const Fact& fact) {
    const Value reading = code_.read(player(step.b), fact.reading);
    return fact.values.empty() ? reading : code_.look_up(std::span(fact.values), reading);
  };
  switch (step.code) {
    case copy: return value(step.b);
    case add:
      if (step.a == step.b && value(step.c).is(1) && !value(step.b).is_real)  // what counts up stays whole
        return code_.checked(value(step.b), {INT32_MIN, INT32_MAX - 1}) + 1;
      return exactly(Op::add, value(step.b), value(step.c));
    case subtract: return exactly(Op::subtract, value(step.b), value(step.c));
    case multiply: return exactly(Op::multiply, value(step.b), value(step.c));
    case own::Code::compute:
      if (step.number != 0) return in_decimal(step.op, value(step.b), value(step.c));
      return exactly(step.op, value(step.b), operands_of(step.op) == 2 ? value(step.c) : 0);
    case own::Code::roll: return EffectWriter::roll(step);
    case cash: return code_.cash(player(step.b));
    case counter: return code_.counter(player(step.b), step.number);
    case seated: {
      const Value places = min(max(whole(step.b), 1), code_.plan.players) - 1 - code_.seat(actor_);
      return code_.after(actor_, places + (places < 0) * code_.plan.players).entry;
    }
    case column: return flow_.cell(own::Area{step.counter}, step.number, whole(step.b));
    case ahead:
    case owned: return errand(step, whole(step.b), whole(step.c), {0, 1.0 * code_.plan.nowhere});
    case holds:
      if (step.number < book_.game_decks) return code_.held_row(player(step.b), step.number) == value(step.c);
      return code_.help(kCountCopies, step.number - book_.game_decks, {player(step.b).entry, value(step.c)},
                        {0, kMaxDeck}, Touches::only_reads);
    default: return fact_of(book_.facts[step.number]);
  }
}

Value EffectWriter::roll(const Instruction& step) {
  const Value word = step.number == own::kFirstOfMove ? code_.get(field::luck(kMoveWord)) : code_.next_draw(actor_, 1);
  return below(word, whole(step.b, {1, kMaxAmount})) + 1;
}

// Most games have nobody whose counter matches, and pass the loop by.
void EffectWriter::begin_loop_over_players(int first_place) {
  const Instruction& next = routine_.code[at_ + 1];
  places_[at_ + 1] = first_place;
  ++rounds_unrolled_;  // for the last, which does not come round
  Value has_member = next.code == own::Code::next_player || code_.is_along_rows();
  for (int place = first_place; !has_member.is(1) && place < code_.plan.players; ++place)
    has_member =
        has_member | exactly(Op::equal, code_.counter(code_.after(actor_, place), next.counter), value(next.c));
  go(at_ + 1, has_member);
  go(at_ + 2 + next.number, !has_member);
}

void EffectWriter::next_player(const Instruction& step) {
  if (places_[at_] == code_.plan.players) return go(at_ + 1 + step.number, 1);
  const Player member = players_.emplace_back(code_.after(actor_, places_[at_]++));
  write(local_of(step.a), member.entry);
  const Instruction& body = routine_.code[at_ + 1];
  const bool only_pays = step.number == 2 && body.code == own::Code::pay && (body.branch < 0 || !code_.plan.recorded) &&
                         (body.a == step.a || body.b == step.a);
  Value will_do = only_pays ? 1 : !code_.is_bankrupt(member);  // a payment passes over bankrupts by itself
  if (step.code == own::Code::next_player_with)
    will_do = will_do & exactly(Op::equal, code_.counter(member, step.counter), value(step.c));
  go(at_ + 1, will_do);
  go(ends_of_loops_.at(at_), !will_do);
}

// Whether no card moves during the walk, which then need only follow the links.
bool EffectWriter::leaves_cards(int top) const {
  const auto moves_cards = [](const Instruction& step) {
    using enum own::Code;
    return (step.code >= draw && step.code <= play && step.code != walk_hand) ||
           (step.code >= own::Code::call && step.code <= call_pay_day);
  };
  return std::ranges::none_of(std::span(routine_.code).subspan(top + 1, routine_.code[top].number), moves_cards);
}

void EffectWriter::begin_walk(const Instruction& step, Value head) {
  if (leaves_cards(at_ + 1)) return write(step.a.index + own::kWalkCard, head);
  locals_.erase(step.a.index + own::kWalkCard);  // the errands keep it
  errand({own::Code::walk_hand, step.a}, head);
}

Value EffectWriter::follow_link(const Instruction& step) {
  const Value next = code_.next_link(code_.checked(read(step.b.index + own::kWalkCard), {}));
  write(step.b.index + own::kWalkCard, next);
  return min(next, book_.no_card());
}

void EffectWriter::pay(const Instruction& step) {
  const Value source =
      !code_.plan.recorded || step.number != 0 ? step.number : flow_.source(card_in_play(), routine_.source);
  const Value amount = whole(step.c, kAnAmount);
  const Value told = code_.plan.recorded ? source : amount;
  step.code == own::Code::pay
      ? code_.pay(kPayPlayer, 0, {player(step.a).entry, amount, told, player(step.b).entry}, is_here_)
      : code_.pay_bank(actor_, step.code == own::Code::pay_bank ? 1 : -1, amount, told, is_here_);
}

Value EffectWriter::errand(const Instruction& step, std::optional<Value> b, std::optional<Value> c, Range range,
                           std::optional<Value> d) {
  const int walk = step.code == own::Code::next_card ? step.b.index : step.a.index;
  const StepErrand known{static_cast<std::uint8_t>(step.number), static_cast<std::uint8_t>(walk), step.counter};
  const bool is_walk = step.code == own::Code::next_card || step.code == own::Code::walk_hand;
  const bool deals = !is_walk && step.code >= own::Code::draw && step.code <= own::Code::move_card;
  if (deals) code_.forget(Area::own), code_.forget(Area::cards), code_.forget({Area::batch, 0, field::draws.column});
  return code_.help(static_cast<int>(step.code), std::bit_cast<int>(known),
                    {actor_.entry, b.value_or(actor_.entry), c.value_or(actor_.entry), d.value_or(actor_.entry)}, range,
                    is_walk || deals ? Touches::nothing : Touches::memory, is_here_);
}

void EffectWriter::change(const Instruction& step) {
  using enum own::Code;
  const auto place = [&](own::Slot slot) {
    return slot.area == own::Area::constants ? value(slot) : code_.seat(player(slot));
  };
  const auto where_here = [&](own::Slot slot, auto before) {
    return exactly(Op::select, is_here_, exactly(Op::round, value(slot)), is_here_.is(1) ? 0 : before());
  };
  constexpr Range kAnyHead{0, UINT16_MAX};
  switch (step.code) {
    case collect_from_bank:
    case pay_bank:
    case own::Code::pay: return EffectWriter::pay(step);
    case set_counter:
      return code_.set_counter(player(step.a), step.number,
                               where_here(step.b, [&] { return code_.counter(player(step.a), step.number); }));
    case set_shared:
      return code_.set_shared(step.number, where_here(step.b, [&] { return code_.shared(step.number); }));
    case set_fact: {
      const own::Settable& settable = book_.settable[step.number];
      return code_.set_fact(player(step.a), settable.reading, whole(step.b, {0, static_cast<double>(settable.most)}));
    }
    case set_column: return void(errand(step, whole(step.a), whole(step.b, kAnAmount)));
    case say: return;
    case act_as: actor_ = player(step.b); return;
    case draw: return write(local_of(step.a), errand(step, {}, code_.next_draw(actor_, 0), {0, 1.0 * book_.no_card()}));
    case offer:
    case draw_from_offer: {
      const Value wanted = whole(step.b, kAnAmount);
      const Value second_word = wanted.range.high > 1 ? code_.draw_after_next(actor_) : wanted;
      return begin_walk(step, errand(step, wanted, code_.next_draw(actor_, 0), kAnyHead, second_word));
    }
    case offer_all:
    case offer_for_sifting: return begin_walk(step, errand(step, value(step.b), {}, kAnyHead));
    case walk_hand: return begin_walk(step, place(step.b) + book_.decks[step.number].first_head);
    case withdraw_others: return void(errand(step, whole(step.a)));
    case move_card: return void(errand(step, whole(step.a), place(step.b)));
    case queue: return void(errand(step, whole(step.b, {-kMaxSpaces, kMaxSpaces})));
    case take_branch: return code_.set(actor_, field::branch, whole(step.b, {1, kMaxBranches}));
    case miss_turn: return void(code_.add_to(actor_, field::turns_to_miss, 1));
    case own::Code::clear_options: return EffectWriter::clear_options();
    case own::Code::add_option:
    case rank_option: return EffectWriter::add_option(step);
    case do_deed: return code_.do_deed(actor_, step.number);
    case do_kind: return flow_.do_kind(actor_, step.number);
    case choose_branch: return flow_.choose_branch(actor_);
    case go_bankrupt: code_.stop_working(actor_); [[fallthrough]];
    case withdraw:
    case end_turn: return void(errand(step));
    default: errand(step, value(step.b));
  }
}

void EffectWriter::call(const Instruction& step) {
  const bool is_of_card = step.code == own::Code::obey || step.code == own::Code::play;
  const Value card = is_of_card ? whole(step.a) : 0;
  const bool is_just_drawn = at_ > 0 && routine_.code[at_ - 1].code == own::Code::draw;
  if (step.code == own::Code::play && !(is_just_drawn && routine_.code[at_ - 1].a == step.a))
    errand({own::Code::move_card}, card, +own::kInPlay);
  const std::vector<std::int32_t> routines = flow_.called_by(step);
  code_.set(field::argument, is_of_card ? code_.get(actor_, field::space) + card * (1 << kCardShift)
                                        : code_.checked(read(kSetting), {}));
  code_.call(code_.look_up(routines, card), actor_.entry);
  const Value halts = flow_.may_halt(routines) ? code_.get(field::halted) : 0;
  if (step.code == own::Code::play) code_.help(kEndPlay, 0, {actor_.entry, card});
  go(end_, halts);
  go(at_ + 1, !halts);
}

}  // namespace lifesim::lanes
