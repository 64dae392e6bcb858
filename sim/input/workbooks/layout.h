// The names that the writer and the reader of an edition's workbook agree on.
#pragma once

#include <array>
#include <string_view>

namespace lifesim::book {

// The first two list keys and values. Any key may stand on either.
inline constexpr std::string_view kEditionSheet = "edition";
inline constexpr std::string_view kRulesSheet = "rules";
inline constexpr std::string_view kBoardSheet = "board";
inline constexpr std::string_view kKindsSheet = "kinds";
inline constexpr std::string_view kLegendSheet = "legend";  // never read

struct Label {
  std::string_view key;
  std::string_view meaning;
};

inline constexpr std::array<Label, 6> kLabels{
    {{"game", "The game whose rules are played"},
     {"name", "The name in results"},
     {"title", "The name in headings"},
     {"currency", "The sign or word for money in reports"},
     {"lineup", "The players when no --lineup is given"},
     {"intended", "Findings of an audit that are by design, as in routes, cards.salary"}}};

// A row 'provenance.KEY' holds text, and each row 'provenance.changes' one change as JSON. Whatever else the provenance
// has is a JSON object in the row 'provenance'.
inline constexpr std::string_view kProvenance = "provenance";
inline constexpr std::string_view kChanges = "provenance.changes";

}  // namespace lifesim::book
