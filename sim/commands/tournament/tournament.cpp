#include "sim/commands/tournament/tournament.h"

#include <fmt/format.h>

#include <set>

#include "sim/commands/core/common_options.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/tournament/equilibria.h"
#include "sim/commands/tournament/standings.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostEntrants = 16;

// A name that is entered twice gets a number.
std::vector<std::string> entrant_labels(const std::vector<StrategySource>& entrants) {
  std::map<std::string, int> seen;
  std::vector<std::string> labels;
  for (const StrategySource& entrant : entrants) {
    const int count = ++seen[entrant.name];
    labels.push_back(count == 1 ? entrant.name : fmt::format("{} #{}", entrant.name, count));
  }
  return labels;
}

void check_entrant_count(std::size_t entrants, const std::string& where) {
  if (entrants >= 2 && entrants <= kMostEntrants) return;
  refuse(where, fmt::format("the list holds {}", entrants),
         fmt::format("List from 2 to the limit of {} strategies.", kMostEntrants));
}

// `field.lineup` lists the entrants.
Study tournament_of(const MatchSetup& field, const std::vector<int>& sizes, std::uint64_t games,
                    bool seeks_equilibrium) {
  for (const StrategySource& entrant : field.lineup) check_lineup({field.edition, {entrant}}, entrant.name);
  const auto shared_field = std::make_shared<const MatchSetup>(field);
  const auto entrants = static_cast<int>(field.lineup.size());
  const std::vector<TournamentMatch> matches = plan_tournament(entrants, sizes, games, seeks_equilibrium ? 2 : 1);
  std::vector<TournamentMatch> all = matches;
  if (seeks_equilibrium)
    std::ranges::move(plan_every_table(entrants, sizes, games / 2, games), std::back_inserter(all));

  Study study{stored_match(field, {games})};
  study.setup["players"] = sizes;
  if (seeks_equilibrium) study.setup["equilibrium"] = true;
  for (const TournamentMatch& match : all) {
    const auto seat_entrants = [shared_field, seats = match.entrants] {
      MatchSetup seated{shared_field->edition, {}, Seating::balanced, shared_field->seed};
      for (const int entrant : seats) seated.lineup.push_back(shared_field->lineup[entrant]);
      return std::vector{seated};
    };
    const TallyShape shape{.players = static_cast<int>(match.entrants.size()), .pairs = true};
    study.jobs.push_back({seat_entrants, shape, match.first_game, match.games});
  }
  study.conclude = [labels = entrant_labels(field.lineup), sizes, matches, all](const std::vector<Tally>& tallies,
                                                                                double alpha) {
    const auto ranked = static_cast<std::ptrdiff_t>(matches.size());
    Json results = tournament_standings(labels, sizes, matches, {tallies.begin(), tallies.begin() + ranked}, alpha);
    if (all.size() > matches.size())
      add_equilibria(results, labels, std::span(all).subspan(ranked), std::span(tallies).subspan(ranked), alpha);
    return results;
  };
  return study;
}

}  // namespace

Study tournament_study(Options& options) {
  MatchSetup field = options.unseated_match();
  const std::vector<int> sizes = options.table_sizes(*field.edition);
  std::vector<std::string> names = built_in_strategies(*field.edition->spec);
  // Checkpoints and shards of the default tournament rest on its entrants.
  for (const char* left_out : {"search", "master", "playbook"}) std::erase(names, left_out);
  if (options.has("strategies")) names = options.list("strategies", "");
  check_entrant_count(names.size(), "--strategies");
  field.lineup = options.strategies(names, *field.edition);
  return tournament_of(field, sizes, options.games(options.has("equilibrium") ? 4 * kDefaultGames : kDefaultGames),
                       options.has("equilibrium"));
}

Study stored_tournament_study(const JsonReader& setup) {
  check_entrant_count(setup["lineup"].items().size(), setup["lineup"].where());
  const MatchSetup field = read_stored_match(setup);
  std::set<int> sizes;
  for (const JsonReader& size : setup["players"].items())
    sizes.insert(static_cast<int>(size.count(2, max_players(*field.edition))));
  if (sizes.empty()) setup["players"].refuse("the list is empty", "Run the command afresh.");
  return tournament_of(field, {sizes.begin(), sizes.end()}, read_stored_length(setup).games, setup.has("equilibrium"));
}

Command tournament_command() {
  using namespace option;
  return {
      .name = "tournament",
      .summary = "Which of these strategies is strongest?",
      .options = resumable(
          {{"strategies", "A,B,...",
            "From 2 to 16 entrants; by default every built-in one but search, master and playbook"},
           {"players", "SIZES", "The sizes of table, as in 2, 2,4 or 2..4; by default all"},
           {"equilibrium", "", "Also find the mix of strategies that nobody gains by leaving, with half of the games"},
           {"games", "N", "Exactly N games over all the tables; 1M by default, or 4M with --equilibrium"}}),
      .examples = {"tournament --edition classic", "tournament --strategies college,career,expert,random --players 4",
                   "tournament --edition classic --strategies college,career --equilibrium"},
      .study = tournament_study,
      .stored_study = stored_tournament_study,
      .title = "Tournament",
      .describe = describe::tournament};
}

}  // namespace lifesim
