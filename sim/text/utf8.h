#pragma once

#include <string>
#include <string_view>

namespace lifesim {

// The bytes in the first character of `text`; 0 when it is empty or does not begin with valid UTF-8.
std::size_t utf8_length(std::string_view text);
bool is_utf8(std::string_view text);

// The bytes in the space, line break or non-breaking space at that end of `text`; 0 when there is none.
std::size_t leading_space(std::string_view text);
std::size_t trailing_space(std::string_view text);
std::string_view trim_spaces(std::string_view text);

// CRLF and CR become LF.
std::string with_plain_newlines(std::string_view text);

}  // namespace lifesim
