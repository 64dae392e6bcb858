// The JSON Schema, for editors. It covers keys, types and ranges, and leaves checks across rows to the loader.
#include "sim/games/specs.h"
#include "sim/input/editions/edition_export.h"
#include "sim/input/editions/edition_reader.h"

namespace lifesim {
namespace {

Json item_schema(const FieldSpec& field) {
  if (field.type == FieldSpec::Type::flag) return {{"type", "boolean"}};
  if (field.type == FieldSpec::Type::number || field.type == FieldSpec::Type::numbers) {
    return {{"type", "integer"}, {"minimum", field.min}, {"maximum", field.max}};
  }
  if (field.type == FieldSpec::Type::real) return {{"type", "number"}, {"minimum", field.min}, {"maximum", field.max}};
  if (field.type == FieldSpec::Type::script) {
    return {{"type", Json::array({"string", "array", "number", "boolean"})}, {"items", {{"type", "string"}}}};
  }
  if (!field.choices.empty()) return {{"enum", field.choices}};
  return {{"type", Json::array({"string", "integer"})}};
}

Json field_schema(const FieldSpec& field) {
  Json schema = {{"description", field.meaning}};
  const Json item = item_schema(field);
  if (field.type == FieldSpec::Type::numbers || field.type == FieldSpec::Type::texts) {
    schema["anyOf"] = Json::array({{{"type", "array"}, {"items", item}}, item});
  } else {
    schema.update(item);
  }
  return schema;
}

Json closed_object_schema(const Json& properties, const std::vector<std::string_view>& required) {
  return {{"type", "object"}, {"properties", properties}, {"required", required}, {"additionalProperties", false}};
}

std::vector<std::string_view> required_keys(const Fields& fields) {
  std::vector<std::string_view> keys;
  for (const FieldSpec& field : fields) {
    if (field.required) keys.push_back(field.name);
  }
  return keys;
}

Json record_schema(const Fields& fields) {
  Json properties = Json::object();
  for (const FieldSpec& field : fields) properties[std::string(field.name)] = field_schema(field);
  return closed_object_schema(properties, required_keys(fields));
}

Json when_key_is(const std::string& key, const Json& values, const Json& then) {
  return {{"if", {{"properties", {{key, {{"enum", values}}}}}, {"required", Json::array({key})}}}, {"then", then}};
}

// Own rules may name any kind, and read any other key as a number or a word.
Json open_row_schema(Fields fields) {
  for (FieldSpec& field : fields) {
    if (field.name == "kind") field = {field.name, field.meaning, FieldSpec::Type::text, field.required};
  }
  Json schema = record_schema(fields);
  schema["additionalProperties"] = field_schema(own::column_field(""));
  schema["additionalProperties"]["type"] = Json::array({"integer", "string"});
  return schema;
}

// Kinds with the same keys share one condition.
Json space_schema(GameSpec spec) {
  const bool is_open = spec.with_own_rules != nullptr;
  if (is_open) spec.space_fields = own::space_fields();
  const Fields fields = board_fields(spec);
  Json schema = is_open ? open_row_schema(fields) : record_schema(fields);
  if (is_open) schema["properties"]["kind"]["examples"] = names_of(spec.kinds);
  std::map<std::string, Json> kinds_by_rule;
  for (const KindSpec& kind : spec.kinds) {
    const std::vector<std::string_view> required = required_keys(kind.fields);
    if (!required.empty()) kinds_by_rule[Json{{"required", required}}.dump()].push_back(kind.name);
  }
  for (const auto& [rule, kinds] : kinds_by_rule)
    schema["allOf"].push_back(when_key_is("kind", kinds, Json::parse(rule)));
  return schema;
}

Json rows_schema(const Json& row, int most) {
  return {{"description", "The rows, or the name of a CSV file that holds them"},
          {"type", Json::array({"array", "string"})},
          {"maxItems", most},
          {"items", row}};
}

Json game_schema(const GameSpec& spec) {
  Json decks = Json::object();
  for (const DeckSpec& deck : spec.decks) {
    decks[std::string(deck.name)] = rows_schema(record_schema(card_fields(deck)), kMaxDeck);
  }
  Json all_decks = closed_object_schema(decks, {});
  if (spec.with_own_rules != nullptr) {
    const GameSpec with_deck =
        own::with_own_parts({}, {.decks = {{"deck", {}}}, .sections = {{own::kind_section("kind"), {}}}}, {});
    all_decks["additionalProperties"] = rows_schema(open_row_schema(card_fields(with_deck.decks.front())), kMaxDeck);
  }
  return {{"properties",
           {{"rules", record_schema(spec.rules)},
            {"board", rows_schema(space_schema(spec), kMaxSpaces)},
            {"decks", all_decks}}}};
}

Json envelope_properties(const std::vector<std::string_view>& games) {
  const auto described = [](const char* type, const char* meaning) {
    return Json{{"description", meaning}, {"type", type}};
  };
  const auto by_name = [&](const char* meaning, const Json& each) {
    Json schema = described("object", meaning);
    schema["additionalProperties"] = each;
    return schema;
  };
  const auto each_of = [](std::string_view section) {
    return field_schema(own::section_fields(section, {{{"", Value()}}}).front());
  };
  const Json kind = {
      {"anyOf", Json::array({record_schema(own::kind_fields()), field_schema(own::kind_fields().front())})}};
  return {{"$schema", described("string", "Where an editor finds this schema")},
          {"format", {{"const", kEditionFormat}}},
          {"game", {{"enum", games}}},
          {"name", described("string", "The name in results; by default the file's")},
          {"title", described("string", "The name in headings")},
          {"currency", described("string", "The sign or word for money in reports")},
          {"provenance", described("object", "Where the data come from; it travels into every result")},
          {"extends", described("string", "The built-in edition, file or folder that this variant changes")},
          {"set", described("object", "New values by --set path; a path that ends in * scales")},
          {"lineup", described("string", "The default --lineup")},
          {"intended", described("array", "Findings of an audit that are by design, as in cards.salary")},
          {"secret", described("array", "The decks whose held cards only their holder sees")},
          {"values", by_name("Named numbers", each_of(own::kValues))},
          {"counters", by_name("Whole numbers that each player has", each_of(own::kCounters))},
          {"shared", by_name("Whole numbers that all players share", each_of(own::kShared))},
          {"on", record_schema(own::occasion_fields())},
          {"decide", by_name("The default rule for each decision", each_of(own::kDecide))},
          {"kinds", by_name("Own kinds of space and card", kind)},
          {"rules", true},
          {"board", true},
          {"decks", true}};
}

}  // namespace

Json edition_schema() {
  std::vector<std::string_view> games;
  Json by_game = Json::array();
  for (const GameSpec* spec : game_specs()) {
    games.push_back(spec->name);
    by_game.push_back(when_key_is("game", Json::array({spec->name}), game_schema(*spec)));
  }
  Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A lifesim edition or variant"}};
  schema.update(closed_object_schema(envelope_properties(games), {"format"}));
  schema["if"] = {{"required", Json::array({"extends"})}};
  schema["then"] = {{"properties", {{"rules", false}, {"board", false}}}};
  schema["else"] = {
      {"required", Json::array({"game", "rules", "board"})}, {"properties", {{"set", false}}}, {"allOf", by_game}};
  return schema;
}

}  // namespace lifesim
