// Ranks on several machines, played by threads. Real MPI ranks on one machine are in commands/test_long_runs.py.
#include <doctest/doctest.h>

#include <barrier>
#include <thread>

#include "sim/commands/simulate/simulate.h"

namespace lifesim {
namespace {

constexpr int kPretendRanks = 3;

struct PretendNetwork {
  std::barrier<> everyone{kPretendRanks};
  std::vector<std::string> messages{kPretendRanks};
  std::array<std::atomic<std::uint64_t>, 2> counters{};
};

// Ranks 0 and 2 share a machine, and rank 1 has its own.
class PretendRank final : public Cluster {
 public:
  PretendRank(PretendNetwork& network, int rank) : network_(network), rank_(rank) {}

  int rank() const override { return rank_; }
  int size() const override { return kPretendRanks; }
  int machine_of(int rank) const override { return rank % 2; }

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

}  // namespace

TEST_CASE("ranks on several machines play each game once") {
  const Study study = simulate_study(Options().match(), {30'011}, false);
  PretendNetwork network;
  std::array<std::string, kPretendRanks> tallies;
  {
    std::array<std::jthread, kPretendRanks> ranks;
    for (int rank = 0; rank < kPretendRanks; ++rank) {
      ranks.at(rank) = std::jthread([&, rank] {
        PretendRank cluster(network, rank);
        tallies.at(rank) = tally_text(Runner({.threads = 1 + rank, .cluster = &cluster}).run(study.jobs).front());
      });
    }
  }
  const std::string alone = tally_text(Runner({}).run(study.jobs).front());
  for (const std::string& tally : tallies) CHECK(tally == alone);
}

}  // namespace lifesim
