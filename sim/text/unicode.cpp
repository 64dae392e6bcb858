#include "sim/text/unicode.h"

#include <utf8proc.h>

#include <algorithm>

#include "sim/text/utf8.h"

namespace lifesim {
namespace {

// Terminals differ from utf8proc in two ways: they give a spacing mark a column, and join Hangul letters in one
// syllable.
int code_point_width(CodePoint point) {
  if (point.bytes == 1) return 1;
  const utf8proc_property_t& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(point.value));
  if (property.category == UTF8PROC_CATEGORY_MC) return 1;
  if (property.boundclass == UTF8PROC_BOUNDCLASS_V || property.boundclass == UTF8PROC_BOUNDCLASS_T) return 0;
  return property.charwidth;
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
