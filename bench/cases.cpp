// The benchmarks, named GROUP/EDITION/WHAT VARIES/ENGINE. docs/performance.md has their figures.
#include <fmt/format.h>

#include "bench/cost.h"
#include "sim/lanes/lane_games.h"

namespace lifesim::bench {
namespace {

constexpr int kSamples = 7;

void add(std::string_view group, std::string_view what, const Case& measured) {
  const std::string name = fmt::format("{}/{}/{}/{}", group, measured.edition, what, measured.engine);
  benchmark::RegisterBenchmark(name.c_str(), measure, measured)
      ->Iterations(kSamples)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

std::vector<std::string> four(const std::string& strategy) { return {strategy, strategy, strategy, strategy}; }

std::vector<std::string> college_and_career(int players) {
  std::vector<std::string> lineup(players, "college");
  for (int player = 1; player < players; player += 2) lineup[player] = "career";
  return lineup;
}

void add_lineups(const std::string& edition, const std::string& engine) {
  add("lineup", "college,career", {edition, college_and_career(4), engine});
  for (const char* strategy : {"expert", "master", "random"})
    add("lineup", strategy, {edition, four(strategy), engine});
  add("detail", "college,career",
      {.edition = edition, .lineup = college_and_career(4), .engine = engine, .detail = true});
  if (edition != "spongebob") return;
  add("lineup", "college", {edition, four("college"), engine});
  add("lineup", "thrifty", {edition, four("thrifty.json"), engine});
}

void add_scaling(const std::string& edition, int most_players, const std::string& engine) {
  for (int players = 1; players <= most_players; ++players)
    add("players", std::to_string(players), {edition, college_and_career(players), engine});
  for (const int times : {1, 10})
    add("board", fmt::format("{}x", times), {edition, college_and_career(4), engine, times});
  add("decks", "10x", {.edition = edition, .lineup = college_and_career(4), .engine = engine, .deck_times = 10});
  for (const std::uint64_t games : {100, 1'000, 10'000, 100'000})
    add("games", std::to_string(games), {edition, college_and_career(4), engine, 1, games});
}

void add_effects(const std::string& edition, const std::string& engine) {
  add("effects", "none", {edition, college_and_career(4), engine});
  add("effects", "10 spaces", {edition, college_and_career(4), engine, 1, 0, false, 1});
  add("effects", "10x", {edition, college_and_career(4), engine, 1, 0, false, 10});
  add("effects", "10x on a 10x board", {edition, college_and_career(4), engine, 10, 0, false, 10});
}

void add_cases() {
  std::vector<std::string> engines = lane_targets();
  engines.emplace_back(kScalar);
  for (const auto& [edition, most_players] : {std::pair{"spongebob", 4}, std::pair{"classic", 6}}) {
    for (const std::string& engine : engines) add_lineups(edition, engine);
    for (const std::string& engine : engines) add_effects(edition, engine);
    add_scaling(edition, most_players, engines.front());
    if (engines.size() > 1) add_scaling(edition, most_players, kScalar);
  }
  for (const std::string& engine : engines) {
    for (const char* strategy : {"random", "greedy", "expert", "master"})
      add("lineup", strategy, {"trouble", four(strategy), engine});
    add("detail", "greedy", {.edition = "trouble", .lineup = four("greedy"), .engine = engine, .detail = true});
  }
  for (const std::string& engine : engines) {
    for (const char* edition : {"life-1977", "life-2013"}) {
      for (const char* strategy : {"random", "standard", "master"})
        add("lineup", strategy, {edition, four(strategy), engine});
    }
    add("detail", "random", {.edition = "life-2013", .lineup = four("random"), .engine = engine, .detail = true});
    add("typed", "college", {"classic-as-data.json", four("college"), engine});
    add("typed", "standard", {"pig.json", {"standard", "standard"}, engine});
    for (const char* example : {"chutes", "pig", "landlords", "little-life"})
      add("examples", "random", {example, four("random"), engine});
    for (const char* file : {"chutes.json", "auction-house.json", "feuds.json", "race-day.json"})
      add("typed", "standard", {file, four("standard"), engine});
  }
  add("decks", "10x", {.edition = "trouble", .lineup = four("random"), .engine = engines.front(), .deck_times = 10});
  add("decks", "to the limit",
      {.edition = "life-2013", .lineup = four("random"), .engine = engines.front(), .deck_times = 9});
}

}  // namespace
}  // namespace lifesim::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  lifesim::bench::add_cases();
  const std::size_t run = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return run > 0 ? 0 : 2;
}
