#pragma once

#include <vector>

#include "engine/core/game_spec.h"
#include "sim/text/json.h"

namespace lifesim {

// Reads a JSON object as `fields` describe it. A key that is unknown, missing, of the wrong type or out of range is
// left out, and adds a fault at `place` with that key.
Record read_record(const Json& object, const std::vector<FieldSpec>& fields, const Place& place, Faults& faults);

}  // namespace lifesim
