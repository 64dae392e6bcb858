#include "sim/input/records/record.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/input/records/fields.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostUnknownKeys = 20;

Place with_key(Place place, std::string_view key) {
  place.key = key;
  return place;
}

}  // namespace

Record read_given_keys(const Json& object, const Fields& fields, const Place& place, Faults& faults) {
  Record record;
  if (!object.is_object()) {
    faults.push_back({place, in_words(object) + " is not an object", "Write {\"key\": value, ...}."});
    return record;
  }
  std::size_t unknown = 0;
  for (const auto& [key, json] : object.get_ref<const Json::object_t&>()) {
    if (const FieldSpec* field = find_field(fields, key)) {
      Reading reading = read_value(json, *field);
      if (reading.value) record.values.emplace(key, std::move(*reading.value));
      if (!reading.problem.empty()) faults.push_back({with_key(place, key), reading.problem, reading.fix});
    } else if (++unknown <= kMostUnknownKeys) {
      faults.push_back({with_key(place, excerpt(key)), "unknown key " + in_quotes(key),
                        faults.size() < kMostFaultsListed ? suggest_key(key, fields) : "Remove it."});
    }
  }
  if (unknown > kMostUnknownKeys) {
    faults.push_back({place, fmt::format("{} more keys are unknown", unknown - kMostUnknownKeys), "Remove them."});
  }
  return record;
}

Fault missing_key(const FieldSpec& field, Place place) {
  return {with_key(std::move(place), field.name), fmt::format("'{}' is missing", field.name),
          fmt::format("Add it, as {}.", expected_form(field))};
}

Record read_record(const Json& object, const std::vector<FieldSpec>& fields, const Place& place, Faults& faults) {
  Record record = read_given_keys(object, fields, place, faults);
  if (!object.is_object()) return record;
  for (const FieldSpec& field : fields) {
    if (field.required && !object.contains(std::string(field.name))) faults.push_back(missing_key(field, place));
  }
  return record;
}

}  // namespace lifesim
