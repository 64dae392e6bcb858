// UTF-8 text measured and broken by the columns it takes on screen.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lifesim {

struct CodePoint {
  char32_t value = 0;  // the byte itself when not valid
  std::size_t bytes = 1;
  bool valid = false;
};

// The text must not be empty.
CodePoint first_code_point(std::string_view text);
int display_width(std::string_view text);
// At least one line. Breaks at spaces, and inside a word only when it is wider than a line.
std::vector<std::string> wrap_words(std::string_view text, int width);

}  // namespace lifesim
