#include "engine/track/position.h"

#include <utility>

namespace lifesim {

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
