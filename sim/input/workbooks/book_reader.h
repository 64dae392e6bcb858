// From a workbook to what an edition file holds.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/edition_data.h"
#include "sim/input/sheets/grid.h"
#include "sim/text/json.h"
#include "sim/text/messages.h"

namespace lifesim {

struct EditionBook {
  struct Table {
    std::string label;  // names the workbook and the sheet in messages
    Grid grid;
  };

  Json json;                            // as an edition file, in which the board and decks name their sheets
  std::map<std::string, Table> tables;  // those sheets, by name
  std::vector<std::pair<Place, std::string>> cells;  // where each rule and own rule stands
  Faults faults;                                     // in their values, which the JSON then lacks
  std::vector<std::string> unread_tables;            // a warning for each sheet that has ids and is not read
};

// Throws an InputError, which lists `errors` too, when there is no game, rules or board to go on with.
EditionBook read_edition_book(std::string_view bytes, const std::string& file, FaultLines& errors,
                              FaultLines& warnings);

}  // namespace lifesim
