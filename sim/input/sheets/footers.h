// Totals, averages and notes among a sheet's rows. In a deck they have all that a card needs, and would be played.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "engine/core/edition_data.h"

namespace lifesim {

// A row's surroundings, and what its cells show that its values do not.
struct RowContext {
  std::span<const Record> above;  // without their footers
  std::span<const Record> below;
  std::size_t group = 0;  // the first of `above` since a blank row or a footer
  bool after_gap = false;
  bool before_gap = false;
  bool all_formulas = false;
  bool sums_up = false;  // by a formula over its own column
};

struct Footer {
  std::string_view what;  // as in "a row of totals"
  bool sure = false;      // that it is no card
};

// Nothing for a row that is plainly a space or a card.
std::optional<Footer> footer_in(const Record& row, const RowContext& context);

// Whether a row above the header could be one of the `cards` below it. `apart` says that a blank row follows it.
bool could_be_card(const Record& row, std::span<const Record> cards, bool apart);

}  // namespace lifesim
