#include "bench/cost.h"

#include <ctime>
#include <limits>

#include "sim/commands/bench/unit/spin.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/lanes/lane_games.h"
#include "sim/run/runner.h"
#include "tests/lanes/long_board.h"

namespace lifesim::bench {
namespace {

constexpr double kSampleSeconds = 0.08;

struct Sample {
  double seconds = 0;
  double moves = 0;
  double games = 0;
};

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

// The effects are dealt out in turn, at even distances along the ordinary spaces.
Edition with_effects_repeated(const Edition& edition, std::size_t times) {
  Json json = edition_to_json(edition);
  std::vector<Json> effects;
  std::vector<Json*> ordinary;
  for (Json& row : json["board"]) {
    const std::vector<KindSpec>& kinds = edition.spec->kinds;
    if (row.contains("effect") && std::ranges::count(effects, row["effect"]) == 0) effects.push_back(row["effect"]);
    if (!kinds[index_by_name(kinds, row["kind"].get<std::string>())].landmark) ordinary.push_back(&row);
    row.erase("effect");
  }
  const std::size_t spaces = std::min(effects.size() * times, ordinary.size());
  for (std::size_t space = 0; space < spaces; ++space)
    (*ordinary[space * ordinary.size() / spaces])["effect"] = effects[space % effects.size()];
  return edition_from_json(json, "more effects");
}

Edition with_larger_decks(const Edition& edition, int times) {
  Json json = edition_to_json(edition);
  for (Json& deck : json["decks"]) {
    int cards = 0;
    for (const Json& card : deck) cards += card.value("count", 1);
    for (Json& card : deck) card["count"] = card.value("count", 1) * std::min(times, kMaxDeck / cards);
  }
  return edition_from_json(json, "larger decks");
}

MatchSetup setup_of(const Case& measured) {
  const std::string name = measured.edition + (measured.effect_times == 0 ? "" : "-effects.json");
  Edition edition = load_edition(name.ends_with(".json") ? LIFESIM_BENCH_DIR "/games/" + name : name);
  if (measured.board_times > 1) edition = test::with_longer_board(edition, measured.board_times);
  if (measured.deck_times > 1) edition = with_larger_decks(edition, measured.deck_times);
  if (measured.effect_times > 1) edition = with_effects_repeated(edition, measured.effect_times);
  MatchSetup setup{std::make_shared<const Edition>(std::move(edition))};
  for (const std::string& name : measured.lineup)
    setup.lineup.push_back(load_named_strategy(name, *setup.edition->spec, InputFolder(LIFESIM_BENCH_DIR)));
  return setup;
}

// Repeats the job that `simulate` runs. A runner with one thread plays on the caller's.
Sample take_sample(Runner& runner, const MatchSetup& setup, bool detail, std::uint64_t games, double least_seconds) {
  const Job job = simulate_study(setup, {games}, detail).jobs.front();
  Sample sample;
  const double start = thread_seconds();
  while (sample.seconds <= least_seconds) {
    sample.moves += static_cast<double>(runner.run_one(job).arms.front().moves.sum);
    sample.games += static_cast<double>(games);
    sample.seconds = thread_seconds() - start;
  }
  return sample;
}

}  // namespace

// Other work on the machine only ever adds time, so the best sample is set against the best spin.
void measure(benchmark::State& state, const Case& measured) {
  Runner runner(
      {.engine = measured.engine == kScalar ? Engine::scalar : Engine::lanes, .lane_target = measured.engine});
  const MatchSetup setup = setup_of(measured);
  Sample sample = take_sample(runner, setup, measured.detail, 2 * kGamesPerBatch, 0);
  const std::uint64_t games =
      measured.games > 0 ? measured.games : static_cast<std::uint64_t>(kSampleSeconds / sample.seconds * sample.games);

  double spin_ns = std::numeric_limits<double>::infinity();
  double game_ns = spin_ns;
  for ([[maybe_unused]] const auto iteration : state) {
    spin_ns = std::min(spin_ns, measure_spin_ns());
    sample = take_sample(runner, setup, measured.detail, std::max<std::uint64_t>(games, 1), kSampleSeconds / 4);
    game_ns = std::min(game_ns, sample.seconds * 1e9 / sample.games);
    state.SetIterationTime(sample.seconds);
  }
  state.counters["spins_per_game"] = game_ns / spin_ns;
  if (sample.moves > 0) state.counters["spins_per_move"] = game_ns / spin_ns * sample.games / sample.moves;
  state.counters["spin_ns"] = spin_ns;
  state.counters["moves_per_game"] = sample.moves / sample.games;
}

}  // namespace lifesim::bench
