// Plays jobs to the end. Only the runner knows of threads, ranks, shards, checkpoints and progress, and none of them
// changes a tally.
#pragma once

#include <functional>
#include <map>

#include "sim/run/checkpoint.h"
#include "sim/run/cluster.h"
#include "sim/run/unfinished_game.h"
#include "sim/run/workers.h"

namespace lifesim {

struct RunSettings {
  int threads = 1;
  Engine engine = Engine::automatic;
  const std::atomic<bool>* interrupted = nullptr;
  Cluster* cluster = nullptr;
  std::function<void(const std::string& label, double done)> show_progress;  // `done` runs from 0 to 1
  std::string_view lane_target;                                              // as in EngineChoice
};

class RowTable;

// What applies to one list of jobs.
struct RunExtras {
  std::string label;
  double progress_from = 0;  // the stretch of the progress bar that these jobs fill
  double progress_to = 1;
  Shard shard;
  Checkpoint* checkpoint = nullptr;  // on the first rank only
  const RowTable* table = nullptr;
  RowSink* rows = nullptr;  // takes the table's rows, job after job
};

class Runner {
 public:
  explicit Runner(RunSettings settings);

  // One tally for each job. After an interruption each holds the first games of its job, however few. So does a job
  // that is cut short because no game of some arm finishes. Throws NothingFinishes after much play with no finished
  // game.
  std::vector<Tally> run(const std::vector<Job>& jobs, const RunExtras& extras = {});
  Tally run_one(Job job, const std::string& label = "") { return run({std::move(job)}, {label}).front(); }

  // For games that give no tally. Every rank plays all of them. Throws NothingFinishes for slow games that never do.
  std::unique_ptr<Match> bind(const MatchSetup& setup);
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task) { workers_.for_each(count, task); }
  // What each task gives. Ranks that keep in step do a part each. It may hold any bytes.
  std::vector<std::string> share_out(std::size_t count, const std::function<std::string(std::size_t)>& task);
  void count_games(std::uint64_t games) { games_played_ += games; }

  void show_progress(const std::string& label, double done) const {
    if (settings_.show_progress) settings_.show_progress(label, done);
  }

  bool stopped() const { return stopped_; }
  const std::atomic<bool>& interrupted() const { return interrupted_; }
  // Fewer than were asked for when the system has no room for more.
  int threads() const { return workers_.threads(); }
  int ranks() const { return cluster_.size(); }
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
  int threads_used() const { return workers_.threads_used(); }
  std::uint64_t games_played() const { return games_played_; }
  bool used_lanes() const { return used_lanes_; }
  // Why some games were played by the scalar engine; empty when none was.
  const std::string& scalar_reason() const { return scalar_reason_; }

  bool has_finished_a_game() const { return has_finished_a_game_; }
  bool has_cut_a_job() const { return has_cut_a_job_; }
  // A game of the first arm in which none finished, and one that went round in a circle where others finished.
  const std::optional<UnfinishedGame>& never_finishing() const { return never_finishing_; }
  const std::optional<UnfinishedGame>& circle() const { return circle_; }
  // The strategies that played on another edition than the one they were learned on, each with the name of that one.
  const std::map<std::string, std::string>& off_edition() const { return off_edition_; }

 private:
  struct Share;
  struct OpenJob;

  std::vector<Tally> play(const std::vector<Job>& jobs, std::vector<Share>& shares, const RunExtras& extras);
  std::vector<Share> shard_shares(const std::vector<Job>& jobs, const Shard& shard);
  EngineChoice watching() const;
  double steps_wasted(const Job& job, const Tally& tally, Share& share) const;
  void cut_if_hopeless(const Job& job, const Tally& tally, Share& share, std::size_t jobs) const;
  void note_unfinished(const Job& job, const Tally& tally, Share& share);
  void note_lineups(const std::vector<MatchSetup>& arms);
  void open_jobs(const std::vector<Job>& jobs, const std::vector<Tally>& tallies, const std::vector<Share>& shares,
                 const RunExtras& extras, std::uint64_t pass, std::size_t& next, std::vector<OpenJob>& open);
  static int least_loaded_rank(const std::vector<OpenJob>& open, int ranks);
  void list_arms(OpenJob& opened, const RunExtras& extras) const;
  void make_matches(std::span<OpenJob> open);
  void note_engine(const Match& match);
  std::vector<Stretch> plan_round(const std::vector<OpenJob>& open, const std::vector<Tally>& tallies) const;
  void share_round(std::vector<Stretch>& stretches, double seconds);
  std::vector<Tally> resume(const std::vector<Job>& jobs, const RunExtras& extras);

  RunSettings settings_;
  Cluster alone_;
  Cluster& cluster_;
  std::atomic<bool> never_{false};
  const std::atomic<bool>& interrupted_;
  Workers workers_;
  std::vector<double> rank_speeds_;  // in threads, until measured
  double all_threads_ = 0;
  int machine_threads_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool stopped_ = false;
  std::uint64_t games_played_ = 0;
  bool used_lanes_ = false;
  std::string scalar_reason_;
  bool has_finished_a_game_ = false;
  bool has_cut_a_job_ = false;
  bool has_piloted_ = false;
  double wasted_steps_ = 0;  // before any game finished
  int circle_searches_ = 0;
  std::optional<UnfinishedGame> never_finishing_;
  std::optional<UnfinishedGame> circle_;
  std::map<std::string, std::string> off_edition_;
};

}  // namespace lifesim
