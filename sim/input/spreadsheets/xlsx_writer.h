// Tables as an .xlsx file that is ready to edit. No cell is ever a formula.
#pragma once

#include <string>
#include <vector>

namespace lifesim {

// A drop-down list, of these words or else of the first column of another sheet.
struct DropDown {
  std::vector<std::string> words;
  std::string sheet;
  std::size_t rows = 0;  // of that sheet, under its heading
};

// Text stays text when it is typed over, so that an id such as 1-2 does not become a date.
enum class CellLook { text, number, number_on_left, remark };

struct TableCell {
  std::string text;
  CellLook look = CellLook::text;
  DropDown choices;
};

struct TableColumn {
  std::string heading;
  std::string hint;  // shown while the heading is selected
  CellLook look = CellLook::text;
  DropDown choices;
};

struct TableSheet {
  std::string name;
  std::vector<TableColumn> columns;
  std::vector<std::vector<TableCell>> rows;
};

// Throws an InputError for a text or a sheet that is too long.
std::string xlsx_of(const std::vector<TableSheet>& sheets);

}  // namespace lifesim
