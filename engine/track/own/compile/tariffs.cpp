// Finds the effects that do no more than move a plain sum between a player and the bank, by running them on symbols.
#include <cmath>

#include "engine/track/own/compile/compilation.h"

namespace lifesim::own {
namespace {

// base + rate × a counter.
struct Sum {
  double base = 0;
  double rate = 0;
  int counter = kNumberCounter;

  // False when the result would rest on two counters.
  bool add(const Sum& other, double sign) {
    if (rate != 0 && other.rate != 0 && counter != other.counter) return false;
    if (other.rate != 0) counter = other.counter;
    base += sign * other.base;
    rate += sign * other.rate;
    return true;
  }
  bool is_plain() const {
    const auto is_amount = [](double number) { return std::abs(number) <= kMaxAmount && number == std::trunc(number); };
    return is_amount(base) && is_amount(rate);
  }
};

class TariffFinder {
 public:
  TariffFinder(const Rulebook& book, const double* space, const double* card)
      : book_(book), space_(space), card_(card) {}

  Tariff find(int routine) {
    const Instruction* step = book_.routines[routine].code.data();
    Tariff tariff;
    const bool is_gate = (step->code == Code::jump_if || step->code == Code::jump_unless) &&
                         step->b.area == Area::counters && step[1 + step->number].code == Code::leave;
    if (is_gate) {
      tariff.gate = static_cast<std::uint8_t>(step->b.index);
      tariff.due_when[step->code == Code::jump_if] = 0;
      ++step;
    }
    if (!follow(step) || !total_.is_plain()) return {};
    tariff.base = total_.base;
    tariff.rate = total_.rate;
    tariff.counter = static_cast<std::uint8_t>(total_.counter);
    tariff.exists = true;
    return tariff;
  }

 private:
  bool follow(const Instruction* step) {
    for (; step->code != Code::leave; ++step) {
      if (step->code == Code::call_part ? !follow(book_.routines[step->number].code.data()) : !take(*step))
        return false;
    }
    return true;
  }

  bool take(const Instruction& step) {
    const std::optional<Sum> right = sum_at(step.c);
    if (!right || !right->is_plain()) return false;
    if (step.code == Code::collect_from_bank || step.code == Code::pay_bank) {
      // Payments one way can be added up, but a loan may come between payments both ways.
      const double sign = step.code == Code::pay_bank ? -1 : 1;
      for (const double part : {sign * right->base, sign * right->rate}) {
        gains_ |= part > 0;
        loses_ |= part < 0;
      }
      return !(gains_ && loses_) && total_.add(*right, sign);
    }
    std::optional<Sum> left = sum_at(step.b);
    const bool scales = step.code == Code::multiply && left && (left->rate == 0 || right->rate == 0);
    if (!left || step.a.area != Area::scratch || (!scales && step.code != Code::add)) return false;
    if (scales) {
      left = {left->base * right->base, left->rate * right->base + right->rate * left->base,
              left->rate != 0 ? left->counter : right->counter};
    }
    const bool fits = (scales || left->add(*right, 1)) && left->is_plain();
    workings_[step.a.index] = *left;
    return fits;
  }

  std::optional<Sum> sum_at(Slot slot) const {
    if (slot.area == Area::constants) return Sum{book_.constants[slot.index]};
    if (slot.area == Area::counters) return Sum{0, 1, slot.index};
    if (slot.area == Area::scratch && workings_.contains(slot.index)) return workings_.at(slot.index);
    const double* row = slot.area == Area::space ? space_ : slot.area == Area::card ? card_ : nullptr;
    if (slot.area == Area::self) row = card_ != nullptr ? card_ : space_;
    return row == nullptr ? std::nullopt : std::optional(Sum{row[slot.index]});
  }

  const Rulebook& book_;
  const double* space_;
  const double* card_;
  std::map<int, Sum> workings_;
  Sum total_;
  bool gains_ = false;
  bool loses_ = false;
};

}  // namespace

Tariff tariff_of(const Rulebook& book, int routine, const double* space, const double* card) {
  return routine == kNoRoutine ? Tariff{} : TariffFinder(book, space, card).find(routine);
}

}  // namespace lifesim::own
