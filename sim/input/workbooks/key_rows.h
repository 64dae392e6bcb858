// A sheet that lists keys down one column and their values down another.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/input/sheets/grid.h"
#include "sim/text/messages.h"

namespace lifesim {

struct KeyRow {
  std::string key;
  GridCell value;  // its text is empty when it is blank
  std::string key_place;
  std::string value_place;
  bool runs_on = false;  // the next cell, which is under no heading, is filled too
};

// The keys are in the column with the most that `is_key` knows. The values are under the heading 'value', or else next
// to the keys. Titles, notes and headings of groups are left out.
std::vector<KeyRow> read_key_rows(const Grid& grid, const std::string& sheet,
                                  const std::function<bool(const std::string&)>& is_key, FaultLines& errors,
                                  FaultLines& warnings);

}  // namespace lifesim
