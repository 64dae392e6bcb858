#include "sim/commands/merge/merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/core/study_run.h"
#include "sim/commands/setup/corrections.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/stats/intervals.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

Shard read_shard(const SavedResult& part) {
  if (!part.reader().has("shard"))
    refuse(part.file(), "this result is not a shard", "Merge results that were run with --shard I/N.");
  const JsonReader stored = part.reader()["shard"];
  const std::uint64_t count = stored["count"].count(1, kMostShards);
  return {stored["index"].count(1, count) - 1, count};
}

// Parts may come from different releases, which word an edition's notes differently.
Json without_wording(const Json& setup) {
  try {
    return deciding_setup(setup);
  } catch (const Json::exception&) {
    return setup;  // it is damaged, and so differs
  }
}

// The first key that differs, or nothing. The order of keys does not count, since tools such as jq may change it.
std::string setup_difference(const Json& ours, const Json& theirs) {
  const nlohmann::json patch =
      nlohmann::json::diff(nlohmann::json(without_wording(ours)), nlohmann::json(without_wording(theirs)));
  if (patch.empty()) return "";
  const std::string pointer = patch[0]["path"];
  return pointer.size() < 2 ? "setup" : pointer.substr(1, pointer.find('/', 1) - 1);
}

void add_part(const SavedResult& part, const Shard& shard, const Study& study, std::vector<Tally>& totals) {
  const JsonReader stored = part.reader()["shard"];
  const auto damaged = [&] {
    if ((corrections_met_by(study) & ~corrections_in(study.setup) & kExperimentsCorrected) != 0)
      refuse(part.file(), "it was played " + before_corrections(kExperimentsCorrected), "Run every part afresh.");
    stored.refuse("the tallies or their setup are damaged", "Run that part afresh.");
  };
  std::string_view text = stored["tallies"].text();
  if (stored["checksum"].text() !=
      shard_checksum(fingerprint_of(part.kind(), study.setup, shard), stored["tallies"].text()))
    damaged();
  for (std::size_t job = 0; job < study.jobs.size(); ++job) {
    const std::string_view line = text.substr(0, text.find(';'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::uint64_t before = totals[job].games;
    try {
      totals[job] += read_tally(line);
    } catch (const InputError&) {
      damaged();
    }
    const std::uint64_t first = shard.games_before(shard.index, study.jobs[job].games);
    const std::uint64_t end = shard.games_before(shard.index + 1, study.jobs[job].games);
    const std::uint64_t played = totals[job].games - before;
    if (played > end - first) damaged();
    if (played < end - first && !stored.has("cut_short")) {
      refuse(part.file(),
             fmt::format("shard {}/{} was stopped early, which leaves a gap: games {} to {} are missing",
                         shard.index + 1, shard.count, first + played, end - 1),
             "Run that part to its end.");
    }
  }
}

void refuse_gaps(const std::map<std::uint64_t, std::string>& files, std::uint64_t count, bool can_be_played) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> missing;
  for (std::uint64_t index = 0; index < count && missing.size() < kMostListed; ++index) {
    if (!files.contains(index)) missing.push_back(fmt::format("{}/{}", index + 1, count));
  }
  if (missing.empty()) return;
  if (count - files.size() > missing.size())
    missing.push_back(fmt::format("and {} more", count - files.size() - missing.size()));
  refuse(
      "merge",
      fmt::format("there is a gap: {} {} missing", fmt::join(missing, ", "), missing.size() == 1 ? "is" : "are"),
      can_be_played
          ? "Run each with --shard, and name its result too."
          : "These parts are from an earlier release, whose games differ: use that release, or run every part afresh.");
}

std::string fix_for(const std::string& difference, const Json& ours, const Json& theirs) {
  if (const unsigned corrections = corrections_in(ours) ^ corrections_in(theirs); difference == "corrections")
    return fmt::format("One was played {}. Run the older parts again.", before_corrections(corrections));
  return difference == "games_version" ? "Run the older parts again." : "Merge the parts of one run.";
}

}  // namespace

SavedResult merge_shards(std::size_t count, const std::function<SavedResult(std::size_t)>& read_part, const Json& run) {
  const SavedResult first = read_part(0);
  const std::uint64_t parts = read_shard(first).count;
  const Study study = stored_study(first);
  std::vector<Tally> totals;
  totals.reserve(study.jobs.size());
  for (const Job& job : study.jobs) totals.emplace_back(job.shape);

  std::map<std::uint64_t, std::string> files;
  std::map<std::uint64_t, std::vector<std::string>> warnings;
  for (std::size_t index = 0; index < count; ++index) {
    const SavedResult part = index == 0 ? first : read_part(index);
    const Shard shard = read_shard(part);
    std::string difference = setup_difference(first.json()["setup"], part.reader()["setup"].json());
    if (shard.count != parts) difference = "number of shards";
    if (part.kind() != first.kind()) difference = "command";
    if (!difference.empty()) {
      refuse(part.file(), fmt::format("its setup differs from that of {}, in the {}", first.file(), difference),
             fix_for(difference, study.setup, part.json()["setup"]));
    }
    if (const auto [earlier, is_new] = files.emplace(shard.index, part.file()); !is_new) {
      refuse(part.file(),
             fmt::format("it repeats shard {}/{}, which {} holds", shard.index + 1, parts, earlier->second),
             "Name each part once.");
    }
    add_part(part, shard, study, totals);
    warnings[shard.index] = part.warnings();
  }
  refuse_gaps(files, parts,
              !has_lexicographic_seating(study.setup) && corrections_in(study.setup) == corrections_met_by(study));
  Json merged_run = run;
  for (const auto& [index, of_part] : warnings) add_warnings(merged_run, of_part);
  return {make_result(first.kind(), {study.setup, study.conclude(totals, kUsualAlpha)}, merged_run),
          "the merged result"};
}

Command merge_command() {
  return {.name = "merge",
          .summary = "One result from all the shards of a run",
          .operands = {"PART.json...", 1, std::numeric_limits<std::size_t>::max()},
          .options = {option::kJson, option::kOut},
          .examples = {"merge part-1.json part-2.json --out whole.json"},
          .other_result = [](Options& options, const Json& run) {
            const auto read_part = [&](std::size_t part) { return SavedResult(options.input_file(part)); };
            return merge_shards(options.operands.size(), read_part, run);
          }};
}

}  // namespace lifesim
