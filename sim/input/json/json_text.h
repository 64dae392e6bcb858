#pragma once

#include <string>

#include "sim/text/json.h"

namespace lifesim {

// JSON laid out for people: one card or one estimate a line. It ends with a newline and never fails on bad UTF-8.
std::string json_text(const Json& json);

}  // namespace lifesim
