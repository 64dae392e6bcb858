// Works out a Formula. A slot is one option in a vector of games, and each line runs over all the slots filled.
#pragma once

#include <utility>

#include "sim/lanes/formula.h"
#include "sim/lanes/vector/reals.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// For the operators whose result is whole when their operands are.
HWY_INLINE Ints apply_whole(Op op, Ints a, Ints b, Ints c) {
  switch (op) {
    case Op::negate: return -a;
    case Op::logical_not: return one_if(a == 0);
    case Op::abs: return max(a, -a);
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::less: return one_if(a < b);
    case Op::less_equal: return one_if(a <= b);
    case Op::greater: return one_if(a > b);
    case Op::greater_equal: return one_if(a >= b);
    case Op::equal: return one_if(a == b);
    case Op::not_equal: return one_if(a != b);
    case Op::logical_and: return one_if(!((a == 0) | (b == 0)));
    case Op::logical_or: return one_if((a | b) != 0);
    case Op::min: return min(a, b);
    case Op::max: return max(a, b);
    default: return when(a == 0, c, b);
  }
}

// Takes the readings of one slot.
struct Slot {
  std::int32_t* words;
  std::uint64_t wanted;

  HWY_INLINE bool wants_any(std::uint64_t readings) const { return (wanted & readings) != 0; }
  HWY_INLINE void put(int reading, Ints value) const { store(value, words + reading * Formula::kMostSlots * kLanes); }

  // Works out a reading only if it is wanted.
  template <class Value>
  HWY_INLINE void operator()(int reading, Value value) const {
    if ((wanted >> reading & 1U) != 0) put(reading, value());
  }
};

class Sheet {
 public:
  HWY_INLINE Slot slot(const Formula& formula, int number) { return {&words_[number * kLanes], formula.wanted}; }

  HWY_NOINLINE HWY_FLATTEN void run(const Formula& formula, int slots) {
    for (const Formula::Line& line : formula.lines) {
      const Pass pass{&words_[line.result.first * kLanes], slots, cursor(formula, line.operands[0]),
                      cursor(formula, line.operands[1]), cursor(formula, line.operands[2])};
      run_line(line, pass);
    }
  }

  // A value of one slot after another.
  struct Cursor {
    const std::int32_t* words;
    std::ptrdiff_t stride;

    HWY_INLINE Ints whole() const { return load(words); }
    HWY_INLINE Reals real() const {
      return {hn::BitCast(RealTag(), load(words).raw), hn::BitCast(RealTag(), load(words + kLanes).raw)};
    }
    HWY_INLINE void advance() { words += stride; }
  };

  HWY_INLINE Cursor results(const Formula& formula) const { return cursor(formula, formula.result); }

 private:
  using Form = Formula::Form;

  struct Pass {
    std::int32_t* result;
    int slots;
    Cursor a, b, c;
  };

  HWY_INLINE Cursor cursor(const Formula& formula, Formula::Cell cell) const {
    return {cell.stride == 0 ? formula.constants.data() + cell.first : words_.data() + cell.first * kLanes,
            cell.stride * kLanes};
  }

  static HWY_INLINE void keep(Ints value, std::int32_t* words) { store(value, words); }
  static HWY_INLINE void keep(const Reals& value, std::int32_t* words) {
    store(as_ints(value.low), words);
    store(as_ints(value.high), words + kLanes);
  }

  template <class Value>
  static HWY_INLINE void each_slot(Pass pass, Value value) {
    const std::int32_t* const end = pass.result + pass.slots * 2 * kLanes;
    do {
      keep(value(pass.a, pass.b, pass.c), pass.result);
      pass.result += 2 * kLanes;
      pass.a.advance();
      pass.b.advance();
      pass.c.advance();
    } while (pass.result != end);
  }

  template <Op kOp>
  static HWY_INLINE void run_operator(Form form, const Pass& pass) {
    if (form == Form::real)
      return each_slot(pass, [](Cursor a, Cursor b, Cursor c) { return apply(kOp, a.real(), b.real(), c.real()); });
    each_slot(pass, [](Cursor a, Cursor b, Cursor c) { return apply_whole(kOp, a.whole(), b.whole(), c.whole()); });
  }

  // Each operator has loops of its own, so that it is looked at once for a line.
  template <Op kOp = Op::floor>
  static HWY_INLINE void find_operator(const Formula::Line& line, const Pass& pass) {
    if (line.op == kOp) return run_operator<kOp>(line.form, pass);
    if constexpr (kOp != Op::select) find_operator<static_cast<Op>(static_cast<int>(kOp) + 1)>(line, pass);
  }

  static HWY_INLINE void run_line(const Formula::Line& line, const Pass& pass) {
    if (line.form <= Form::real) return find_operator(line, pass);
    if (line.form == Form::add_product) {
      const Reals weight = pass.c.real();
      return each_slot(pass, [&](Cursor a, Cursor b, Cursor) {
        const Reals product = apply(Op::multiply, reals(b.whole()), weight, weight);
        return apply(Op::add, a.real(), product, product);
      });
    }
    if (line.form == Form::add_quotient) {
      const HalfReals divisor = pass.c.real().low;
      return each_slot(pass, [&](Cursor a, Cursor b, Cursor) {
        const Reals dividend = reals(b.whole());
        const Reals quotient{hn::Div(dividend.low, divisor), hn::Div(dividend.high, divisor)};
        return apply(Op::add, a.real(), quotient, quotient);
      });
    }
    if (line.form == Form::add_whole_product)
      return each_slot(pass, [](Cursor a, Cursor b, Cursor c) { return a.whole() + b.whole() * c.whole(); });
    each_slot(pass, [](Cursor a, Cursor, Cursor) { return reals(a.whole()); });
  }

  alignas(64) std::array<std::int32_t, (Formula::kFirstWorking + Formula::kWorkings) * kLanes> words_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
