// Runs the programs of engine/language/program.h in every lane at once.
#pragma once

#include "engine/language/program.h"
#include "sim/lanes/vector/menu.h"
#include "sim/lanes/vector/reals.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Takes each reading once for a decision, or once for each option if it differs between them.
class Readings {
 public:
  HWY_INLINE explicit Readings(const LaneView& view) : view_(view), of_options_(view.readings_of_options()) {}

  HWY_INLINE void turn_to(const Candidate& candidate) {
    candidate_ = &candidate;
    known_ &= ~of_options_;
  }

  HWY_INLINE Ints operator[](int reading) {
    if ((known_ >> reading & 1) == 0) view_.read(reading, *candidate_, values_[reading]);
    known_ |= std::uint64_t{1} << reading;
    return values_[reading];
  }

  // A lane where the option is not offered may read anything, so it is kept inside the table.
  HWY_INLINE Ints table_index(const Step& step) {
    Ints index = (*this)[step.reading];
    if (step.column_reading != kNoReading) index = index * step.columns + (*this)[step.column_reading];
    return only(candidate_->offered, index);
  }

 private:
  const LaneView& view_;
  const Candidate* candidate_ = nullptr;
  std::uint64_t of_options_;
  std::uint64_t known_ = 0;
  Ints values_[64];
};

// `lucky` is where `random` picked this option.
HWY_INLINE Reals run(const Program& program, Readings& readings, Mask lucky) {
  Reals stack[kMaxStack];
  Reals* waiting = stack;
  Reals top = reals(0.0);
  for (const Step& step : program.steps) {
    if (step.immediate) {
      top = apply(step.op, top, reals(step.number), top);
    } else if (operands_of(step.op) == 0) {
      *waiting++ = top;
      if (step.op == Op::reading) {
        top = reals(readings[step.reading]);
      } else if (step.op == Op::table) {
        top = gather(&program.tables[step.table], readings.table_index(step));
      } else {
        top = step.op == Op::random ? reals(one_if(lucky)) : reals(step.number);
      }
    } else if (operands_of(step.op) == 2) {
      top = apply(step.op, *--waiting, top, top);
    } else if (step.op == Op::select) {
      waiting -= 2;
      top = apply(Op::select, waiting[0], waiting[1], top);
    } else {
      top = apply(step.op, top, top, top);
    }
  }
  return top;
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
