#include "engine/core/edition_data.h"

#include <algorithm>

namespace lifesim {
namespace {

template <class T>
const T& value_or_empty(const Record& record, std::string_view key) {
  static const T empty{};
  const auto found = record.values.find(key);
  const T* value = found == record.values.end() ? nullptr : std::get_if<T>(&found->second);
  return value != nullptr ? *value : empty;
}

}  // namespace

std::int64_t Record::number(std::string_view key, std::int64_t absent) const {
  return has(key) ? value_or_empty<std::int64_t>(*this, key) : absent;
}

double Record::real(std::string_view key) const {
  return static_cast<double>(number(key)) + value_or_empty<double>(*this, key);
}

bool Record::flag(std::string_view key) const { return value_or_empty<bool>(*this, key); }

const std::string& Record::text(std::string_view key) const { return value_or_empty<std::string>(*this, key); }

const std::vector<std::int64_t>& Record::numbers(std::string_view key) const {
  return value_or_empty<std::vector<std::int64_t>>(*this, key);
}

const std::vector<std::string>& Record::texts(std::string_view key) const {
  return value_or_empty<std::vector<std::string>>(*this, key);
}

const std::vector<Record>& EditionData::deck(std::string_view name) const {
  static const std::vector<Record> empty;
  const auto found = decks.find(name);
  return found == decks.end() ? empty : found->second;
}

const Record& EditionData::section(std::string_view name) const {
  static const Record empty;
  const auto found = sections.find(name);
  return found == sections.end() ? empty : found->second;
}

std::vector<int> EditionData::cards(std::string_view name) const {
  std::vector<int> rows;
  int row = 0;
  for (const Record& card : deck(name)) rows.insert(rows.end(), card.number("count", 1), row++);
  return rows;
}

std::vector<std::string> ids_of(const std::vector<Record>& rows) {
  std::vector<std::string> ids;
  ids.reserve(rows.size());
  for (const Record& row : rows) ids.push_back(row.id());
  return ids;
}

int find_row(const std::vector<Record>& rows, std::string_view id) {
  const auto found = std::find_if(rows.begin(), rows.end(), [&](const Record& row) { return row.id() == id; });
  return found == rows.end() ? -1 : static_cast<int>(found - rows.begin());
}

bool has_errors(const Faults& faults) {
  return std::any_of(faults.begin(), faults.end(), [](const Fault& fault) { return !fault.warning; });
}

}  // namespace lifesim
