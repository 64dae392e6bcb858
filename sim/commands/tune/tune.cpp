#include "sim/commands/tune/tune.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/cost.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/tune/tunings.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {

std::string tuned_name(const Options& options, const std::string& original) {
  return name_for_made_file(options, original + "-tuned");
}

void check_ranges(const std::vector<Parameter>& ranges) {
  constexpr std::size_t kMostRanges = 64;
  if (ranges.size() > kMostRanges) refuse("tune", "that is past the limit of 64 values", "Name fewer with --vary.");
  for (const Parameter& range : ranges) {
    if (std::ranges::count(ranges, range.name, &Parameter::name) > 1)
      refuse("--vary", in_quotes(range.name) + " is varied twice", "Give it one range.");
  }
}

std::uint64_t games_of_a_trial(const Options& options, const Probe& probe, std::size_t ranges) {
  constexpr double kSearchSeconds = 40;  // on one core
  const double trials = 36 + 18 * static_cast<double>(ranges);
  return options.has("games")
             ? options.games()
             : in_whole_rounds(std::clamp(kSearchSeconds / trials / probe.seconds_per_game(), 720.0, 144'000.0));
}

Json stored_ranges(const std::vector<Parameter>& ranges, std::uint64_t games) {
  Json vary = Json::array();
  for (const Parameter& range : ranges)
    vary.push_back({{"name", range.name}, {"min", *range.min}, {"max", *range.max}});
  return {{"games", games}, {"vary", std::move(vary)}};
}

void add_tuned_values(Json& results, const std::vector<Parameter>& ranges, const std::vector<double>& tuned,
                      const std::function<Probe(const std::vector<double>&)>& probe_at, std::uint64_t games,
                      Runner& runner) {
  const auto is_idle = [&](std::size_t index) {
    std::vector<Probe> probes;
    for (std::vector<double> values = tuned; const double end : {*ranges[index].min, *ranges[index].max}) {
      values[index] = end;
      try {
        probes.push_back(probe_at(values));
      } catch (const InputError&) {
        return false;  // that end is no valid edition beside the other values
      }
    }
    const std::vector<Played> ends = play_probes(probes, games, 0, runner, {"trying each range"});
    return !runner.stopped() && std::ranges::equal(ends[0].tallies, ends[1].tallies, {}, tally_text, tally_text);
  };
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const std::string& name = ranges[index].name;
    const bool idle = !runner.stopped() && is_idle(index);
    results["values"].push_back(
        {{"name", name}, {"from", ranges[index].value}, {"to", tuned[index]}, {"no_effect", idle}});
    if (idle)
      results["verdict"].get_ref<std::string&>() +=
          fmt::format(" Both ends of the range of {} gave the very same games.", name);
  }
}

double value_along(const Parameter& range, double part, bool whole) {
  const double width = *range.max - *range.min;
  const double step = std::max(std::pow(10.0, std::floor(std::log10(width)) - 3), whole ? 1.0 : 1e-300);
  return std::clamp(std::stod(plain_number(std::round((*range.min + width * part) / step) * step)), *range.min,
                    *range.max);
}

Task tune_task(Options& options) {
  if (options.has("goals")) return goals_task(options);
  if (options.has("strategy")) return strategy_tuning_task(options);
  if (options.has("vary")) return target_task(options);
  refuse("tune", "there is nothing to tune",
         "Give --goals FILE, --strategy NAME, or --vary PATH=MIN..MAX for an edition value.");
}

Command tune_command() {
  using namespace option;
  return {
      .name = "tune",
      .summary = "Which strategy parameters win most? Which edition values meet a balance target?",
      .options = playing(
          {{"goals", "FILE", "Find the smallest change to the edition that passes this file of checks"},
           {"strategy", "STRATEGY", "Tune this strategy's parameters for the highest win share"},
           kAgainst,
           {"vary", "PATH=MIN..MAX",
            "An edition value to tune; with --strategy, one of its parameters; with --goals, the range may be left out",
            true},
           kLineup,
           {"metric", "PATH", "What edition values should balance; players.*.win_share by default"},
           {"target", "X", "The value wanted for it; a fair share, or no gain, by default"},
           {"to", "FILE.json", "Write the tuned strategy or edition there", false, true, made_file},
           kSeating,
           {"games", "N", "The games in each trial; ten times as many measure the gain"}}),
      .examples = {"tune --strategy expert --against career,career,career --to better.json",
                   "tune --lineup college,career --vary decks.career.doctor.salary=0..1000 --to fair.json",
                   "tune --edition classic --goals goals.json --vary 'decks.house.*.price' --vary rules.spinner=8..14 "
                   "--to fair.json"},
      .takes_metrics = true,
      .task = tune_task,
      .title = "Tuning",
      .describe = describe::tune};
}

}  // namespace lifesim
