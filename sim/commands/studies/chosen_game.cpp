#include "sim/commands/studies/chosen_game.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "engine/track/position.h"
#include "sim/commands/core/command.h"
#include "sim/commands/setup/corrections.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/input/positions/position_file.h"
#include "sim/input/strategies/lineup.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kLastGame = ~std::uint64_t{0};

std::uint64_t game_number(const Options& options, const SavedResult& result) {
  const std::string word = options.text("game");
  if (word.empty() || std::isalpha(static_cast<unsigned char>(word.front())) == 0)
    return options.count("game", 0, 0, kLastGame);
  if (!result.reader()["results"].has("notable_games"))
    refuse("--game", "only a result of simulate names its games", "Give the game's number.");
  const std::vector<std::string> names{"longest", "highest_score", "biggest_comeback"};
  const JsonReader notable = result.reader()["results"]["notable_games"][names[options.choice("game", names)]];
  if (notable.json().is_null()) notable.refuse("the run had no such game", "Name another.");
  return notable["game"].count(0, kMaxGames);
}

EditionPtr edition_of_typed_position(const Json& position, const std::string& file, Options& options) {
  if (options.has("edition")) return options.edition();
  const std::string named = edition_of_position(position, file);
  if (named.empty()) {
    options.warnings.push_back(fmt::format("{}: it names no 'edition', so {} is played.", file, kDefaultEdition));
    return options.edition();
  }
  try {
    Options beside_file{.folder = options.folder.of(file)};
    EditionPtr edition = beside_file.edition(named, options.all("set"));
    options.warnings = beside_file.warnings;
    return edition;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: edition: {}", file, error.what()));
  }
}

}  // namespace

MatchSetup typed_match(const Json& position, const std::string& file, Options& options) {
  MatchSetup match{.seating = Seating::fixed, .seed = options.seed()};
  match.edition = edition_of_typed_position(position, file, options);
  match.start = read_position(position, file, match.edition);
  const auto players = static_cast<std::size_t>(match.start->common().players);
  const std::vector<std::string> names =
      options.has("lineup") ? options.list("lineup", "") : std::vector(players, strongest_for(*match.edition));
  if (names.size() != players) {
    refuse("--lineup", fmt::format("the position has {} players", players),
           "Give one strategy for each, in turn order.");
  }
  match.lineup = options.strategies(names, *match.edition);
  return match;
}

Json ChosenGame::setup() const {
  Json json = stored_match(match);
  json["game"] = game;
  record_corrections(json, corrected_since, "corrected_since");
  return json;
}

MatchSetup ChosenGame::seated() const {
  const SeatOrders orders(match.seating, static_cast<int>(match.lineup.size()));
  MatchSetup fixed = match;
  fixed.seating = Seating::fixed;
  for (std::size_t seat = 0; seat < match.lineup.size(); ++seat)
    fixed.lineup[seat] = match.lineup[orders.of({match.seed, game})[seat]];
  return fixed;
}

void add_told_card(const std::string& word, const Edition& edition, std::string_view option,
                   std::vector<DealtCard>& cards) {
  const std::vector<DeckSpec>& decks = edition.spec->decks;
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos && cards.empty())
    refuse(option, in_quotes(word) + " names no deck", "Write DECK=CARD, as in event=flood.");
  const std::string name = word.substr(0, equals);
  const int deck = equals == std::string::npos ? cards.back().deck : index_by_name(decks, name);
  if (deck < 0) refuse(option, "there is no deck " + in_quotes(name), suggest(name, names_of(decks)));
  const auto is_of_game = [&](const DealtCard& card) { return !decks[card.deck].own; };
  if (!decks[deck].can_be_dealt() || (!decks[deck].own && std::ranges::any_of(cards, is_of_game))) {
    refuse(option, fmt::format("this draw from the game's deck '{}' cannot be named", decks[deck].name),
           "Name cards of your own decks, and at most one that the game offers to the player to move.");
  }
  const std::vector<Record>& rows = edition.data.deck(decks[deck].name);
  const std::string id = word.substr(equals + 1);
  cards.push_back({deck, find_card(rows, id)});
  if (cards.back().row < 0 || rows[cards.back().row].number("count", 1) == 0)
    refuse(option, fmt::format("the deck '{}' has no card {}", decks[deck].name, in_quotes(id)),
           suggest_card(rows, id));
}

ChosenGame chosen_game(Options& options) {
  options.forbid({"arm"}, "without a saved result");
  const std::uint64_t last = options.has("games") ? options.games() - 1 : kLastGame;
  return {options.match(), options.count("game", 0, 0, last)};
}

ChosenGame chosen_game(Options& options, const SavedResult& result) {
  options.forbid({"edition", "set", "lineup", "seating", "seed", "games"}, "to a saved result, which has its own");
  const std::uint64_t game = game_number(options, result);
  Study study = stored_study(result);
  if (study.setup.contains("precision"))
    study.jobs.front().games = result.reader()["results"]["games"].count(1, kMaxGames);
  std::vector<std::pair<const Job*, int>> arms;
  for (const Job& job : study.jobs) {
    for (int arm = 0; arm < job.shape.arms && game >= job.first_game && game - job.first_game < job.games; ++arm)
      arms.emplace_back(&job, arm);
  }
  if (arms.empty()) {
    refuse("--game", fmt::format("{} has no game {}", result.file(), game),
           fmt::format("Give one from 0 to {}.", study.jobs.back().first_game + study.jobs.back().games - 1));
  }
  const auto [job, arm] = arms[options.count("arm", 0, 0, arms.size() - 1)];
  const MatchSetup match = job->arms()[arm];
  return {match, game, corrections_met_by(match) & ~corrections_in(study.setup)};
}

}  // namespace lifesim
