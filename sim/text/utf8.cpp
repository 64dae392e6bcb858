#include "sim/text/utf8.h"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace lifesim {
namespace {

constexpr std::string_view kAsciiSpaces = " \t\n\r";
constexpr std::array<std::string_view, 5> kWideSpaces = {"\u00a0", "\u202f", "\u2009", "\u2007", "\u3000"};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const utf8proc_ssize_t bytes = utf8proc_iterate(bytes_of(text), std::ssize(text), &value);
  if (bytes <= 0) return {static_cast<unsigned char>(text.front()), 1, false};
  return {static_cast<char32_t>(value), static_cast<std::size_t>(bytes), true};
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    if (!point.valid) return false;
    text.remove_prefix(point.bytes);
  }
  return true;
}

std::string normal_form(std::string_view text) {
  constexpr std::size_t kLongestNormalised = 1000;  // longer than any id; sorting a run of accents takes quadratic time
  if (text.empty() || text.size() > kLongestNormalised) return std::string(text);
  utf8proc_uint8_t* composed = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &composed, UTF8PROC_COMPOSE);
  const std::unique_ptr<void, void (*)(void*)> owner(composed, std::free);
  return size < 0 ? std::string(text) : std::string(composed, composed + size);
}

std::size_t leading_space(std::string_view text) {
  if (text.empty()) return 0;
  if ((text.front() & 0x80) == 0) return kAsciiSpaces.find(text.front()) != std::string_view::npos ? 1 : 0;
  for (const std::string_view space : kWideSpaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t trailing_space(std::string_view text) {
  if (text.empty()) return 0;
  if ((text.back() & 0x80) == 0) return leading_space(text.substr(text.size() - 1));
  for (const std::string_view space : kWideSpaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

std::string_view trim_spaces(std::string_view text) {
  while (const std::size_t length = leading_space(text)) text.remove_prefix(length);
  while (const std::size_t length = trailing_space(text)) text.remove_suffix(length);
  return text;
}

std::string with_plain_newlines(std::string_view text) {
  std::string plain;
  for (std::size_t cr = text.find('\r'); cr != std::string_view::npos; cr = text.find('\r')) {
    plain.append(text.substr(0, cr)) += '\n';
    text.remove_prefix(cr + (text.substr(cr).starts_with("\r\n") ? 2 : 1));
  }
  plain += text;
  return plain;
}

}  // namespace lifesim
