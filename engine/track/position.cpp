#include "engine/track/position.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace lifesim {
namespace {

std::vector<std::string> ids_of_cards_named(const std::vector<Record>& deck, std::string_view name) {
  const auto same_letter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  std::vector<std::string> ids;
  for (const Record& card : deck) {
    if (std::ranges::equal(card.label(), name, same_letter)) ids.push_back(card.id());
  }
  return ids;
}

}  // namespace

int find_card(const std::vector<Record>& deck, std::string_view id_or_name) {
  if (const int row = find_row(deck, id_or_name); row >= 0) return row;
  const std::vector<std::string> named = ids_of_cards_named(deck, id_or_name);
  return named.size() == 1 ? find_row(deck, named.front()) : -1;
}

std::string suggest_card(const std::vector<Record>& deck, std::string_view id_or_name) {
  const std::vector<std::string> named = ids_of_cards_named(deck, id_or_name);
  if (named.empty()) return suggest(id_or_name, ids_of(deck));
  return fmt::format("Several have that name, so give an id: {}.", fmt::join(named, ", "));
}

PositionSpec track_position_spec(std::vector<FieldSpec> own_table, std::vector<FieldSpec> own_player) {
  using F = FieldSpec;
  PositionSpec spec{
      {F::texts("offer", "The cards on offer"), F::number("steps_left", "At a fork: the steps left", 1, kMaxSpinner)},
      {F::text("space", "Where the pawn stands; left out before the first turn"),
       F::number("cash", "Cash in hand", -kMaxAmount), F::number("tiles", "Tiles held"),
       F::flag("degree", "Has a degree"), F::text("career", "The career held")}};
  spec.table.insert(spec.table.end(), own_table.begin(), own_table.end());
  spec.player.insert(spec.player.end(), own_player.begin(), own_player.end());
  for (FieldSpec& field : spec.table) field.required = false;
  for (FieldSpec& field : spec.player) field.required = false;
  return spec;
}

Ways ways_to(const Track& track, bool college, int space, int stop_kind) {
  std::vector<Ways> ways(track.size());
  std::vector<std::pair<int, bool>> waiting{{track.start(college), false}};
  while (!waiting.empty()) {
    auto [here, passed] = waiting.back();
    waiting.pop_back();
    if (std::exchange(passed ? ways[here].past_stop : ways[here].short_of_stop, true)) continue;
    for (const int next : track.next(here)) waiting.emplace_back(next, passed || track.kind(here) == stop_kind);
  }
  return ways[space];
}

bool has_anything(const Record& player, std::string_view key) {
  return player.number(key) != 0 || player.flag(key) || !player.text(key).empty() || !player.texts(key).empty() ||
         !player.numbers(key).empty();
}

}  // namespace lifesim
