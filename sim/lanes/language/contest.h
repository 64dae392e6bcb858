// Finds the best option of each game in a list, as Chooser in strategies/strategy.h does. The options of each vector
// of games are entered in their order, and are scored whenever the sheet is full.
#pragma once

#include "sim/lanes/language/sheet.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

class Contest {
 public:
  HWY_INLINE void begin(const Formula& formula) { formula_ = &formula; }
  HWY_INLINE const Leader& leader(int vector) const { return leaders_[vector]; }
  // What an option other than the first must beat.
  HWY_INLINE void set_leader(int vector, const Reals& score, const Reals& option) {
    leaders_[vector].score = score;
    leaders_[vector].option = option;
  }

  // Takes the readings of the next option to be entered.
  HWY_INLINE Slot slot() { return sheet_.slot(*formula_, entered_); }

  HWY_INLINE void enter(int vector, Mask offered, Ints option) {
    options_[entered_] = when(offered, option, -1);
    vectors_[entered_] = vector;
    if (++entered_ == formula_->slots) settle();
  }

  // Brings the leaders up to date.
  HWY_NOINLINE HWY_FLATTEN void settle() {
    const int entered = std::exchange(entered_, 0);
    if (entered == 0) return;
    sheet_.run(*formula_, entered);
    Sheet::Cursor scores = sheet_.results(*formula_);
    const bool is_whole = formula_->is_whole;
    for (int slot = 0; slot < entered; ++slot, scores.advance()) {
      const Reals score = is_whole ? reals(scores.whole()) : scores.real();
      leaders_[vectors_[slot]].challenge(score, reals(options_[slot]));
    }
  }

 private:
  Sheet sheet_;
  Leader leaders_[kGamesPerBatch / kLanes];
  Ints options_[Formula::kMostSlots];
  int vectors_[Formula::kMostSlots];
  const Formula* formula_ = nullptr;
  int entered_ = 0;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
