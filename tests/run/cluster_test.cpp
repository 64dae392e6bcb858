// Ranks on several machines, played by threads. Real MPI ranks on one machine are in commands/test_long_runs.py.
#include <doctest/doctest.h>

#include <barrier>
#include <thread>

#include "sim/commands/simulate/simulate.h"

namespace lifesim {
namespace {

constexpr int kPretendRanks = 3;

struct PretendNetwork {
  bool is_of_workers = false;  // as in the single file: they keep in step, and share no counter
  std::barrier<> everyone{kPretendRanks};
  std::vector<std::string> messages{kPretendRanks};
  std::array<std::atomic<std::uint64_t>, kPretendRanks> counters{};
};

// Unless they are workers, ranks 0 and 2 share a machine, and rank 1 has its own.
class PretendRank final : public Cluster {
 public:
  PretendRank(PretendNetwork& network, int rank) : network_(network), rank_(rank) {}

  int rank() const override { return rank_; }
  int size() const override { return kPretendRanks; }
  bool keeps_in_step() const override { return network_.is_of_workers; }
  int machine_of(int rank) const override { return network_.is_of_workers ? rank : rank % 2; }

  std::atomic<std::uint64_t>* counter_for_round() override { return &network_.counters.at(machine_of(rank_)); }

  std::vector<std::string> all_gather(const std::string& message) override {
    network_.messages[rank_] = message;
    network_.everyone.arrive_and_wait();
    std::vector<std::string> messages = network_.messages;
    *counter_for_round() = 0;
    network_.everyone.arrive_and_wait();
    return messages;
  }

 private:
  PretendNetwork& network_;
  int rank_;
};

// Each rank must come to what a runner comes to alone.
void check_ranks_agree(bool are_workers, const std::function<std::string(Runner&)>& work) {
  PretendNetwork network{are_workers};
  std::array<std::string, kPretendRanks> results;
  std::array<std::thread, kPretendRanks> ranks;
  for (int rank = 0; rank < kPretendRanks; ++rank) {
    ranks.at(rank) = std::thread([&, rank] {
      PretendRank cluster(network, rank);
      Runner runner({.threads = 1 + rank, .cluster = &cluster});
      results.at(rank) = work(runner);
    });
  }
  for (std::thread& rank : ranks) rank.join();
  Runner alone({});
  for (const std::string expected = work(alone); const std::string& result : results) CHECK(result == expected);
}

}  // namespace

TEST_CASE("ranks on several machines play each game once") {
  const Study study = simulate_study(Options().match(), {30'011}, false);
  check_ranks_agree(false, [&](Runner& runner) { return tally_text(runner.run(study.jobs).front()); });
}

TEST_CASE("workers share out many jobs, short and long, and any number of tasks") {
  std::vector<Job> jobs;
  for (std::uint64_t job = 1; job <= 40; ++job) jobs.push_back(job_of({Options().match()}, job * job * 7));
  check_ranks_agree(true, [&](Runner& runner) {
    std::string all;
    for (const Tally& tally : runner.run(jobs)) all += tally_text(tally);
    for (std::size_t tasks = 0; tasks < 8; ++tasks) {
      for (const std::string& done : runner.share_out(tasks, [](std::size_t task) { return std::to_string(task); }))
        all += done + " ";
    }
    return all;
  });
}

}  // namespace lifesim
