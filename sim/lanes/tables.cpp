#include "sim/lanes/tables.h"

#include <bit>

namespace lifesim::lanes {

LookUp::LookUp(std::vector<std::int32_t> entries) : size(static_cast<int>(entries.size())), values(std::move(entries)) {
  values.resize(std::max(size, 2 * kWidestVector));
}

ShortLookUp::ShortLookUp(const std::vector<std::int32_t>& entries) {
  std::vector<std::int32_t> words((entries.size() + 1) / 2);
  for (std::size_t entry = 0; entry < entries.size(); ++entry) words[entry / 2] |= entries[entry] << entry % 2 * 16;
  pairs = LookUp(words);
}

DeckPlan::DeckPlan(const std::vector<std::int32_t>& cards, const std::vector<std::int32_t>& card_rows)
    : size(static_cast<int>(cards.size())), words(std::max(1, (size + kLaneBits - 1) / kLaneBits)) {
  const Ranking ranking(card_rows.empty() ? cards : card_rows);
  codes = ranking.ranks;
  rows = values = LookUp(ranking.distinct);
  for (int card = 0; card < size; ++card) values.values[codes[card]] = cards[card];
  while (1 << planes < values.size) ++planes;
  for (int place = 0; place < size; ++place) {
    for (int plane = 0; plane < planes; ++plane)
      bits.at(plane * words + place / kLaneBits) |= (codes[place] >> plane & 1) << place % kLaneBits;
  }
}

// Granlund and Montgomery's method, for 31-bit numerators.
Divisor::Divisor(std::int32_t divisor)
    : shift(static_cast<int>(std::bit_width(static_cast<std::uint32_t>(divisor - 1)))),
      multiplier(static_cast<std::int32_t>((std::int64_t{1} << (31 + shift)) / divisor + 1)) {}

}  // namespace lifesim::lanes
