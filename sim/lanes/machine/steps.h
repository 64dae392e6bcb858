// What each form of line does to a vector of games.
#pragma once

#include "sim/lanes/machine/machine.h"
#include "sim/lanes/vector/philox.h"
#include "sim/lanes/vector/queue.h"
#include "sim/lanes/vector/reals.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// For the operators whose result is whole when their operands are. The logical ones take only 0 and 1.
HWY_INLINE Ints apply(Op op, Ints a, Ints b, Ints c) {
  switch (op) {
    case Op::negate: return -a;
    case Op::logical_not: return a ^ 1;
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
    case Op::logical_and: return a & b;
    case Op::logical_or: return a | b;
    case Op::min: return min(a, b);
    case Op::max: return max(a, b);
    default: return when(a == 0, c, b);
  }
}

// The registers of one line, at one vector of the list.
struct Operands {
  HWY_INLINE Operands(const Line& line, const Run& run)
      : result(run.registers + line.result),
        given{run.registers + line.operands[0], run.registers + line.operands[1], run.registers + line.operands[2],
              run.registers + line.operands[3]} {}

  HWY_INLINE Ints whole(int side) const { return load(given[side] + lane); }
  HWY_INLINE Reals real(int side) const { return load_reals(given[side] + 2 * lane); }
  template <bool kReal, Type kType = kReal ? Type::real : Type::whole>
  HWY_INLINE auto number(int side, double constant = 0) const {
    if constexpr (!kReal) {
      return kType == Type::constant ? Ints(static_cast<std::int32_t>(constant)) : whole(side);
    } else {
      return kType == Type::constant ? reals(constant) : kType == Type::real ? real(side) : reals(whole(side));
    }
  }
  HWY_INLINE void put(std::int32_t* words, Ints value) const { store(value, words + lane); }
  HWY_INLINE void put(std::int32_t* words, const Reals& value) const { store_reals(value, words + 2 * lane); }

  std::int32_t* result;
  std::int32_t* given[4];
  std::ptrdiff_t lane = 0;
};

template <class Rule>
HWY_INLINE const Line* each_vector(const Line* line, const Run& run, Rule rule) {
  Operands at(*line, run);
  const std::ptrdiff_t lanes = run.lanes;
  do {
    if constexpr (std::is_void_v<decltype(rule(at))>) {
      rule(at);
    } else {
      at.put(at.result, rule(at));
    }
  } while ((at.lane += kLanes) < lanes);
  return line + 1;
}

template <Form kForm>
HWY_FLATTEN const Line* work_out(const Line* line, Run& run) {
  return each_vector(line, run, [constant = line->number](const Operands& at) {
    const auto a = at.number<kForm.is_real, kForm.a>(0);
    const auto b = at.number<kForm.is_real, kForm.b>(1, constant);
    const auto c = at.number<kForm.is_real>(2);
    if constexpr (kForm.what == Do::add_product) {
      return apply(kForm.op, c, apply(Op::multiply, a, b, b), c);
    } else if constexpr (kForm.is_real && is_comparison(kForm.op)) {
      return whole(apply(kForm.op, a, b, c));
    } else {
      return apply(kForm.op, a, b, c);
    }
  });
}

// A spoiled game gets the low end in place of NaN.
template <bool kReal>
HWY_FLATTEN const Line* check(const Line* line, Run& run) {
  return each_vector(line, run, [&run, low = line->pair[0], high = line->pair[1]](const Operands& at) {
    const auto value = at.number<kReal>(0);
    const auto inside = apply(Op::min, at.number<kReal, Type::constant>(1, high),
                              apply(Op::max, at.number<kReal, Type::constant>(1, low), value, value), value);
    const Mask fails = whole(apply(Op::equal, inside, value, value)) == 0;
    if (HWY_UNLIKELY(any(fails))) {
      const Spilled entries(when(fails, load(run.registers + at.lane), -1));
      for (const std::int32_t entry : entries.values) entry == -1 ? void() : run.machine->spoil(entry);
    }
    return whole(inside);
  });
}

template <bool kReal>
HWY_FLATTEN const Line* keep_best(const Line* line, Run& run) {
  return each_vector(line, run, [is_first = run.option == 0](const Operands& at) {
    const auto score = at.number<kReal>(0);
    const auto top = is_first ? score : at.number<kReal>(2);
    const Ints option = at.whole(1);
    const Mask leads = (option == 0) | ((option > 0) & (whole(apply(Op::greater, score, top, top)) == 1));
    if constexpr (kReal) at.put(at.given[2], apply(Op::select, reals(one_if(leads)), score, top));
    if constexpr (!kReal) at.put(at.given[2], when(leads, score, top));
    at.put(at.given[3], is_first ? 0 : when(leads, option, at.whole(3)));
  });
}

template <bool kAlways>
HWY_FLATTEN const Line* send(const Line* line, Run& run) {
  std::int32_t* const queue = run.queues + std::ptrdiff_t{line->pair[0]} * run.queue_room;
  std::size_t size = run.waiting[line->pair[0]];
  each_vector(line, run, [&, count = run.count, unless = line->pair[1]](const Operands& at) {
    const Mask is_game = lane_numbers() < count - static_cast<int>(at.lane);
    const Mask sent = kAlways ? is_game : is_game & (at.whole(1) != unless);
    store(kAlways ? at.whole(0) : compress(at.whole(0), sent), queue + size);
    size += count_true(sent);
  });
  run.waiting[line->pair[0]] = static_cast<std::int32_t>(size);
  return line + 1;
}

template <Form kForm>
HWY_FLATTEN const Line* use_memory(const Line* line, Run& run) {
  const std::span<std::int32_t> words = run.areas[static_cast<int>(line->area)].subspan(line->pair[0]);
  const std::span<double> doubles(run.real_frame + (kForm.is_real ? line->pair[0] : 0), words.size());
  std::int32_t* const listed = words.data() + std::ptrdiff_t{run.option} * line->pair[1];
  return each_vector(line, run, [=](const Operands& at) {
    const std::int32_t* const indices = at.given[0] + at.lane;
    if constexpr (kForm.what == Do::load && kForm.is_real) return gather_listed(doubles, indices);
    if constexpr (kForm.what == Do::load && !kForm.is_real) return gather_listed(words, indices);
    if constexpr (kForm.what == Do::store && kForm.is_real) scatter_listed(doubles, indices, at.given[1] + 2 * at.lane);
    if constexpr (kForm.what == Do::store && !kForm.is_real) scatter_listed(words, indices, at.given[1] + at.lane);
    if constexpr (kForm.what == Do::load_listed) return load(listed + at.lane);
    if constexpr (kForm.what == Do::store_listed) store(at.whole(0), listed + at.lane);
    if constexpr (kForm.what == Do::load_uniform) return Ints(words.front());
    if constexpr (kForm.what == Do::store_uniform) words.front() = *indices;
  });
}

template <Form kForm>
HWY_FLATTEN const Line* work_out_other(const Line* line, Run& run) {
  return each_vector(line, run, [known = Immediate(*line), option = run.option](const Operands& at) {
    const Ints b = at.number<false, kForm.b>(1, known.number);
    if constexpr (kForm.what == Do::constant) return at.number<kForm.is_real, Type::constant>(0, known.number);
    if constexpr (kForm.what == Do::option) return Ints(option);
    if constexpr (kForm.what == Do::bits) return at.whole(0) >> Ints(known.pair[0]) & known.pair[1];
    if constexpr (kForm.what == Do::count_bits) return count_bits(at.whole(0));
    if constexpr (kForm.what == Do::below) return below(at.whole(0), b);
    if constexpr (kForm.what == Do::wrap_halves) return wrap_halves(at.whole(0), b);
    if constexpr (kForm.what == Do::look_up && !kForm.is_real)
      return look_up_listed(*static_cast<const LookUp*>(known.table), at.given[0] + at.lane);
    if constexpr (kForm.what == Do::look_up && kForm.is_real)
      return gather_listed(std::span(static_cast<const double*>(known.table), known.pair[0]), at.given[0] + at.lane);
  });
}

inline HWY_FLATTEN const Line* draw_luck(const Line* line, Run& run) {
  const Philox philox(run.machine->first());
  return each_vector(line, run, [&](const Operands& at) {
    return philox(at.whole(0), at.whole(1), at.whole(2) | at.whole(3) >> 2 << kPartShift).word(at.whole(3));
  });
}

inline HWY_FLATTEN const Line* first_option(const Line* line, Run& run) {
  Ints most = 0;
  each_vector(line, run, [&](const Operands& at) { most = max(most, at.whole(0)); });
  run.options = hn::GetLane(hn::MaxOfLanes(IntTag(), most.raw));
  return line + 1;
}

inline const Line* next_option(const Line* line, Run& run) {
  if (++run.option < run.options) return line + 1 - line->pair[0];
  run.option = 0;
  return line + 1;
}

// Whether the builder ever writes the form.
constexpr bool is_used(Form form) {
  const bool is_plain = form.a == Type::whole && form.b != Type::real;
  if (form.what == Do::add_product) return (form.op == Op::add || form.op == Op::subtract) && (form.is_real || is_plain);
  if (form.what == Do::apply) {
    const bool is_logical = form.op == Op::logical_not || form.op == Op::logical_and || form.op == Op::logical_or;
    const bool needs_reals = form.op <= Op::round || form.op == Op::divide || form.op == Op::remainder;
    return form.op >= Op::floor && (operands_of(form.op) > 1 || form.b == Type::constant) &&
           (form.is_real ? !is_logical && (form.op != Op::select || form.a == Type::whole) : is_plain && !needs_reals);
  }
  const auto is_among = [&](auto... whats) { return ((form.what == whats) || ...); };
  return is_plain && (!form.is_real || is_among(Do::constant, Do::checked, Do::look_up, Do::load, Do::store, Do::best)) &&
         (form.b == Type::whole || is_among(Do::below, Do::wrap_halves, Do::send, Do::call));
}

template <Form kForm>
constexpr RunLine step_of() {
  constexpr Do kWhat = kForm.what;
  constexpr bool kHasConstant = kForm.b == Type::constant;
  if constexpr (!is_used(kForm) || kWhat == Do::help) return Machine::help;
  else if constexpr (kWhat <= Do::add_product) return work_out<kForm>;
  else if constexpr (kWhat == Do::checked) return check<kForm.is_real>;
  else if constexpr (kWhat == Do::in_decimal) return Machine::in_decimal;
  else if constexpr (kWhat == Do::luck) return draw_luck;
  else if constexpr (kWhat <= Do::look_up || kWhat == Do::option) return work_out_other<kForm>;
  else if constexpr (kWhat <= Do::store_uniform) return use_memory<kForm>;
  else if constexpr (kWhat == Do::best) return keep_best<kForm.is_real>;
  else if constexpr (kWhat == Do::send) return send<kHasConstant>;
  else if constexpr (kWhat == Do::call) return kHasConstant ? Machine::call_one : Machine::call;
  else return kWhat == Do::first_option ? first_option : next_option;
}

template <int... kForms>
constexpr Steps steps_of(std::integer_sequence<int, kForms...> /*forms*/) {
  return {kLanes, {step_of<Form::numbered(kForms)>()...}};
}

inline constexpr Steps kSteps = steps_of(std::make_integer_sequence<int, Form::kCount>());

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
