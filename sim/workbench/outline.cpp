#include "sim/workbench/outline.h"

#include "sim/analysis/learning/learned.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/sections.h"
#include "sim/games/game_entry.h"
#include "sim/input/editions/draft.h"
#include "sim/input/sheets/cell.h"
#include "sim/input/strategies/lineup.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/report/common.h"
#include "sim/report/render.h"

namespace lifesim::workbench {
namespace {

Json fields_json(const Fields& fields) {
  Json list = Json::array();
  for (const FieldSpec& field : fields) {
    if (field.name == "id") continue;
    const std::vector<std::string> choices = field.type == FieldSpec::Type::flag
                                                 ? std::vector<std::string>{"true", "false"}
                                             : field.type == FieldSpec::Type::text ? field.choices
                                                                                   : std::vector<std::string>();
    list.push_back({{"key", field.name},
                    {"meaning", field.meaning},
                    {"choices", choices},
                    {"required", field.required},
                    {"script", field.type == FieldSpec::Type::script}});
  }
  return list;
}

Json cells_json(const Record& record) {
  Json cells = Json::object();
  for (const auto& [key, value] : record.values) {
    const bool* const flag = std::get_if<bool>(&value);
    cells[key] = flag != nullptr ? fmt::format("{}", *flag) : cell_of(value);
  }
  return cells;
}

Json part_json(const std::string& path, const std::string& title, const Fields& fields, std::span<const Record> rows) {
  Json part{{"path", path}, {"title", title}, {"fields", fields_json(fields)}, {"rows", Json::array()}};
  const bool has_ids = path == "board" || path.starts_with("decks.");
  for (const Record& row : rows) part["rows"].push_back({{"id", has_ids ? row.id() : ""}, {"cells", cells_json(row)}});
  return part;
}

Json parts_json(const Edition& edition, const GameSpec& spec) {
  const EditionData& data = edition.data;
  Json parts{part_json("board", "Spaces", board_fields(spec), data.board),
             part_json("rules", "Rules", spec.rules, {&data.rules, 1})};
  for (const DeckSpec& deck : spec.decks) {
    if (data.deck(deck.name).empty()) continue;
    parts.push_back(part_json("decks." + deck.name, named::capitalised(named::deck(deck.name)) + " cards",
                              card_fields(deck), data.deck(deck.name)));
    parts.back()["can_be_told"] = deck.can_be_dealt();
  }
  if (spec.with_own_rules == nullptr) return parts;
  const auto add_section = [&](std::string_view name, const std::string& title, bool even_if_empty) {
    const Record& section = data.section(name);
    if (even_if_empty || !section.values.empty())
      parts.push_back(part_json(std::string(name), title, own::section_fields(name, section), {&section, 1}));
  };
  add_section(own::kValues, "Values", false);
  add_section(own::kCounters, "Counters", false);
  add_section(own::kShared, "Shared counters", false);
  add_section(own::kOn, "Effects for every player", true);
  add_section(own::kDecide, "Default decisions", false);
  for (const std::string& kind : own::own_kind_names(data)) add_section(own::kind_section(kind), "Kind: " + kind, true);
  return parts;
}

// The keys that each kind of space has.
Json kinds_json(const Edition& edition, const GameSpec& spec) {
  Json kinds = Json::array();
  for (const KindSpec& kind : spec.kinds) {
    own::Names keys = own::columns_mentioned(edition.data, edition.data.section(own::kind_section(kind.name)));
    for (const FieldSpec& field : kind.fields) keys.insert(field.name);
    kinds.push_back({{"name", kind.name}, {"meaning", kind.meaning}, {"keys", keys}});
  }
  return kinds;
}

Json decisions_json(const Edition& edition) {
  const std::vector<Fact> facts = game_of(edition).facts(edition);
  const auto facts_json = [&](const std::function<bool(DecisionSet)>& wanted) {
    Json list = Json::array();
    for (const Fact& fact : facts) {
      if (fact.listed && wanted(fact.decisions)) list.push_back({{"name", fact.name}, {"meaning", fact.meaning}});
    }
    return list;
  };
  Json list = Json::array();
  for (const DecisionSpec& decision : edition.spec->decisions) {
    const DecisionSet own = decisions(static_cast<int>(list.size()));
    list.push_back({{"name", decision.name},
                    {"options", decision.options},
                    {"yes_or_no", decision.shape == DecisionSpec::Shape::yes_no},
                    {"facts", facts_json([&](DecisionSet set) { return set != kEveryDecision && (set & own) != 0; })}});
  }
  return {{"list", std::move(list)}, {"facts", facts_json([](DecisionSet set) { return set == kEveryDecision; })}};
}

// Those that can play this edition.
Json strategies_json(const Edition& edition) {
  Json list = Json::array({kLearned});
  const auto shared = std::make_shared<const Edition>(edition);
  for (const std::string& name : built_in_strategies(*edition.spec)) {
    try {
      if (name != "search") check_lineup({shared, {load_named_strategy(name, *edition.spec, {})}}, name);
      list.push_back(name);
    } catch (const InputError&) {
      continue;
    }
  }
  return list;
}

report::Document document_of(const Edition& edition) {
  const Json guessed = edition.provenance.value("guessed", Json());
  return {.editions = {{edition.name, stand_ins(edition.provenance),
                        guessed.is_string() ? guessed.get<std::string>() : ""}},
          .warnings = edition.warnings};
}

}  // namespace

Json outline_of(const Edition& edition) {
  const GameSpec spec = reading_spec(edition);
  report::Document document = document_of(edition);
  report::BoardMap map = describe::board_map(edition);
  map.title.clear();
  document.sections = {{"", {std::move(map)}}};
  return {{"name", edition.name},
          {"title", edition.title},
          {"game", edition.spec->name},
          {"hash", edition.hash},
          {"notices", report::notices_of(document)},
          {"board", report::render_html_section(document, 0)},
          {"parts", parts_json(edition, spec)},
          {"kinds", kinds_json(edition, spec)},
          {"intended", edition.intended},
          {"players", default_lineup(edition).size()},
          {"max_players", max_players(edition)},
          {"strategies", strategies_json(edition)},
          {"plain_strategy", edition.spec->strong_strategy},
          {"decisions", decisions_json(edition)}};
}

Json games_to_start_from() {
  const auto summaries = [](const std::vector<std::string>& names) {
    Json list = Json::array();
    for (const std::string& name : names) {
      const Edition edition = load_edition(name);
      list.push_back({{"name", name},
                      {"title", edition.title},
                      {"spaces", edition.data.board.size()},
                      {"stand_ins", stand_ins(edition.provenance)}});
    }
    return list;
  };
  return {{"built_in", summaries(built_in_editions())}, {"examples", summaries(example_editions())}};
}

}  // namespace lifesim::workbench
