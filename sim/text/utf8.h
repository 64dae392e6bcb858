#pragma once

#include <string>
#include <string_view>

namespace lifesim {

struct CodePoint {
  char32_t value = 0;  // the byte itself when not valid
  std::size_t bytes = 1;
  bool valid = false;
};

// The text must not be empty.
CodePoint first_code_point(std::string_view text);
bool is_utf8(std::string_view text);

// Unicode's NFC, in which é is the same whether it was typed as one character or as e and an accent.
std::string normal_form(std::string_view text);

// The bytes in the space, line break or non-breaking space at that end of `text`; 0 when there is none.
std::size_t leading_space(std::string_view text);
std::size_t trailing_space(std::string_view text);
std::string_view trim_spaces(std::string_view text);

// CRLF and CR become LF.
std::string with_plain_newlines(std::string_view text);

}  // namespace lifesim
