#include "sim/commands/overview/main_figures.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/experiments/gains.h"
#include "sim/analysis/experiments/landing_gains.h"
#include "sim/analysis/experiments/paired_change.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/describe/sections.h"
#include "sim/commands/studies/comparison.h"

namespace lifesim {
namespace {

// One or more figures, which come from the same games.
struct Measure {
  BatchedProbe played;
  std::function<std::string(std::size_t index)> label;
};

void add_route_measure(const MatchSetup& match, std::uint64_t games, std::vector<Measure>& measures) {
  const Edition& edition = *match.edition;
  if (const std::vector<RouteSpec>& routes = edition.spec->routes; !routes.empty()) {
    std::string label = named::capitalised(fmt::format("{} minus {}", routes[0].name, routes[1].name));
    return measures.push_back(
        {{gain_probe("routes.difference", match), games}, [label](std::size_t) { return label; }});
  }
  const std::vector<Record>& board = edition.data.board;
  const auto fork = std::ranges::find_if(board, [](const Record& space) { return space.texts("next").size() > 1; });
  if (fork == board.end()) return;
  const auto label = [&edition, fork](std::size_t index) {
    const auto branch = [&](std::size_t way) {
      const int row = find_row(edition.data.board, fork->texts("next").at(way));
      return edition.data.board[row].has("name") ? edition.data.board[row].label() : named::space(edition, row);
    };
    return fmt::format("Via {} minus via {}", branch(index + 1), branch(0));
  };
  measures.push_back({{gain_probe(fmt::format("forks.{}.*.gain", fork->id()), match), games}, label});
}

std::vector<Measure> measures_of(const MatchSetup& match, const Overview::Parts& parts, std::uint64_t games) {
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

const BatchedProbe* probe_with(const std::string& path, const std::vector<Measure>& measures) {
  const auto has_it = [&](const Measure& measure) {
    return std::ranges::count(measure.played.probe().paths(), path) > 0;
  };
  const auto found = std::ranges::find_if(measures, has_it);
  return found == measures.end() ? nullptr : &found->played;
}

// 1 for a clear rise, -1 for a clear fall, and otherwise 0.
int clear_move(const BatchedProbe& now, const BatchedProbe& before, const std::string& path) {
  return now.games() < kFewestGamesToJudgeAMean ? 0 : side_of(paired_change(now, before, path, kStrictAlpha), 0);
}

// Old players may misplay a change, and new ones may differ by the luck of learning, so `clear` needs both to show it.
Json change_json(const BatchedProbe& now, const BatchedProbe& before, const BatchedProbe* unadapted,
                 const std::string& path, bool is_whole) {
  const std::vector<Measured> figures = before.measured();
  const int move = is_whole ? clear_move(now, before, path) : 0;
  const bool is_by_play = move != 0 && unadapted != nullptr && clear_move(*unadapted, before, path) != move;
  return {{"before", estimate_json(std::ranges::find(figures, path, &Measured::path)->estimate)},
          {"change", estimate_json(paired_change(now, before, path, kUsualAlpha))},
          {"clear", move != 0 && !is_by_play},
          {"by_play", is_by_play}};
}

std::vector<std::string> sentences_on(const Json& figures, bool is_first_look) {
  const auto labels_of = [&](const char* key) {
    std::vector<std::string> labels;
    for (const Json& figure : figures) {
      if (figure.value(key, false)) labels.push_back(figure["label"]);
    }
    return fmt::format("{}", fmt::join(labels, "; "));
  };
  const std::string moved = labels_of("clear");
  const std::string by_play = labels_of("by_play");
  if (is_first_look)
    return {moved.empty() ? "At a first look, nothing has moved by more than noise."
                          : "At a first look, these seem to move: " + moved + "."};
  std::vector<std::string> sentences;
  if (!moved.empty()) sentences.push_back("Clearly moved: " + moved + ".");
  if (!by_play.empty()) sentences.push_back("Moved only as the players now play differently: " + by_play + ".");
  if (sentences.empty()) sentences.emplace_back("No figure has clearly moved: any change may be only noise.");
  return sentences;
}

void add_spaces(const Overview& overview, Json& results, Runner& runner) {
  const report::BoardMap map = describe::board_map(*overview.match.edition);
  const auto add = [&](const char* key, std::size_t row, const Estimate& estimate) {
    results["spaces"][row]["id"] = map.spaces[row].id;
    results["spaces"][row][key] = estimate_json(estimate);
  };
  if (std::ranges::count(overview.parts, "landings") > 0) {
    const Probe probe = probe_of("detail.landings.*.per_game", overview.match, "--only");
    for (std::size_t row = 0;
         const Measured& found : play_probes({&probe, 1}, overview.games, 0, runner, {}).front().measured())
      add("landings", row++, found.estimate);
  }
  if (std::ranges::count(overview.parts, "spaces") == 0) return;
  for (std::size_t row = 0; const Estimate& gain : landing_gains(overview.match, overview.games, runner)) {
    // Nobody can miss a stop, so its figure would only tell what it is worth to get there sooner.
    using enum report::BoardMap::Role;
    add("gain", row, map.spaces[row].role == stop || map.spaces[row].role == end ? Estimate{} : gain);
    ++row;
  }
}

}  // namespace

Json overview_results(const Overview& overview, Runner& runner) {
  const bool differs = overview.unchanged && overview.unchanged->edition->hash != overview.match.edition->hash;
  const auto measures_if_changed = [&](const std::optional<MatchSetup>& match) {
    return differs && match ? measures_of(*match, overview.parts, overview.games) : std::vector<Measure>();
  };
  std::array sides{measures_of(overview.match, overview.parts, overview.games), measures_if_changed(overview.unchanged),
                   measures_if_changed(overview.unadapted)};
  const std::vector<Tally> tallies = play_measures(sides, runner);
  Json figures = Json::array();
  for (const Measure& measure : sides[0]) {
    for (std::size_t index = 0; const Measured& figure : measure.played.measured()) {
      figures.push_back(
          {{"path", figure.path}, {"label", measure.label(index++)}, {"now", estimate_json(figure.estimate)}});
      if (const BatchedProbe* const before = probe_with(figure.path, sides[1]))
        figures.back().update(
            change_json(measure.played, *before, probe_with(figure.path, sides[2]), figure.path, !runner.stopped()));
    }
  }
  std::vector<std::string> sentences;
  if (overview.unchanged && !figures.empty()) {
    sentences = differs ? sentences_on(figures, overview.is_first_look)
                        : std::vector<std::string>{"The changes leave the rules, board and cards as they were."};
  }
  if (const std::string warning = tallies.empty() ? "" : unfinished_warning(unfinished_share(tallies.front(), 0));
      !warning.empty())
    sentences.push_back(warning.substr(1));
  Json results{{"games", runner.stopped() && !tallies.empty() ? tallies.front().games : overview.games},
               {"verdict", fmt::format("{}", fmt::join(sentences, " "))},
               {"figures", std::move(figures)}};
  add_spaces(overview, results, runner);
  return results;
}

}  // namespace lifesim
