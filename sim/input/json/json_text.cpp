#include "sim/input/json/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace lifesim {
namespace {

constexpr std::size_t kLongestJsonLine = 160;

std::string compact_json(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

bool is_scalar_or_list_of_scalars(const Json& json) {
  const auto scalar = [](const Json& item) { return !item.is_structured(); };
  return json.is_object() ? json.empty() : std::all_of(json.begin(), json.end(), scalar);
}

// Each member starts with `gap`, which is a line break and its indentation, or nothing on a single line.
template <class WriteValue>
void write_json_members(const Json& json, const std::string& gap, std::string& out, const WriteValue& write_value) {
  for (auto member = json.begin(); member != json.end(); ++member) {
    if (member != json.begin()) out += gap.empty() ? ", " : ",";
    out += gap;
    if (json.is_object()) out += compact_json(member.key()) + ": ";
    if (json.is_object() && member.key() == "content") {
      out += compact_json(*member);
    } else {
      write_value(*member);
    }
  }
}

void write_json_line(const Json& json, std::string& out) {
  if (!json.is_structured()) {
    out += compact_json(json);
    return;
  }
  out += json.is_object() ? '{' : '[';
  write_json_members(json, "", out, [&](const Json& value) { write_json_line(value, out); });
  out += json.is_object() ? '}' : ']';
}

void write_json_block(const Json& json, const std::string& gap, std::string& out) {
  if (json.size() <= kLongestJsonLine && std::all_of(json.begin(), json.end(), is_scalar_or_list_of_scalars)) {
    const std::size_t start = out.size();
    write_json_line(json, out);
    if (!json.is_structured() || out.size() - start <= kLongestJsonLine) return;
    out.resize(start);
  }
  const std::string inner_gap = gap + "  ";
  out += json.is_object() ? '{' : '[';
  write_json_members(json, inner_gap, out, [&](const Json& value) { write_json_block(value, inner_gap, out); });
  out += gap;
  out += json.is_object() ? '}' : ']';
}

// These bytes can stand only inside strings, where an escape means the same.
std::string safe_for_terminals_and_pages(const std::string& text) {
  std::string safe;
  safe.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto next = static_cast<unsigned char>(text[at + 1]);
    if (text[at] == '\x7f') {
      safe += "\\u007f";
    } else if (text[at] == '\xc2' && next < 0xa0) {
      safe += fmt::format("\\u{:04x}", next);
      ++at;
    } else if (text[at] == '<' && (next == '/' || next == '!')) {
      safe += next == '/' ? "<\\" : "\\u003c";
    } else {
      safe += text[at];
    }
  }
  return safe;
}

}  // namespace

std::string json_text(const Json& json) {
  std::string text;
  write_json_block(json, "\n", text);
  text += '\n';
  return safe_for_terminals_and_pages(text);
}

}  // namespace lifesim
