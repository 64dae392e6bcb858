// UTF-8 text measured and broken by the columns it takes on screen.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifesim {

int display_width(std::string_view text);
// At least one line. Breaks at spaces, and inside a word only when it is wider than a line.
std::vector<std::string> wrap_words(std::string_view text, int width);

}  // namespace lifesim
