// The machine's loop, its frames and its questions. What the other steps do is in machine_steps.cpp.
#include "engine/track/own/play/machine.h"

#include <cmath>

#include "engine/language/decimal.h"
#include "engine/track/own/holdings.h"
#include "engine/track/own/play/view.h"

namespace lifesim::own {
namespace {

constexpr Instruction kCaughtInCircle{Code::loop};
constexpr Money kSafeCash = static_cast<Money>(kMaxScore) - kMaxAmount;  // no one amount takes it past the limit

// Most amounts are whole, and need neither rounding nor turning round.
bool is_plain_amount(double amount) {
  return amount >= 0 && amount <= kMaxAmount && static_cast<double>(static_cast<Money>(amount)) == amount;
}

}  // namespace

Machine::Machine(const Stage& stage) : stage_(stage), no_card_(static_cast<std::int16_t>(stage.book.no_card())) {
  area(Area::constants) = as_operands(stage.book.constants.data());
  area(Area::scratch) = scratch_.data();
  area(Area::shared) = stage.own.shared.data();
}

inline bool Machine::push_frame(int routine, Setting setting, int most_variables) {
  State& own = stage_.own;
  const std::vector<Routine>& routines = stage_.book.routines;
  const int variables =
      own.frames.empty() ? 0 : own.frames.top().variables + routines[own.frames.top().routine].variables;
  if (own.frames.full() || variables + routines[routine].variables > most_variables) return false;
  own.frames.push({routine, 0, setting, static_cast<std::int16_t>(variables),
                   static_cast<std::int16_t>(stage_.table.mover), static_cast<std::int16_t>(own.cards.counts.offers)});
  return true;
}

// Gives the step that the frame is at.
inline const Instruction* Machine::enter_frame() {
  const Frame& frame = stage_.own.frames.top();
  turn_to(stage_.table.mover);
  scratch_[kMover.index] = frame.mover;
  scratch_[kCardInPlay.index] = frame.setting.card;
  area(Area::variables) = stage_.own.variables.data() + frame.variables;
  area(Area::space) = as_operands(stage_.book.row_cells(frame.setting.space));
  area(Area::card) = as_operands(stage_.book.card_cells(frame.setting.card));
  area(Area::self) = frame.setting.card == no_card_ ? area(Area::space) : area(Area::card);
  return code_in_hand() + frame.step;
}

// Whether another is left. `done` may leave from inside an `as` or an offer.
inline bool Machine::leave_frame() {
  State& own = stage_.own;
  const Frame& frame = own.frames.items[--own.frames.size];
  stage_.table.mover = frame.mover;
  while (own.cards.counts.offers > frame.offers) stage_.dealer().end_offer();
  if (frame.discards_card) stage_.dealer().end_play(frame.setting.card);
  return !own.frames.empty();
}

// The next step to run, or null when effects have set one another off too deeply.
[[gnu::noinline]] const Instruction* Machine::call(const Instruction& step) {
  if (step.code != Code::call_part && !stage_.has_time()) return nullptr;
  Frame& caller = stage_.own.frames.top();
  Setting setting = caller.setting;
  int routine = step.code == Code::call_pay_day ? stage_.book.on[kOnPayDay] : step.number;
  if (step.code == Code::obey || step.code == Code::play) {
    setting = {static_cast<std::int16_t>(actor_->space), static_cast<std::int16_t>(whole(step.a))};
    const OwnCard& card = stage_.book.cards[setting.card];
    if (step.code == Code::play) move_card(setting.card, kInPlay);
    const bool has_room = stage_.own.frames.size < kMaxFrames - 1;  // or the effect itself might not have
    routine = has_room && !actor_->retired && settle(card.tariff) ? kNoRoutine : card.effect;
    if (step.code == Code::play && routine == kNoRoutine) move_card(setting.card, kDiscarded);
  }
  if (routine == kNoRoutine) return &step + 1;
  caller.step = static_cast<int>(&step + 1 - code_in_hand());
  if (!push_frame(routine, setting)) return nullptr;
  stage_.own.frames.top().discards_card = step.code == Code::play;
  return enter_frame();
}

const Instruction* Machine::stop_at(const Instruction& step, const Instruction* reason) {
  stage_.own.frames.top().step = static_cast<int>(&step - code_in_hand());
  stage_.own.in_circle = reason == &kCaughtInCircle;
  return reason;
}

inline void Machine::collect_from_bank(const Instruction& step) {
  const double amount = at(step.c);
  if (stage_.listening || actor_->retired || !is_plain_amount(amount) || actor_->cash > kSafeCash) [[unlikely]] {
    return pay(kBank, stage_.table.mover, step);
  }
  actor_->cash += static_cast<Money>(amount);
}

inline void Machine::pay_bank(const Instruction& step) {
  const double amount = at(step.c);
  if (stage_.listening || actor_->retired || !is_plain_amount(amount) || actor_->cash < static_cast<Money>(amount)) {
    return pay(stage_.table.mover, kBank, step);
  }
  actor_->cash -= static_cast<Money>(amount);
}

template <bool kListening>
// NOLINTNEXTLINE(readability-function-size): one switch, so that a step costs one jump
const Instruction* Machine::run(const Instruction* next) {
  State& own = stage_.own;
  while (true) {
    const Instruction& step = *next++;
    if (kListening && step.branch >= 0)
      stage_.tell({.kind = EventKind::ran, .seat = stage_.table.mover, .item = step.branch});
    const auto jump_if = [&](bool jumps) {
      if (jumps) next += step.number;
    };
    switch (step.code) {
      case Code::copy: at(step.a) = at(step.b); break;
      case Code::add: at(step.a) = at(step.b) + at(step.c); break;
      case Code::subtract: at(step.a) = at(step.b) - at(step.c); break;
      case Code::multiply: at(step.a) = at(step.b) * at(step.c); break;
      case Code::compute:
        at(step.a) = step.number != 0 ? apply_in_decimal(step.op, at(step.b), at(step.c))
                                      : apply(step.op, at(step.b), at(step.c));
        break;
      case Code::roll: at(step.a) = roll(step); break;
      case Code::cash: at(step.a) = static_cast<double>(stage_.pawns[whole(step.b)]->cash); break;
      case Code::loans: at(step.a) = static_cast<double>(stage_.pawns[whole(step.b)]->loans); break;
      case Code::counter: at(step.a) = own.counters[whole(step.b)][step.number]; break;
      case Code::fact:
        at(step.a) =
            Seen{stage_.book, stage_.table, own, stage_.sight}.fact(whole(step.b), stage_.book.facts[step.number]);
        break;
      case Code::seated: at(step.a) = std::max(whole(step.b) - 1, 0); break;
      case Code::column:
        at(step.a) = stage_.book.cell(own.changing.data(), Area{step.counter}, whole(step.b), step.number);
        break;
      case Code::ahead: at(step.a) = stage_.book.course.ahead(actor_->space, whole(step.b)); break;
      case Code::owned: at(step.a) = next_owned(stage_.book, own.changing.data(), whole(step.b), whole(step.c)); break;
      case Code::holds: at(step.a) = copies_held(step); break;

      case Code::loop:
        if (!stage_.has_time()) return stop_at(step, &kCaughtInCircle);
        [[fallthrough]];
      case Code::jump: jump_if(true); break;
      case Code::jump_if: jump_if(at(step.b) != 0); break;
      case Code::jump_unless: jump_if(at(step.b) == 0); break;
      case Code::jump_unless_less: jump_if(!(at(step.b) < at(step.c))); break;
      case Code::jump_unless_less_equal: jump_if(!(at(step.b) <= at(step.c))); break;
      case Code::jump_unless_equal: jump_if(at(step.b) != at(step.c)); break;
      case Code::jump_unless_not_equal: jump_if(at(step.b) == at(step.c)); break;
      case Code::next_player: jump_if(!next_player(step)); break;
      case Code::next_player_with: jump_if(!next_player_with(step)); break;
      case Code::next_card: jump_if(!next_card(step)); break;

      case Code::collect_from_bank: collect_from_bank(step); break;
      case Code::pay_bank: pay_bank(step); break;
      case Code::pay: pay(whole(step.a), whole(step.b), step); break;
      case Code::set_counter:
        set_counter(own.counters[whole(step.a)][step.number], whole(step.a), stage_.book.counter_names[step.number],
                    at(step.b));
        break;
      case Code::act_as: turn_to(whole(step.b)); break;
      case Code::draw:
        at(step.a) =
            stage_.dealer().draw(stage_.book.decks[step.number], step.counter != 0 ? +kInPlay : stage_.table.mover);
        break;

      case Code::clear_options: own.options.size = 0; break;
      case Code::add_option:
      case Code::rank_option: add_option(step); break;
      case Code::pick:
      case Code::ask:
        next = settle_choice(step);
        if (next == nullptr) return nullptr;
        break;
      case Code::call:
      case Code::call_part:
      case Code::call_pay_day:
      case Code::obey:
      case Code::play:
        next = call(step);
        if (next == nullptr) return stop_at(step, &kCaughtInCircle);
        break;
      case Code::leave:
        if (!leave_frame()) return nullptr;
        next = enter_frame();
        break;

      default:
        if (step.code >= Code::result) return stop_at(step, &step);
        if (!change(step)) return stop_at(step, &kCaughtInCircle);
    }
  }
}

template const Instruction* Machine::run<false>(const Instruction* next);
template const Instruction* Machine::run<true>(const Instruction* next);

const Instruction* Machine::resume() {
  if (stage_.own.in_circle) return &kCaughtInCircle;
  const Instruction* step = run(enter_frame());
  if (step != nullptr) ++stage_.own.frames.top().step;
  return step;
}

// An expression sets nothing off, so it may run above a full stack of frames.
double Machine::evaluate(int routine, int space) {
  State& own = stage_.own;
  const bool borrows_frame = own.frames.full();
  const Frame borrowed = borrows_frame ? own.frames.pop() : Frame{};
  push_frame(routine, {static_cast<std::int16_t>(space), no_card_}, static_cast<int>(own.variables.size()));
  const double value = at(run(enter_frame())->b);
  own.frames.pop();
  if (borrows_frame) own.frames.push(borrowed);
  return value;
}

int Machine::steps_of(int routine, int space) {
  return static_cast<int>(within(evaluate(routine, space), -kMaxSpaces, kMaxSpaces, "a rules.move"));
}

inline void Machine::add_option(const Instruction& step) {
  auto& options = stage_.own.options;
  if (step.code == Code::rank_option) {
    if (!options.empty() && !(at(step.c) >= at(step.a))) return;
    if (at(step.c) > at(step.a)) options.size = 0;
    at(step.a) = at(step.c);
  }
  if (options.full()) fail("a choice has more than the limit of 256 options");
  const double item = at(step.b);
  if (!(std::abs(item) <= kMaxAmount)) fail_on(item, -kMaxAmount, kMaxAmount, "an option");
  options.push({static_cast<int>(item), step.number});
}

// The next step to run, or null when the game must stop for a player to decide.
const Instruction* Machine::settle_choice(const Instruction& step) {
  State& own = stage_.own;
  own.choice = step.number;
  const Choice& choice = stage_.book.choices[own.choice];
  if (own.options.empty()) return code_in_hand() + choice.step_if_none;
  int option = 0;
  if (own.options.size > 1) {
    option = step.code == Code::pick
                 ? stage_.dice.pick(stage_.next_draw(), own.options.size)
                 : stage_.ask(State::Asker::effect, choice.decision, own.options.size, stage_.next_tag());
  }
  return option == kUnanswered ? nullptr : code_in_hand() + take_option(option);
}

int Machine::take_option(int option) {
  State& own = stage_.own;
  const Choice& choice = stage_.book.choices[own.choice];
  const OpenOption& taken = own.options.items[option];
  if (choice.items != Group::Of::nothing) own.variables[own.frames.top().variables + choice.variable] = taken.item;
  return choice.options[taken.option].step;
}

void Machine::answer(int option) { stage_.own.frames.top().step = take_option(option); }

}  // namespace lifesim::own
