#include "sim/commands/overview/overview.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/experiments/gains.h"
#include "sim/analysis/experiments/landing_gains.h"
#include "sim/analysis/experiments/paired_change.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/studies/comparison.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kUsualGames = 100'000;

using Parts = std::vector<std::string>;

// One or more figures, which come from the same games.
struct Measure {
  BatchedProbe played;
  std::function<std::string(std::size_t index)> label;
};

void add_route_measure(const MatchSetup& match, std::uint64_t games, std::vector<Measure>& measures) {
  const Edition& edition = *match.edition;
  if (const std::vector<RouteSpec>& routes = edition.spec->routes; !routes.empty()) {
    const std::string label = named::capitalised(fmt::format("{} minus {}", routes[0].name, routes[1].name));
    return measures.push_back(
        {{gain_probe("routes.difference", match), games}, [label](std::size_t) { return label; }});
  }
  const std::vector<Record>& board = edition.data.board;
  const auto fork = std::ranges::find_if(board, [](const Record& space) { return space.texts("next").size() > 1; });
  if (fork == board.end()) return;
  const auto label = [&edition, fork](std::size_t index) {
    const auto branch = [&](std::size_t way) {
      return named::space(edition, find_row(edition.data.board, fork->texts("next").at(way)));
    };
    return fmt::format("First fork: {} minus {}", branch(index + 1), branch(0));
  };
  measures.push_back({{gain_probe(fmt::format("forks.{}.*.gain", fork->id()), match), games}, label});
}

std::vector<Measure> measures_of(const MatchSetup& match, const Parts& parts, std::uint64_t games) {
  constexpr std::uint64_t kCostOfFollowingTheLead = 10;
  const auto wants = [&](const char* part) { return std::ranges::count(parts, part) > 0; };
  const bool has_rivals = match.lineup.size() > 1;
  std::vector<Measure> measures;
  if (wants("seats") && has_rivals) {
    measures.push_back({{probe_of("seats.*.win_share", match, "--only"), games},
                        [](std::size_t seat) { return fmt::format("Seat {} wins", seat + 1); }});
  }
  if (wants("routes") && has_rivals) add_route_measure(match, games, measures);
  if (wants("length"))
    measures.push_back(
        {{probe_of("turns_per_player", match, "--only"), games}, [](std::size_t) { return "Turns for each player"; }});
  if (wants("comebacks") && has_rivals) {
    measures.push_back({{probe_of("halfway_leader_wins", match, "--only"),
                         std::max<std::uint64_t>(1, games / kCostOfFollowingTheLead)},
                        [](std::size_t) { return "The leader half way wins"; }});
  }
  std::erase_if(measures, [](const Measure& measure) { return measure.played.probe().paths().empty(); });
  return measures;
}

std::vector<Tally> play_measures(std::span<std::vector<Measure>> sides, Runner& runner) {
  std::vector<Job> jobs;
  for (const Measure& measure : std::views::join(sides))
    std::ranges::move(measure.played.jobs(), std::back_inserter(jobs));
  std::vector<Tally> tallies = runner.run(jobs);
  if (runner.has_cut_a_job() && !runner.has_finished_a_game() && !runner.stopped()) throw NothingFinishes();
  for (Probe::Tallies rest = tallies; Measure & measure : std::views::join(sides)) {
    measure.played.finish(rest.first(measure.played.probe().job_count()));
    rest = rest.subspan(measure.played.probe().job_count());
  }
  return tallies;
}

// Nothing, if the unchanged edition has no such figure.
Json change_json(const Measure& now, std::size_t index, const std::vector<Measure>& unchanged) {
  const std::string& path = now.played.probe().paths()[index];
  for (const Measure& before : unchanged) {
    const std::vector<Measured> figures = before.played.measured();
    const auto old = std::ranges::find(figures, path, &Measured::path);
    if (old == figures.end()) continue;
    const Estimate apart = difference_of(now.played.measured()[index].estimate, old->estimate);
    const std::optional<Estimate> strict = paired_change(now.played, before.played, path, kStrictAlpha);
    return {{"before", estimate_json(old->estimate)},
            {"change", estimate_json(paired_change(now.played, before.played, path, kUsualAlpha).value_or(apart))},
            {"clear", strict && side_of(*strict, 0) != 0}};
  }
  return Json::object();
}

struct Overview {
  MatchSetup match;
  std::optional<MatchSetup> unchanged;
  Parts parts;
  std::uint64_t games = 0;

  Json play(Runner& runner) const {
    const bool differs = unchanged && unchanged->edition->hash != match.edition->hash;
    std::array sides{measures_of(match, parts, games),
                     differs ? measures_of(*unchanged, parts, games) : std::vector<Measure>()};
    const std::vector<Tally> tallies = play_measures(sides, runner);
    Json figures = Json::array();
    std::vector<std::string> moved;
    for (const Measure& measure : sides[0]) {
      for (std::size_t index = 0; const Measured& figure : measure.played.measured()) {
        figures.push_back(
            {{"path", figure.path}, {"label", measure.label(index)}, {"now", estimate_json(figure.estimate)}});
        figures.back().update(change_json(measure, index, sides[1]));
        if (figures.back().value("clear", false)) moved.push_back(named::quoted(measure.label(index)));
        ++index;
      }
    }
    const std::string verdict = !unchanged || figures.empty() ? ""
                                : !differs      ? "The changes leave the rules, board and cards as they were."
                                : moved.empty() ? "No figure has clearly moved: any change may be only noise."
                                                : fmt::format("Clearly moved: {}.", named::listed(moved));
    const std::string unfinished = tallies.empty() ? "" : unfinished_warning(unfinished_share(tallies.front(), 0));
    Json results{{"games", runner.stopped() && !tallies.empty() ? tallies.front().games : games},
                 {"verdict", verdict.empty() && !unfinished.empty() ? unfinished.substr(1) : verdict + unfinished},
                 {"figures", std::move(figures)}};
    add_spaces(results, runner);
    return results;
  }

 private:
  void add_spaces(Json& results, Runner& runner) const {
    const auto add = [&](const char* key, std::size_t row, const Estimate& estimate) {
      results["spaces"][row]["id"] = match.edition->data.board[row].id();
      results["spaces"][row][key] = estimate_json(estimate);
    };
    if (std::ranges::count(parts, "landings") > 0) {
      const Probe probe = probe_of("detail.landings.*.per_game", match, "--only");
      for (std::size_t row = 0;
           const Measured& found : play_probes({&probe, 1}, games, 0, runner, {}).front().measured())
        add("landings", row++, found.estimate);
    }
    if (std::ranges::count(parts, "spaces") > 0) {
      for (std::size_t row = 0; const Estimate& gain : landing_gains(match, games, runner)) add("gain", row++, gain);
    }
  }
};

Parts chosen_parts(const Options& options) {
  const Parts known{"seats", "routes", "length", "comebacks", "landings", "spaces"};
  const Parts parts = options.list("only", "seats,routes,length,comebacks,landings");
  for (const std::string& part : parts) {
    if (std::ranges::count(known, part) == 0)
      refuse("--only", in_quotes(part) + " is not a part", suggest(part, known));
  }
  return parts;
}

// One strategy plays both editions, so that no change has to wait for learning.
StrategySource player_of(Options& options, const EditionPtr& unchanged, const EditionPtr& changed) {
  StrategySource player = options.strategies({options.text("strategy", kLearned)}, *unchanged).front();
  check_lineup({unchanged, {player}}, "--strategy");
  try {
    check_lineup({changed, {player}}, "--strategy");
  } catch (const InputError&) {
    if (options.has("strategy")) throw;
    player = options.strategies({std::string(changed->spec->strong_strategy)}, *unchanged).front();
    options.warn(fmt::format("what was learned on the unchanged game does not fit the changed one, so {} plays both.",
                             player.name));
  }
  return player;
}

Task overview_task(Options& options) {
  Overview overview{.parts = chosen_parts(options), .games = options.games(kUsualGames)};
  const EditionPtr edition = options.edition();
  const bool compares = options.has("baseline") || options.has("set");
  const EditionPtr unchanged =
      compares ? options.edition(options.text("baseline", options.text("edition", kDefaultEdition)), {}) : edition;
  if (unchanged->spec->name != edition->spec->name) {
    refuse("--baseline",
           fmt::format("it is an edition of {}, and not of {}", unchanged->spec->name, edition->spec->name),
           "Name an older edition of the game that --edition names.");
  }
  const auto most = static_cast<std::size_t>(std::min(max_players(*edition), max_players(*unchanged)));
  const auto players =
      static_cast<int>(options.count("players", std::min(most, default_lineup(*edition).size()), 1, most));
  const StrategySource player = player_of(options, unchanged, edition);
  overview.match = table_of(player, players, {.edition = edition, .seed = options.seed()});
  Json setup = stored_match(overview.match, {overview.games});
  setup["sections"] = overview.parts;
  setup["player"] = player.name;
  if (compares) {
    overview.unchanged = table_of(player, players, {.edition = unchanged, .seed = options.seed()});
    setup["baseline"]["edition"] = stored_edition(*unchanged);
  }
  return {std::move(setup), [overview](Runner& runner) { return overview.play(runner); }};
}

}  // namespace

Command overview_command() {
  using namespace option;
  return {.name = "overview",
          .summary = "The main figures at once, and what a change does to them",
          .options =
              playing({{"baseline", "EDITION", "The unchanged edition; by default --edition without any --set"},
                       {"players", "N", "The size of the table; 4 by default, or the most that the edition seats"},
                       {"strategy", "STRATEGY", "How everyone plays; by default learned, of the unchanged edition"},
                       {"games", "N", "The games for each figure; 100k by default"},
                       {"only", "LIST",
                        "Some of seats, routes, length, comebacks, landings and spaces; by default all but spaces"}}),
          .examples = {"overview --edition classic --set rules.spinner=12",
                       "overview --edition chutes --only spaces --out board.html"},
          .task = overview_task,
          .title = "Overview",
          .describe = describe::overview};
}

}  // namespace lifesim
