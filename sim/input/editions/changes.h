// Changes to a draft's values. Each is listed in its provenance, and one that cannot be made adds an error.
#pragma once

#include <string>
#include <vector>

#include "sim/input/editions/draft.h"

namespace lifesim {

// Each word is PATH=VALUE or PATH*=FACTOR.
void apply_set_words(Draft& draft, const std::vector<std::string>& words);

// The `set` object of the variant in `file`.
void apply_variant_set(Draft& draft, const Json& set, const std::string& file);

}  // namespace lifesim
