#include "sim/commands/merge/merge.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/commands/compare/compare.h"
#include "sim/commands/setup/resume.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/commands/tournament/tournament.h"
#include "sim/run/checksum.h"
#include "sim/stats/intervals.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kMostShards = 1'000'000;

std::string shard_checksum(const std::string& fingerprint, const std::string& tallies) {
  return checksum_of(fingerprint + "\n" + tallies);
}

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
  const auto damaged = [&] { stored.refuse("the tallies or their setup are damaged", "Run that part afresh."); };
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
    if (played < end - first) {
      refuse(part.file(),
             fmt::format("shard {}/{} was stopped early, which leaves a gap: games {} to {} are missing",
                         shard.index + 1, shard.count, first + played, end - 1),
             "Run that part to its end.");
    }
  }
}

void refuse_gaps(const std::map<std::uint64_t, std::string>& files, std::uint64_t count, const Json& setup) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> missing;
  for (std::uint64_t index = 0; index < count && missing.size() < kMostListed; ++index) {
    if (!files.contains(index)) missing.push_back(fmt::format("{}/{}", index + 1, count));
  }
  if (missing.empty()) return;
  if (count - files.size() > missing.size())
    missing.push_back(fmt::format("and {} more", count - files.size() - missing.size()));
  refuse("merge",
         fmt::format("there is a gap: {} {} missing", fmt::join(missing, ", "), missing.size() == 1 ? "is" : "are"),
         fmt::format("Run each with --shard{}, and name its result too.",
                     has_lexicographic_seating(setup) ? " and --games-version 1" : ""));
}

std::string fix_for(const std::string& difference, const Json& ours, const Json& theirs) {
  if (difference == "games_version") return "Run the newer parts again with --games-version 1.";
  if (difference == "edition" && theirs.contains("edition") && theirs["edition"].is_object() &&
      on_old_classic_board(ours)["edition"]["hash"] == on_old_classic_board(theirs)["edition"]["hash"])
    return fmt::format("{}: run the newer parts again with --set {}.", kClassicCorrection, kOldClassicBoard);
  return "Merge the parts of one run.";
}

Study study_of_kind(const SavedResult& result) {
  const JsonReader setup = result.reader()["setup"];
  if (result.kind() == "simulate") return stored_simulate_study(setup);
  if (result.kind() == "compare") return stored_compare_study(setup);
  if (result.kind() == "tournament") return stored_tournament_study(setup);
  if (result.kind() == "sweep") return stored_sweep_study(setup);
  refuse(result.file(), fmt::format("a result of {} is not one list of games", in_quotes(result.kind())),
         "Give one from simulate, compare, tournament or sweep.");
}

}  // namespace

Study stored_study(const SavedResult& result) {
  Study study = study_of_kind(result);
  if (has_lexicographic_seating(result.json()["setup"])) use_first_games_version(study);
  return study;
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

Json shard_json(const Shard& shard, const std::string& fingerprint, const std::vector<Tally>& tallies) {
  std::string text;
  for (const Tally& tally : tallies) text += (text.empty() ? "" : ";") + tally_text(tally);
  return {{"index", shard.index + 1},
          {"count", shard.count},
          {"checksum", shard_checksum(fingerprint, text)},
          {"tallies", text}};
}

Merged merge_shards(std::size_t count, const std::function<SavedResult(std::size_t)>& read_part) {
  const SavedResult first = read_part(0);
  const std::uint64_t parts = read_shard(first).count;
  const Study study = stored_study(first);
  std::vector<Tally> totals;
  totals.reserve(study.jobs.size());
  for (const Job& job : study.jobs) totals.emplace_back(job.shape);

  std::map<std::uint64_t, std::string> files;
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
  }
  refuse_gaps(files, parts, study.setup);
  return {first.kind(), {study.setup, study.conclude(totals, kUsualAlpha)}};
}

}  // namespace lifesim
