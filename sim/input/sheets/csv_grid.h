// The cells of a CSV file, whatever its separator.
#pragma once

#include <string_view>

#include "sim/input/sheets/grid.h"

namespace lifesim {

// `text` has plain newlines. Rows after the first `most_rows` are dropped.
Grid read_grid(std::string_view text, char separator, std::size_t most_rows);

}  // namespace lifesim
