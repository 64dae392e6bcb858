// From the JSON of one edition file to a draft.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "sim/input/editions/draft.h"
#include "sim/input/json/json_file.h"
#include "sim/input/workbooks/book_reader.h"

namespace lifesim {

inline constexpr int kEditionFormat = 1;

struct EditionFile {
  Json json;
  std::string label;  // names it in messages
  std::string default_name;
  std::optional<InputFolder> folder;  // where the files that it names are; nothing when it may name none
  std::map<std::string, EditionBook::Table> worksheets;  // of a workbook, which names these and no files
};

// A workbook as the edition file that it stands for. The draft learns its faults, and where its rules are.
EditionFile workbook_as_file(std::string_view bytes, const std::string& label, Draft& draft);

// Refuses what is not an object or comes from a newer release, and adds an error for each unknown key.
void check_envelope(const EditionFile& file, FaultLines& errors);

// The text under an optional key; empty when it is absent or adds an error.
std::string optional_text(const EditionFile& file, const std::string& key, FaultLines& errors);

// The name, title, lineup and provenance, which whole editions and variants share. The provenance is moved out of the
// file.
void read_description(EditionFile& file, Draft& draft);

// The game, rules, board and decks.
void read_contents(const EditionFile& file, Draft& draft);
// The own rules and decks that a variant adds to its base.
void read_additions(const EditionFile& file, Draft& draft);

}  // namespace lifesim
