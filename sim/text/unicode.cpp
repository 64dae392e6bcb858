#include "sim/text/unicode.h"

#include <algorithm>
#include <span>

#include "sim/text/width_tables.h"

namespace lifesim {
namespace {

bool in_code_ranges(std::span<const CodeRange> ranges, char32_t code) {
  const auto found = std::partition_point(ranges.begin(), ranges.end(), [&](CodeRange r) { return r.last < code; });
  return found != ranges.end() && found->first <= code;
}

int code_point_width(CodePoint point) {
  if (point.value < zero_width_ranges[0].first) return 1;
  if (in_code_ranges(zero_width_ranges, point.value)) return 0;
  return in_code_ranges(double_width_ranges, point.value) ? 2 : 1;
}

// Never zero for text that is not empty, so that wrapping always advances.
std::size_t bytes_that_fit(std::string_view text, int width) {
  std::size_t bytes = 0;
  while (bytes < text.size()) {
    const CodePoint point = first_code_point(text.substr(bytes));
    width -= code_point_width(point);
    if (width < 0 && bytes > 0) break;
    bytes += point.bytes;
  }
  return bytes;
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1, true};
  const CodePoint invalid{lead, 1, false};
  const std::size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < bytes) return invalid;

  char32_t value = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xC0) != 0x80) return invalid;
    value = value << 6 | (byte & 0x3F);
  }
  constexpr char32_t smallest_by_length[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < smallest_by_length[bytes] || value > 0x10FFFF || surrogate) return invalid;
  return {value, bytes, true};
}

int display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    width += code_point_width(point);
    text.remove_prefix(point.bytes);
  }
  return width;
}

std::vector<std::string> wrap_words(std::string_view text, int width) {
  std::vector<std::string> lines;
  do {
    std::size_t end = bytes_that_fit(text, width);
    if (end < text.size()) {
      const std::size_t space = text.rfind(' ', end);
      if (space != std::string_view::npos && space > 0) end = space;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  } while (!text.empty());
  return lines;
}

}  // namespace lifesim
