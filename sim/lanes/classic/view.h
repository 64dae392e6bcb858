// The readings of engine/classic/view.h.
#pragma once

#include "engine/classic/view.h"
#include "sim/lanes/classic_plan.h"
#include "sim/lanes/track/view.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::classic::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

class View final : public TrackView<View, LanePlan> {
 public:
  HWY_INLINE View(const LanePlan& plan, const Philox& philox, const Picked& games, Ints tag)
      : TrackView(plan, philox, games, tag) {}

  HWY_FLATTEN void read(int reading, const Candidate& candidate, Ints& value) const override {
    value = reading < kTrackReadings ? read_track(reading, candidate) : read_own(reading, candidate);
  }

  std::uint64_t readings_of_options() const override {
    return kTrackReadingsOfOptions |
           set_of(kReadSalaryCard, kReadRivalTiles, kReadRivalOutlook, kReadRivalSpace, kReadRivalCashOutlook);
  }

  HWY_INLINE Ints worth(int place) const {
    const Ints resale = look_up(plan_.resales, games_.get(field::house.of(place)));
    return net_cash(place) + only(is_working(place), resale) + tiles(place) * plan_.rules.mean_tile;
  }

  HWY_INLINE Ints salary(int place) const {
    return only(is_working(place), look_up(plan_.salaries, games_.get(field::salary.of(place))));
  }

  HWY_INLINE Ints tiles(int place) const { return games_.get(field::tiles.of(place)); }

 private:
  HWY_INLINE Ints read_own(int reading, const Candidate& candidate) const {
    switch (reading) {
      case kReadSalaryCard: return candidate.salary_card;
      case kReadSalary: return games_.get(field::salary);
      case kReadHouse: return games_.get(field::house);
      case kReadLoans: return games_.get(field::loans);
      case kReadChildren: return games_.get(field::children);
      case kReadStocks: return count_bits(games_.get(field::stocks));
      case kReadAutoInsured: return games_.get(field::auto_insured);
      case kReadHomeInsured: return games_.get(field::home_insured);
      case kReadNetCash: return net_cash(0);
      case kReadPile: return games_.get(field::pile);
      case kReadRivalTiles: return tiles(candidate.place);
      case kReadRivalOutlook: return outlook(candidate.place);
      case kReadRivalSpace: return games_.get(field::space.of(candidate.place));
      case kReadBestRivalNetCash: return best_rival([&](int place) { return net_cash(place); });
      case kReadBestRivalSalary: return best_rival([&](int place) { return salary(place); });
      case kReadBestRivalCashOutlook: return best_rival([&](int place) { return cash_outlook(place); });
      case kReadCashOutlook: return cash_outlook(0);
      case kReadRivalCashOutlook: return cash_outlook(candidate.place);
      case kReadSecondRivalOutlook: return second_rival_outlook();
      case kReadRobbableRivals:
        return sum_of_rivals(
            [&](int place) { return one_if((tiles(place) > 0) & !games_.has(field::at_countryside.of(place))); });
      case kReadBestResidentCash: return best_rival([&](int place) { return resident_cash(place); });
      default: return sum_of_rivals([&](int place) { return spaces_ahead(place); });
    }
  }

  HWY_INLINE Ints cash_outlook(int place) const { return outlook(place) - tiles(place) * plan_.rules.mean_tile; }

  HWY_INLINE Ints second_rival_outlook() const {
    Ints best = outlook(plan_.players > 1 ? 1 : 0);
    Ints second = best;
    for (int place = 2; place < plan_.players; ++place) {
      const Ints next = outlook(place);
      second = place == 2 ? min(best, next) : max(second, min(best, next));
      best = max(best, next);
    }
    return second;
  }

  HWY_INLINE Mask is_working(int place) const { return !games_.has(field::retired.of(place)); }

  HWY_INLINE Ints net_cash(int place) const {
    return games_.get(field::cash.of(place)) - games_.get(field::loans.of(place)) * plan_.rules.loan_repayment;
  }

  HWY_INLINE Ints resident_cash(int place) const {
    return when(games_.has(field::at_estates.of(place)), games_.get(field::cash.of(place)), kNoResident);
  }

  HWY_INLINE Ints spaces_ahead(int place) const {
    const Ints space = games_.get(field::space.of(place));
    return gather(plan_.track.distances().data(), when(space == plan_.nowhere, plan_.track.start(false), space));
  }
};

}  // namespace lifesim::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
