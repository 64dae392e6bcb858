#include "sim/text/messages.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/core/errors.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

std::string fault_line(std::string_view where, std::string_view problem, std::string_view fix) {
  return fmt::format("{}: {}. {}", excerpt(where, 500), excerpt(problem, 240), excerpt(fix, 600));
}

}  // namespace

std::string excerpt(std::string_view text, std::size_t most) {
  if (text.size() <= most) return printable(text);
  std::size_t head = most * 2 / 3;
  std::size_t tail = text.size() - most / 4;
  while (head > 0 && continues_character(text[head])) --head;
  while (tail < text.size() && continues_character(text[tail])) ++tail;
  return printable(text.substr(0, head)) + "..." + printable(text.substr(tail));
}

std::string in_quotes(std::string_view text) { return fmt::format("'{}'", excerpt(text)); }

std::string in_words(const Json& value) {
  if (value.is_string()) return "the text " + in_quotes(value.get_ref<const std::string&>());
  if (value.is_array()) return "a list";
  if (value.is_object()) return "an object";
  const std::string text = value.dump();
  return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;  // a workbook holds every number as a real
}

void FaultLines::add(std::string_view where, std::string_view problem, std::string_view fix, std::string_view quoted) {
  constexpr std::size_t kLongestRepeatedList = 80;
  if (fix.starts_with(kListOfChoices)) {
    if (std::exchange(last_list_, fix) == fix && fix.size() > kLongestRepeatedList)
      fix = "Use one of those listed above.";
  }
  std::string line = full() ? "" : fault_line(where, problem, fix);
  while (!quoted.empty()) {
    const std::size_t end = std::min(quoted.find('\n'), quoted.size());
    line += "\n" + printable(quoted.substr(0, end));
    quoted.remove_prefix(std::min(end + 1, quoted.size()));
  }
  add_line(std::move(line));
}

void FaultLines::add_line(std::string line) {
  if (!full()) lines_.push_back(std::move(line));
  ++count_;
}

std::vector<std::string> FaultLines::lines() const {
  std::vector<std::string> all = lines_;
  if (count_ > all.size()) all.push_back(fmt::format("... and {} more.", count_ - all.size()));
  return all;
}

void FaultLines::throw_if_any(const std::string& footnote) const {
  if (!empty())
    throw InputError(fmt::format("{}{}{}", fmt::join(lines(), "\n"), footnote.empty() ? "" : "\n", footnote));
}

void refuse(std::string_view where, std::string_view problem, std::string_view fix) {
  throw InputError(fault_line(where, problem, fix));
}

std::string other_rows_note(const std::vector<int>& rows) {
  constexpr std::size_t kMostRanges = 15;
  if (rows.size() < 2) return rows.empty() ? "" : fmt::format(" The same goes for row {}.", rows.front());
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < rows.size() && ranges.size() <= kMostRanges; first = ++last) {
    while (last + 1 < rows.size() && rows[last + 1] == rows[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(rows[first]) : fmt::format("{}-{}", rows[first], rows[last]));
  }
  if (ranges.size() > kMostRanges) ranges.back() = "and others";
  return fmt::format(" The same goes for {} more rows: {}.", with_commas(std::ssize(rows)), fmt::join(ranges, ", "));
}

std::string line_and_column(const std::string& file, std::string_view text, std::size_t offset) {
  const std::string before = with_plain_newlines(text.substr(0, offset));
  const std::string_view line = std::string_view(before).substr(before.rfind('\n') + 1);
  return fmt::format("{}: line {}, column {}", file, 1 + std::count(before.begin(), before.end(), '\n'),
                     1 + line.size() - std::count_if(line.begin(), line.end(), continues_character));
}

}  // namespace lifesim
