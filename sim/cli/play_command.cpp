#include "sim/cli/play_command.h"

#include <fmt/format.h>

#include "sim/cli/interrupts.h"
#include "sim/cli/outputs.h"
#include "sim/cli/progress_bar.h"
#include "sim/commands/advise/advise.h"
#include "sim/commands/audit/audit.h"
#include "sim/commands/bench/bench.h"
#include "sim/commands/check/check.h"
#include "sim/commands/compare/compare.h"
#include "sim/commands/merge/shards.h"
#include "sim/commands/replay/replay.h"
#include "sim/commands/setup/run_record.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/simulate/games_csv.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/commands/tournament/tournament.h"
#include "sim/commands/tune/tune.h"
#include "sim/run/output_file.h"
#include "sim/stats/intervals.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

const std::map<std::string_view, Study (*)(Options&)> kStudies{
    {"simulate", simulate_study}, {"compare", compare_study}, {"tournament", tournament_study}, {"sweep", sweep_study}};

const std::map<std::string_view, Task (*)(Options&)> kTasks{{"tune", tune_task},     {"check", check_task},
                                                            {"audit", audit_task},   {"advise", advise_task},
                                                            {"replay", replay_task}, {"bench", bench_task}};

Answer play_study(Study study, std::string_view kind, const Options& options, const Process& process, Runner& runner) {
  RunExtras extras{.shard = shard_of(options)};
  const std::string fingerprint = fingerprint_of(kind, study.setup, extras.shard);
  std::optional<Checkpoint> checkpoint;
  if (options.has("checkpoint") && process.leads()) {
    extras.checkpoint = &checkpoint.emplace(options.text("checkpoint"), fingerprint);
  }
  std::optional<OutputFile> games_file;
  if (options.has("games-out")) {
    games_file.emplace(options.text("games-out")).write(kGamesCsvHeader);
    write_games_as_csv(study.jobs.front());
    extras.write_games = [&](const std::string& rows) { games_file->write(rows); };
  }
  const std::vector<Tally> tallies = runner.run(study.jobs, extras);
  if (games_file) games_file->commit();
  return {std::move(study.setup), study.conclude(tallies, kUsualAlpha), runner.stopped() || extras.shard.count > 1,
          options.has("shard") ? shard_json(extras.shard, fingerprint, tallies) : Json()};
}

// Reads and checks all the input. What is left is to play.
std::function<Answer(Runner&)> prepare(std::string_view kind, Options& options, const Process& process) {
  if (options.has("games-out")) {
    options.forbid({"checkpoint"}, "with --games-out, whose rows could not be resumed");
    if (process.cluster.size() > 1)
      refuse("--games-out", "one file cannot take the games of several ranks", "Use one rank, or --shard.");
  }
  shard_of(options);
  if (kStudies.contains(kind)) {
    return [&, kind, study = kStudies.at(kind)(options)](Runner& runner) mutable {
      return play_study(std::move(study), kind, options, process, runner);
    };
  }
  return [task = kTasks.at(kind)(options)](Runner& runner) {
    Json results = task.work(runner);
    return Answer{task.setup, std::move(results), runner.stopped() || runner.interrupted()};
  };
}

ExitStatus status_of_result(const Json& result) {
  if (result["kind"] != "check" || result["results"]["status"] == "passed") return kDone;
  return result["results"]["status"] == "failed" ? kCheckFailed : kCheckUndecided;
}

void tell_speed(const Json& run) {
  if (!errors_go_to_a_terminal() || run["games_per_second"] == 0) return;
  print_to_errors(
      "", fmt::format("Played in {:.2f} s: {} games a second on {} thread{}, {} engine.", run["seconds"].get<double>(),
                      with_commas(run["games_per_second"]), run["threads"].get<int>(), run["threads"] == 1 ? "" : "s",
                      run["engine"].get<std::string>()));
}

ExitStatus play(std::string_view kind, Options& options, const Process& process) {
  RunSettings settings{options.has("threads") ? options.threads() : process.cluster.own_cores(options.threads()),
                       static_cast<Engine>(options.choice("engine", engine_names())), &process.interrupted,
                       &process.cluster};
  const std::function<Answer(Runner&)> work = prepare(kind, options, process);
  ProgressBar bar;
  if (process.leads()) {
    try_outputs(options);
    for (const std::string& warning : options.warnings) print_to_errors("lifesim: warning: ", warning);
    settings.show_progress = [&bar](const std::string& label, double done) { bar.show(label, done); };
  }
  catch_interrupts();
  Runner runner(settings);
  Answer answer = work(runner);
  bar.clear();
  const bool stopped = runner.stopped() || process.interrupted;
  const SavedResult result(make_result(kind, std::move(answer), run_record(runner, process.command_line)),
                           "the result");
  if (process.leads()) {
    deliver(result, options);
    tell_speed(result.json()["run"]);
  }
  return stopped && result.json().contains("partial") ? kInterrupted : status_of_result(result.json());
}

SavedResult merged_result(const Options& options, const Process& process) {
  Merged merged =
      merge_shards(options.words.size(), [&](std::size_t part) { return SavedResult(options.words[part]); });
  return {make_result(merged.kind, std::move(merged.answer), run_record(Runner({}), process.command_line)),
          "the merged result"};
}

}  // namespace

ExitStatus run_result_command(Invocation& invocation, const Process& process) {
  const std::string_view kind = invocation.command->name;
  Options& options = invocation.options;
  if (kind != "report" && kind != "merge") return play(kind, options, process);
  if (!process.leads()) return kDone;
  const SavedResult result = kind == "merge" ? merged_result(options, process) : SavedResult(options.words.front());
  try_outputs(options);
  deliver(result, options);
  return kDone;
}

}  // namespace lifesim
