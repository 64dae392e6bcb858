#pragma once

#include <string>
#include <string_view>

namespace lifesim {

// Text that cannot drive a terminal: control characters, direction overrides and bad UTF-8 become visible escapes.
std::string printable(std::string_view text);

}  // namespace lifesim
