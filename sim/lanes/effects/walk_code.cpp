// The part of engine/track/own/play/flow_moves.cpp that hops cannot do: the spaces and forks where own rules have a
// say. Between those, the pawn goes back to its hops.
#include "sim/lanes/effects/flow_code.h"

namespace lifesim::lanes {

// The labels of its blocks.
struct FlowCode::Walk {
  int goes_on, arrives, lands, passes, steps_off, has_left, forks, halts;
};

void FlowCode::find_wage() {
  const int routine = book_.on[own::kOnPayDay];
  if (book_.pays_salary || routine == own::kNoRoutine || plan_.recorded) return;  // a ledger counts its runs
  const own::Tariff& wage = book_.for_pay_day;
  if (wage.base < 0 || wage.rate < 0 || wage.due_when != own::Tariff{}.due_when ||
      (wage.rate > 0 && wage.counter == own::kNumberCounter))
    return;
  plan_.own.wage = {wage.exists, wage.counter, static_cast<std::int32_t>(wage.base),
                    static_cast<std::int32_t>(wage.rate)};
  if (wage.rate > 0) {
    plan_.own.wage.least_count = 0;
    plan_.own.wage.most_count = static_cast<std::int32_t>((kMaxAmount - wage.base) / wage.rate);
  }
  plan_.own.is_counter_read[wage.counter] = true;
}

// Where a space leads whose whole effect is to `go to` another, if hops climb such ladders.
std::optional<int> FlowCode::ladder_from(int space) const {
  const own::Square& square = course_[space];
  if (!plan_.own.climbs_ladders || square.kind != kPlain || square.stop || square.on_landing == own::kNoRoutine)
    return std::nullopt;
  const std::vector<own::Instruction>& steps = book_.routines[square.on_landing].code;
  if (steps.size() != 2 || steps[0].code != own::Code::queue || steps[0].number != own::Task::go_to)
    return std::nullopt;
  const own::Slot slot = steps[0].b;
  const bool is_fixed =
      (slot.area == own::Area::space || slot.area == own::Area::self) && slot.index == own::kTargetColumn;
  const double target = slot.area == own::Area::constants ? book_.constants[slot.index]
                        : is_fixed                        ? book_.row_cells(space)[slot.index]
                                                          : -1;
  return target >= 0 && target < plan_.nowhere ? std::optional(static_cast<int>(target)) : std::nullopt;
}

std::int32_t FlowCode::landing_hop(int space) const {
  if (const std::optional<int> top = ladder_from(space); top && !ladder_from(*top)) return hop_onto(*top, 0);
  const own::Square& square = course_[space];
  const bool is_paid = book_.pays_salary ? square.kind == kPayDay : pays_wage(square.on_landing);
  const bool has_effect = square.spins_again || (square.on_landing != own::kNoRoutine && !pays_wage(square.on_landing));
  return space | square.kind << Hop::kKindShift | is_paid << Hop::kPayDaysShift | (has_effect ? kOwnHop : 0);
}

std::int32_t FlowCode::hop_from(int space, int steps) const {
  const own::Square& square = course_[space];
  if (space == course_.end() || square.on_leaving != own::kNoRoutine) return own_hop(space, kStepsOff, steps + 1);
  if (square.fork)
    return plan_.own.heeds_forks ? own_hop(space, kForks, steps + 1) : hop_onto(course_.next(space).front(), steps - 1);
  const own::Course::Leap leap = course_.leap(space, steps);
  return hop_onto(leap.space, steps - leap.steps);
}

// With `steps` still to go.
std::int32_t FlowCode::hop_onto(int space, int steps) const {
  const own::Square& square = course_[space];
  const bool halts = steps == 0 || square.stop;
  const bool bumps = book_.bumping && !square.stop;
  const bool is_wage = pays_wage(square.on_passing) && (!halts || pays_wage(square.on_landing));
  const bool acts_in_passing = square.on_passing != own::kNoRoutine && !is_wage;
  if (square.only_if != own::kNoRoutine || (halts && bumps && acts_in_passing) ||
      (square.kind == kRetire && book_.on[own::kOnRetire] != own::kNoRoutine))
    return own_hop(space, kArrives, steps + 1);
  if (halts) return landing_hop(space) | bumps << Hop::kBumpsShift;
  const std::int32_t pay = (is_wage || (book_.pays_salary && square.kind == kPayDay)) << Hop::kPayDaysShift;
  return pay + (acts_in_passing ? own_hop(space, kPasses, steps + 1) : hop_from(space, steps));
}

void FlowCode::lay_out_hops() {
  find_wage();
  if (book_.move != own::kNoRoutine) plan_.longest_hop = kMaxSpinner;
  plan_.hops.assign(static_cast<std::size_t>(plan_.nowhere + 1) * plan_.longest_hop, 0);
  for (int space = 0; space < plan_.nowhere; ++space) {
    for (int steps = 1; steps <= plan_.longest_hop; ++steps)
      plan_.hops[space * plan_.longest_hop + steps - 1] = hop_from(space, steps);
    plan_.own.jumps.push_back(hop_onto(space, 0));
  }
}

// The pawn is on its hop's space, and has been paid. It leaves each game a hop to go on with. One that does not land is
// idle, with a hop to its own space.
void FlowCode::write_walk() {
  plan_.own.walking = routine([&] {
    const auto label = [&] { return code_.add_label(); };
    const Walk walk{label(), label(), label(), label(), label(), label(), label(), label()};
    const auto part_of_hop = [&](int shift, int count) { return bits(code_.get(field::hop), shift, count); };
    const auto send_on = [&](int to, Stage stage) {
      code_.send(to, code_.entries(), part_of_hop(Hop::kKindShift, Hop::kKindBits) == +stage);
    };
    const auto steps_of_hop = [&] { return part_of_hop(Hop::kStepsLeftShift, Hop::kCountBits); };
    const int only_passes = label();
    send_on(only_passes, kPasses);
    code_.send(walk.goes_on, code_.entries(), !(part_of_hop(Hop::kKindShift, Hop::kKindBits) == +kPasses));
    code_.begin_block(only_passes);
    write_passing(walk, 1, part_of_hop(0, Hop::kSpaceBits),
                  [&] { return (steps_of_hop() - 1).within({1, 1.0 * plan_.longest_hop}); });
    code_.begin_block(walk.goes_on);
    code_.set(field::steps, when(steps_of_hop() == kStepsAreInColumn, code_.get(field::steps), steps_of_hop() - 1));
    send_on(walk.arrives, kArrives);
    send_on(walk.steps_off, kStepsOff);
    send_on(walk.has_left, kHasLeft);
    send_on(walk.forks, kForks);
    write_arrival(walk);
    write_leaving(walk);
    write_fork(walk);
    code_.begin_block(walk.halts);
    code_.set(field::hop, space());
    code_.set(field::phase, +kIdle);
  });
}

void FlowCode::write_arrival(const Walk& walk) {
  const auto of_square = [&](auto member) {
    return code_.look_up(by_space([&](int, const own::Square& square) { return square.*member; }), space());
  };
  code_.begin_block(walk.arrives);
  const Value acts = applies(code_.mover(), of_square(&own::Square::only_if), space());
  Value is_occupied = 0;
  for (int place = 1; book_.bumping && place < plan_.players; ++place)
    is_occupied = is_occupied | (code_.get(code_.after(code_.mover(), place), field::space) == space());
  const Value halts = (code_.get(field::steps) == 0) | (of_square(&own::Square::stop) & acts);
  const Value is_bumped = halts & is_occupied & !of_square(&own::Square::stop);
  const Value lands = halts & !is_bumped;
  code_.set(field::steps, when(is_bumped, 1, code_.get(field::steps)));
  code_.set(field::side_move, acts);
  code_.send(walk.lands, code_.entries(), lands);
  code_.send(walk.passes, code_.entries(), !lands);
  const bool always_acts = acts.is(1);
  const auto acted = [&] { return always_acts ? 1 : code_.get(field::side_move); };

  code_.begin_block(walk.lands);
  code_.set(field::hop,
            when(acted(), code_.look_up(by_space([&](int at, const own::Square&) { return landing_hop(at); }), space()),
                 space()));
  if (book_.on[own::kOnRetire] != own::kNoRoutine) {
    const int retires = code_.add_label();
    code_.send(retires, code_.entries(), acted() & (space() == course_.end()));
    code_.begin_block(retires);
    code_.count(kNoteLanding, space());
    call(code_.mover(), book_.on[own::kOnRetire], space());
    code_.help(kInterrupt, own::Task::retire, {code_.mover().entry, 0});
    code_.send(walk.halts, code_.entries());
  }

  code_.begin_block(walk.passes);
  const Value passes = acted();
  code_.receive(code_.mover(), code_.salary(code_.mover()) * (passes & (of_square(&own::Square::kind) == +kPayDay)),
                +kSalary);
  write_passing(walk, passes, space(), [&] { return code_.get(field::steps); });
}

// Ends the block.
void FlowCode::write_passing(const Walk& walk, Value acts, Value space, const std::function<Value()>& steps_left) {
  const Value hop = code_.get(field::hop);
  const Value steps = steps_left();
  const Value waits = perform(by_space([](int, const own::Square& square) { return square.on_passing; }), space, acts);
  const Value onward = code_.look_up(plan_.hops, space * plan_.longest_hop + max(min(steps, plan_.longest_hop) - 1, 0));
  code_.set(field::hop, when(waits, hop, onward));
  code_.send(walk.steps_off, code_.entries(), (!waits) & (steps > plan_.longest_hop));
  code_.send(walk.halts, code_.entries(), waits);
  interrupt(waits, own::Task::step_off, steps_left);
}

void FlowCode::write_leaving(const Walk& walk) {
  code_.begin_block(walk.steps_off);
  const Routines conditions = by_space([&](int at, const own::Square& square) {
    return square.on_leaving == own::kNoRoutine || at == course_.end() ? kNoRoutine : square.only_if;
  });
  const Value is_at_end = space() == course_.end();
  const Value acts = (!is_at_end) & applies(code_.mover(), code_.look_up(conditions, space()), space());
  const Value waits =
      perform(by_space([](int, const own::Square& square) { return square.on_leaving; }), space(), acts);
  code_.send(walk.halts, code_.entries(), waits | is_at_end);
  code_.send(walk.has_left, code_.entries(), !(waits | is_at_end));
  interrupt(waits, own::Task::walk, [&] { return code_.get(field::steps); });

  constexpr int kLongest = own::Course::kLongestLeap;
  std::vector<std::int32_t> leaps;
  for (int from = 0; from < plan_.nowhere; ++from) {
    for (int steps = 1; steps <= kLongest; ++steps) {
      const own::Course::Leap leap = course_.leap(from, steps);
      leaps.push_back(course_[from].fork && !plan_.own.heeds_forks ? course_.next(from).front() | 1 << kCardShift
                                                                   : leap.space | leap.steps << kCardShift);
    }
  }
  code_.begin_block(walk.has_left);
  const Value leap = code_.look_up(leaps, space() * kLongest + (min(code_.get(field::steps), kLongest) - 1));
  const Value is_at_fork =
      plan_.own.heeds_forks && plan_.most_branches > 1 ? bits(leap, kCardShift, kCardShift) == 0 : 0;
  code_.set(code_.mover(), field::space, bits(leap, 0, Hop::kSpaceBits));
  code_.set(field::steps, code_.get(field::steps) - bits(leap, kCardShift, kCardShift));
  code_.send(walk.forks, code_.entries(), is_at_fork);
  code_.send(walk.arrives, code_.entries(), !is_at_fork);
}

void FlowCode::write_fork(const Walk& walk) {
  code_.begin_block(walk.forks);
  if (!plan_.own.heeds_forks || plan_.most_branches < 2) return;
  std::vector<std::int32_t> hops(plan_.hops.size());
  for (int fork = 0; fork < plan_.nowhere; ++fork) {
    for (const int first : course_.next(fork)) {
      for (int steps = 0; course_[fork].fork && steps < plan_.longest_hop; ++steps)
        hops[first * plan_.longest_hop + steps] = hop_onto(first, steps);
    }
  }
  const Player mover = code_.mover();
  if (plan_.own.keeps_travellers) code_.help(kSettleBranch, 0, {mover.entry});
  code_.set(field::argument, code_.get(field::steps) * 2 + code_.get(mover, field::spin_is_fresh));
  code_.call(when(code_.get(mover, field::branch), kNoRoutine, choosing_branch_), mover.entry);
  const Value last = max(code_.look_up(plan_.branches, space()), 1) - 1;
  const Value from_last = code_.checked(last + 1 - max(code_.get(mover, field::branch), 1), {0, kMaxBranches});
  code_.set(mover, field::branch, 0);
  const Value fork =
      code_.of_forcing([](const Forcing& forcing) { return forcing.way == Forcing::Way::diverts ? forcing.fork : -1; });
  const Value is_diverted = (space() == fork) & (code_.get(mover, field::player) == 0);
  code_.note_forced(is_diverted);
  const Value first = when(is_diverted, code_.of_forcing(&Forcing::group), code_.first_space(mover, last - from_last));
  if (plan_.own.keeps_travellers) code_.help(kRememberBranch, 0, {mover.entry, first});
  const Value steps = code_.get(field::steps) - 1;
  code_.set(field::steps, steps);
  code_.set(field::hop, when(steps < plan_.longest_hop,
                             code_.look_up(hops, first * plan_.longest_hop + min(steps, plan_.longest_hop - 1)),
                             first + own_hop(0, kArrives, kStepsAreInColumn)));
}

}  // namespace lifesim::lanes
