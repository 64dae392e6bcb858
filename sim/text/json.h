#pragma once

#include <nlohmann/json.hpp>

namespace lifesim {

using Json = nlohmann::ordered_json;

}  // namespace lifesim
