#include "sim/lanes/effects/liveness.h"

namespace lifesim::lanes {
namespace {

// Loops over players, and walks that an errand takes, keep their places apart from the locals.
void step_back(const own::Rulebook& book, const own::Instruction& step, bool recorded, Locals& live) {
  const own::Code code = step.code;
  const auto mark = [&](own::Slot slot, bool is_live) {
    if (const int local = local_of(slot); local >= 0) live[local] = is_live;
  };
  const bool is_next = code >= own::Code::next_player && code <= own::Code::next_card;
  const bool is_choice = code == own::Code::pick || code == own::Code::ask;
  if (code != own::Code::say && (code < own::Code::offer || code > own::Code::walk_hand))
    mark(step.a, code > own::Code::holds && !is_next && code != own::Code::draw && code != own::Code::clear_options);
  if (!is_next) mark(step.b, true);
  if (code == own::Code::next_card) live[step.b.index + own::kWalkCard] = true;
  if (code >= own::Code::offer && code <= own::Code::walk_hand) live[step.a.index + own::kWalkCard] = false;
  mark(step.c, true);
  if (code >= own::Code::clear_options && code <= own::Code::ask) live[kOptionCount] = code != own::Code::clear_options;
  const bool is_payment = code >= own::Code::collect_from_bank && code <= own::Code::pay;
  if ((code >= own::Code::ask && code <= own::Code::call_pay_day) || (is_payment && recorded)) live[kSetting] = true;
  if (!is_choice) return;
  const own::Choice& choice = book.choices[step.number];
  if (choice.items != Group::Of::nothing) live[choice.variable] = false;
  for (const own::QuestionFact& fact : choice.facts) {
    if (fact.variable != own::QuestionFact::kItem) live[fact.variable] = true;
  }
}

}  // namespace

int local_of(own::Slot slot) {
  if (slot == own::kCardInPlay || slot.area >= own::Area::space) return kSetting;
  if (slot.area == own::Area::scratch && slot != own::kActor) return own::kMaxVariables + slot.index;
  return slot.area == own::Area::variables ? slot.index : -1;
}

std::vector<int> open_offers(const own::Routine& routine) {
  std::vector<int> offers{0};
  for (const own::Instruction& step : routine.code) {
    const bool opens = step.code >= own::Code::offer && step.code <= own::Code::offer_for_sifting;
    offers.push_back(offers.back() + opens - (step.code == own::Code::withdraw));
  }
  return offers;
}

std::vector<Locals> live_locals(const own::Rulebook& book, const own::Routine& routine, bool recorded) {
  std::vector<Locals> live(routine.code.size() + 1);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (int at = static_cast<int>(routine.code.size()) - 1; at >= 0; --at) {
      const own::Instruction& step = routine.code[at];
      const bool is_choice = step.code == own::Code::pick || step.code == own::Code::ask;
      const bool goes_on =
          !is_choice && step.code != own::Code::jump && step.code != own::Code::loop && step.code != own::Code::leave;
      Locals after = goes_on ? live[at + 1] : Locals();
      if (step.jumps()) after |= live[at + 1 + step.number];
      if (is_choice) {
        after = live[book.choices[step.number].step_if_none];
        for (const own::Choice::Branch& option : book.choices[step.number].options) after |= live[option.step];
      }
      step_back(book, step, recorded, after);
      has_changed |= std::exchange(live[at], after) != after;
    }
  }
  return live;
}

}  // namespace lifesim::lanes
