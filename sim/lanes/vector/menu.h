// The options of one decision in every lane, and what the deciding players may see.
#pragma once

#include <span>

#include "engine/core/types.h"
#include "sim/lanes/vector/simd.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Something that is an option in some lanes. Its cards must be valid in all of them.
struct Candidate {
  Mask offered;
  Ints option;  // its number, where it is offered
  Ints card;
  Ints salary_card;
  int place;  // a fork's branch, or a rival's place after the mover
};

class Menu {
 public:
  HWY_INLINE Menu() : options_(0) {}

  HWY_INLINE void add(Mask offered, Ints card, Ints salary_card = 0, int place = 0) {
    candidates_[size_++] = {offered, options_, card, salary_card, place};
    options_ = options_ + one_if(offered);
  }

  HWY_INLINE Ints options() const { return options_; }
  HWY_INLINE const Candidate* begin() const { return candidates_; }
  HWY_INLINE const Candidate* end() const { return candidates_ + size_; }

  // A candidate that is not offered has the number of the next one that is, so the last match is the right one.
  HWY_INLINE Ints behind(Ints option, Ints Candidate::* member = &Candidate::card) const {
    Ints found = 0;
    for (const Candidate& candidate : *this) found = when(candidate.option == option, candidate.*member, found);
    return found;
  }

 private:
  Ints options_;
  int size_ = 0;
  Candidate candidates_[1 + kMaxOffer * kMaxOffer];
};

// Vectors are passed by reference here, since compilers disagree on how to return one from another target's code.
class LaneView {
 public:
  // The readings of the game's scalar View.
  virtual void read(int reading, const Candidate& candidate, Ints& value) const = 0;
  // The readings, one bit each, that differ between options.
  virtual std::uint64_t readings_of_options() const = 0;
  // The word from which Whim picks an option.
  virtual void whim(Ints& word) const = 0;

 protected:
  ~LaneView() = default;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
