// Finds the best option of each game in a list, as Chooser in strategies/strategy.h does. The options of each vector
// of games are entered in their order, side by side in the machine's registers, and scored when there are enough.
#pragma once

#include "sim/lanes/plans/trouble_plan.h"
#include "sim/lanes/vector/steps.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

HWY_INLINE Mask is_true(const Reals& a) { return whole(apply(Op::not_equal, a, reals(0.0), a)) == 1; }

// The best option so far. It is a double too, so that one mask serves both.
struct Leader {
  Reals score;
  Reals option;

  // The first option takes the lead whatever it scores. One that is not offered is numbered -1.
  HWY_INLINE void challenge(const Reals& new_score, const Reals& new_option) {
    challenge(score.low, option.low, new_score.low, new_option.low);
    challenge(score.high, option.high, new_score.high, new_option.high);
  }

 private:
  static HWY_INLINE void challenge(HalfReals& top, HalfReals& chosen, HalfReals score, HalfReals option) {
    const HalfReals first = hn::Zero(RealTag());
    const auto leads = hn::Or(hn::Eq(option, first), hn::And(hn::Gt(option, first), hn::Gt(score, top)));
    top = hn::IfThenElse(leads, score, top);
    chosen = hn::IfThenElse(leads, option, chosen);
  }
};

// Takes the readings of one option in a vector of games.
struct Slot {
  std::int32_t* words;
  std::uint64_t wanted;

  HWY_INLINE bool wants_any(std::uint64_t readings) const { return (wanted & readings) != 0; }
  HWY_INLINE void put(int reading, Ints value) const { store(value, words + reading * lanes::kRegisterWords); }

  // Works out a reading only if it is wanted.
  template <class Value>
  HWY_INLINE void operator()(int reading, Value value) const {
    if ((wanted >> reading & 1U) != 0) put(reading, value());
  }
};

class Contest {
 public:
  explicit Contest(const lanes::Code& code) : code_(code), machine_(code, kSteps, {}, {}) {}

  HWY_INLINE void begin(const Formula& formula) { formula_ = formula; }
  HWY_INLINE const Leader& leader(int vector) const { return leaders_[vector]; }
  // What an option other than the first must beat.
  HWY_INLINE void set_leader(int vector, const Reals& score, const Reals& option) {
    leaders_[vector].score = score;
    leaders_[vector].option = option;
  }

  // For the next option to be entered.
  HWY_INLINE Slot slot() { return {machine_.registers() + entered_ * kLanes, formula_.wanted}; }

  HWY_INLINE void enter(int vector, Mask offered, Ints option) {
    options_[entered_] = when(offered, option, -1);
    vectors_[entered_] = vector;
    if (++entered_ == kSlots) settle();
  }

  // Brings the leaders up to date.
  HWY_NOINLINE HWY_FLATTEN void settle() {
    const int entered = std::exchange(entered_, 0);
    if (entered == 0) return;
    const lanes::Routine& routine = code_.routines[formula_.routine];
    machine_.run_lines(routine, entered * kLanes);
    const std::int32_t* const scores = machine_.registers() + routine.result;
    for (int slot = 0; slot < entered; ++slot) {
      const Reals score =
          routine.result_is_real ? load_reals(scores + 2 * slot * kLanes) : reals(load(scores + slot * kLanes));
      leaders_[vectors_[slot]].challenge(score, reals(options_[slot]));
    }
  }

 private:
  static constexpr int kSlots = 16;  // any more would leave the first-level cache

  const lanes::Code& code_;
  lanes::Machine machine_;
  Leader leaders_[kGamesPerBatch / kLanes];
  Ints options_[kSlots];
  int vectors_[kSlots];
  Formula formula_;
  int entered_ = 0;
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
