#include "engine/core/track_position.h"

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

bool leads_to(const Track& track, int from, int to) {
  return from == to || track.ahead([to](int space) { return space == to ? 1.0 : 0.0; })[from] > 0;
}

}  // namespace lifesim
