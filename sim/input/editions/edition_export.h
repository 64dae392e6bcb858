#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/input/editions/edition.h"

namespace lifesim {

// The name and text of each file in a folder of sheets: edition.json, board.csv and a CSV for each deck.
std::vector<std::pair<std::string, std::string>> edition_sheets(const Edition& edition);

// The bytes of an .xlsx file.
std::string edition_workbook(const Edition& edition);

// A JSON Schema for edition files of every game, variants included.
Json edition_schema();

}  // namespace lifesim
