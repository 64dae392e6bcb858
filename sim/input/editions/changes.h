// Changes to a draft's values. Each is listed in its provenance, and one that cannot be made adds an error.
#pragma once

#include <string>
#include <vector>

#include "sim/input/editions/draft.h"

namespace lifesim {

// An entry of the provenance's "changes", and the way to add some.
Json change_entry(std::string path, Json from, Json to);
void list_changes(Json& provenance, std::vector<Json> entries);

// Each word is PATH=VALUE or PATH*=FACTOR. A word that later ones of the same call wholly overwrite earns a warning.
void apply_set_words(Draft& draft, const std::vector<std::string>& words);

// The `set` object of the variant in `file`.
void apply_variant_set(Draft& draft, const Json& set, const std::string& file);

}  // namespace lifesim
