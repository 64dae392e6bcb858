#include "sim/commands/setup/stored_setup.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "engine/track/own_keys.h"
#include "sim/commands/setup/corrections.h"
#include "sim/input/editions/edition_hash.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/run/checksum.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

// How fitted_to names a rule that the strategy left to the edition.
constexpr std::string_view kLeftToEdition = "the edition's decide.";

void erase_wording(Json& strategy) {
  strategy["content"].erase("description");
  strategy.erase("no_rule");
}

}  // namespace

Json stored_edition(const Edition& edition) {
  return {{"name", edition.name}, {"title", edition.title},           {"game", edition.spec->name},
          {"hash", edition.hash}, {"provenance", edition.provenance}, {"content", edition_to_json(edition)}};
}

Json stored_strategy(const StrategySource& source, const GameSpec& spec) {
  Json stored{{"content", strategy_to_json(source, spec)}};
  if (source.rollouts > 0) stored["rollouts"] = source.rollouts;
  if (!source.learned_word.empty()) stored["learned_as"] = source.learned_word;
  return stored;
}

Json stored_strategy(const StrategySource& source, const Edition& edition) {
  Json stored = stored_strategy(source, *edition.spec);
  const std::vector<RuleSource> rules = fitted_to(*edition.spec, source).rules;
  const bool forks =
      std::ranges::any_of(edition.data.board, [](const Record& space) { return space.texts("next").size() > 1; });
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const DecisionSpec& decision = edition.spec->decisions[index];
    if (rules[index].text != decision.default_rule || !rules[index].origin.starts_with(kLeftToEdition) ||
        edition.data.section(own::kDecide).has(decision.name) ||
        (decision.name == edition.spec->fork_decision && !forks))
      continue;
    const std::string first =
        decision.default_rule == "yes" ? "yes" : decision.options.substr(0, decision.options.find(", "));
    stored["no_rule"][decision.name] = first.starts_with("each ") ? "the first " + first.substr(5) : first;
  }
  return stored;
}

Json stored_match(const MatchSetup& match) {
  Json strategies = Json::object();
  for (const StrategySource& source : match.lineup) {
    strategies[source.name] = stored_strategy(source, *match.edition);
  }
  const Seating named = match.seating == Seating::lexicographic ? Seating::balanced : match.seating;
  // The oldest version that gives these games, so that what was stored with it still fits.
  const int games_version = match.seating == Seating::balanced ? kGamesVersion : 1;
  Json setup{{"edition", stored_edition(*match.edition)}, {"strategies", std::move(strategies)},
             {"lineup", names_of(match.lineup)},          {"seating", seating_names()[static_cast<int>(named)]},
             {"seed", std::to_string(match.seed)},        {"games_version", games_version}};
  record_corrections(setup, corrections_met_by(match));
  return setup;
}

Json stored_match(const MatchSetup& match, const RunLength& length) {
  Json setup = stored_match(match);
  setup["games"] = length.games;
  if (length.precision > 0) setup["precision"] = length.precision;
  return setup;
}

Json deciding_setup(const Json& setup) {
  Json bare = setup;
  const auto keep_hash = [](Json& holder) {
    if (holder.contains("edition")) holder["edition"] = Json(holder["edition"]["hash"]);
  };
  keep_hash(bare);
  for (Json& strategy : bare["strategies"]) erase_wording(strategy);
  if (bare.contains("b")) {
    keep_hash(bare["b"]);
    erase_wording(bare["b"]["strategy"]);
    if (bare["b"].contains("more")) {
      for (Json& strategy : bare["b"]["more"]) erase_wording(strategy);
    }
  }
  return bare;
}

std::string fingerprint_of(std::string_view kind, const Json& setup, const Shard& shard) {
  const std::string text = deciding_setup(setup).dump(-1, ' ', false, Json::error_handler_t::replace);
  return checksum_of(fmt::format("{} {}/{} {}", kind, shard.index, shard.count, text));
}

bool has_lexicographic_seating(const Json& setup) {
  return setup.value("seating", Json()) == "balanced" && setup.value("games_version", Json()) == 1;
}

EditionPtr read_stored_edition(const JsonReader& stored) {
  auto edition =
      std::make_shared<Edition>(edition_from_json(stored["content"].json(), stored["content"].where(), true));
  if (edition->hash != stored["hash"].text()) edition->hash = edition_hash(*edition->spec, edition->data, true);
  if (edition->hash != stored["hash"].text()) {
    stored["hash"].refuse("the result is damaged: its edition does not match its hash", "Run the command afresh.");
  }
  return edition;
}

StrategySource read_stored_strategy(const JsonReader& stored, const GameSpec& spec) {
  StrategySource source = strategy_from_json(stored["content"], spec);
  if (stored.has("rollouts")) source.rollouts = static_cast<int>(stored["rollouts"].count(1, kMaxRollouts));
  if (stored.has("learned_as")) source.learned_word = stored["learned_as"].text();
  for (std::size_t index = 0; stored.has("no_rule") && index < source.rules.size(); ++index) {
    if (stored["no_rule"].has(source.decisions[index]))
      source.rules[index].origin = std::string(kLeftToEdition) + source.decisions[index];
  }
  return source;
}

MatchSetup read_stored_match(const JsonReader& setup) {
  if (const JsonReader version = setup["games_version"]; version.number() != 1 && version.number() != kGamesVersion) {
    version.refuse(fmt::format("its games_version is {} and this release's is {}, so the seed now gives other games",
                               version.number(), kGamesVersion),
                   "Use the release that made it, or run the command afresh.");
  }
  MatchSetup match{.edition = read_stored_edition(setup["edition"]),
                   .seating = static_cast<Seating>(setup["seating"].choice(seating_names())),
                   .seed = parse_count(setup["seed"].text(), setup["seed"].where(), 0, ~std::uint64_t{0})};
  if (has_lexicographic_seating(setup.json())) match.seating = Seating::lexicographic;
  for (const JsonReader& name : setup["lineup"].items()) {
    match.lineup.push_back(read_stored_strategy(setup["strategies"][name.text()], *match.edition->spec));
  }
  return match;
}

RunLength read_stored_length(const JsonReader& setup) {
  return {setup["games"].count(1, kMaxGames), setup.has("precision") ? setup["precision"].number() : 0};
}

Learner recording_learner(Learner learner, const std::shared_ptr<Json>& kept) {
  return [learner = std::move(learner), kept](const Edition& edition) {
    if (!kept->contains(edition.hash)) (*kept)[edition.hash] = learner(edition);
    return std::as_const(*kept).at(edition.hash);
  };
}

Learner stored_learner(const JsonReader& setup) {
  return [kept = setup.json().value("learned", Json())](const Edition& edition) {
    return kept.contains(edition.hash) ? kept[edition.hash] : unlearned_strategy(edition);
  };
}

}  // namespace lifesim
