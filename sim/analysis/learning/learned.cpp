#include "sim/analysis/learning/learned.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "engine/core/errors.h"
#include "sim/analysis/learning/training.h"
#include "sim/input/json/given_files.h"
#include "sim/input/strategies/lineup.h"
#include "sim/input/strategies/strategy_file.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/run/checksum.h"
#include "sim/run/output_file.h"

namespace lifesim {
namespace {

namespace fs = std::filesystem;

constexpr int kLearnerVersion = 2;      // raise it with any change to what is learned, so that caches start afresh
constexpr double kSecondsToLearn = 24;  // on one core
constexpr std::size_t kMostCached = 256;

// Any failure in here only costs time.
class LearnedCache {
 public:
  explicit LearnedCache(const Edition& edition)
      : key_(fmt::format("{}-{}-{}", LIFESIM_VERSION, kLearnerVersion, edition.hash)) {
    const char* const given = std::getenv("XDG_CACHE_HOME");
    const char* const home = std::getenv("HOME");
    if (given != nullptr && fs::path(given).is_absolute()) {
      folder_ = fs::path(given) / "lifesim";
    } else if (home != nullptr && fs::path(home).is_absolute()) {
      folder_ = fs::path(home) / ".cache" / "lifesim";
    }
  }

  fs::path file() const { return folder_.empty() ? folder_ : folder_ / (key_ + kEnding); }

  Json load() const try {
    if (folder_.empty() || !fs::is_regular_file(file())) return nullptr;
    const GivenFiles from_disk({});  // the cache is lifesim's own, whatever files a caller allows
    Json kept = read_json(file());
    if (kept.at("checksum") != checksum(kept.at("strategy"))) return nullptr;
    std::error_code ignored;
    fs::last_write_time(file(), fs::file_time_type::clock::now(), ignored);
    return std::move(kept["strategy"]);
  } catch (const std::exception&) {
    return nullptr;
  }

  void store(const Json& strategy) const try {
    if (folder_.empty()) return;
    fs::create_directories(folder_);
    fs::remove(file());
    write_file(file(), Json{{"checksum", checksum(strategy)}, {"strategy", strategy}}.dump());
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
      if (entry.path().extension() == kEnding) files.emplace_back(entry.last_write_time(), entry.path());
    }
    std::ranges::sort(files, std::greater{});
    for (; files.size() > kMostCached; files.pop_back()) fs::remove(files.back().second);
  } catch (const std::exception&) {
    return;
  }

 private:
  static constexpr const char* kEnding = ".learned";

  std::string checksum(const Json& strategy) const { return checksum_of(key_ + strategy.dump()); }

  std::string key_;
  fs::path folder_;
};

// The `master` of the edition that this one was made from, if its rules still make sense and play no worse.
StrategySource better_start(const Tables& tables, StrategySource start, std::uint64_t games, Runner& runner) {
  constexpr std::uint64_t kFirstChoosingGame = std::uint64_t{1} << 43;
  StrategySource master;
  try {
    master = load_named_strategy("master", *tables.match.edition->spec, {});
    check_lineup({tables.match.edition, {master}}, "master");
  } catch (const InputError&) {
    return start;
  }
  const Mean gain =
      tables.try_out({start, master}, start, kFirstChoosingGame, games, runner, {"learning", 0, 0}).gain(1);
  return gain.value < -2 * std::sqrt(gain.variance) ? start : master;
}

StrategySource hand_written(const Edition& edition) {
  return load_named_strategy(std::string(edition.spec->strong_strategy), *edition.spec, {});
}

Json learn_afresh(const Edition& edition, StrategySource start, Runner& runner) {
  constexpr std::uint64_t kPartsOfTheBudget = 30;
  Tables tables{{std::make_shared<const Edition>(edition)}, std::vector<int>(max_players(edition) - 1)};
  std::iota(tables.sizes.begin(), tables.sizes.end(), 2);
  const std::uint64_t games = tables.games_in(kSecondsToLearn, start);
  start = better_start(tables, start, games / kPartsOfTheBudget, runner);
  Trained trained = train(tables, start, games, runner, {"learning the edition"});
  trained.strategy.description = trained.has_changed() ? "Learned by self-play, starting from " + start.name
                                                       : start.name + ", which learning did not better";
  trained.strategy.learned_on.reset();
  return strategy_to_json(trained.strategy, *edition.spec);
}

Json as_learned_on(const Edition& edition, Json strategy) {
  strategy["name"] = kLearned;
  strategy["learned_on"] = {{"edition", edition.name}, {"hash", edition.hash}};
  return strategy;
}

}  // namespace

fs::path learned_file(const Edition& edition) { return LearnedCache(edition).file(); }

Json unlearned_strategy(const Edition& edition) {
  const std::optional<StrategySource> master = master_of(edition);
  return as_learned_on(edition, strategy_to_json(master ? *master : hand_written(edition), *edition.spec));
}

Json learned_strategy(const Edition& edition, const std::function<Runner&()>& runner) {
  if (master_of(edition) || max_players(edition) == 1) return unlearned_strategy(edition);
  const LearnedCache cache(edition);
  Json strategy = cache.load();
  if (!strategy.is_null()) return as_learned_on(edition, std::move(strategy));
  strategy = unlearned_strategy(edition);  // if no game ends, whoever plays this will say why
  bool is_whole = true;
  for (const StrategySource& start : {hand_written(edition), load_named_strategy("random", *edition.spec, {})}) {
    Runner& fresh = runner();
    try {
      strategy = learn_afresh(edition, start, fresh);
      is_whole = !fresh.stopped() && !fresh.interrupted();
      break;
    } catch (const NothingFinishes&) {
      continue;
    }
  }
  if (is_whole) cache.store(strategy);
  return as_learned_on(edition, std::move(strategy));
}

StrategySource load_strategy(const std::string& word, const Edition& edition, InputFolder folder,
                             const Learner& learner) {
  bool is_learned = false;
  folder.learned = [&] {
    is_learned = true;
    return learner(edition);
  };
  StrategySource source = load_strategy(word, *edition.spec, folder);
  const std::string name = split_overrides(word).front();
  if (is_learned && (name == kLearned || name == "search")) source.learned_word = word;
  return source;
}

bool has_learned_player(const MatchSetup& match) {
  return std::ranges::any_of(match.lineup, [](const StrategySource& player) { return !player.learned_word.empty(); });
}

MatchSetup moved_to(EditionPtr edition, MatchSetup match, const Learner& learner) {
  match.edition = std::move(edition);
  for (StrategySource& player : match.lineup) {
    if (!player.learned_word.empty()) player = load_strategy(player.learned_word, *match.edition, {}, learner);
  }
  return match;
}

}  // namespace lifesim
