#include "sim/input/positions/position_file.h"

#include <fmt/format.h>

#include <set>

#include "engine/core/errors.h"
#include "sim/games/game_entry.h"
#include "sim/input/json/json_reader.h"
#include "sim/input/records/record.h"
#include "sim/input/records/spellings.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

void refuse_position_faults(const Faults& faults, const std::string& file) {
  FaultLines lines;
  for (const Fault& fault : faults) {
    std::string path = fault.place.part == Place::Part::player ? fmt::format("players[{}]", fault.place.row) : "";
    if (!fault.place.key.empty()) path += (path.empty() ? "" : ".") + excerpt(fault.place.key);
    lines.add(path.empty() ? file : fmt::format("{}: {}", file, path), fault.problem, fault.fix);
  }
  lines.throw_if_any();
}

// {"counters": {"raise": 1}} as {"counters.raise": 1}.
Json with_dotted_keys(const Json& json, const std::string& where) {
  if (!json.is_object()) return json;
  Json::object_t flat;
  std::set<std::string> keys;
  // Adding by key would search all the keys before it.
  const auto add = [&](const std::string& key, const Json& value) {
    if (!keys.insert(key).second) refuse(where, in_quotes(key) + " is given twice", "Keep one.");
    flat.emplace_back(key, value);
  };
  for (const auto& [key, value] : json.items()) {
    if (value.is_object() && (key == "counters" || key == "shared" || key == "cards" || key == "discarded")) {
      for (const auto& [name, inner] : value.items()) add(fmt::format("{}.{}", key, name), inner);
    } else if (value.is_object() && (key == "board" || key == "numbers") &&
               std::ranges::all_of(value, &Json::is_object)) {
      for (const auto& [row, columns] : value.items()) {
        for (const auto& [name, inner] : columns.items()) add(fmt::format("{}.{}.{}", key, row, name), inner);
      }
    } else {
      add(key, value);
    }
  }
  return flat;
}

Json flattened(const Json& json, const std::string& file) {
  Json flat = with_dotted_keys(json, file);
  if (!flat.contains("players") || !flat["players"].is_array()) return flat;
  for (int seat = 0; Json & player : flat["players"])
    player = with_dotted_keys(player, fmt::format("{}: players[{}]", file, seat++));
  return flat;
}

// Of the table's keys, only the round, the board, the shared counters and the discards outlast a turn.
void forbid_keys_of_a_decision(const Record& table, Faults& faults) {
  for (const auto& entry : table.values) {
    if (entry.first.find('.') != std::string::npos || entry.first == "round") continue;
    faults.push_back({table_place(entry.first), "it belongs to a decision, and the position names none",
                      "Give the 'decision', or leave this out."});
  }
}

void respell_as_in_edition(Position& position, const EditionData& data) {
  Spellings known;
  known.add_all(data.board, "id");
  for (const char* key : {"id", "name"}) {
    for (const auto& [name, deck] : data.decks) known.add_all(deck, key);
  }
  for (auto& [key, value] : position.table.values) known.respell(value);
  for (Record& player : position.players) {
    for (auto& [key, value] : player.values) known.respell(value);
  }
}

}  // namespace

std::string edition_of_position(const Json& json, const std::string& file) {
  const JsonReader reader(json, file);
  return reader.has("edition") ? reader["edition"].text() : "";
}

std::shared_ptr<const Situation> read_position(const Json& nested, const std::string& file,
                                               const std::shared_ptr<const Edition>& edition) {
  const Json json = flattened(nested, file);
  const JsonReader reader(json, file);
  const GameEntry& game = game_of(*edition);
  const PositionSpec spec = game.position_spec(edition->data);
  const std::vector<std::string> common{"format", "edition", "to_move", "decision", "players", "$schema"};
  std::vector<std::string> keys = names_of(spec.table);
  keys.insert(keys.end(), common.begin(), common.end() - 1);
  reader.require_format();
  reader.allow_keys(keys);

  const std::vector<JsonReader> players = reader["players"].items();
  const auto most = static_cast<std::size_t>(edition->data.rules.number("max_players"));
  if (players.empty() || players.size() > most) {
    reader["players"].refuse(fmt::format("there are {} players", players.size()),
                             fmt::format("List from 1 to the limit of {}, in turn order.", most));
  }
  Position position{static_cast<int>(reader["to_move"].count(1, players.size())) - 1};
  if (reader.has("decision")) position.decision = reader["decision"].choice(names_of(edition->spec->decisions));
  Faults faults;
  Json table = json;
  for (const std::string& key : common) table.erase(key);
  position.table = read_record(table, spec.table, {}, faults);
  if (position.decision == kNoDecision) forbid_keys_of_a_decision(position.table, faults);
  for (const JsonReader& player : players) {
    player.allow_keys(names_of(spec.player));
    position.players.push_back(
        read_record(player.json(), spec.player, player_place(static_cast<int>(position.players.size()), ""), faults));
  }
  refuse_position_faults(faults, file);

  respell_as_in_edition(position, edition->data);
  std::shared_ptr<const Situation> situation = game.set_up(edition, position, faults);
  refuse_position_faults(faults, file);
  return situation;
}

}  // namespace lifesim
