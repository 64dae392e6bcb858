// What changed between two editions of one game.
#pragma once

#include "sim/games/edition.h"
#include "sim/input/json/json_reader.h"
#include "sim/report/document.h"

namespace lifesim {

// As `edition diff --json` prints it. Refuses editions of two games.
Json edition_diff(const Edition& a, const Edition& b);

namespace describe {
// A sentence, and tables of the values and rows. The two headings name the editions' columns.
std::vector<report::Block> edition_changes(const JsonReader& diff, const std::string& a = "A",
                                           const std::string& b = "B");
void edition_diff(const JsonReader& setup, const JsonReader& results, report::Document& document);
}  // namespace describe

}  // namespace lifesim
