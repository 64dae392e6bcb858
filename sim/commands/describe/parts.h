// What the descriptions of the kinds of result share.
#pragma once

#include <fmt/format.h>

#include "sim/input/json/json_reader.h"
#include "sim/report/document.h"
#include "sim/report/wording.h"

namespace lifesim::describe {

using namespace report;

// Refuses an estimate that cannot be one, such as a share above 1.
Figure figure(const JsonReader& estimate, Unit unit);
// The same for an estimate of simulate or compare, in its declared unit.
Figure figure(const JsonReader& estimate);
// Its declared label, and then its figure.
std::vector<Cell> labelled(const JsonReader& estimate);
Figure exact(const JsonReader& number);
// A result's lists may be as long as its run made them.
std::vector<JsonReader> each(const JsonReader& list);
std::string count_text(const JsonReader& count);
std::string games_text(const JsonReader& count);
std::vector<std::string> texts(const JsonReader& list);
// "1 college", so that two players of one strategy can be told apart.
std::vector<std::string> player_labels(const JsonReader& setup);

Paragraph headline(std::string text);
Paragraph note(std::string text);
Paragraph interval_note();
Paragraph points_note();
// Adds a column of each entry's `unfinished_rate`, when any is above 0. The table has a row for each entry.
void add_unfinished_column(Table& table, const std::vector<JsonReader>& entries);
void add_precision_note(Section& section, const JsonReader& setup, const JsonReader& results);
ReferenceLine fair_share(double share);

// A bar for each row of a table: its key columns, and the figure in `column`.
BarChart bars_of(const Table& table, std::size_t column, std::string title,
                 std::optional<ReferenceLine> reference = {});
Table lengthy(Table table);
// A row for each object of a list. Each column is a heading and a key.
Table listing(const JsonReader& entries, const std::vector<std::pair<std::string, std::string>>& columns);

}  // namespace lifesim::describe
