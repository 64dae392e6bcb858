// Listing the options of a `choose` or a `pick`, and taking one.
#include "sim/lanes/effects/effect_writer.h"

namespace lifesim::lanes {
namespace {

constexpr int kFewOptions = 6;

// The option that is outside the group has the blank card.
bool card_tells_option(const own::Choice& choice) {
  return choice.offers_cards() && choice.options.size() == 2 && !choice.options.front().has_item;
}

}  // namespace

const own::Choice& EffectWriter::choice_ahead() const {
  const auto settles = std::find_if(routine_.code.begin() + at_, routine_.code.end(), [](const Instruction& step) {
    return step.code == own::Code::pick || step.code == own::Code::ask;
  });
  return book_.choices[settles->number];
}

bool EffectWriter::has_no_conditions(const Instruction& settles) const {
  const Instruction* step = &settles;
  int tests = 0;
  for (; step->code != own::Code::clear_options; --step) tests += step->jumps();
  return tests == 2;  // those of the loop
}

void EffectWriter::list(Value place, Value item, int written) {
  const own::Choice& choice = choice_ahead();
  if (!listed_.empty() && listed_.back().place.is_same(place)) listed_.pop_back();
  listed_.push_back({place});
  if (choice.items != Group::Of::nothing) listed_.back().item = item;
  if (code_.plan.recorded || (choice.options.size() > 1 && !card_tells_option(choice)))
    listed_.back().written = written;
}

void EffectWriter::store_options() {
  for (const Listed& option : std::exchange(listed_, {})) {
    if (option.item) flow_.put_option(kItemRows, option.place, *option.item);
    if (option.written) flow_.put_option(kWrittenRows, option.place, *option.written);
  }
  is_all_listed_here_ = false;
}

Value EffectWriter::listed(int rows, Value option) {
  if (!is_all_listed_here_) return flow_.option(rows, option);
  const auto part = [&](const Listed& one) { return *(rows == kItemRows ? one.item : one.written); };
  Value found = part(listed_.front());
  for (const Listed& later : std::span(listed_).subspan(1)) found = when(option == later.place, part(later), found);
  return found;
}

// A game without options is scored like the rest, so it needs one that is safe to read.
void EffectWriter::clear_options() {
  const own::Choice& choice = choice_ahead();
  store_options();
  write(kOptionCount, 0);
  list(0, choice.offers_players() ? actor_.entry : choice.offers_spaces() ? 0 : book_.no_card(), 0);
  is_all_listed_here_ = true;
}

// Every game writes past its last option, and those that take this one then count it.
void EffectWriter::add_option(const Instruction& step) {
  const own::Choice& choice = choice_ahead();
  Value count = read(kOptionCount).within({0, own::kMaxOptions});
  Value is_added = 1;
  if (step.code == own::Code::rank_option) {
    const Value best = value(step.a);
    is_added = (count == 0) | exactly(Op::greater_equal, value(step.c), best);
    count = when(is_here_ & exactly(Op::greater, value(step.c), best), 0, count);
    write(local_of(step.a), exactly(Op::select, is_added, value(step.c), best));
  }
  list(count, choice.items == Group::Of::numbers ? whole(step.b, {-kMaxAmount, kMaxAmount}) : whole(step.b),
       step.number);
  write(kOptionCount, code_.checked(count + is_added, {0, own::kMaxOptions}));
}

// Whether the step begins a loop that only offers each of a few cards that have just been drawn.
bool EffectWriter::lists_few_cards(int at) const {
  if (routine_.code[at].code != own::Code::next_card || routine_.code[at].number != 2) return false;
  const Instruction& begins = routine_.code[at - 1];
  return routine_.code[at + 1].code == own::Code::add_option &&
         (begins.code == own::Code::offer || begins.code == own::Code::draw_from_offer) &&
         begins.b.area == own::Area::constants && book_.constants[begins.b.index] < kFewOptions;
}

// The whole of that loop.
void EffectWriter::list_cards(const Instruction& step) {
  const Value head = code_.checked(read(step.b.index + own::kWalkCard), {});
  Value count = read(kOptionCount).within({0, own::kMaxOptions});
  Value link = head;
  for (int card = 0; card < rounded(book_.constants[routine_.code[at_ - 1].b.index]); ++card) {
    link = when(card == 0 ? 1 : link != head, code_.next_link(link), head);
    list(count, min(link, book_.no_card()), routine_.code[at_ + 1].number);
    count = count + (link != head);
  }
  write(kOptionCount, count);
  go(at_ + 1 + step.number, 1);
}

// As Seen::read_question.
Value EffectWriter::read_question(const own::Choice& choice, const own::QuestionFact& fact, Value item, Value written) {
  using From = own::QuestionFact::From;
  if (fact.from == From::nothing) return 0;
  if (fact.from == From::option_name) return written == fact.number;
  if (fact.from == From::column_of_row) return cell(fact.row, fact.number);
  const bool is_item = fact.variable == own::QuestionFact::kItem;
  const Value has_item = !is_item || choice.options.front().has_item ? 1 : written != 0;
  const Value named = is_item ? item : read(fact.variable);
  if (fact.from == From::value) return exactly(Op::select, has_item, named, 0);
  const Value card = code_.checked(named, {});
  return has_item * (fact.from == From::card_number ? card + 1 : flow_.cell(fact.row, fact.number, card));
}

Value EffectWriter::read_at_choice(const own::Choice& choice, int reading, Value option, Value item, Value written) {
  Player whose = actor_;
  if (reading >= own::kReadingsOfPlayer) {
    const own::QuestionFact& named = choice.facts[reading / own::kReadingsOfPlayer - 1];
    const bool is_item = named.variable == own::QuestionFact::kItem;
    if (named.from == own::QuestionFact::From::value) {
      const Value has_item = choice.options.front().has_item ? 1 : written != 0;
      whose = {is_item ? when(has_item, item, actor_.entry) : code_.checked(read(named.variable), {})};
    }
    reading %= own::kReadingsOfPlayer;
  }
  if (reading >= own::kReadOfQuestion)
    return read_question(choice, choice.facts[reading - own::kReadOfQuestion], item, written);
  return code_.read(whose, reading, {option});
}

void EffectWriter::settle_choice(const Instruction& step) {
  const own::Choice& choice = book_.choices[step.number];
  const auto branches = static_cast<int>(choice.options.size());
  const Value count = read(kOptionCount).within({0, own::kMaxOptions});
  const Value last = max(count - 1, 0);
  const bool are_all_open = choice.items == Group::Of::nothing && count.is(branches);
  // Known numbers that are all on offer need not be read back.
  const int outside = choice.options.front().has_item ? 0 : 1;
  const bool is_run = choice.first_number && branches == 1 + outside && has_no_conditions(step);
  const bool needs_list = choice.items == Group::Of::nothing ? !are_all_open : !is_run;
  if (code_.plan.recorded || (needs_list && (!is_all_listed_here_ || std::ssize(listed_) > kFewOptions)))
    store_options();
  const auto item_of = [&](Value option) {
    if (choice.items == Group::Of::nothing) return Value(0);
    if (is_run) return option + (*choice.first_number - outside);
    return listed(kItemRows, option)
        .within(choice.offers_cards()     ? Range{0, 1.0 * book_.no_card()}
                : choice.offers_players() ? Range{0, INT32_MAX}
                                          : Range{-kMaxAmount, kMaxAmount});
  };
  const auto written_of = [&](Value option) {
    if (card_tells_option(choice)) return item_of(option) != book_.no_card();
    return is_run          ? min(option, outside)
           : are_all_open  ? option
           : branches == 1 ? 0
                           : listed(kWrittenRows, option).within({0, branches - 1.0});
  };
  // Past a game's last option, that one is scored again, and cannot beat itself.
  const auto read_option = [&](Value candidate) {
    const Value option = min(candidate, last);
    const Value item = item_of(option);
    const Value written = written_of(option);
    return std::pair<Value, Reader>(
        option, [=, this, &choice](int reading) { return read_at_choice(choice, reading, option, item, written); });
  };
  const auto group_of = [&](Value option) {
    return code_.look_up(lanes::column_of(choice.options, &own::Choice::Branch::group), written_of(option));
  };
  const Value option =
      min(step.code == own::Code::pick ? below(code_.next_draw(actor_, count > 1), count)
                                       : code_.choose({choice.decision, actor_, count, count,
                                                       code_.next_tag(actor_, count > 1), read_option, group_of}),
          last);
  if (step.code == own::Code::ask && code_.plan.recorded)
    code_.help(kNoteChoice, step.number, {actor_.entry, option, count});
  if (choice.items != Group::Of::nothing) write(choice.variable, item_of(option));
  const Value written = when(count > 0, written_of(option), -1);
  for (int branch = 0; branch < branches; ++branch) go(choice.options[branch].step, written == branch);
  go(choice.step_if_none, count == 0);
  listed_.clear();
}

}  // namespace lifesim::lanes
