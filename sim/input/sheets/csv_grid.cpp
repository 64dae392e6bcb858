#include "sim/input/sheets/csv_grid.h"

#include <csv.h>

#include <algorithm>

#include "sim/text/utf8.h"

namespace lifesim {
namespace {

constexpr std::size_t kCsvChunk = 1 << 14;
constexpr unsigned char kStrictCsv = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

class GridParser {
 public:
  explicit GridParser(char separator) {
    csv_init(&parser_, kStrictCsv);
    csv_set_delim(&parser_, separator);
    csv_set_blk_size(&parser_, 4 * kCsvChunk);
  }
  GridParser(const GridParser&) = delete;
  GridParser& operator=(const GridParser&) = delete;
  ~GridParser() { csv_free(&parser_); }

  Grid read(std::string_view text, std::size_t most_rows) {
    bool sound = true;
    while (sound && !text.empty() && grid_.rows.size() < most_rows) {
      const std::size_t wanted = std::min(text.size(), kCsvChunk);
      const std::size_t taken = csv_parse(&parser_, text.data(), wanted, on_cell, on_row_end, this);
      text.remove_prefix(taken);
      if (taken < wanted) sound = take_inch_mark(text);
    }
    if (sound && text.empty()) sound = csv_fini(&parser_, on_cell, on_row_end, this) == 0;
    if (grid_.rows.size() >= most_rows) {
      grid_.rows.resize(most_rows);
    } else if (!sound) {
      grid_.bad_quote_row = row_.number;
    }
    return std::move(grid_);
  }

 private:
  // Allows a quote inside an unquoted cell, as in 12". Any other bad quote could make one cell swallow the rows below.
  bool take_inch_mark(std::string_view& text) {
    if (parser_.quoted != 0 || !text.starts_with('"')) return false;
    csv_set_opts(&parser_, CSV_REPALL_NL);
    csv_parse(&parser_, text.data(), 1, on_cell, on_row_end, this);
    csv_set_opts(&parser_, kStrictCsv);
    text.remove_prefix(1);
    return true;
  }

  static void on_cell(void* bytes, std::size_t size, void* context) {
    GridParser& self = *static_cast<GridParser*>(context);
    const int column = self.column_++;
    if (size == 0 || self.row_.too_wide) return;
    const std::string_view text = trim_spaces({static_cast<const char*>(bytes), size});
    if (!text.empty()) self.row_.add({column, std::string(text)});
  }

  static void on_row_end(int /*terminator*/, void* context) {
    GridParser& self = *static_cast<GridParser*>(context);
    if (!self.row_.cells.empty()) self.grid_.rows.push_back(self.row_);
    self.row_ = {self.row_.number + 1};
    self.column_ = 0;
  }

  csv_parser parser_{};
  Grid grid_;
  GridRow row_{1};
  int column_ = 0;
};

}  // namespace

Grid read_grid(std::string_view text, char separator, std::size_t most_rows) {
  return GridParser(separator).read(text, most_rows);
}

}  // namespace lifesim
