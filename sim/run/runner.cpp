// Games are played in rounds of about a fifth of a second. Between rounds every tally is whole, which is when stopping
// rules are asked, ranks exchange results and checkpoints are taken.
#include "sim/run/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <sstream>
#include <utility>

#include "engine/core/errors.h"
#include "sim/games/bookkeeper.h"
#include "sim/run/packing.h"
#include "sim/run/row_table.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

// Rounds. An interrupt loses at most one.
constexpr double kRoundSeconds = 0.2;
constexpr std::uint64_t kFirstRoundGames = 128;  // of a job whose speed is not yet known
constexpr double kMostRoundGrowth = 32;          // times the games timed so far, which may have been unusually short
constexpr double kKeptOfOlderTimings = 0.5;      // after each round, so that a job's speed follows the machine's load
constexpr std::uint64_t kMostGamesWritten = 16'384;    // in a round, since their rows wait in memory until it ends
constexpr std::uint64_t kMostValuesWritten = 400'000;  // likewise, for each thread
constexpr double kClockTick = 1e-9;                    // in seconds; it stands in for a timing of zero
constexpr std::uint64_t kMostGamesOfAShortJob = 512;
constexpr int kMostOpenArms = 64;
constexpr std::size_t kMostOpenJobs = 32;  // each holds its board and compiled strategies in memory

// Blocks, which a thread takes one at a time.
constexpr double kBlockSeconds = 0.0005;     // the most that a thread waits for the others at the end of a round
constexpr std::uint64_t kWholeVectors = 16;  // a count of games that fills the lanes of any vector
constexpr double kLeastBlocksPerRound = 64;  // so that slow games are still shared evenly

// Passes over more jobs than can be open at once.
constexpr std::uint64_t kFirstPassGames = 2'880;  // four cycles of the 720 seat orders of six players
constexpr std::uint64_t kPassGrowth = 8;

// Balancing ranks. A speed is counted in threads.
constexpr double kShortestTellingRound = kRoundSeconds / 4;  // a shorter one times mostly overhead
constexpr double kSpeedDamping = 0.3;                        // the part of a measured imbalance that one round corrects
constexpr double kLeastSpeed = 0.01;                         // so that a stalled rank keeps games to be timed by
constexpr double kMostSpeed = 1e4;

// Short jobs go whole to one rank each, where there are enough of them to even out.
constexpr std::size_t kFewestJobsDealtToARank = 8;
constexpr std::uint64_t kMostGamesOfADealtJob = 8'000;

// Giving up on games that never finish. It is judged at powers of two by a count of steps, which are turns and the work
// of effects, so that neither threads nor clocks have a say.
constexpr std::uint64_t kFewestGamesToGiveUp = 8;
constexpr std::uint64_t kMostGamesToGiveUp = 131'072;
constexpr double kMostStepsOfAJob = 2e7;  // about a second
constexpr double kMostStepsOfARun = 8e7;
constexpr int kMostCircleSearches = 16;

// A search tries thousands of editions on a few games each, where a first look would double the cost.
bool is_played_whole(const Job& job) { return job.forgives_limits && job.games <= 8 * kFewestGamesToGiveUp; }

bool is_finished(const Job& job, const Tally& tally, std::uint64_t games) {
  if (tally.games >= games) return true;
  return std::binary_search(job.looks.begin(), job.looks.end(), tally.games) && job.enough(tally);
}

Job until_each_arm_finishes(Job job) {
  job.looks.clear();
  for (std::uint64_t look = 1; look <= kMostGamesToGiveUp; look *= 2) job.looks.push_back(look);
  job.enough = [](const Tally& tally) { return !arm_that_never_finishes(tally); };
  return job;
}

// With more jobs than can be open at once, growing passes give
// a run that is stopped early some games of every job.
std::uint64_t games_in_pass(std::uint64_t all_games, std::uint64_t pass) {
  return all_games / kPassGrowth > pass ? pass : all_games;
}

std::uint64_t in_whole_vectors(double games) {
  const auto whole = static_cast<std::uint64_t>(std::clamp(games, 1.0, static_cast<double>(kMaxGames)));
  return whole > kWholeVectors ? whole - whole % kWholeVectors : whole;
}

void hand_over_rows(const Stretch& stretch) {
  for (const std::vector<RowBlock>& batches : stretch.written) {
    for (const RowBlock& batch : batches) stretch.rows->take(batch);
  }
}

// Tasks are dealt in snake order, since their costs often fall along the list.
int owner_of(std::size_t task, std::size_t ranks) {
  return static_cast<int>(task / ranks % 2 == 0 ? task % ranks : ranks - 1 - task % ranks);
}

// The built-in track games lead to their last space.
bool always_finishes(const MatchSetup& arm) { return !arm.edition->has_own_rules && !arm.edition->spec->loop; }

bool searches(const std::vector<MatchSetup>& arms) {
  return std::any_of(arms.begin(), arms.end(), [](const MatchSetup& arm) {
    return std::any_of(arm.lineup.begin(), arm.lineup.end(),
                       [](const StrategySource& source) { return source.rollouts > 0; });
  });
}

// Arms that differ only in their treatments have one match, whatever their jobs. Forced ones share only in short jobs,
// where making a match costs more than the others' code slows it.
struct SharedMatch {
  bool can_serve(const SharedMatch& other) const {
    return !is_recorded && !other.is_recorded && is_short == other.is_short &&
           (is_short || !(setup.forcing || other.setup.forcing)) && differs_only_in_treatment(setup, other.setup);
  }

  void serve(const MatchSetup& treated, BoundArm& arm) {
    arms.push_back(&arm);
    if (treated.forcing == setup.forcing) return;
    const Forcing forcing = treated.forcing.value_or(Forcing{});
    const auto place = std::ranges::find(other_forcings, forcing) - other_forcings.begin();
    if (place == std::ssize(other_forcings)) other_forcings.push_back(forcing);
    arm.treatment.forcing = 1 + static_cast<int>(place);
  }

  const MatchSetup& setup;
  bool is_short = false;
  bool is_recorded = false;  // in a ledger, or as rows
  std::vector<BoundArm*> arms;
  std::vector<Forcing> other_forcings;
};

}  // namespace

// The games of a job that this run plays.
struct Runner::Share {
  std::uint64_t first = 0;
  std::uint64_t games = 0;
  bool may_be_cut = true;
  bool is_cut = false;
  std::uint64_t known_finished = 0;  // at least so many come before the first unfinished game
  std::optional<std::size_t> watched_arm;
  double work_in_a_game = 0;  // of that arm
  int rollouts = 0;
};

struct Runner::OpenJob {
  std::size_t index = 0;
  const Job* job = nullptr;
  std::uint64_t first = 0;
  std::uint64_t games = 0;
  std::optional<int> owner;  // the one rank that plays it, so that the others need not compile it
  std::vector<MatchSetup> setups;
  std::vector<BoundArm> arms;
  RowSink* rows = nullptr;
  bool slow = false;
  double timed_games = 0;
  double timed_seconds = 0;
};

int Runner::least_loaded_rank(const std::vector<OpenJob>& open, int ranks) {
  std::vector<std::uint64_t> games(ranks);
  for (const OpenJob& opened : open) {
    if (opened.owner) games[*opened.owner] += opened.games * opened.job->shape.arms;
  }
  return static_cast<int>(std::ranges::min_element(games) - games.begin());
}

Runner::Runner(RunSettings settings)
    : settings_(std::move(settings)),
      cluster_(settings_.cluster != nullptr ? *settings_.cluster : alone_),
      interrupted_(settings_.interrupted != nullptr ? *settings_.interrupted : never_),
      workers_(settings_.threads) {}

void Runner::list_arms(OpenJob& opened, const RunExtras& extras) const {
  const Job& job = *opened.job;
  opened.setups = job.arms();
  opened.slow = searches(opened.setups);
  opened.rows = job.tags.empty() ? nullptr : extras.rows;
  if (opened.owner.value_or(cluster_.rank()) != cluster_.rank()) return;
  for (const MatchSetup& setup : opened.setups) {
    BoundArm arm;
    const bool has_rows = opened.rows != nullptr && opened.arms.size() < job.tags.size();
    if (job.detail) {
      arm.ledger = job.detail->ledger();
      arm.ledger->has_rows = has_rows;
    } else if (has_rows && extras.table->needs_ledger()) {
      arm.ledger = ledger_layout(*setup.edition, job.shape.players);
    }
    arm.experimenter = setup.experimenter;
    arm.is_forced = setup.forcing.has_value();
    arm.treatment.dealt = setup.dealt;
    if (has_rows)
      arm.columns = extras.table->sources_for(setup, job.tags[opened.arms.size()], arm.ledger ? &*arm.ledger : nullptr);
    opened.arms.push_back(std::move(arm));
  }
}

void Runner::make_matches(std::span<OpenJob> open) {
  std::vector<SharedMatch> matches;
  for (OpenJob& opened : open) {
    const bool is_short = opened.job->forgives_limits && opened.games <= kMostGamesOfAShortJob;
    for (std::size_t arm = 0; arm < opened.arms.size(); ++arm) {
      const SharedMatch own{opened.setups[arm], is_short, opened.job->detail || opened.rows != nullptr};
      const auto shared = std::ranges::find_if(matches, [&](const SharedMatch& other) { return other.can_serve(own); });
      (shared != matches.end() ? *shared : matches.emplace_back(own)).serve(opened.setups[arm], opened.arms[arm]);
    }
  }
  workers_.for_each(matches.size(), [&](std::size_t index) {
    if (interrupted_) return;
    const SharedMatch& shared = matches[index];
    const std::shared_ptr<const Match> match =
        make_match(shared.setup, {settings_.engine, &interrupted_, settings_.lane_target,
                                  shared.arms.front()->ledger.has_value(), shared.other_forcings});
    for (BoundArm* const arm : shared.arms) arm->match = match;
  });
  for (OpenJob& opened : open) {
    if (interrupted_) opened.arms.clear(), opened.rows = nullptr;  // the coming round will be dropped
    for (const BoundArm& arm : opened.arms) note_engine(*arm.match);
    note_lineups(opened.setups);
  }
}

void Runner::open_jobs(const std::vector<Job>& jobs, const std::vector<Tally>& tallies,
                       const std::vector<Share>& shares, const RunExtras& extras, std::uint64_t pass, std::size_t& next,
                       std::vector<OpenJob>& open) {
  const std::size_t already_open = open.size();
  const bool deals_jobs = cluster_.keeps_in_step() && extras.rows == nullptr &&
                          std::min(jobs.size(), kMostOpenJobs) >= kFewestJobsDealtToARank * cluster_.size();
  int arms = 0;
  for (const OpenJob& opened : open) arms += opened.job->shape.arms;
  for (; next < jobs.size() && open.size() < (extras.rows != nullptr ? 1 : kMostOpenJobs); ++next) {
    const Job& job = jobs[next];
    if (!open.empty() && arms + job.shape.arms > kMostOpenArms) break;
    const std::uint64_t games = games_in_pass(shares[next].games, pass);
    if (tallies[next].games >= games || is_finished(job, tallies[next], shares[next].games)) continue;
    open.push_back({next, &job, shares[next].first, games});
    arms += job.shape.arms;
    if (deals_jobs && games <= kMostGamesOfADealtJob) open.back().owner = least_loaded_rank(open, cluster_.size());
  }
  workers_.for_each(open.size() - already_open, [&](std::size_t added) {
    if (!interrupted_) list_arms(open[already_open + added], extras);
  });
  make_matches(std::span(open).subspan(already_open));
}

void Runner::note_lineups(const std::vector<MatchSetup>& arms) {
  for (const MatchSetup& arm : arms) {
    for (const StrategySource& strategy : arm.lineup) {
      if (strategy.learned_word.empty() && strategy.learned_on && strategy.learned_on->hash != arm.edition->hash)
        off_edition_.emplace(strategy.name, strategy.learned_on->edition);
    }
  }
}

void Runner::note_engine(const Match& match) {
  used_lanes_ |= match.scalar_reason().empty();
  if (scalar_reason_.empty()) scalar_reason_ = match.scalar_reason();
}

std::unique_ptr<Match> Runner::bind(const MatchSetup& setup) {
  constexpr std::uint64_t kMostPilotGames = 4'096;
  if (!has_finished_a_game_ && !std::exchange(has_piloted_, true)) {
    Job pilot = until_each_arm_finishes(job_of({setup}, kMostPilotGames));
    pilot.forgives_limits = true;
    const std::uint64_t played = games_played_;
    run({pilot});
    games_played_ = played;
    if (has_cut_a_job_ && !has_finished_a_game_ && !stopped_) throw NothingFinishes();
  }
  std::unique_ptr<Match> match = make_match(setup, {settings_.engine, &interrupted_, settings_.lane_target});
  note_engine(*match);
  return match;
}

std::vector<std::string> Runner::share_out(std::size_t count, const std::function<std::string(std::size_t)>& task) {
  const std::size_t ranks = cluster_.keeps_in_step() ? cluster_.size() : 1;
  std::vector<std::string> results(count);
  workers_.for_each(count, [&](std::size_t index) {
    if (ranks == 1 || owner_of(index, ranks) == cluster_.rank()) results[index] = task(index);
  });
  if (ranks == 1) return results;
  std::vector<std::vector<std::string>> by_rank;
  for (const std::string& part : cluster_.all_gather(packed(results))) by_rank.push_back(unpacked(part));
  for (std::size_t index = 0; index < count; ++index)
    results[index] = std::move(by_rank[owner_of(index, ranks)][index]);
  return results;
}

// Every rank plans alike, since all that the plan rests on has been shared.
std::vector<Stretch> Runner::plan_round(const std::vector<OpenJob>& open, const std::vector<Tally>& tallies) const {
  const double all_speeds = std::accumulate(rank_speeds_.begin(), rank_speeds_.end(), 0.0);
  const int machine = cluster_.machine_of(cluster_.rank());
  const auto before_machine = [&](int later, std::uint64_t games) {
    double speeds = 0;
    for (int rank = 0; rank < cluster_.size(); ++rank)
      speeds += cluster_.machine_of(rank) < later ? rank_speeds_[rank] : 0;
    return static_cast<std::uint64_t>(speeds / all_speeds * static_cast<double>(games));
  };
  const double budget = kRoundSeconds * all_threads_ / static_cast<double>(open.size());
  const auto one_each = static_cast<std::uint64_t>(std::ceil(all_threads_ / static_cast<double>(open.size())));
  std::vector<Stretch> stretches;
  for (const OpenJob& opened : open) {
    const Job& job = *opened.job;
    const std::uint64_t played = tallies[opened.index].games;
    const auto look = std::upper_bound(job.looks.begin(), job.looks.end(), played);
    std::uint64_t games = opened.slow ? one_each : kFirstRoundGames;
    std::uint64_t block = opened.slow ? 1 : kWholeVectors;
    if (opened.timed_games > 0) {
      const double games_a_second = opened.timed_games / std::max(opened.timed_seconds, kClockTick);
      games = std::max(one_each,
                       in_whole_vectors(std::min(budget * games_a_second, kMostRoundGrowth * opened.timed_games)));
      block = in_whole_vectors(std::max(
          kBlockSeconds * games_a_second,
          opened.slow ? 1.0 : std::min<double>(kWholeVectors, budget * games_a_second / kLeastBlocksPerRound)));
    }
    games = std::min(games, (look == job.looks.end() ? opened.games : std::min(opened.games, *look)) - played);
    if (!is_played_whole(job) && !std::ranges::all_of(opened.setups, always_finishes) &&
        (played == 0 || arm_that_never_finishes(tallies[opened.index])))
      games = std::min(games, std::max(kFewestGamesToGiveUp, std::bit_ceil(played + 1)) - played);
    if (opened.rows != nullptr) {
      const std::uint64_t values = opened.arms.front().columns.size() * job.tags.size() * job.shape.players;
      games = std::min({games, kMostGamesWritten, (kMostValuesWritten / values + 1) * workers_.threads()});
    }
    const auto before = [&](int later) {
      return !opened.owner ? before_machine(later, games) : *opened.owner < later ? games : 0;
    };
    stretches.push_back({&job, opened.arms, opened.rows, opened.first + played + before(machine),
                         before(machine + 1) - before(machine), block});
  }
  return stretches;
}

// Replaces this rank's part of each stretch with the whole, and gives faster ranks more of the next round.
void Runner::share_round(std::vector<Stretch>& stretches, double seconds) {
  std::string message = fmt::format("{:d} {}\n", stopped_, seconds);
  for (Stretch& stretch : stretches) {
    message +=
        fmt::format("{} {}\n", std::exchange(stretch.seconds, 0.0), tally_text(std::exchange(stretch.tally, {})));
  }
  std::vector<double> rank_seconds;
  for (const std::string& part : cluster_.all_gather(message)) {
    std::istringstream lines(part);
    bool stopped = false;
    lines >> stopped >> rank_seconds.emplace_back();
    stopped_ |= stopped;
    for (Stretch& stretch : stretches) {
      double taken = 0;
      std::string tally;
      std::getline(lines >> taken >> std::ws, tally);
      stretch.seconds += taken;
      stretch.tally += read_tally(tally);
    }
  }
  const double longest = *std::max_element(rank_seconds.begin(), rank_seconds.end());
  if (longest < kShortestTellingRound) return;
  const double mean = std::accumulate(rank_seconds.begin(), rank_seconds.end(), 0.0) / cluster_.size();
  for (int rank = 0; rank < cluster_.size(); ++rank) {
    const double times_faster = mean / std::max(rank_seconds[rank], mean / 2);  // believed up to twice
    rank_speeds_[rank] =
        std::clamp(rank_speeds_[rank] * std::pow(times_faster, kSpeedDamping), kLeastSpeed, kMostSpeed);
  }
}

std::vector<Tally> Runner::resume(const std::vector<Job>& jobs, const RunExtras& extras) {
  std::vector<Tally> tallies =
      extras.checkpoint != nullptr ? extras.checkpoint->load(jobs.size()) : std::vector<Tally>{};
  std::string message = fmt::format("{}\n", workers_.threads());
  for (std::size_t job = 0; cluster_.size() > 1 && job < tallies.size(); ++job)
    message += tally_text(tallies[job]) + "\n";
  tallies.resize(jobs.size());

  rank_speeds_.clear();
  for (const std::string& part : cluster_.all_gather(message)) {
    std::istringstream lines(part);
    lines >> rank_speeds_.emplace_back() >> std::ws;
    std::string line;
    for (std::size_t job = 0; std::getline(lines, line); ++job) tallies.at(job) = read_tally(line);
  }
  all_threads_ = std::accumulate(rank_speeds_.begin(), rank_speeds_.end(), 0.0);
  machine_threads_ = 0;
  for (int rank = 0; rank < cluster_.size(); ++rank) {
    if (cluster_.machine_of(rank) == cluster_.machine_of(cluster_.rank()))
      machine_threads_ += static_cast<int>(rank_speeds_[rank]);
  }
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (!tallies[job].arms.empty()) tallies[job] += Tally(jobs[job].shape);  // refuses one of another shape
  }
  return tallies;
}

// Ranks must agree on what they see, so an interrupt that has reached only some of them cannot end the watching.
EngineChoice Runner::watching() const {
  return {settings_.engine, cluster_.size() > 1 ? nullptr : &interrupted_, settings_.lane_target};
}

// What the games of an arm that never finishes have cost.
double Runner::steps_wasted(const Job& job, const Tally& tally, Share& share) const {
  const std::optional<std::size_t> arm = arm_that_never_finishes(tally);
  if (!arm) return 0;
  if (std::exchange(share.watched_arm, arm) != arm) {
    const MatchSetup setup = job.arms()[*arm];
    share.work_in_a_game = static_cast<double>(watch_unfinished(setup, share.first, watching()).work);
    share.rollouts = std::ranges::max(setup.lineup, {}, &StrategySource::rollouts).rollouts;
  }
  return (static_cast<double>(tally.arms[*arm].turns.sum) + share.work_in_a_game * static_cast<double>(tally.games)) *
         (1 + share.rollouts);
}

void Runner::cut_if_hopeless(const Job& job, const Tally& tally, Share& share, std::size_t jobs) const {
  if (!share.may_be_cut || is_played_whole(job) || tally.games < kFewestGamesToGiveUp ||
      !std::has_single_bit(tally.games) || is_finished(job, tally, share.games) || !arm_that_never_finishes(tally))
    return;
  const double most_steps = std::min(kMostStepsOfAJob, kMostStepsOfARun / static_cast<double>(jobs));
  share.is_cut = tally.games >= kMostGamesToGiveUp || steps_wasted(job, tally, share) >= most_steps;
  if (share.is_cut) share.games = tally.games;
}

void Runner::note_unfinished(const Job& job, const Tally& tally, Share& share) {
  has_cut_a_job_ |= share.is_cut;
  if (!has_finished_a_game_) wasted_steps_ += steps_wasted(job, tally, share);
  if (job.forgives_limits && has_finished_a_game_) return;
  for (std::size_t arm = 0; arm < tally.arms.size(); ++arm) {
    const auto unfinished = static_cast<std::uint64_t>(tally.arms[arm].unfinished.sum);
    std::optional<UnfinishedGame>& found = unfinished == tally.games ? never_finishing_ : circle_;
    if (unfinished == 0 || found) continue;
    if (unfinished < tally.games) {
      if (circle_searches_++ >= kMostCircleSearches) continue;
      found = find_circle(job.arms()[arm], share.first + share.known_finished, share.first + tally.games, watching());
    } else {
      found = watch_unfinished(job.arms()[arm], share.first, watching());
    }
    if (!found) continue;
    found->games = tally.games;
    found->unfinished = unfinished;
    found->cut_short = share.is_cut;
  }
}

// Each part first plays the start of every job, to learn where an unbroken run would be cut short.
std::vector<Runner::Share> Runner::shard_shares(const std::vector<Job>& jobs, const Shard& shard) {
  std::vector<Job> starts;
  std::vector<Share> shares;
  for (const Job& job : jobs) {
    shares.push_back({job.first_game, job.games});
    starts.push_back(until_each_arm_finishes(job));
  }
  const std::vector<Tally> tallies = play(starts, shares, {});
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (shares[job].is_cut && !stopped_) note_unfinished(jobs[job], tallies[job], shares[job]);
    const auto start_of = [&](std::uint64_t part) {
      return std::min(shard.games_before(part, jobs[job].games), shares[job].games);
    };
    shares[job] = {.first = jobs[job].first_game + start_of(shard.index),
                   .games = start_of(shard.index + 1) - start_of(shard.index),
                   .may_be_cut = false};
  }
  return shares;
}

std::vector<Tally> Runner::run(const std::vector<Job>& jobs, const RunExtras& extras) {
  std::vector<Share> shares;
  if (extras.shard.count > 1) shares = shard_shares(jobs, extras.shard);
  for (const Job& job : std::span(jobs).subspan(shares.size())) shares.push_back({job.first_game, job.games});
  std::vector<Tally> tallies = play(jobs, shares, extras);
  for (std::size_t job = 0; job < jobs.size() && !stopped_; ++job) {
    note_unfinished(jobs[job], tallies[job], shares[job]);
    if (!has_finished_a_game_ && wasted_steps_ >= kMostStepsOfARun) throw NothingFinishes();
  }
  return tallies;
}

std::vector<Tally> Runner::play(const std::vector<Job>& jobs, std::vector<Share>& shares, const RunExtras& extras) {
  std::vector<Tally> tallies = resume(jobs, extras);
  double all_games = 0;
  double games_done = 0;
  std::uint64_t longest = 0;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    // A checkpoint may leave nothing to open. The ends of a sweep cannot both be the edition that it starts from.
    if (tallies[job].games > 0 && (job == 0 || job + 1 == jobs.size())) note_lineups(jobs[job].arms());
    cut_if_hopeless(jobs[job], tallies[job], shares[job], jobs.size());
    if (is_finished(jobs[job], tallies[job], shares[job].games)) continue;
    longest = std::max(longest, shares[job].games);
    all_games += static_cast<double>(shares[job].games - tallies[job].games) * jobs[job].shape.arms;
  }

  std::vector<OpenJob> open;
  std::uint64_t pass = jobs.size() > kMostOpenJobs && extras.rows == nullptr ? kFirstPassGames : longest;
  for (std::size_t next = 0; !stopped_;) {
    open_jobs(jobs, tallies, shares, extras, pass, next, open);
    if (open.empty()) {
      if (games_in_pass(longest, pass) == longest) break;
      pass *= kPassGrowth;
      next = 0;
      continue;
    }
    std::vector<Stretch> stretches = plan_round(open, tallies);
    const auto start = std::chrono::steady_clock::now();
    workers_.play(stretches, interrupted_, machine_threads_,
                  cluster_.size() > 1 ? cluster_.counter_for_round() : nullptr);
    stopped_ = interrupted_;
    if (cluster_.size() > 1)
      share_round(stretches, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    if (stopped_) break;  // the round has gaps, so it is dropped

    for (std::size_t index = 0; index < open.size(); ++index) {
      const Stretch& stretch = stretches[index];
      tallies[open[index].index] += stretch.tally;
      open[index].timed_games =
          open[index].timed_games * kKeptOfOlderTimings + static_cast<double>(stretch.tally.games);
      open[index].timed_seconds = open[index].timed_seconds * kKeptOfOlderTimings + stretch.seconds;
      games_played_ += stretch.tally.games * stretch.job->shape.arms;
      games_done += static_cast<double>(stretch.tally.games) * stretch.job->shape.arms;
      hand_over_rows(stretch);
    }
    std::erase_if(open, [&](const OpenJob& opened) {
      const Tally& tally = tallies[opened.index];
      Share& share = shares[opened.index];
      const std::uint64_t planned = share.games;
      if (std::ranges::all_of(tally.arms, [](const ArmTally& arm) { return arm.unfinished.sum == 0; }))
        share.known_finished = tally.games;
      cut_if_hopeless(*opened.job, tally, share, jobs.size());
      if (!is_finished(*opened.job, tally, share.games)) return tally.games == opened.games;
      games_done += static_cast<double>(planned - tally.games) * opened.job->shape.arms;
      return true;
    });
    if (extras.checkpoint != nullptr) extras.checkpoint->save_if_due(tallies);
    show_progress(extras.label, std::lerp(extras.progress_from, extras.progress_to, games_done / all_games));
  }
  const bool has_nothing =
      stopped_ && std::ranges::all_of(tallies, [](const Tally& tally) { return tally.games == 0; });
  if (extras.checkpoint != nullptr && !has_nothing) extras.checkpoint->save(tallies);
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (tallies[job].arms.empty()) tallies[job] = Tally(jobs[job].shape);
    for (const ArmTally& arm : tallies[job].arms) has_finished_a_game_ |= arm.unfinished.sum < tallies[job].games;
  }
  return tallies;
}

}  // namespace lifesim
