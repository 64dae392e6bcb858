#include "sim/commands/core/run.h"

#include <fmt/format.h>

#include <cmath>

#include <mutex>
#include "engine/core/errors.h"
#include "sim/commands/core/describe_result.h"
#include "sim/commands/core/run_warnings.h"
#include "sim/commands/core/study_run.h"
#include "sim/lanes/lane_games.h"

namespace lifesim {
namespace {

// The `run` of a result: all that may differ between two runs of one setup.
Json run_record(const Runner& runner, const std::string& command) {
  const double seconds = runner.seconds();
  Json run{{"version", LIFESIM_VERSION},
           {"command", command},
           {"engine", runner.used_lanes() ? "lanes" : "scalar"},
           {"threads", runner.threads()},
           {"threads_used", runner.threads_used()},
           {"seconds", std::round(seconds * 1e6) / 1e6},
           {"games_per_second", std::llround(static_cast<double>(runner.games_played()) / std::max(seconds, 1e-9))}};
  if (runner.ranks() > 1) run["ranks"] = runner.ranks();
  if (runner.used_lanes()) run["lane_target"] = lane_target();
  if (!runner.scalar_reason().empty()) run["scalar_reason"] = runner.scalar_reason();
  return run;
}

RunSettings settings_of(const Options& options, Context& context) {
  RunSettings settings{options.has("threads") ? options.threads() : context.cluster.own_cores(options.threads()),
                       static_cast<Engine>(options.choice("engine", engine_names())), context.cancelled,
                       &context.cluster};
  if (context.leads())
    settings.show_progress = [&context](const std::string& stage, double done) { context.show_progress(stage, done); };
  return settings;
}

// Of a task that was stopped. One that makes a file has found nothing until that differs from what it began with.
bool has_found_something(const Json& results, const Runner& runner) {
  if (results.contains("file")) return has_made_a_change(results);
  return results.value("games", runner.games_played()) > 0;
}

// Reads and checks all the input. What is left is to play.
std::function<Answer(Runner&)> prepare(const Command& command, Options& options, Context& context,
                                       OutputFailures& failures) {
  if (command.study != nullptr) {
    check_study_options(options, context);
    return [&, study = command.study(options)](Runner& /*runner*/) mutable {
      return play_study(std::move(study), command.name, options, context, failures);
    };
  }
  return [&, task = command.task(options)](Runner& runner) {
    Json results = task.work(runner);
    const bool stopped = command.plays() && (runner.stopped() || runner.interrupted());
    const bool is_empty = stopped && !has_found_something(results, runner);
    return Answer{task.setup, std::move(results), stopped, {}, is_empty};
  };
}

std::string how_to_resume(const Command& command, const Options& options) {
  if (command.study == nullptr)
    return fmt::format("{} cannot carry on from where it stopped; run it again to finish.", command.name);
  if (options.has("checkpoint"))
    return fmt::format("Run the same command again to carry on from {}.", options.text("checkpoint"));
  if (options.has("games-out")) return "A run with --games-out cannot carry on; --shard splits one into shorter parts.";
  return "This run kept no checkpoint. With --checkpoint FILE, the same command carries on from where it stopped.";
}

void begin_work(const Command& command, const Options& options, Context& context) {
  if (context.leads()) {
    try_outputs(command, options, context);
    for (const std::string& warning : options.warnings) context.warn(warning);
  }
  context.work_begins();
}

// Learns each edition once in a run. Whether ranks learn together or each for itself, all come to the same strategy.
Learner learner_for(const Command& command, const Options& options, Context& context, RunSettings settings) {
  struct Kept {
    std::recursive_mutex mutex;
    std::map<std::string, Json> by_hash;
  };
  if (!command.plays() || !context.cluster.keeps_in_step()) settings.cluster = nullptr;
  settings.engine = Engine::automatic;
  return [&, settings, kept = std::make_shared<Kept>()](const Edition& edition) {
    const std::lock_guard lock(kept->mutex);
    if (const auto known = kept->by_hash.find(edition.hash); known != kept->by_hash.end()) return known->second;
    std::optional<Runner> runner;
    Json strategy = learned_strategy(edition, [&]() -> Runner& {
      if (context.leads() && !context.runner) try_outputs(command, options, context);  // before the wait, not after it
      return runner.emplace(settings);
    });
    if (runner && !context.runner) context.work_ends();
    return kept->by_hash[edition.hash] = std::move(strategy);
  };
}

void make_own_result(const Command& command, Options& options, Context& context, FinishedRun& finished) {
  const RunSettings settings = settings_of(options, context);
  options.learner = learner_for(command, options, context, settings);
  const std::function<Answer(Runner&)> work = prepare(command, options, context, finished.failures);
  begin_work(command, options, context);
  Runner& runner = context.runner.emplace(settings);
  Answer answer;
  try {
    answer = work(runner);
  } catch (const NothingFinishes&) {
    throw InputError(unfinished_message(runner.never_finishing().value(), options));
  }
  context.work_ends();
  if (!context.leads()) return;  // the first rank's status stands for the run
  // A shard is partial too, without having been stopped.
  const bool stopped = command.study != nullptr ? runner.stopped() : answer.partial;
  Json record = run_record(runner, context.command_line);
  const std::size_t told = options.warnings.size();
  for (const std::string& warning : warnings_from_play(runner, options)) options.warn(warning);
  for (const std::string& warning : std::span(options.warnings).subspan(told)) context.warn(warning);
  add_warnings(record, options.warnings);
  const bool is_empty = answer.is_empty;
  finished.result.emplace(SavedResult(make_result(command.name, std::move(answer), std::move(record)), "the result"));
  finished.result->is_empty = is_empty;
  const SavedResult& result = finished.result->saved();
  if (options.has("threads") && runner.threads() < settings.threads)
    context.warn(fmt::format("the system's limits left room for only {} of the {} threads.", runner.threads(),
                             settings.threads));
  if (command.status != nullptr) finished.status = command.status(result.reader()["results"]);
  if (!stopped) return;
  finished.status = kInterrupted;
  finished.how_to_resume = how_to_resume(command, options);
}

}  // namespace

FinishedRun run(const Command& command, Options options, Context& context) {
  FinishedRun finished;
  if (!command.plays() && !context.leads()) return finished;
  options.folder.files_read = &context.files_read;
  if (command.other_result == nullptr) {
    make_own_result(command, options, context, finished);
  } else {
    finished.result.emplace(command.other_result(options, run_record(Runner({}), context.command_line)));
    finished.result->document();  // a damaged result is refused before anything is written
    begin_work(command, options, context);
  }
  if (!finished.result) return finished;
  write_outputs(command, options, context, *finished.result, finished.failures);
  if (const std::string warning = old_seating_warning(finished.result->saved()); !warning.empty())
    context.warn(warning);
  return finished;
}

}  // namespace lifesim
