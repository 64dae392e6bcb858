#include "sim/lanes/tables.h"

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <numeric>

namespace lifesim::lanes {

void require(bool holds, std::string_view otherwise) {
  if (holds) return;
  std::fprintf(stderr, "lanes: %.*s\n", static_cast<int>(otherwise.size()), otherwise.data());
  std::abort();
}

void require_inside(std::span<const std::int32_t> indices, std::size_t size) {
  for (const std::int32_t index : indices)
    require(static_cast<std::size_t>(index) < size, "an index is outside its table");
}

LookUp::LookUp(std::vector<std::int32_t> entries) : size(static_cast<int>(entries.size())), values(std::move(entries)) {
  values.resize(std::max(size, 2 * kWidestVector));
  if (size <= kWidestVector || size > int{sizeof(bytes)}) return;
  const auto [low, high] = std::ranges::minmax(std::span(values).first(size));
  const auto above = [first = static_cast<std::uint32_t>(low)](std::uint32_t value) { return value - first; };
  std::uint32_t step = above(high) <= UINT8_MAX ? 1 : above(high);
  for (int entry = 0; step > 1 && entry < size; ++entry) step = std::gcd(step, above(values[entry]) % step);
  if (above(high) / step > UINT8_MAX) return;
  least = low;
  unit = static_cast<std::int32_t>(step);
  for (int entry = 0; entry < size; ++entry)
    bytes[entry / 4] |= static_cast<std::int32_t>(above(values[entry]) / step << entry % 4 * 8);
}

ShortLookUp::ShortLookUp(const std::vector<std::int32_t>& entries) {
  std::vector<std::int32_t> words((entries.size() + 1) / 2);
  for (std::size_t entry = 0; entry < entries.size(); ++entry) words[entry / 2] |= entries[entry] << entry % 2 * 16;
  pairs = LookUp(words);
}

// Granlund and Montgomery's method, for 31-bit numerators.
Divisor::Divisor(std::int32_t divisor)
    : shift(static_cast<int>(std::bit_width(static_cast<std::uint32_t>(divisor - 1)))),
      multiplier(static_cast<std::int32_t>((std::int64_t{1} << (31 + shift)) / divisor + 1)) {}

}  // namespace lifesim::lanes
