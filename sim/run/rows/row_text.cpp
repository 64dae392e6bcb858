#include "sim/run/rows/row_text.h"

#include <algorithm>
#include <charconv>

namespace lifesim {
namespace {

constexpr std::size_t kLongestWholeNumber = 20;
// At a time, since reading across all the columns for each row would miss the cache.
constexpr std::size_t kRowsTurned = 16;

char* write_row_cell(char* out, std::int64_t value, const std::vector<std::string>& texts) {
  if (value == RowColumn::kMissing) return out;
  if (!texts.empty()) return std::ranges::copy(texts[value], out).out;
  if (value < 0 || value > 9) return std::to_chars(out, out + kLongestWholeNumber, value).ptr;
  *out = static_cast<char>('0' + value);
  return out + 1;
}

}  // namespace

std::string rows_as_text(const RowBlock& block, const CellTexts& texts) {
  const std::size_t columns = texts.size();
  std::size_t longest_line = 0;
  for (const std::vector<std::string>& cells : texts)
    longest_line +=
        1 + (cells.empty() ? kLongestWholeNumber : std::ranges::max_element(cells, {}, &std::string::size)->size());
  std::vector<std::int64_t> turned(kRowsTurned * columns);
  std::vector<char> lines(kRowsTurned * longest_line);
  std::string text;
  for (std::size_t first = 0; first < block.rows; first += kRowsTurned) {
    const std::size_t rows = std::min(kRowsTurned, block.rows - first);
    for (std::size_t column = 0; column < columns; ++column)
      std::copy_n(&block.column(column)[first], rows, &turned[column * kRowsTurned]);
    char* out = lines.data();
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        out = write_row_cell(out, turned[column * kRowsTurned + row], texts[column]);
        *out++ = ',';
      }
      out[-1] = '\n';
    }
    text.append(lines.data(), out);
    if (first == 0) text.reserve(text.size() * block.rows / rows * 9 / 8);
  }
  return text;
}

}  // namespace lifesim
