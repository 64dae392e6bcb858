// The readings of engine/track/view.h.
#pragma once

#include "engine/track/view.h"
#include "sim/lanes/track/luck.h"
#include "sim/lanes/vector/menu.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

// Where some steps lead in each lane.
struct Hops {
  Ints bits;

  HWY_INLINE Ints space() const { return extract(bits, 0, Hop::kSpaceBits); }
  HWY_INLINE Ints kind() const { return extract(bits, Hop::kKindShift, Hop::kKindBits); }
  HWY_INLINE Ints pay_days() const { return extract(bits, Hop::kPayDaysShift, Hop::kCountBits); }
  HWY_INLINE Ints steps_left() const { return extract(bits, Hop::kStepsLeftShift, Hop::kCountBits); }
  // Steps that are left to a detour do not count, since kDetourBit is the sign.
  HWY_INLINE Mask waits_on_fork() const { return (bits & ~(1 << Hop::kBumpsShift)) > (1 << Hop::kStepsLeftShift) - 1; }
  HWY_INLINE Mask bumps() const { return (bits & 1 << Hop::kBumpsShift) == 1 << Hop::kBumpsShift; }
};

HWY_INLINE Hops hop_from(const TrackPlan& plan, Ints path, Ints steps) {
  return {gather(plan.hops.data(), path * plan.spinner + steps - 1)};
}

inline constexpr std::uint64_t kTrackReadingsOfOptions = set_of(kReadOption, kReadCard, kReadBranch, kReadLanding);

// `Own` is the game's view, which supplies worth, salary and tiles by place after the mover.
template <class Own, class Plan>
class TrackView : public LaneView {
 public:
  HWY_FLATTEN void whim(Ints& word) const final { word = whim_word(philox_, games_, tag_); }

 protected:
  ~TrackView() = default;

  HWY_INLINE Ints read_track(int reading, const Candidate& candidate) const {
    switch (reading) {
      case kReadOption: return candidate.option;
      case kReadCard: return candidate.card;
      case kReadSpace: return games_.get(field::space);
      case kReadCareer: return games_.get(field::career);
      case kReadCash: return games_.get(field::cash);
      case kReadTiles: return own().tiles(0);
      case kReadDegree: return games_.get(field::degree);
      case kReadSeat: return games_.get(field::seat) + 1;
      case kReadPlayers: return plan_.players;
      case kReadWorth: return own().worth(0);
      case kReadOutlook: return outlook(0);
      case kReadRank: return rank();
      case kReadBestRivalWorth: return best_rival([&](int place) { return own().worth(place); });
      case kReadBestRivalOutlook: return best_rival([&](int place) { return outlook(place); });
      case kReadRivalsWorking:
        return sum_of_rivals([&](int place) { return 1 - games_.get(field::retired.of(place)); });
      case kReadCollegeRivals: return sum_of_rivals([&](int place) { return games_.get(field::college.of(place)); });
      case kReadStepsLeft: return steps_left();
      case kReadBranch: return gather(plan_.branch_spaces.data(), candidate.card);  // a fork's cards are its paths
      default:
        return Hops{gather(plan_.track.hop_words().data(), candidate.card * plan_.spinner + steps_left() - 1)}.space();
    }
  }

  HWY_INLINE Ints outlook(int place) const {
    const Ints pay_days = gather(plan_.track.sure_pay_days().data(), games_.get(field::space.of(place)));
    return own().worth(place) + own().salary(place) * pay_days;
  }

  // A player alone is their own best rival.
  template <class Measure>
  HWY_INLINE Ints best_rival(Measure measure) const {
    Ints best = std::numeric_limits<std::int32_t>::min();
    for (int place = plan_.players > 1 ? 1 : 0; place < plan_.players; ++place) best = max(best, measure(place));
    return best;
  }

  template <class Measure>
  HWY_INLINE Ints sum_of_rivals(Measure measure) const {
    Ints sum = 0;
    for (int place = 1; place < plan_.players; ++place) sum = sum + measure(place);
    return sum;
  }

  const Plan& plan_;
  Picked games_;

 private:
  friend Own;

  HWY_INLINE TrackView(const Plan& plan, const Philox& philox, const Picked& games, Ints tag)
      : plan_(plan), games_(games), philox_(philox), tag_(tag) {}

  HWY_INLINE const Own& own() const { return static_cast<const Own&>(*this); }
  HWY_INLINE Ints steps_left() const { return Hops{games_.get(field::hop)}.steps_left(); }

  HWY_INLINE Ints rank() const {
    const Ints worth = own().worth(0);
    return 1 + sum_of_rivals([&](int place) { return one_if(own().worth(place) > worth); });
  }

  const Philox& philox_;
  Ints tag_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
