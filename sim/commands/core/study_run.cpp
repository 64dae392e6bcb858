#include "sim/commands/core/study_run.h"

#include "engine/core/errors.h"
#include "sim/commands/core/games_file.h"
#include "sim/commands/setup/corrections.h"
#include "sim/commands/setup/resume.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/run/checksum.h"
#include "sim/run/row_table.h"
#include "sim/stats/intervals.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

std::uint64_t most_rows(const std::vector<Job>& jobs, const Shard& shard) {
  std::uint64_t rows = 0;
  for (const Job& job : jobs) {
    const std::uint64_t games = shard.games_of(job);
    rows += games * job.tags.size() * job.shape.players;
  }
  return rows;
}

Shard shard_of(const Options& options) {
  if (!options.has("shard")) return {};
  options.forbid({"precision"}, "with --shard, since stopping needs the whole run");
  const std::string word = options.text("shard");
  const std::size_t slash = word.find('/');
  if (slash == std::string::npos) refuse("--shard", in_quotes(word) + " is not of the form I/N", "Write it as in 3/8.");
  const std::uint64_t count = parse_count(word.substr(slash + 1), "--shard", 1, kMostShards);
  return {parse_count(word.substr(0, slash), "--shard", 1, count) - 1, count};
}

// What a part's result carries for `merge`.
Json shard_json(const Shard& shard, const std::string& fingerprint, const std::vector<Tally>& tallies) {
  std::string text;
  for (const Tally& tally : tallies) text += (text.empty() ? "" : ";") + tally_text(tally);
  return {{"index", shard.index + 1},
          {"count", shard.count},
          {"checksum", shard_checksum(fingerprint, text)},
          {"tallies", text}};
}

}  // namespace

std::string shard_checksum(const std::string& fingerprint, const std::string& tallies) {
  return checksum_of(fingerprint + "\n" + tallies);
}

void check_study_options(const Options& options, const Context& context) {
  if (context.rows != nullptr) options.forbid({"games-out"}, "when the games are returned as a table");
  if (!options.has("games-out") && context.rows == nullptr) {
    if (options.has("columns"))
      refuse("--columns", "it names columns of --games-out, which is not given", "Add --games-out games.csv.");
  } else {
    options.forbid({"checkpoint"}, "with --games-out, whose rows could not be resumed");
    if (context.cluster.size() > 1)
      refuse("--games-out", "one file cannot take the games of several ranks", "Use one rank, or --shard.");
  }
  shard_of(options);
}

Answer play_study(Study study, std::string_view kind, const Options& options, Context& context,
                  OutputFailures& failures) {
  Runner& runner = *context.runner;
  RunExtras extras{.shard = shard_of(options)};
  record_corrections(study.setup, corrections_met_by(study));
  std::optional<Checkpoint> checkpoint;
  if (options.has("checkpoint")) {
    int version = 0;
    if (context.leads()) {
      extras.checkpoint =
          &checkpoint.emplace(options.text("checkpoint"), [&](const std::string& message) { context.warn(message); });
      version = fit_checkpoint(*checkpoint, kind, study, extras.shard);
    }
    // Only the first rank reads the checkpoint, and every rank must play its games.
    version = std::stoi(context.cluster.all_gather(std::to_string(version)).front());
    if (version != study.setup["games_version"]) use_first_games_version(study);
  }
  std::optional<GamesFile> games_file;
  std::optional<RowTable> table;
  if (options.has("games-out") || context.rows != nullptr) {
    extras.table =
        &table.emplace(study.jobs, options.has("columns") ? options.list("columns", "") : std::vector<std::string>{});
    extras.rows = context.rows != nullptr ? context.rows : &games_file.emplace(options, context, failures);
    extras.rows->begin(table->columns(), most_rows(study.jobs, extras.shard));
  }
  const std::vector<Tally> tallies = runner.run(study.jobs, extras);
  if (runner.has_cut_a_job() && !runner.has_finished_a_game() && !runner.stopped()) throw NothingFinishes();
  const bool is_empty =
      runner.stopped() && std::ranges::all_of(tallies, [](const Tally& tally) { return tally.games == 0; });
  if (games_file && !is_empty) games_file->commit();
  if (checkpoint && checkpoint->failure().empty() && !is_empty)
    context.files_written.push_back(options.text("checkpoint"));
  if (checkpoint && !checkpoint->failure().empty()) failures.add(checkpoint->failure());
  if (!context.leads()) return {};
  Json shard;
  if (options.has("shard")) shard = shard_json(extras.shard, fingerprint_of(kind, study.setup, extras.shard), tallies);
  if (options.has("shard") && runner.has_cut_a_job() && !runner.stopped()) shard["cut_short"] = true;
  return {std::move(study.setup), study.conclude(tallies, kUsualAlpha), runner.stopped() || extras.shard.count > 1,
          std::move(shard), is_empty};
}

}  // namespace lifesim
