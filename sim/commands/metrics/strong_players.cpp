#include "sim/commands/metrics/strong_players.h"

#include <fmt/format.h>

#include <set>

#include "engine/core/errors.h"
#include "sim/commands/estimates/names.h"
#include "sim/commands/learn/training.h"
#include "sim/input/strategies/strategy_file.h"

namespace lifesim {
namespace {

constexpr double kAuditLearningSeconds = 28;  // on one core
constexpr std::uint64_t kLearningGamesForATestGame = 30;

// The `master` of the edition that this one was made from, if its rules still make sense.
std::optional<StrategySource> inherited_master(const EditionPtr& edition) {
  try {
    StrategySource master = load_named_strategy("master", *edition->spec, {});
    check_lineup({edition, {master}}, "master");
    return master;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

StrongPlayers::StrongPlayers(Options& options) : players_(audit_players(options)) {
  if (options.has("strategy")) return;
  const std::optional<StrategySource> master = master_of(*players_.match.edition);
  source_ = master ? Source::built_in : Source::unimproved;
  most_games_ = options.has("games") ? kLearningGamesForATestGame * options.games() : ~std::uint64_t{0};
  seat(master.value_or(players_.expert));
}

void StrongPlayers::seat(const StrategySource& strategy) {
  const Edition& edition = *players_.match.edition;
  players_.expert = strategy;
  players_.expert.learned_on = {edition.name, edition.hash};
  players_.match = players_.expert_match();
}

void StrongPlayers::learn(Runner& runner) {
  const MatchSetup& match = players_.match;
  const auto players = static_cast<int>(match.lineup.size());
  if (!will_learn()) return;
  const std::set<int> sizes{2, players, max_players(*match.edition)};
  const Tables tables{{.edition = match.edition, .seed = match.seed}, {sizes.begin(), sizes.end()}};
  StrategySource start = players_.expert;
  const std::uint64_t usual_games = tables.games_in(kAuditLearningSeconds, start);
  const std::uint64_t games = std::min(most_games_, usual_games);
  is_short_of_games_ = games < usual_games / 2;
  if (const std::optional<StrategySource> master = inherited_master(match.edition)) {
    constexpr std::uint64_t kFirstChoosingGame = std::uint64_t{1} << 43;
    constexpr std::uint64_t kPartsOfTheBudget = 30;
    const Mean gain =
        tables
            .try_out({start, *master}, start, kFirstChoosingGame, games / kPartsOfTheBudget, runner, {"learning", 0, 0})
            .gain(1);
    if (!(gain.value < -2 * std::sqrt(gain.variance))) start = *master;
  }
  Trained trained = train(tables, start, games, runner, {"learning"});
  if (trained.has_changed()) {
    source_ = Source::learned;
    trained.strategy.name = "learned";
    trained.strategy.description =
        fmt::format("Learned for an audit of {}, starting from {}", match.edition->name, start.name);
  }
  seat(trained.strategy);
}

Json StrongPlayers::json() const {
  constexpr std::array kSources{"given", "built_in", "learned", "unimproved"};
  const std::string name = named::quoted(players_.expert.name);
  const std::array<std::string, kSources.size()> texts{
      fmt::format("Everyone plays the strategy {}.", name),
      fmt::format("Everyone plays {}, the strongest strategy for this edition.", name),
      "Everyone plays a strategy that the audit first learned on this edition.",
      fmt::format("Everyone plays the strategy {}, which a short spell of learning on this edition did not better.",
                  name)};
  const auto index = static_cast<std::size_t>(source_);
  const bool is_alone = players_.match.lineup.size() == 1;
  Json json{{"strategy", players_.expert.name},
            {"source", kSources[index]},
            {"text", is_alone ? fmt::format("The player follows the strategy {}.", name) : texts[index]}};
  if (is_short_of_games_) json["short_of_games"] = true;
  return json;
}

}  // namespace lifesim
