#pragma once

#include <string>

#include "sim/report/document.h"

namespace lifesim::report {

inline constexpr int terminal_width = 100;

// Aligned columns, without the title. A table too wide for the terminal wraps its text, and then continues below
// with its key columns repeated.
std::string text_table(const Table& table);

}  // namespace lifesim::report
