#include "sim/commands/setup/stored_setup.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/run/checksum.h"
#include "sim/text/number_words.h"

namespace lifesim {

Json stored_edition(const Edition& edition) {
  return {{"name", edition.name}, {"title", edition.title},           {"game", edition.spec->name},
          {"hash", edition.hash}, {"provenance", edition.provenance}, {"content", edition_to_json(edition)}};
}

Json stored_strategy(const StrategySource& source, const GameSpec& spec) {
  Json stored{{"content", strategy_to_json(source, spec)}};
  if (source.rollouts > 0) stored["rollouts"] = source.rollouts;
  return stored;
}

Json stored_table(const MatchSetup& table) {
  Json strategies = Json::object();
  for (const StrategySource& source : table.lineup) {
    strategies[source.name] = stored_strategy(source, *table.edition->spec);
  }
  return {{"edition", stored_edition(*table.edition)}, {"strategies", std::move(strategies)},
          {"lineup", names_of(table.lineup)},          {"seating", seating_names()[static_cast<int>(table.seating)]},
          {"seed", std::to_string(table.seed)},        {"games_version", kGamesVersion}};
}

Json stored_table(const MatchSetup& table, const RunLength& length) {
  Json setup = stored_table(table);
  setup["games"] = length.games;
  if (length.precision > 0) setup["precision"] = length.precision;
  return setup;
}

std::string fingerprint_of(std::string_view kind, const Json& setup, const Shard& shard) {
  Json bare = setup;
  const auto keep_hash = [](Json& holder) {
    if (holder.contains("edition")) holder["edition"] = Json(holder["edition"]["hash"]);
  };
  keep_hash(bare);
  for (Json& strategy : bare["strategies"]) strategy["content"].erase("description");
  if (bare.contains("b")) {
    keep_hash(bare["b"]);
    bare["b"]["strategy"]["content"].erase("description");
  }
  const std::string text = bare.dump(-1, ' ', false, Json::error_handler_t::replace);
  return checksum_of(fmt::format("{} {}/{} {}", kind, shard.index, shard.count, text));
}

EditionPtr read_stored_edition(const JsonReader& stored) {
  auto edition =
      std::make_shared<const Edition>(edition_from_json(stored["content"].json(), stored["content"].where()));
  if (edition->hash != stored["hash"].text()) {
    stored["hash"].refuse("the result is damaged: its edition does not match its hash", "Run the command afresh.");
  }
  return edition;
}

StrategySource read_stored_strategy(const JsonReader& stored, const GameSpec& spec) {
  StrategySource source = strategy_from_json(stored["content"], spec);
  if (stored.has("rollouts")) source.rollouts = static_cast<int>(stored["rollouts"].count(1, kMaxRollouts));
  return source;
}

MatchSetup read_stored_table(const JsonReader& setup) {
  if (const JsonReader version = setup["games_version"]; version.number() != kGamesVersion) {
    version.refuse(fmt::format("its games_version is {} and this release's is {}, so the seed now gives other games",
                               version.number(), kGamesVersion),
                   "Use the release that made it, or run the command afresh.");
  }
  MatchSetup table{.edition = read_stored_edition(setup["edition"]),
                   .seating = static_cast<Seating>(setup["seating"].choice(seating_names())),
                   .seed = parse_count(setup["seed"].text(), setup["seed"].where(), 0, ~std::uint64_t{0})};
  for (const JsonReader& name : setup["lineup"].items()) {
    table.lineup.push_back(read_stored_strategy(setup["strategies"][name.text()], *table.edition->spec));
  }
  return table;
}

RunLength read_stored_length(const JsonReader& setup) {
  return {setup["games"].count(1, kMaxGames), setup.has("precision") ? setup["precision"].number() : 0};
}

}  // namespace lifesim
