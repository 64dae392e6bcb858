// The readings of engine/spongebob/view.h.
#pragma once

#include "engine/spongebob/view.h"
#include "sim/lanes/spongebob_plan.h"
#include "sim/lanes/track/view.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::spongebob::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

template <class Access>
HWY_INLINE Ints salary_of(const LanePlan& plan, const Games<Access>& games, int place) {
  return look_up(plan.salaries, games.get(field::career.of(place)));
}

template <class Access>
HWY_INLINE Ints worth_of(const LanePlan& plan, const Games<Access>& games, int place) {
  return games.get(field::cash.of(place)) + games.get(field::prizes.of(place)) +
         look_up(plan.home_values, games.get(field::home.of(place))) +
         games.get(field::tiles.of(place)) * plan.rules.tile_value;
}

class View final : public TrackView<View, LanePlan> {
 public:
  HWY_INLINE View(const LanePlan& plan, const Philox& philox, const Picked& games, Ints tag)
      : TrackView(plan, philox, games, tag) {}

  HWY_FLATTEN void read(int reading, const Candidate& candidate, Ints& value) const override {
    switch (reading) {
      case kReadHome: value = games_.get(field::home); return;
      case kReadPrizes: value = games_.get(field::prizes); return;
      default: value = read_track(reading, candidate);
    }
  }

  std::uint64_t readings_of_options() const override { return kTrackReadingsOfOptions; }

  HWY_INLINE Ints worth(int place) const { return worth_of(plan_, games_, place); }
  HWY_INLINE Ints salary(int place) const { return salary_of(plan_, games_, place); }
  HWY_INLINE Ints tiles(int place) const { return games_.get(field::tiles.of(place)); }
};

}  // namespace lifesim::spongebob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
