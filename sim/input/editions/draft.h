// An edition on its way in: the values that were readable, where each came from, and the faults so far.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engine/track/own_keys.h"
#include "sim/input/editions/edition.h"
#include "sim/input/records/fields.h"
#include "sim/text/messages.h"

namespace lifesim {

struct PlaceOrder {
  bool operator()(const Place& a, const Place& b) const {
    return std::tie(a.part, a.deck, a.row, a.key) < std::tie(b.part, b.deck, b.row, b.key);
  }
};

struct SheetOrigin {
  std::string file;
  std::vector<int> row_numbers;        // as a spreadsheet shows them
  std::map<std::string, int> columns;  // by key, from 0
};

struct Draft {
  Edition edition;  // without its hash and warnings
  std::string file;
  std::map<std::string, SheetOrigin> sheets;          // by deck; the board's is under ""
  std::map<Place, std::string, PlaceOrder> changed;   // the --set word or `set` key that last changed each place
  std::map<Place, std::string, PlaceOrder> added_in;  // the variant that added a deck, a section or a key of one
  std::map<Place, std::string, PlaceOrder> cells;     // where a workbook has each rule and own rule
  std::size_t values_changed = 0;

  Faults faults;      // in the values as read; a change to the same place fixes one
  FaultLines errors;  // that no change can fix
  FaultLines warnings;
  std::vector<std::string> unread_tables;  // warnings that are shown with the errors too, which they may explain
  bool complete = true;                    // false when rows are missing, so that checks across rows would mislead
};

// The board or deck that a place is in.
const std::vector<Record>& rows_at(const EditionData& data, const Place& place);
std::vector<Record>& rows_at(EditionData& data, const Place& place);
// The rules, section or row that a place is in.
const Record& record_at(const EditionData& data, const Place& place);
Record& record_at(EditionData& data, const Place& place);
Fields fields_at(const GameSpec& spec, const Place& place);

// A place as --set names it: board.48.next.
std::string path_of(const EditionData& data, const Place& place);

// Whether `rows` are within the limit for the board or deck at `part`; if not, the draft gets the fault.
bool admit_rows(Draft& draft, const Place& part, std::size_t rows);

// The game's spec with the edition's own kinds and decks, and every column that its effects might read, `columns`
// included.
GameSpec reading_spec(const Edition& edition, own::Names columns = {});

// Checks the whole, and throws one InputError that lists every fault.
Edition validated(Draft draft);

}  // namespace lifesim
