#pragma once

#include <string>
#include <string_view>

namespace lifesim {

// Text that cannot drive a terminal: control characters, direction overrides and bad UTF-8 become visible escapes.
std::string printable(std::string_view text);

// The word as it is typed in a shell, on one line.
std::string shell_word(std::string_view word);

}  // namespace lifesim
