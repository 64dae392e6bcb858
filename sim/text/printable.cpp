#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "sim/text/printable.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

bool steers_display(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  const bool line_break = code == 0x2028 || code == 0x2029;
  const bool direction = code == 0x061C || code == 0x200E || code == 0x200F || (code >= 0x202A && code <= 0x202E) ||
                         (code >= 0x2066 && code <= 0x2069);
  const bool byte_order = code == 0xFEFF || code == 0xFFFE || code == 0xFFFF;
  return control || line_break || direction || byte_order;
}

std::string visible_escape(CodePoint point) {
  if (point.value == '\n') return "\\n";
  if (point.value == '\r') return "\\r";
  if (point.value == '\t') return "\\t";
  const auto code = static_cast<std::uint32_t>(point.value);
  return point.bytes == 1 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    if (point.valid && !steers_display(point.value)) {
      shown += text.substr(0, point.bytes);
    } else {
      shown += visible_escape(point);
    }
    text.remove_prefix(point.bytes);
  }
  return shown;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("_-+=.,:/%@").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  const bool needs_escapes = printable(word) != word;
  std::string inside;
  for (const char letter : word) {
    if (needs_escapes && (letter == '\'' || letter == '\\')) inside += '\\';
    inside += letter == '\'' && !needs_escapes ? "'\\''" : std::string(1, letter);
  }
  return (needs_escapes ? "$'" : "'") + printable(inside) + "'";
}

}  // namespace lifesim
