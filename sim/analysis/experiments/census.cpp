#include "sim/analysis/experiments/census.h"

#include <map>
#include <utility>

namespace lifesim {
namespace {

// Each deck, and then each space, has these.
enum CensusCounter { kMeetings, kPlayersWhoMet, kCensusCounters };

class CensusTaker final : public Listener {
 public:
  CensusTaker(int decks, int fork_decision, std::span<Moments> counts)
      : decks_(decks), fork_decision_(fork_decision), counts_(counts) {}

  void on(const Event& event) override {
    if (event.kind == EventKind::turn) ++turn_;
    if (event.kind == EventKind::draw) meet(event.deck, event.seat);
    if (event.kind == EventKind::land || event.what == kTakesTheBranch) meet(decks_ + event.item, event.seat);
  }

  void decided(const Situation& situation, int option) override {
    const Question& question = situation.common().question;
    if (question.decision == fork_decision_) meet(decks_ + situation.option_group(option), question.seat);
  }

 private:
  void meet(int thing, int seat) {
    const auto [last, is_first] = last_turns_.try_emplace({thing, seat}, turn_);
    if (is_first) counts_[thing * kCensusCounters + kPlayersWhoMet].add(1);
    if (is_first || std::exchange(last->second, turn_) != turn_) counts_[thing * kCensusCounters + kMeetings].add(1);
  }

  int decks_;
  int fork_decision_;
  std::span<Moments> counts_;
  int turn_ = 0;
  std::map<std::pair<int, int>, int> last_turns_;
};

}  // namespace

Job census_job(MatchSetup match) {
  const GameSpec& spec = *match.edition->spec;
  match.experimenter = [decks = static_cast<int>(spec.decks.size()),
                        fork = index_by_name(spec.decisions, spec.fork_decision)](
                           const Match& bound, std::uint64_t game, std::span<Moments> counts) {
    CensusTaker taker(decks, fork, counts);
    return bound.watch(game, taker);
  };
  Job job = job_of({match}, 0);
  job.shape.detail_counters = (spec.decks.size() + match.edition->data.board.size()) * kCensusCounters;
  return job;
}

double Census::times_met(std::size_t thing) const {
  const auto counted = [&](CensusCounter counter) {
    return static_cast<double>(tally_.arms.front().detail[thing * kCensusCounters + counter].sum);
  };
  return counted(kPlayersWhoMet) == 0 ? 0 : counted(kMeetings) / counted(kPlayersWhoMet);
}

}  // namespace lifesim
