#pragma once

#include <filesystem>

#include "sim/input/editions/draft.h"
#include "sim/input/sheets/grid.h"

namespace lifesim {

// Reads the board or deck at `part` from a CSV file. Throws an InputError when no row can be trusted.
void read_sheet(Draft& draft, const Place& part, const std::string& file, std::string_view text);
// The text to give it.
std::string load_sheet(const std::filesystem::path& path);

// The same from a sheet of a workbook, where what is surely a note or a total is skipped and not refused.
void read_sheet(Draft& draft, const Place& part, const std::string& label, const Grid& worksheet);

}  // namespace lifesim
