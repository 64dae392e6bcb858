// The machine's loop, its frames and its questions. What the other steps do is in machine_steps.cpp.
#include "engine/track/own/play/machine.h"

#include "engine/track/own/play/view.h"

namespace lifesim::own {
namespace {

constexpr Instruction kCaughtInCircle{Code::loop};

// The compiler never makes a step write to a table of the rulebook.
double* as_operands(const double* table) { return const_cast<double*>(table); }

}  // namespace

Machine::Machine(const Stage& stage) : stage_(stage) {
  areas_[static_cast<int>(Area::constants)] = as_operands(stage.book.constants.data());
  areas_[static_cast<int>(Area::scratch)] = scratch_.data();
  areas_[static_cast<int>(Area::shared)] = stage.own.shared.data();
}

bool Machine::begin(int routine, Setting setting) {
  State& own = stage_.own;
  const std::vector<Routine>& routines = stage_.book.routines;
  const int variables =
      own.frames.empty() ? 0 : own.frames.top().variables + routines[own.frames.top().routine].variables;
  if (own.frames.full() || variables + routines[routine].variables > kMaxVariablesInPlay) return false;
  own.frames.push({routine, 0, setting, static_cast<std::int16_t>(variables),
                   static_cast<std::int8_t>(stage_.table.mover), static_cast<std::uint8_t>(own.cards.offers)});
  return true;
}

void Machine::turn_to(int seat) {
  stage_.table.mover = seat;
  scratch_[kActor.index] = seat;
  areas_[static_cast<int>(Area::counters)] = stage_.own.counters[seat].data();
}

const Instruction* Machine::enter_frame() {
  const Frame& frame = stage_.own.frames.top();
  turn_to(stage_.table.mover);
  scratch_[kMover.index] = frame.mover;
  scratch_[kCardInPlay.index] = frame.setting.card;
  areas_[static_cast<int>(Area::variables)] = stage_.own.variables.data() + frame.variables;
  for (const Area row : {Area::space, Area::card, Area::self}) {
    areas_[static_cast<int>(row)] = as_operands(stage_.book.cells_of(frame.setting, row));
  }
  return stage_.book.routines[frame.routine].code.data();
}

// `done` may leave from inside an `as` or an offer.
void Machine::leave_frame() {
  State& own = stage_.own;
  const Frame frame = own.frames.pop();
  stage_.table.mover = frame.mover;
  for (; own.cards.offers > frame.offers; --own.cards.offers) withdraw(-1);
  if (frame.discards_card && own.cards.places[frame.setting.card] == kInPlay) move_card(frame.setting.card, kDiscarded);
}

// NOLINTNEXTLINE(readability-function-size): one switch, so that a step costs one jump
const Instruction* Machine::run() {
  State& own = stage_.own;
  const Instruction* code = enter_frame();
  const Instruction* next = code + own.frames.top().step;
  const auto save_place = [&] { own.frames.top().step = static_cast<int>(next - code); };
  while (true) {
    const Instruction& step = *next++;
    const auto jump_if = [&](bool jumps) {
      if (jumps) next = code + step.number;
    };
    switch (step.code) {
      case Code::copy: at(step.a) = at(step.b); break;
      case Code::add: at(step.a) = at(step.b) + at(step.c); break;
      case Code::subtract: at(step.a) = at(step.b) - at(step.c); break;
      case Code::multiply: at(step.a) = at(step.b) * at(step.c); break;
      case Code::compute: at(step.a) = apply(step.op, at(step.b), at(step.c)); break;
      case Code::roll: at(step.a) = roll(step); break;
      case Code::cash: at(step.a) = static_cast<double>(stage_.pawns[whole(step.b)]->cash); break;
      case Code::counter: at(step.a) = own.counters[whole(step.b)][step.number]; break;
      case Code::fact:
        at(step.a) =
            Seen{stage_.book, stage_.table, own, stage_.sight}.fact(whole(step.b), stage_.book.facts[step.number]);
        break;
      case Code::column: at(step.a) = stage_.book.card_cells(whole(step.b))[step.number]; break;
      case Code::holds: at(step.a) = copies_held(step); break;

      case Code::loop:
        if (!stage_.has_time()) return &kCaughtInCircle;
        [[fallthrough]];
      case Code::jump: jump_if(true); break;
      case Code::jump_if: jump_if(at(step.b) != 0); break;
      case Code::jump_unless: jump_if(at(step.b) == 0); break;
      case Code::jump_unless_less: jump_if(!(at(step.b) < at(step.c))); break;
      case Code::jump_unless_less_equal: jump_if(!(at(step.b) <= at(step.c))); break;
      case Code::jump_unless_equal: jump_if(at(step.b) != at(step.c)); break;
      case Code::jump_unless_not_equal: jump_if(at(step.b) == at(step.c)); break;
      case Code::next_player: jump_if(!next_player(step)); break;
      case Code::next_card: jump_if(!next_card(step)); break;

      case Code::pay: pay(whole(step.a), whole(step.b), at(step.c)); break;
      case Code::act_as: turn_to(whole(step.b)); break;
      case Code::clear_options: own.options.size = 0; break;
      case Code::add_option:
      case Code::rank_option: add_option(step); break;
      case Code::pick:
      case Code::ask:
        if (const int onward = step_after_choice(step); onward >= 0) {
          next = code + onward;
          break;
        }
        return nullptr;

      case Code::call:
      case Code::call_pay_day:
      case Code::obey:
      case Code::play:
        save_place();
        if (!stage_.has_time() || !call(step)) return &kCaughtInCircle;
        code = enter_frame();
        next = code + own.frames.top().step;
        break;
      case Code::leave:
        leave_frame();
        if (own.frames.empty()) return nullptr;
        code = enter_frame();
        next = code + own.frames.top().step;
        break;

      default:
        if (step.code >= Code::result) {
          save_place();
          return &step;
        }
        if (!change(step)) return &kCaughtInCircle;
    }
  }
}

// An expression sets nothing off, so it may run above a full stack of frames.
double Machine::evaluate(int routine, Setting setting) {
  State& own = stage_.own;
  const bool borrows_frame = own.frames.full();
  const Frame borrowed = borrows_frame ? own.frames.pop() : Frame{};
  begin(routine, setting);
  const double value = at(run()->b);
  own.frames.pop();
  if (borrows_frame) own.frames.push(borrowed);
  return value;
}

int Machine::steps_of(int routine, Setting setting) {
  return static_cast<int>(within(evaluate(routine, setting), -kMaxSpaces, kMaxSpaces, "a rules.move"));
}

void Machine::add_option(const Instruction& step) {
  auto& options = stage_.own.options;
  if (step.code == Code::rank_option) {
    if (!options.empty() && !(at(step.c) >= at(step.a))) return;
    if (at(step.c) > at(step.a)) options.size = 0;
    at(step.a) = at(step.c);
  }
  if (options.full()) fail("a choice has more than the limit of 256 options");
  options.push({static_cast<int>(within(at(step.b), -kMaxAmount, kMaxAmount, "an option")), step.number});
}

// The step to go on from, or -1 when a player must decide.
int Machine::step_after_choice(const Instruction& step) {
  State& own = stage_.own;
  own.choice = step.number;
  const Choice& choice = stage_.book.choices[own.choice];
  if (own.options.empty()) return choice.step_if_none;
  if (own.options.size == 1) return take_option(0);
  if (step.code == Code::pick) return take_option(stage_.dice.pick(stage_.next_draw(), own.options.size));
  stage_.ask(State::Asker::effect, choice.decision, own.options.size, stage_.next_tag());
  return -1;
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
