#pragma once

#include <string>
#include <string_view>

namespace lifesim {

// XXH64, as 16 hex digits. It catches damage, not forgery.
std::string checksum_of(std::string_view bytes);

}  // namespace lifesim
