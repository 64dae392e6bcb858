// The sheets of an .xlsx or .ods file, as grids of the values that were last saved.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/sheets/grid.h"

namespace lifesim {

inline constexpr std::size_t kMaxSpreadsheetBytes = std::size_t{32} << 20;
inline constexpr std::size_t kMostWorksheetRows = 5000;  // of those that are not blank

struct NamedGrid {
  std::string name;
  Grid grid;
  bool too_long = false;  // it reached kMostWorksheetRows, and the rest are not kept
  bool is_lost = false;   // the workbook lists it, but lacks its cells
};

bool has_spreadsheet_extension(const std::filesystem::path& path);
bool starts_like_spreadsheet(std::string_view bytes);

// The format is known from the content. `file` names it in messages.
std::vector<NamedGrid> read_spreadsheet(std::string_view bytes, const std::string& file);

}  // namespace lifesim
