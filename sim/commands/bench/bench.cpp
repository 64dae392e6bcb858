#include "sim/commands/bench/bench.h"

#include <fmt/format.h>

#include <set>

#include "sim/analysis/estimates/simulation.h"
#include "sim/commands/bench/unit/spin.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/lanes/lane_games.h"
#include "sim/run/checksum.h"
#include "sim/stats/series.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr int kBenchRepeats = 5;

struct BenchCase {
  MatchSetup match;
  Engine engine = Engine::scalar;
  int threads = 1;

  std::string signature;
  std::uint64_t games = 0;
  Series games_per_second;
  Series spins_per_move;
};

struct Timed {
  Tally tally;
  double seconds = 0;
};

Timed time_games(const BenchCase& bench, std::uint64_t games, const std::atomic<bool>& interrupted) {
  const Job job = simulation_job(bench.match, games, false);
  Runner runner({bench.threads, bench.engine, &interrupted});
  Tally tally = runner.run_one(job);
  return {std::move(tally), runner.seconds()};
}

// The games behind the signature also warm the case up, and size its repeats.
void calibrate(BenchCase& bench, const std::atomic<bool>& interrupted) {
  constexpr std::uint64_t kSignatureGames = 4'800;
  constexpr double kRepeatSeconds = 0.25;
  const auto games_for_a_repeat = [&](const Timed& timed) {
    return 1 + static_cast<std::uint64_t>(kRepeatSeconds * static_cast<double>(timed.tally.games) / timed.seconds);
  };
  const Timed signed_games = time_games(bench, kSignatureGames, interrupted);
  bench.signature = checksum_of(tally_text(signed_games.tally));
  bench.games = games_for_a_repeat(time_games(bench, games_for_a_repeat(signed_games) / 4 + 1, interrupted));
}

Json bench_case_json(const BenchCase& bench) {
  const Estimate speed = estimate_mean(bench.games_per_second.mean());
  const Estimate cost = estimate_mean(bench.spins_per_move.mean());
  return {{"edition", bench.match.edition->name},
          {"lineup", names_of(bench.match.lineup)},
          {"engine", engine_names()[static_cast<int>(bench.engine)]},
          {"threads", bench.threads},
          {"games_per_second", estimate_json(speed)["value"]},
          {"spins_per_move", estimate_json(cost)["value"]},
          {"signature", bench.signature},
          {"intervals", {{"games_per_second", estimate_json(speed)}, {"spins_per_move", estimate_json(cost)}}}};
}

// The cases take turns, and a spin is timed again before each, so that a drift in the machine's speed affects all
// alike.
Json run_bench(std::vector<BenchCase> cases, const Runner& outer) {
  Series spin_ns;
  for (int repeat = 0; repeat < kBenchRepeats; ++repeat) {
    for (std::size_t index = 0; index < cases.size() && !outer.interrupted(); ++index) {
      BenchCase& bench = cases[index];
      if (repeat == 0) calibrate(bench, outer.interrupted());
      const double spin = measure_spin_ns();
      const Timed timed = time_games(bench, bench.games, outer.interrupted());
      if (outer.interrupted()) break;
      spin_ns.add(spin);
      bench.games_per_second.add(static_cast<double>(bench.games) / timed.seconds);
      bench.spins_per_move.add(timed.seconds * 1e9 * bench.threads / spin /
                               static_cast<double>(timed.tally.arms.front().moves.sum));
      outer.show_progress(
          "", (repeat + static_cast<double>(index + 1) / static_cast<double>(cases.size())) / kBenchRepeats);
    }
  }
  Json results{{"spin_ns", Estimator{}.mean(spin_ns.mean())["value"]},
               {"intervals", {{"spin_ns", Estimator{}.mean(spin_ns.mean())}}},
               {"lane_target", lane_target()},
               {"cases", Json::array()}};
  for (const BenchCase& bench : cases) results["cases"].push_back(bench_case_json(bench));
  return results;
}

std::vector<MatchSetup> bench_matches(Options& options) {
  if (options.has("edition") || options.has("lineup") || options.has("set")) return {options.match()};
  std::vector<MatchSetup> matches;
  for (const std::string& name : built_in_editions()) {
    Options built_in{.values = {{"edition", {name}}}};
    const MatchSetup usual = built_in.match();
    // Without lanes, choosing is most of the cost, and random players show the engine's own.
    if (!make_match(usual)->scalar_reason().empty()) {
      matches.push_back(usual);
      matches.back().lineup =
          built_in.strategies(std::vector<std::string>(usual.lineup.size(), "random"), *usual.edition);
    }
    matches.push_back(usual);
  }
  return matches;
}

}  // namespace

Task bench_task(Options& options) {
  const auto wanted = static_cast<Engine>(options.choice("engine", engine_names()));
  std::vector<BenchCase> cases;
  Json matches = Json::array();
  for (const MatchSetup& match : bench_matches(options)) {
    matches.push_back(stored_match(match));
    for (const Engine engine : {Engine::scalar, Engine::lanes}) {
      if (wanted != Engine::automatic && engine != wanted) continue;
      if (engine == Engine::lanes && !make_match(match)->scalar_reason().empty()) continue;
      for (const int threads : std::set{1, options.threads()}) cases.push_back({match, engine, threads});
    }
  }
  if (cases.empty()) refuse("--engine lanes", "it cannot play these games", "Use --engine auto.");
  return {{{"repeats", kBenchRepeats}, {"tables", std::move(matches)}, {"games_version", kGamesVersion}},
          [cases](Runner& runner) { return run_bench(cases, runner); }};
}

Command bench_command() {
  using namespace option;
  return {.name = "bench",
          .summary = "How fast is it here?",
          .options = {kEdition, kSet, kLineup, kThreads, kEngine, kJson, kOut},
          .examples = {"bench", "bench --edition classic --lineup expert,expert"},
          .task = bench_task,
          .title = "Benchmark",
          .describe = describe::bench};
}

}  // namespace lifesim
