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

// Kinds with the same keys share one condition.
Json space_schema(const GameSpec& spec) {
  const Fields fields = board_fields(spec);
  Json schema = record_schema(fields);
  std::map<std::string, Json> kinds_by_rule;
  for (const KindSpec& kind : spec.kinds) {
    Json rule = {{"required", required_keys(kind.fields)}};
    for (const FieldSpec& field : fields) {
      const bool foreign = depends_on_kind(field.name) && find_field(kind.fields, field.name) == nullptr;
      if (foreign) rule["properties"][std::string(field.name)] = false;
    }
    kinds_by_rule[rule.dump()].push_back(kind.name);
  }
  if (kinds_by_rule.size() == 1) return schema;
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
  return {{"properties",
           {{"rules", record_schema(spec.rules)},
            {"board", rows_schema(space_schema(spec), kMaxSpaces)},
            {"decks", closed_object_schema(decks, {})}}}};
}

Json envelope_properties(const std::vector<std::string_view>& games) {
  const auto described = [](const char* type, const char* meaning) {
    return Json{{"description", meaning}, {"type", type}};
  };
  return {{"$schema", described("string", "Where an editor finds this schema")},
          {"format", {{"const", kEditionFormat}}},
          {"game", {{"enum", games}}},
          {"name", described("string", "The name in results; by default the file's")},
          {"title", described("string", "The name in headings")},
          {"provenance", described("object", "Where the data come from; it travels into every result")},
          {"extends", described("string", "The built-in edition, file or folder that this variant changes")},
          {"set", described("object", "New values by --set path; a path that ends in * scales")},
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
  schema["then"] = {{"properties", {{"rules", false}, {"board", false}, {"decks", false}}}};
  schema["else"] = {
      {"required", Json::array({"game", "rules", "board"})}, {"properties", {{"set", false}}}, {"allOf", by_game}};
  return schema;
}

}  // namespace lifesim
