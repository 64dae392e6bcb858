#pragma once

#include <filesystem>

#include "sim/games/listener.h"
#include "sim/input/editions/edition.h"

namespace lifesim {

// The edition that a position file names, or nothing.
std::string edition_of_position(const Json& json, const std::string& file);

// Throws one InputError that lists why the position is impossible.
std::shared_ptr<const Situation> read_position(const Json& nested, const std::string& file,
                                               const std::shared_ptr<const Edition>& edition);

}  // namespace lifesim
