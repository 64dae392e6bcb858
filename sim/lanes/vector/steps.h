// What each form of line does to a vector of games.
#pragma once

#include "sim/lanes/machine/machine.h"
#include "sim/lanes/plans/track_plan.h"
#include "sim/lanes/vector/batch.h"
#include "sim/lanes/vector/philox.h"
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
HWY_INLINE void each_vector(const Line* line, const Run& run, Rule rule) {
  Operands at(*line, run);
  const std::ptrdiff_t lanes = run.lanes;
  do {
    if constexpr (std::is_void_v<decltype(rule(at))>) {
      rule(at);
    } else {
      at.put(at.result, rule(at));
    }
  } while ((at.lane += kLanes) < lanes);
}

HWY_INLINE void spoil_where(Mask fails, const Run& run, const Operands& at) {
  if (HWY_LIKELY(!any(fails))) return;
  for (const Spilled entries(when(fails, load(run.registers + at.lane), -1));
       const std::int32_t entry : entries.values) {
    if (entry != -1) run.machine->spoil(entry);
  }
}

template <Form kForm>
HWY_NOINLINE HWY_FLATTEN void work_out(const Line* line, Run& run) {
  each_vector(line, run, [constant = line->number](const Operands& at) {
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
HWY_NOINLINE HWY_FLATTEN void check(const Line* line, Run& run) {
  each_vector(line, run, [&run, low = line->pair[0], high = line->pair[1]](const Operands& at) {
    const auto value = at.number<kReal>(0);
    const auto inside = apply(Op::min, at.number<kReal, Type::constant>(1, high),
                              apply(Op::max, at.number<kReal, Type::constant>(1, low), value, value), value);
    spoil_where(whole(apply(Op::equal, inside, value, value)) == 0, run, at);
    return whole(inside);
  });
}

template <bool kReal>
HWY_NOINLINE HWY_FLATTEN void keep_best(const Line* line, Run& run) {
  each_vector(line, run, [is_first = run.option == 0](const Operands& at) {
    const auto score = at.number<kReal>(0);
    const auto top = is_first ? score : at.number<kReal>(2);
    const Ints option = at.whole(1);
    const Ints leader = is_first ? -1 : at.whole(3);
    const Mask leads = (option >= 0) & ((leader < 0) | (whole(apply(Op::greater, score, top, top)) == 1));
    if constexpr (kReal) at.put(at.given[2], apply(Op::select, reals(one_if(leads)), score, top));
    if constexpr (!kReal) at.put(at.given[2], when(leads, score, top));
    at.put(at.given[3], when(leads, option, leader));
  });
}

// The end of a block's queue.
class Sending {
 public:
  HWY_INLINE Sending(const Run& run, int block)
      : size_(block < 0 ? nullptr : &run.waiting[block]),
        first_(run.queues + std::ptrdiff_t{std::max(block, 0)} * run.queue_room),
        end_(block < 0 ? nullptr : first_ + *size_) {}

  HWY_INLINE void push(Ints entries, Mask chosen) {
    if (end_ == nullptr) return;
    store(compress(entries, chosen), end_);
    end_ += count_true(chosen);
  }
  HWY_INLINE void close() const {
    if (end_ != nullptr) *size_ = static_cast<std::int32_t>(end_ - first_);
  }

 private:
  std::int32_t* size_;
  std::int32_t* first_;
  std::int32_t* end_;
};

static HWY_NOINLINE HWY_FLATTEN void send(const Line* line, Run& run) {
  std::int32_t& size = run.waiting[line->pair[0]];
  std::int32_t* const end = run.queues + std::ptrdiff_t{line->pair[0]} * run.queue_room + size;
  size += run.count;
  each_vector(line, run, [end](const Operands& at) { at.put(end, at.whole(0)); });
}

static HWY_NOINLINE HWY_FLATTEN void split(const Line* line, Run& run) {
  Sending yes(run, line->pair[0]);
  Sending no(run, line->pair[1]);
  each_vector(line, run, [&, count = run.count](const Operands& at) {
    const Mask is_game = lane_numbers() < count - static_cast<int>(at.lane);
    yes.push(at.whole(0), is_game & (at.whole(1) != 0));
    no.push(at.whole(0), is_game & (at.whole(1) == 0));
  });
  yes.close();
  no.close();
}

inline HWY_FLATTEN int take_alike(std::int32_t* entries, std::int32_t* keys, int count, std::int32_t* alike) {
  const Ints key = *keys;
  std::size_t taken = 0;
  for (std::size_t seen = 0; seen < static_cast<std::size_t>(count); seen += kLanes) {
    const Ints some = load(entries + seen);
    const Ints their_keys = load(keys + seen);
    const Mask is_alike = (their_keys == key) & (lane_numbers() < count - static_cast<int>(seen));
    store(compress(some, is_alike), alike + taken);
    store(compress(some, !is_alike), entries + seen - taken);
    store(compress(their_keys, !is_alike), keys + seen - taken);
    taken += count_true(is_alike);
  }
  return static_cast<int>(taken);
}

HWY_INLINE Ints field_of(Ints word, const Immediate& known) {
  return word >> Ints(known.shift) & Field{0, 0, known.bits}.ones();
}

template <Form kForm>
HWY_NOINLINE HWY_FLATTEN void use_memory(const Line* line, Run& run) {
  const std::span<std::int32_t> words = run.areas[static_cast<int>(line->area)].subspan(line->pair[0]);
  const std::span<double> doubles(run.real_frame + (kForm.is_real ? line->pair[0] : 0), words.size());
  std::int32_t* const listed = words.data() + std::ptrdiff_t{run.option} * line->pair[1];
  each_vector(line, run, [=, &run, known = Immediate(*line)](const Operands& at) {
    const std::int32_t* const indices = at.given[0] + at.lane;
    if constexpr (kForm.what == Do::load && kForm.is_real) return gather_listed(doubles, indices);
    if constexpr (kForm.what == Do::load && !kForm.is_real) return field_of(gather_listed(words, indices), known);
    if constexpr (kForm.what == Do::store && kForm.is_real) scatter_listed(doubles, indices, at.given[1] + 2 * at.lane);
    if constexpr (kForm.what == Do::store && !kForm.is_real) scatter_listed(words, indices, at.given[1] + at.lane);
    if constexpr (kForm.what == Do::load_listed) return field_of(load(listed + at.lane), known);
    if constexpr (kForm.what == Do::load_by_seat) return load_by_seat(listed + at.lane, at.whole(0), known.pair[1]);
    if constexpr (kForm.what == Do::store_listed) store(at.whole(0), listed + at.lane);
    if constexpr (kForm.what == Do::load_uniform) return Ints(words.front());
    if constexpr (kForm.what == Do::change_bits) {
      const Ints word = gather_listed(words, indices);
      const Ints old = field_of(word, known);
      const Ints wanted = at.number<false, kForm.b>(1, known.number) + (known.op == Op::add ? old : Ints(0));
      const Ints kept = wanted & Field{0, 0, known.bits}.ones();
      spoil_where(kept != wanted, run, at);
      scatter_listed(words, indices, Spilled(word + ((kept - old) << Ints(known.shift))).values);
      return old;
    }
  });
}

template <Form kForm>
HWY_NOINLINE HWY_FLATTEN void work_out_other(const Line* line, Run& run) {
  each_vector(line, run, [known = Immediate(*line), option = run.option](const Operands& at) {
    const Ints b = at.number<false, kForm.b>(1, known.number);
    if constexpr (kForm.what == Do::constant) return at.number<kForm.is_real, Type::constant>(0, known.number);
    if constexpr (kForm.what == Do::option) return Ints(option);
    if constexpr (kForm.what == Do::bits) return field_of(at.whole(0), known);
    if constexpr (kForm.what == Do::clamp)
      return min(max(at.whole(0) + at.number<false, Type::constant>(0, known.number), known.pair[0]), known.pair[1]);
    if constexpr (kForm.what == Do::count_bits) return count_bits(at.whole(0));
    if constexpr (kForm.what == Do::below) return below(at.whole(0), b);
    if constexpr (kForm.what == Do::wrap_halves) return wrap_halves(at.whole(0), b);
    if constexpr (kForm.what == Do::look_up && !kForm.is_real)
      return look_up_listed(*static_cast<const LookUp*>(known.table), at.given[0] + at.lane);
    if constexpr (kForm.what == Do::look_up && kForm.is_real)
      return gather_listed(std::span(static_cast<const double*>(known.table), known.pair[0]), at.given[0] + at.lane);
  });
}

// As Whim and Luck::pick_for_effect in engine/core/luck.h.
template <Form kForm>
HWY_NOINLINE HWY_FLATTEN void draw_luck(const Line* line, Run& run) {
  const Philox philox(run.machine->first());
  const auto draw = [&, constant = line->number](const auto&... at) {
    const auto word_of = [&](const Operands& one) {
      const Ints word = one.number<false, kForm.b>(1, constant);
      return kForm.what == Do::draw ? word + only(word < 0, kWordsPerBlock) : word;
    };
    const auto asked = [&](const Operands& one) {
      const Ints purpose = kForm.what == Do::whim
                               ? static_cast<int>(Purpose::choice)
                               : when(one.number<false, kForm.b>(1, constant) < 0, static_cast<int>(Purpose::table),
                                      static_cast<int>(Purpose::effect));
      const Ints seat = extract(one.whole(2), field::seat.shift, field::seat.bits);
      return Philox::Asked{one.whole(0), one.whole(2) >> field::spins.shift,
                           seat | purpose << kPurposeShift | word_of(one) >> 2 << kPartShift};
    };
    const auto blocks = philox(std::array{asked(at)...});
    std::size_t vector = 0;
    (at.put(at.result, blocks[vector++].word(word_of(at))), ...);
  };
  Operands first(*line, run);
  for (Operands second = first; (second.lane = first.lane + kLanes) < run.lanes; first.lane += 2 * kLanes)
    draw(first, second);
  if (first.lane < run.lanes) draw(first);
}

static HWY_NOINLINE HWY_FLATTEN void first_option(const Line* line, Run& run) {
  Ints most = 0;
  each_vector(line, run, [&](const Operands& at) { most = max(most, at.whole(0)); });
  run.options = hn::GetLane(hn::MaxOfLanes(IntTag(), most.raw));
}

static HWY_NOINLINE HWY_FLATTEN void begin(const Line* line, Run& run) {
  each_vector(line, run, [entries = run.entries, count = run.count, parts = line->pair[0]](const Operands& at) {
    const Ints some =
        when(lane_numbers() < count - static_cast<int>(at.lane), load(entries + at.lane), entries[at.lane]);
    const auto put = [&](Input part, Ints value) {
      if ((parts >> part & 1) != 0) at.put(at.result + part * kRegisterWords, value);
    };
    put(kLane, some & (kGamesPerBatch - 1));
    put(kLowHalf, some & UINT16_MAX);
    put(kHighHalf, some >> PlayerEntry::kWordShift);
    return some;
  });
}

// The line's own register has room for the places of those that are helped.
static HWY_NOINLINE HWY_FLATTEN void help_some(const Line* line, Run& run) {
  std::int32_t* const places = run.registers + line->result;
  std::size_t helped = 0;
  each_vector(line, run, [&, truths = run.registers + line->operands.back(), count = run.count](const Operands& at) {
    const Mask is_helped = (load(truths + at.lane) != 0) & (lane_numbers() < count - static_cast<int>(at.lane));
    store(chosen_lanes(is_helped) + static_cast<int>(at.lane), places + helped);
    helped += count_true(is_helped);
  });
  if (helped > 0) Machine::help_at(line, run, {places, helped});
}

// Whether the builder ever writes the form.
constexpr bool is_used(Form form) {
  const bool is_plain = form.a == Type::whole && form.b != Type::real;
  if (form.what == Do::add_product)
    return (form.op == Op::add || form.op == Op::subtract) && (form.is_real || is_plain);
  if (form.what == Do::apply) {
    const bool is_logical = form.op == Op::logical_not || form.op == Op::logical_and || form.op == Op::logical_or;
    const bool needs_reals = form.op <= Op::round || form.op == Op::divide || form.op == Op::remainder;
    return form.op >= Op::floor && (operands_of(form.op) > 1 || form.b == Type::constant) &&
           (form.is_real ? !is_logical && (form.op != Op::select || form.a == Type::whole) : is_plain && !needs_reals);
  }
  const auto is_among = [&](auto... whats) { return ((form.what == whats) || ...); };
  return is_plain &&
         (!form.is_real || is_among(Do::constant, Do::checked, Do::look_up, Do::load, Do::store, Do::best)) &&
         (form.b == Type::whole ||
          is_among(Do::below, Do::wrap_halves, Do::change_bits, Do::whim, Do::draw, Do::call, Do::help));
}

template <Form kForm>
constexpr auto step_of() {
  constexpr Do kWhat = kForm.what;
  constexpr bool kHasConstant = kForm.b == Type::constant;
  if constexpr (kWhat == Do::begin)
    return begin;
  else if constexpr (kWhat == Do::help)
    return kHasConstant ? help_some : Machine::help;
  else if constexpr (kWhat <= Do::add_product)
    return work_out<kForm>;
  else if constexpr (kWhat == Do::checked)
    return check<kForm.is_real>;
  else if constexpr (kWhat == Do::in_decimal)
    return Machine::in_decimal;
  else if constexpr (kWhat == Do::whim || kWhat == Do::draw)
    return draw_luck<kForm>;
  else if constexpr (kWhat <= Do::look_up || kWhat == Do::option)
    return work_out_other<kForm>;
  else if constexpr (kWhat <= Do::load_uniform)
    return use_memory<kForm>;
  else if constexpr (kWhat == Do::best)
    return keep_best<kForm.is_real>;
  else if constexpr (kWhat == Do::send || kWhat == Do::split)
    return kWhat == Do::send ? send : split;
  else if constexpr (kWhat == Do::call)
    return kHasConstant ? Machine::call_one : Machine::call_each;
  else
    return first_option;
}

// Finds a line's step by halving the forms. A processor foresees far more branches than jumps through a table, and a
// strategy has thousands of lines.
template <int kFirst, int kEnd>
HWY_INLINE bool run_line(int form, const Line*& line, Run& run) {
  constexpr std::array<int, 2> kUsed = [] {  // their count, and the middle one
    std::array<int, Form::kCount> used{};
    int count = 0;
    for (int number = kFirst; number < kEnd; ++number) count += is_used(Form::numbered(used[count] = number));
    return std::array{count, used[count / 2]};
  }();
  constexpr Form kForm = Form::numbered(kUsed[1]);
  if constexpr (kUsed[0] > 1) {
    return form < kUsed[1] ? run_line<kFirst, kUsed[1]>(form, line, run) : run_line<kUsed[1], kEnd>(form, line, run);
  } else if constexpr (kForm.what == Do::next_option) {
    run.option = run.option + 1 < run.options ? run.option + 1 : 0;
    if (run.option > 0) line -= line->pair[0];
  } else if constexpr (kForm.what != Do::stop) {
    step_of<kForm>()(line, run);
  }
  return kForm.what != Do::stop;
}

inline void run_lines(const Line* line, Run& run) {
  while (run_line<0, Form::kCount>(line->form, line, run)) ++line;
}

inline constexpr Steps kSteps{kLanes, take_alike, run_lines};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
