#include "sim/input/sheets/footers.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim/input/sheets/cell.h"

namespace lifesim {
namespace {

using RowTest = bool (*)(const Record&);

bool has_prose_id(const Record& row) {
  const std::string& id = row.id();
  const bool ruled_line = id.size() > 2 && id.find_first_not_of("-=_~`. ") == std::string::npos;
  return ruled_line || id.find(':') != std::string::npos || id.find_first_of("*#([") == 0 || id.starts_with("\u00a9") ||
         std::ranges::count(id, ' ') >= 3;
}

bool is_only_an_id(const Record& row) { return row.values.size() == 1; }

bool is_first_to(RowTest test, const Record& row, std::span<const Record> above) {
  return test(row) && std::ranges::none_of(above, test);
}

bool is_nameless(const Record& row) { return !row.has("name"); }

// Whether the id breaks a habit that every id above it keeps.
bool id_stands_out(const Record& row, std::span<const Record> above) {
  constexpr std::array<RowTest, 5> kOddities{
      has_prose_id, [](const Record& one) { return one.id().find(' ') != std::string::npos; },
      [](const Record& one) { return one.id()[0] >= 'A' && one.id()[0] <= 'Z'; },
      [](const Record& one) { return one.id().find_first_of("0123456789") == std::string::npos; },
      [](const Record& one) { return loose_spelling(one.id()).find("total") != std::string::npos; }};
  return std::ranges::any_of(kOddities, [&](RowTest test) { return is_first_to(test, row, above); });
}

// How the numbers of a row compare with the columns above them.
struct ColumnMatches {
  int sums = 0;
  int means = 0;
  int larger = 0;  // than any above
  int numbers = 0;
  bool counts_cards = false;
};

ColumnMatches match_columns(const Record& row, std::span<const Record> above) {
  ColumnMatches matches;
  for (const auto& [key, value] : row.values) {
    const auto* number = std::get_if<std::int64_t>(&value);
    if (number == nullptr || *number == 0) continue;
    std::int64_t sum = 0;
    std::int64_t over_copies = 0;
    bool larger = true;
    for (const Record& card : above) {
      sum += card.number(key);
      over_copies += (key == "count" ? 1 : card.number(key)) * card.number("count", 1);
      larger = larger && *number > card.number(key);
    }
    const bool adds_up = *number == sum || *number == over_copies;
    ++matches.numbers;
    matches.sums += adds_up;
    matches.means += std::abs(*number * std::ssize(above) - sum) < std::ssize(above);
    matches.larger += larger;
    matches.counts_cards |= adds_up && key == "count";
  }
  return matches;
}

Fault footer(const std::string& what, bool sure) {
  return {{},
          "it looks like " + what + (sure ? "" : ", but it is played as a card"),
          "Remove it. If it is a card, give it a 'count' of 1 or move it to the top.",
          !sure};
}

}  // namespace

std::optional<Fault> footer_fault(const Record& row, std::span<const Record> above, bool after_gap) {
  if (above.empty() || row.has("kind") || row.has("effect") || row.id().empty() || row.number("count") == 1)
    return std::nullopt;
  const bool odd_id = id_stands_out(row, above);
  const bool odd = odd_id || is_first_to(is_nameless, row, above);
  const bool prose = is_first_to(has_prose_id, row, above);
  if (prose && is_only_an_id(row)) return footer("a note", true);
  if (above.size() >= 2) {
    // The cards 100, 200 and 300 add up by chance, so a sum alone proves nothing.
    const ColumnMatches columns = match_columns(row, above);
    const bool adds_up = columns.sums > 0 && columns.larger > 0;
    const bool adds_up_twice = columns.counts_cards && columns.sums > 1 && above.size() > 2;
    if (adds_up && (odd || after_gap || adds_up_twice)) return footer("a row of totals", true);
    if (adds_up && above.size() > 2) return footer("a row of totals", false);
    if (odd_id && columns.numbers > 0 && columns.means == columns.numbers) return footer("a row of averages", false);
    if (odd_id && columns.numbers > 0 && columns.larger == columns.numbers) return footer("a row of totals", false);
  }
  const bool bare = is_first_to(is_only_an_id, row, above);
  if (odd_id && bare && after_gap) return footer("a note", true);
  const bool doubtful = is_only_an_id(row) ? odd_id || after_gap || bare : prose;
  return doubtful ? std::optional(footer("a note", false)) : std::nullopt;
}

}  // namespace lifesim
