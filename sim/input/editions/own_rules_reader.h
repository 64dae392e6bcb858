// The keys of an edition file that hold own rules.
#pragma once

#include "sim/input/editions/edition_reader.h"

namespace lifesim {

// Reads `kinds`, `on`, `values` and the like into the draft, over any that it has. Gives the places that the file sets.
std::vector<Place> read_sections(const EditionFile& file, Draft& draft);

// Adds the names that any text in the JSON might read as a column.
void add_possible_columns(const Json& json, own::Names& columns);

}  // namespace lifesim
