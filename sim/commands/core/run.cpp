#include "sim/commands/core/run.h"

#include <fmt/format.h>

#include "sim/cli/interrupts.h"
#include "sim/cli/progress_bar.h"
#include "sim/commands/advise/advise.h"
#include "sim/commands/audit/audit.h"
#include "sim/commands/bench/bench.h"
#include "sim/commands/check/check.h"
#include "sim/commands/compare/compare.h"
#include "sim/commands/core/describe_result.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/core/run_record.h"
#include "sim/commands/core/study_run.h"
#include "sim/commands/merge/merge.h"
#include "sim/commands/replay/replay.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/commands/tournament/tournament.h"
#include "sim/commands/tune/tune.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

const std::map<std::string_view, Study (*)(Options&)> kStudies{
    {"simulate", simulate_study}, {"compare", compare_study}, {"tournament", tournament_study}, {"sweep", sweep_study}};

const std::map<std::string_view, Task (*)(Options&)> kTasks{{"tune", tune_task},     {"check", check_task},
                                                            {"audit", audit_task},   {"advise", advise_task},
                                                            {"replay", replay_task}, {"bench", bench_task}};

// Reads and checks all the input. What is left is to play.
std::function<Answer(Runner&)> prepare(std::string_view kind, Options& options, const Process& process,
                                       OutputFailures& failures) {
  if (kStudies.contains(kind)) {
    check_study_options(options, process);
    return [&, kind, study = kStudies.at(kind)(options)](Runner& runner) mutable {
      return play_study(std::move(study), kind, options, process, runner, failures);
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

std::string how_to_resume(std::string_view kind, const Options& options) {
  if (!kStudies.contains(kind))
    return fmt::format("{} cannot carry on from where it stopped; run it again to finish.", kind);
  if (options.has("checkpoint"))
    return fmt::format("Run the same command again to carry on from {}.", options.text("checkpoint"));
  if (options.has("games-out")) return "A run with --games-out cannot carry on; --shard splits one into shorter parts.";
  return "This run kept no checkpoint. With --checkpoint FILE, the same command carries on from where it stopped.";
}

void warn_of_old_seating(const Json& result) {
  const Json& setup = result["setup"];
  if (!kStudies.contains(result["kind"].get<std::string>())) return;
  const Json games =
      setup.contains("precision") ? result["results"].value("games", Json()) : setup.value("games", Json());
  if (!games.is_number()) return;
  if (const std::string warning = old_seating_warning(setup, games); !warning.empty()) warn(warning);
}

ExitStatus play(std::string_view kind, Options& options, const Process& process) {
  RunSettings settings{options.has("threads") ? options.threads() : process.cluster.own_cores(options.threads()),
                       static_cast<Engine>(options.choice("engine", engine_names())), &process.interrupted,
                       &process.cluster};
  OutputFailures failures;
  const std::function<Answer(Runner&)> work = prepare(kind, options, process, failures);
  ProgressBar bar;
  if (process.leads()) {
    try_outputs(options);
    for (const std::string& warning : options.warnings) warn(warning);
    settings.show_progress = [&bar](const std::string& label, double done) { bar.show(label, done); };
  }
  catch_interrupts();
  Runner runner(settings);
  Answer answer = work(runner);
  bar.clear();
  if (!process.leads()) return kDone;  // the first rank's status stands for the run
  const bool stopped = answer.partial && (runner.stopped() || (process.interrupted && !kStudies.contains(kind)));
  const SavedResult result(make_result(kind, std::move(answer), run_record(runner, process.command_line)),
                           "the result");
  deliver(result, options, failures);
  warn_of_old_seating(result.json());
  if (options.has("threads") && runner.threads() < settings.threads)
    warn(fmt::format("the system's limits left room for only {} of the {} threads.", runner.threads(),
                     settings.threads));
  tell_speed(result.json()["run"]);
  if (stopped) print_to_errors("lifesim: stopped. ", how_to_resume(kind, options));
  failures.throw_if_any();
  return stopped ? kInterrupted : status_of_result(result.json());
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
  std::optional<report::Document> document;
  if (kind == "report") document = describe_result(result);  // a damaged result is refused before anything is written
  catch_interrupts();
  OutputFailures failures;
  deliver(result, options, failures, std::move(document));
  warn_of_old_seating(result.json());
  failures.throw_if_any();
  return kDone;
}

}  // namespace lifesim
