// An edition laid out as a workbook.
#pragma once

#include <string>
#include <vector>

#include "sim/games/edition.h"
#include "sim/input/records/fields.h"

namespace lifesim {

// The board or a deck, with the columns to write.
struct BookTable {
  std::string name;
  std::vector<Record> rows;
  Fields fields;
};

// The bytes of an .xlsx file. `file` is the edition's JSON, for its labels. The board is the first of the tables.
std::string xlsx_of_edition(const Edition& edition, const Json& file, const std::vector<BookTable>& tables);

}  // namespace lifesim
