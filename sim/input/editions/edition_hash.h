#pragma once

#include <string>

#include "engine/core/game_spec.h"

namespace lifesim {

// The game's name, then a line for the rules, each space and each card, with sorted keys and no defaults or names.
// Users store hashes, so this form must not change. Some stored results have the form `as_first_hashed`, which leaves
// out an own value or counter called `name`.
std::string canonical_form(const GameSpec& spec, const EditionData& data, bool as_first_hashed = false);

// XXH64 of the canonical form, as 16 hex digits.
std::string edition_hash(const GameSpec& spec, const EditionData& data, bool as_first_hashed = false);

}  // namespace lifesim
