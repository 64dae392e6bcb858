// Room that a thread keeps from batch to batch, so that only the first allocates.
#pragma once

#include <memory>
#include <span>

namespace lifesim::lanes {

inline constexpr std::size_t kCacheLine = 64;

// It begins on a cache line and is not cleared, so pages that are never touched cost nothing.
template <class Item>
class Kept {
 public:
  std::span<Item> fit(std::size_t wanted) {
    if (items_.size() < wanted) {
      memory_ = std::make_unique_for_overwrite<Item[]>(wanted + kCacheLine);
      void* first = memory_.get();
      std::size_t room = (wanted + kCacheLine) * sizeof(Item);
      items_ = {static_cast<Item*>(std::align(kCacheLine, wanted * sizeof(Item), first, room)), wanted};
    }
    return items_.first(wanted);
  }

 private:
  std::unique_ptr<Item[]> memory_;
  std::span<Item> items_;
};

}  // namespace lifesim::lanes
