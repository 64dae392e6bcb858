// What the formats share: the order and limits of cells, the spelling of numbers, and merged cells.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/input/spreadsheets/spreadsheet.h"

namespace lifesim {

inline constexpr std::int64_t kSheetColumns = 1 << 14;

struct CellRange {
  std::int64_t row = 1;     // from 1
  std::int64_t column = 0;  // from 0
  std::int64_t rows = 1;
  std::int64_t columns = 1;
};

class WorksheetBuilder {
 public:
  explicit WorksheetBuilder(std::string file) : file_(std::move(file)) {}

  void begin_sheet(std::string_view name, bool is_lost = false);
  // Cells come in reading order. A blank one is left out.
  void add(std::int64_t row, std::int64_t column, const GridCell& stored);
  void merge(const CellRange& range);
  // Refuses a workbook whose repeats and shared texts come to more than the limits.
  void spend(std::size_t cells, std::size_t bytes);
  bool sheet_is_full() const { return sheets_.back().grid.rows.size() >= kMostWorksheetRows; }
  std::vector<NamedGrid> finish();

 private:
  void require_on_sheet(const CellRange& range) const;
  void end_sheet();

  std::string file_;
  std::vector<NamedGrid> sheets_;
  std::vector<CellRange> merges_;  // of the last sheet
  std::size_t cells_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace lifesim
