#include "sim/commands/core/study_run.h"

#include "engine/core/errors.h"
#include "sim/commands/merge/merge.h"
#include "sim/commands/setup/resume.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/simulate/games_csv.h"
#include "sim/run/output_file.h"
#include "sim/stats/intervals.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// The file of --games-out. After a failure it takes no more rows, and any older file stays.
class GamesFile {
 public:
  GamesFile(const Options& options, const Process& process, OutputFailures& failures)
      : failures_(failures), is_all_that_is_kept_(!options.has("out") && !options.has("json")) {
    failures_.attempt([&] { file_.emplace(options.text("games-out"), &process.interrupted); });
  }

  void write(std::string_view rows) {
    if (!file_ || failures_.attempt([&] { file_->write(rows); })) return;
    if (file_->reader_has_left() && is_all_that_is_kept_) failures_.throw_if_any();  // as after `| head`
    file_.reset();
    if (!failures_.only_abandoned()) warn("--games-out has failed. The games go on, for the other outputs.");
  }

  void commit() {
    if (file_) failures_.attempt([&] { file_->commit(); });
  }

 private:
  OutputFailures& failures_;
  bool is_all_that_is_kept_;
  std::optional<OutputFile> file_;
};

int games_version_asked(const Options& options) {
  return static_cast<int>(options.count("games-version", kGamesVersion, 1, kGamesVersion));
}

}  // namespace

void check_study_options(const Options& options, const Process& process) {
  if (options.has("games-out")) {
    options.forbid({"checkpoint"}, "with --games-out, whose rows could not be resumed");
    if (process.cluster.size() > 1)
      refuse("--games-out", "one file cannot take the games of several ranks", "Use one rank, or --shard.");
  }
  shard_of(options);
  games_version_asked(options);
}

Answer play_study(Study study, std::string_view kind, const Options& options, const Process& process, Runner& runner,
                  OutputFailures& failures) {
  RunExtras extras{.shard = shard_of(options)};
  if (games_version_asked(options) == 1) use_first_games_version(study);
  std::optional<Checkpoint> checkpoint;
  if (options.has("checkpoint")) {
    int version = 0;
    if (process.leads()) {
      extras.checkpoint = &checkpoint.emplace(options.text("checkpoint"), warn);
      version = fit_checkpoint(*checkpoint, kind, study, extras.shard);
    }
    // Only the first rank reads the checkpoint, and every rank must play its games.
    version = std::stoi(process.cluster.all_gather(std::to_string(version)).front());
    if (version != study.setup["games_version"]) use_first_games_version(study);
  }
  std::optional<GamesFile> games_file;
  if (options.has("games-out")) {
    games_file.emplace(options, process, failures).write(write_games_as_csv(study.jobs.front()));
    extras.write_games = [&](const std::string& rows) { games_file->write(rows); };
  }
  const std::vector<Tally> tallies = runner.run(study.jobs, extras);
  if (games_file) games_file->commit();
  if (checkpoint && !checkpoint->failure().empty()) failures.add(checkpoint->failure());
  if (!process.leads()) return {};
  Json shard;
  if (options.has("shard")) shard = shard_json(extras.shard, fingerprint_of(kind, study.setup, extras.shard), tallies);
  return {std::move(study.setup), study.conclude(tallies, kUsualAlpha), runner.stopped() || extras.shard.count > 1,
          std::move(shard)};
}

}  // namespace lifesim
