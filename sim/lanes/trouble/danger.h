// The DangerMap of engine/trouble/shifts.h.
#pragma once

#include "sim/lanes/trouble/cars.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

class Danger {
 public:
  explicit Danger(const LanePlan& plan) : plan_(plan) {}

  // A short loop is mapped whole, game by game. On a longer one each rival's threat is looked up when asked for.
  HWY_INLINE void map(const Cars* rivals, int count) {
    rivals_ = count;
    static_assert(kThreatsAtOnce == 1 << 5 && kWordsPerMap == 1 << 4);
    const int size = plan_.size;
    const int stride = plan_.threats_stride;
    for (int rival = 0; rival < count; ++rival) {
      const Cars car = rivals[rival];
      store(size > kThreatsAtOnce ? car.where() * stride + size - car.space() : (car.where() << 5 | car.space()) << 4,
            threats_from_[rival]);
    }
    if (size > kThreatsAtOnce) return;
    constexpr int kLanesAtOnce = kLanes / 2;  // eight sums, whatever the width of a vector
    for (int lane = 0; lane < kLanes; lane += kLanesAtOnce) map_lanes<kLanesAtOnce>(lane, count);
  }

  HWY_INLINE Ints at(Ints space) const {
    if (plan_.size <= kThreatsAtOnce)
      return half_of(gather(presses_, lane_numbers() * kWordsPerMap + (space >> 1)), space);
    Ints presses = 0;
    for (int rival = 0; rival < rivals_; ++rival)
      presses = presses + gather(plan_.threats, load(threats_from_[rival]) + space);
    return presses;
  }

 private:
  static constexpr int kWordsPerMap = kThreatsAtOnce / 2;
  static constexpr int kVectorsPerMap = kWordsPerMap / kLanes;

  // Two spaces share a word. No sum reaches 2^16, so they can be added as one.
  template <int kCount>
  HWY_INLINE void map_lanes(int first_lane, int rivals) {
    const auto* const threats = reinterpret_cast<const std::int32_t*>(plan_.threat_rows.data());
    Ints sums[kCount * kVectorsPerMap];
    HWY_UNROLL(8)
    for (Ints& sum : sums) sum = 0;
    for (int rival = 0; rival < rivals; ++rival) {
      HWY_UNROLL(8)
      for (int part = 0; part < kCount * kVectorsPerMap; ++part) {
        const std::int32_t* row = threats + threats_from_[rival][first_lane + part / kVectorsPerMap];
        sums[part] = sums[part] + load(row + part % kVectorsPerMap * kLanes);
      }
    }
    HWY_UNROLL(8)
    for (int part = 0; part < kCount * kVectorsPerMap; ++part)
      store(sums[part], &presses_[first_lane * kWordsPerMap + part * kLanes]);
  }

  const LanePlan& plan_;
  int rivals_ = 0;
  alignas(64) std::int32_t threats_from_[kAllCars][kLanes];
  alignas(64) std::int32_t presses_[kLanes * kWordsPerMap];
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
