#include "sim/input/positions/position_file.h"

#include <fmt/format.h>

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

// {"counters": {"raise": 1}} as {"counters.raise": 1}, for the table and for each player.
Json flattened(const Json& json) {
  if (!json.is_object()) return json;
  Json flat = Json::object();
  for (const auto& [key, value] : json.items()) {
    if (value.is_object() && (key == "counters" || key == "shared" || key == "cards" || key == "discarded")) {
      for (const auto& [name, inner] : value.items()) flat[fmt::format("{}.{}", key, name)] = inner;
    } else {
      flat[key] = value;
    }
  }
  for (std::size_t seat = 0; flat.contains("players") && flat["players"].is_array() && seat < flat["players"].size();
       ++seat) {
    flat["players"][seat] = flattened(flat["players"][seat]);
  }
  return flat;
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
  const Json json = flattened(nested);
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
  Position position{static_cast<int>(reader["to_move"].count(1, players.size())) - 1,
                    reader["decision"].choice(names_of(edition->spec->decisions))};
  Faults faults;
  Json table = json;
  for (const std::string& key : common) table.erase(key);
  position.table = read_record(table, spec.table, {}, faults);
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
