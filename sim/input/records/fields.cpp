#include "sim/input/records/fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/text/decimal.h"
#include "sim/text/messages.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

using Type = FieldSpec::Type;

std::string range_in_words(const FieldSpec& field) {
  return fmt::format("from {} to {}", with_commas(field.min), with_commas(field.max));
}

Reading misfit(const FieldSpec& field, std::string problem) {
  return {std::nullopt, std::move(problem), fmt::format("Use {}.", expected_form(field))};
}

bool is_whole_number(const Json& json) {
  return json.is_number() && json.get<double>() == std::trunc(json.get<double>());
}

Reading read_whole_number(const Json& json, const FieldSpec& field) {
  if (json.is_string() && parse_decimal(json.get_ref<const std::string&>())) {
    return {std::nullopt, in_words(json) + " is not a number", "Remove the quotes."};
  }
  if (!json.is_number()) return misfit(field, in_words(json) + " is not a number");
  if (!is_whole_number(json)) return misfit(field, in_words(json) + " is not a whole number");
  const auto size = json.get<double>();
  const bool fits = std::abs(size) < 0x1p63;
  const std::int64_t number = fits ? json.get<std::int64_t>() : 0;
  if (fits ? number > field.max : size > 0) {
    return misfit(field, fmt::format("{} is past the limit of {}", in_words(json), with_commas(field.max)));
  }
  if (!fits || number < field.min) {
    const std::string fault = field.min == 0 ? "negative" : "below the limit of " + with_commas(field.min);
    return misfit(field, fmt::format("{} is {}", in_words(json), fault));
  }
  return {number};
}

Reading read_text_value(const Json& json, const FieldSpec& field) {
  const bool numeral = is_whole_number(json) && std::abs(json.get<double>()) < 1e15;
  if (!json.is_string() && !numeral) return misfit(field, in_words(json) + " is not text");
  std::string text =
      numeral ? std::to_string(json.get<std::int64_t>()) : with_plain_newlines(json.get_ref<const std::string&>());
  if (text.empty()) return misfit(field, "the text is empty");
  if (text.find('\0') != std::string::npos || !is_utf8(text)) {
    return {std::nullopt, in_quotes(text) + " has a NUL or a byte that is not UTF-8", "Remove it."};
  }
  if (field.name == "id" && text.size() > kMaxIdBytes) {
    return {std::nullopt, fmt::format("the id is past the limit of {} bytes", kMaxIdBytes), "Put long text in 'name'."};
  }
  if (!field.choices.empty() && std::find(field.choices.begin(), field.choices.end(), text) == field.choices.end()) {
    const std::string noun = field.name == "kind" || field.name == "game" ? field.name : "choice";
    return {std::nullopt, fmt::format("unknown {} {}", noun, in_quotes(text)), suggest(text, field.choices)};
  }
  return {std::move(text)};
}

// One item without brackets is a list of one.
template <class Item>
Reading read_list_of(const Json& json, const FieldSpec& field, Reading (*read_item)(const Json&, const FieldSpec&)) {
  if (json.is_object() || json.is_null()) return misfit(field, in_words(json) + " is not a list");
  std::vector<Item> items;
  items.reserve(json.size());
  for (const Json& item : json) {
    Reading reading = read_item(item, field);
    if (!reading.value) return reading;
    items.push_back(std::get<Item>(std::move(*reading.value)));
  }
  return {std::move(items)};
}

Reading read_real_number(const Json& json, const FieldSpec& field) {
  if (!json.is_number() || is_whole_number(json)) return read_whole_number(json, field);
  const auto number = json.get<double>();
  return std::abs(number) < static_cast<double>(field.max) ? Reading{number}
                                                           : misfit(field, in_words(json) + " is past the limit");
}

// A list of texts is a list of lines.
Reading read_script(const Json& json, const FieldSpec& field) {
  if (json.is_boolean()) return {std::string(json.get<bool>() ? "yes" : "no")};
  if (!json.is_array()) return json.is_number() ? Reading{json.dump()} : read_text_value(json, field);
  std::string lines;
  for (const Json& line : json) {
    if (!line.is_string()) return misfit(field, in_words(line) + " is not a line of text");
    lines.append(line.get_ref<const std::string&>()).append(&line == &json.back() ? "" : "\n");
  }
  return lines.empty() ? Reading{} : read_text_value(lines, field);
}

bool is_blank_value(const Json& json, const FieldSpec& field) {
  if (json.is_array()) return json.empty() && (field.type == Type::numbers || field.type == Type::texts);
  return json.is_null() || (json.is_string() && json.get_ref<const std::string&>().empty());
}

FieldSpec id_field() { return FieldSpec::text("id", "What other rows, --set and results call it"); }
FieldSpec name_field() { return FieldSpec::text("name", "The words shown in replays and reports").optional(); }

}  // namespace

Fields board_fields(const GameSpec& spec) {
  Fields fields = {id_field(), FieldSpec::text("kind", "What the space does", names_of(spec.kinds))};
  for (const KindSpec& kind : spec.kinds) {
    for (const FieldSpec& field : kind.fields) {
      if (find_field(fields, field.name) == nullptr) fields.push_back(field.optional());
    }
  }
  for (const FieldSpec& field : spec.space_fields) {
    if (find_field(fields, field.name) == nullptr) fields.push_back(field);
  }
  fields.push_back(FieldSpec::texts("next", "The ids that it leads to, when not the row below").optional());
  fields.push_back(name_field());
  return fields;
}

Fields card_fields(const DeckSpec& deck) {
  Fields fields = {id_field()};
  fields.insert(fields.end(), deck.fields.begin(), deck.fields.end());
  fields.push_back(FieldSpec::number("count", "The copies of the card, when not 1", 0, kMaxDeck).optional());
  fields.push_back(name_field());
  return fields;
}

// An own column is known only from the effect that reads it, so the slip may be on either side.
std::string suggest_key(std::string_view key, const Fields& fields) {
  std::string fix = suggest(key, names_of(fields));
  const FieldSpec* nearest = find_field(fields, nearest_spelling(key, names_of(fields)));
  const FieldSpec* effect = find_field(fields, "effect");
  const bool takes_columns = effect != nullptr && effect->type == Type::script;
  if (!fix.starts_with("Did you mean"))
    return takes_columns ? fix + " A column of your own must be read by an effect, as space.NAME or card.NAME." : fix;
  if (!nearest->own) return fix;
  return fmt::format("An effect reads '{}', and none reads {}: spell them alike.", nearest->name, in_quotes(key));
}

bool depends_on_kind(std::string_view key) { return key != "id" && key != "kind" && key != "next" && key != "name"; }

const FieldSpec* find_field(const Fields& fields, std::string_view key) {
  const int index = index_by_name(fields, key);
  return index < 0 ? nullptr : &fields[index];
}

std::optional<Value> default_value(const FieldSpec& field) {
  if (field.name == "count" && field.type == Type::number && !field.required) return Value(std::int64_t{1});
  if (field.type == Type::flag && !field.required) return Value(false);
  return std::nullopt;
}

Reading read_value(const Json& json, const FieldSpec& field) {
  if (!field.required && is_blank_value(json, field)) return {};
  switch (field.type) {
    case Type::number:
      if (field.takes_words && json.is_string() && !parse_decimal(json.get_ref<const std::string&>()))
        return read_text_value(json, field);
      return field.own && json.is_boolean() ? Reading{std::int64_t{json.get<bool>()}} : read_whole_number(json, field);
    case Type::real: return read_real_number(json, field);
    case Type::text: return read_text_value(json, field);
    case Type::script: return read_script(json, field);
    case Type::numbers: return read_list_of<std::int64_t>(json, field, read_whole_number);
    case Type::texts: return read_list_of<std::string>(json, field, read_text_value);
    case Type::flag: break;
  }
  return json.is_boolean() ? Reading{json.get<bool>()} : misfit(field, in_words(json) + " is not true or false");
}

Json json_of(const Value& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

std::string expected_form(const FieldSpec& field) {
  const std::string choices = fmt::format("{}", fmt::join(field.choices, ", "));
  switch (field.type) {
    case Type::number: return "a whole number " + range_in_words(field);
    case Type::real: return "a number " + range_in_words(field);
    case Type::script: return "some text, or a list of lines";
    case Type::numbers: return "a list of whole numbers " + range_in_words(field);
    case Type::text: return choices.empty() ? "some text" : "one of " + choices;
    case Type::texts: return choices.empty() ? "a list of texts" : "a list of " + choices;
    case Type::flag: break;
  }
  return "true or false";
}

}  // namespace lifesim
