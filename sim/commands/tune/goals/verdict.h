// What came of tuning for goals, in words.
#pragma once

#include "sim/input/json/json_reader.h"

namespace lifesim {

inline constexpr std::string_view kTuningStopped =
    "The tuning was stopped early. These values are the best that it had found, and may be no better than the old "
    "ones.";

std::string goals_verdict(const JsonReader& results);

}  // namespace lifesim
