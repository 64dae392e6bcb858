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
    tables_met_ = 0;
  }

  HWY_INLINE Ints operator[](int reading) {
    if ((known_ >> reading & 1) == 0) view_.read(reading, *candidate_, values_[reading]);
    known_ |= std::uint64_t{1} << reading;
    return values_[reading];
  }

  // Every option meets the same tables in the same order, so the entries that they share are kept from the first.
  HWY_INLINE Reals entry(const Step& step, const double* table) {
    const bool has_columns = step.column_reading != kNoReading;
    const bool varies =
        ((of_options_ >> step.reading | (has_columns ? of_options_ >> step.column_reading : 0)) & 1) != 0;
    if (!varies && tables_met_ < tables_kept_) return entries_[tables_met_++];
    Ints index = (*this)[step.reading];
    if (has_columns) index = index * step.columns + (*this)[step.column_reading];
    // A lane where the option is not offered may read anything, so it is kept inside the table.
    const Reals value = gather(table, varies ? only(candidate_->offered, index) : index);
    if (!varies && tables_kept_ < kMostKept) {
      entries_[tables_kept_++] = value;
      ++tables_met_;
    }
    return value;
  }

 private:
  static constexpr int kMostKept = 8;

  const LaneView& view_;
  const Candidate* candidate_ = nullptr;
  std::uint64_t of_options_;
  std::uint64_t known_ = 0;
  int tables_met_ = 0;
  int tables_kept_ = 0;
  Ints values_[64];
  Reals entries_[kMostKept];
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
        top = readings.entry(step, &program.tables[step.table]);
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
