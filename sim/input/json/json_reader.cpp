#include "sim/input/json/json_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/text/messages.h"

namespace lifesim {

std::string JsonReader::where() const { return path_.empty() ? file_ : file_ + ": " + path_; }

void JsonReader::refuse(std::string_view problem, std::string_view fix) const {
  lifesim::refuse(where(), problem, fix);
}

void JsonReader::require(bool is_right_type, std::string_view wanted) const {
  if (!is_right_type)
    refuse(fmt::format("{} stands where {} belongs", in_words(*json_), wanted), fmt::format("Write {}.", wanted));
}

void JsonReader::allow_keys(const std::vector<std::string>& keys) const {
  require(json_->is_object(), "an object in { }");
  for (const auto& entry : json_->items()) {
    if (entry.key() != "$schema" && std::find(keys.begin(), keys.end(), entry.key()) == keys.end()) {
      refuse("unknown key " + in_quotes(entry.key()), suggest(entry.key(), keys));
    }
  }
}

void JsonReader::require_format() const {
  const JsonReader format = (*this)["format"];
  if (format.number() > 1)
    format.refuse(fmt::format("format {} is from a newer release", format.number()), "Upgrade lifesim.");
  if (format.number() != 1) format.refuse("there is no such format", "Write 1.");
}

JsonReader JsonReader::operator[](const std::string& key) const {
  require(json_->is_object(), "an object in { }");
  if (!has(key)) refuse(fmt::format("'{}' is missing", key), "Add it.");
  return {json_->at(key), file_, path_.empty() ? excerpt(key) : path_ + "." + excerpt(key)};
}

JsonReader JsonReader::at(std::size_t index) const {
  require(json_->is_array(), "a list in [ ]");
  if (index >= json_->size()) refuse(fmt::format("item {} is missing", index), "Add it.");
  return {(*json_)[index], file_, fmt::format("{}[{}]", path_, index)};
}

std::vector<JsonReader> JsonReader::items(std::size_t most) const {
  require(json_->is_array(), "a list in [ ]");
  if (json_->size() > most) {
    refuse(fmt::format("the list is past the limit of {} items", fmt::group_digits(most)), "Shorten it.");
  }
  std::vector<JsonReader> readers;
  while (readers.size() < json_->size()) readers.push_back(at(readers.size()));
  return readers;
}

std::vector<std::pair<std::string, JsonReader>> JsonReader::entries() const {
  constexpr std::size_t kMostKeys = 1'000;
  require(json_->is_object(), "an object in { }");
  if (json_->size() > kMostKeys) refuse("the object is past the limit of 1,000 keys", "Shorten it.");
  std::vector<std::pair<std::string, JsonReader>> readers;
  for (const auto& entry : json_->items()) readers.emplace_back(entry.key(), (*this)[entry.key()]);
  return readers;
}

const std::string& JsonReader::text() const {
  require(json_->is_string(), "a text in quotes");
  return json_->get_ref<const std::string&>();
}

double JsonReader::number() const {
  require(json_->is_number(), "a number");
  return json_->get<double>();
}

std::uint64_t JsonReader::count(std::uint64_t least, std::uint64_t most) const {
  const double value = number();
  require(value == std::floor(value) && value >= static_cast<double>(least) && value <= static_cast<double>(most),
          fmt::format("a whole number from {} to {}", least, most));
  return static_cast<std::uint64_t>(value);
}

bool JsonReader::flag() const {
  require(json_->is_boolean(), "true or false");
  return json_->get<bool>();
}

std::string JsonReader::word() const {
  require(json_->is_primitive() && !json_->is_null(), "a text or a number");
  return json_->is_string() ? text() : json_->dump();
}

int JsonReader::choice(const std::vector<std::string>& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text());
  if (found == choices.end()) refuse(in_quotes(text()) + " is not known here", suggest(text(), choices));
  return static_cast<int>(found - choices.begin());
}

}  // namespace lifesim
