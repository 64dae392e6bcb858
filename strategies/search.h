// The `search` strategy: play each option out many times on the same luck, and leave the base strategy's choice only
// for one that is clearly better.
#pragma once

#include <atomic>
#include <cmath>

#include "strategies/play_out.h"

namespace lifesim {

// The gain of one option over the base choice, rollout by rollout.
class PairedGain {
 public:
  void add(int gain) {
    ++count_;
    sum_ += gain;
    squares_ += gain * gain;
  }
  double mean() const { return sum_ / count_; }
  // One imagined swing of a whole win keeps a few lucky rollouts from looking certain.
  double error() const { return std::sqrt(squares_ - sum_ * mean() + kWholeWin * kWholeWin) / count_; }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

template <PlayableGame G>
class Search {
 public:
  // The state holds nothing hidden, and the rollouts' luck comes from a stream that the table never uses.
  Search(const typename G::Rules& rules, const typename G::State& state, const Strategy& strategy, GameId id,
         const std::atomic<bool>& cancelled)
      : rules_(rules), position_(state), rollouts_(strategy.rollouts), cancelled_(cancelled) {
    G::for_each_deck(position_, [](Deck& deck) { deck.sort_unseen(); });
    everyone_.fill(&strategy);
    const Block words = random_block(id, Purpose::search, state.mover, state.spins[state.mover], state.question.tag);
    seed_ = std::uint64_t{words[0]} << 32 | words[1];
  }

  int improve_on(int base_choice) {
    int best = base_choice;
    double best_gain = 0;
    for (int option = 0; option < position_.question.options && !cancelled_; ++option) {
      if (option == base_choice) continue;
      const PairedGain gain = measure(option, base_choice);
      if (gain.mean() > clearly_ * gain.error() && gain.mean() > best_gain) {
        best = option;
        best_gain = gain.mean();
      }
    }
    return best;
  }

 private:
  static constexpr double kClearly = 1.65;  // standard errors
  static constexpr double kRally = 1.5;  // the most that the rollouts still to come are expected to make up, likewise
  static constexpr int kRolloutsPerLook = 25;

  std::int8_t win_after(int option, int rollout) const {
    typename G::State state = position_;
    QuietObserver<G> observer{{}, rules_, everyone_, cancelled_};
    play_out<G>(state, {seed_, static_cast<std::uint64_t>(rollout)}, observer, option);
    return static_cast<std::int8_t>(outcome_of<G>(state).wins(state.players)[position_.question.seat]);
  }

  // Stops early once the option has little hope of proving clearly better.
  PairedGain measure(int option, int base_choice) {
    PairedGain gain;
    for (int rollout = 0; rollout < rollouts_ && !cancelled_; ++rollout) {
      if (rollout == base_rollouts_) base_wins_[base_rollouts_++] = win_after(base_choice, rollout);
      gain.add(win_after(option, rollout) - base_wins_[rollout]);
      if ((rollout + 1) % kRolloutsPerLook != 0) continue;
      const double done = (rollout + 1.0) / rollouts_;
      if (gain.mean() < (clearly_ * std::sqrt(done) - kRally * std::sqrt(1 - done)) * gain.error()) break;
    }
    return gain;
  }

  const typename G::Rules& rules_;
  typename G::State position_;
  Seated everyone_{};
  int rollouts_;
  // More options give more chances of a fluke, so the bar rises with them.
  double clearly_ = std::sqrt(kClearly * kClearly + 2 * std::log(position_.question.options - 1));
  int base_rollouts_ = 0;
  std::uint64_t seed_ = 0;
  const std::atomic<bool>& cancelled_;
  std::array<std::int8_t, kMaxRollouts> base_wins_;
};

// The choice of any strategy, searching or not.
template <PlayableGame G>
int choose(const typename G::Rules& rules, const typename G::State& state, const Strategy& strategy, Whim& whim,
           const std::atomic<bool>& cancelled) {
  const int base_choice = choose_by_rules<G>(rules, state, strategy, whim);
  if (strategy.rollouts == 0 || state.question.options == 1) return base_choice;
  return Search<G>(rules, state, strategy, whim.id(), cancelled).improve_on(base_choice);
}

}  // namespace lifesim
