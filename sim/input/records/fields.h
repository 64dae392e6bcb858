// The keys of board rows and cards, and how one JSON value is read as a field.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/game_spec.h"
#include "sim/text/json.h"

namespace lifesim {

using Fields = std::vector<FieldSpec>;

inline constexpr std::size_t kMaxIdBytes = 200;

// Every key that a row of any kind may have, in the order of an exported sheet. Only `id` and `kind` are required.
Fields board_fields(const GameSpec& spec);
Fields card_fields(const DeckSpec& deck);
// The fix for a key that is none of these.
std::string suggest_key(std::string_view key, const Fields& fields);
// Whether the key is one that only some kinds have.
bool depends_on_kind(std::string_view key);

const FieldSpec* find_field(const Fields& fields, std::string_view key);
// What an absent key stands for: a count of 1, or a flag that is false.
std::optional<Value> default_value(const FieldSpec& field);

// At most one of `value` and `problem` is set. Neither is when an optional key was left blank.
struct Reading {
  std::optional<Value> value;
  std::string problem;
  std::string fix;
};

Reading read_value(const Json& json, const FieldSpec& field);
Json json_of(const Value& value);

// As in "a whole number from 1 to 32".
std::string expected_form(const FieldSpec& field);

// read_record, without the faults for missing keys.
Record read_given_keys(const Json& object, const Fields& fields, const Place& place, Faults& faults);
Fault missing_key(const FieldSpec& field, Place place);

}  // namespace lifesim
