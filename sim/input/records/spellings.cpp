#include "sim/input/records/spellings.h"

#include "sim/text/utf8.h"

namespace lifesim {

bool Spellings::add(const std::string& spelling) {
  return !exact_.insert(spelling).second || by_normal_form_.emplace(normal_form(spelling), spelling).second;
}

void Spellings::add_all(const std::vector<Record>& rows, std::string_view key) {
  for (const Record& row : rows) add(row.text(key));
}

std::string Spellings::of(const std::string& text) const {
  if (exact_.contains(text)) return text;
  const auto found = by_normal_form_.find(normal_form(text));
  return found == by_normal_form_.end() ? text : found->second;
}

void Spellings::respell(Value& value) const {
  if (auto* text = std::get_if<std::string>(&value)) *text = of(*text);
  if (auto* texts = std::get_if<std::vector<std::string>>(&value)) {
    for (std::string& text : *texts) text = of(text);
  }
}

}  // namespace lifesim
