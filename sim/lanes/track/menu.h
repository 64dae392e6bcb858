// The options of one of the game's own questions, in a vector of games. They lie where the machine reads them.
#pragma once

#include "sim/lanes/plans/track_plan.h"
#include "sim/lanes/vector/batch.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Something that is an option in some lanes. Its cards must be valid in all of them.
struct Candidate {
  Ints word;

  HWY_INLINE Ints get(Field part) const { return extract(word, part.shift, part.bits); }
  HWY_INLINE Ints card() const { return get(menu::card); }
  HWY_INLINE Mask is_offered() const { return get(menu::option) > 0; }
};

class Menu {
 public:
  // `rows` are the machine's, and `first` is the vector's place in the list.
  HWY_INLINE Menu(std::int32_t* rows, int first)
      : size_(rows[menu::kCandidates * kColumnLength]), words_(rows + first) {}

  HWY_INLINE void clear() {
    size_ = 0;
    store(0, row(menu::kOptions));
  }

  HWY_INLINE void add(Mask offered, Ints card = 0, Ints salary_card = 0, int place = 0) {
    const Ints count = options() + one_if(offered);
    store(card | salary_card << menu::salary_card.shift | place << menu::place.shift |
              only(offered, count) << menu::option.shift,
          row(menu::kFirstCandidate + size_++));
    store(count, row(menu::kOptions));
  }

  // For a menu whose first option changes nothing: nobody is asked unless there is another.
  HWY_INLINE void drop_lone_options() { store(only(options() > 1, options()), row(menu::kOptions)); }

  HWY_INLINE int size() const { return size_; }
  HWY_INLINE Ints options() const { return load(row(menu::kOptions)); }
  HWY_INLINE Ints answer() const { return only(options() > 0, load(row(menu::kAnswer))); }
  HWY_INLINE Candidate operator[](int index) const { return {load(row(menu::kFirstCandidate + index))}; }

  // The option whose card ranks highest. The ranks of a yes-or-no decision are its answers, less 2.
  HWY_INLINE Ints best_by(const LookUp& ranks) const {
    Ints top = -2;
    Ints chosen = 0;
    for (int index = 0; index < size_; ++index) {
      const Ints rank = look_up(ranks, (*this)[index].card());
      const Mask leads = (*this)[index].is_offered() & (rank > top);
      chosen = when(leads, (*this)[index].get(menu::option) - one_if(rank >= 0), chosen);
      top = when(leads, rank, top);
    }
    return chosen;
  }

  // The first candidate where there is no such option.
  HWY_INLINE Candidate behind(Ints option) const {
    Ints found = (*this)[0].word;
    for (int index = 1; index < size_; ++index)
      found = when((*this)[index].get(menu::option) == option + 1, (*this)[index].word, found);
    return {found};
  }

 private:
  HWY_INLINE std::int32_t* row(int number) const { return words_ + std::ptrdiff_t{number} * kColumnLength; }

  std::int32_t& size_;  // the same for the whole list
  std::int32_t* words_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
