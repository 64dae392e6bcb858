// The `search` strategy: play each option out many times on the same luck, and leave the base strategy's choice only
// for one that is clearly better.
#pragma once

#include <atomic>
#include <cmath>

#include "strategies/play_out.h"
#include "strategies/rollouts.h"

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
  // `lanes`, if there are any, play with this strategy in every seat.
  Search(const typename G::Rules& rules, const typename G::State& state, const Strategy& strategy, GameId id,
         const std::atomic<bool>& cancelled, const RolloutPlayer* lanes)
      : rules_(rules), position_(state), rollouts_(strategy.rollouts), cancelled_(cancelled), lanes_(lanes) {
    G::for_each_deck(position_, [](Deck& deck) { deck.sort_unseen(); });
    everyone_.fill(&strategy);
    const Block words = random_block(id, Purpose::search, state.mover, state.spins[state.mover], state.question.tag);
    seed_ = std::uint64_t{words[0]} << 32 | words[1];
  }

  int improve_on(int base_choice) {
    int best = base_choice;
    double best_gain = 0;
    for (int option = 0; option < position_.question.options && !cancelled_;) {
      std::array<Trial, kMostTrials> trials;
      std::size_t size = 0;
      for (; option < position_.question.options && size < trials.size(); ++option) {
        if (option != base_choice) trials[size++].option = option;
      }
      measure({trials.data(), size}, base_choice);
      for (const Trial& trial : std::span(trials.data(), size)) {
        if (trial.gain.mean() > clearly_ * trial.gain.error() && trial.gain.mean() > best_gain) {
          best = trial.option;
          best_gain = trial.gain.mean();
        }
      }
    }
    return best;
  }

 private:
  static constexpr double kClearly = 1.65;  // standard errors
  static constexpr double kRally = 1.5;  // the most that the rollouts still to come are expected to make up, likewise
  static constexpr int kRolloutsPerLook = 25;
  static constexpr int kLongestWave = 512;
  static constexpr int kMostTrials = kLongestWave / kRolloutsPerLook - 1;  // and the base choice
  static constexpr int kFewestForLanes = 100;  // rollouts at once; fewer leave most of each vector empty

  struct Trial {
    int option = 0;
    PairedGain gain;
    bool hopeful = true;
  };

  // Plays the options side by side, in waves. An option drops out once it has little hope of proving clearly better.
  // A wave may run past that point, but the rollouts beyond it are not counted, so the engine changes no choice.
  void measure(std::span<Trial> trials, int base_choice) {
    for (int done = 0; done < rollouts_ && !cancelled_;) {
      const auto hopefuls = static_cast<int>(std::ranges::count_if(trials, &Trial::hopeful));
      if (hopefuls == 0) return;
      const int for_a_look = (hopefuls + (done >= base_rollouts_)) * kRolloutsPerLook;
      const int looks = lanes_ != nullptr ? (kFewestForLanes + for_a_look - 1) / for_a_look : 1;
      const int end = std::min(rollouts_, done + looks * kRolloutsPerLook);
      const Outcome* outcome = play_wave(trials, base_choice, done, end);
      while (base_rollouts_ < end) base_wins_[base_rollouts_++] = win_in(*outcome++);
      for (Trial& trial : trials) {
        if (!trial.hopeful) continue;
        for (int rollout = done; rollout < end && trial.hopeful; ++rollout)
          count(trial, rollout, outcome[rollout - done]);
        outcome += end - done;
      }
      done = end;
    }
  }

  // Gives the outcomes of the base choice that are still lacking, and then each hopeful option's.
  const Outcome* play_wave(std::span<const Trial> trials, int base_choice, int first, int end) {
    std::size_t size = 0;
    for (int rollout = base_rollouts_; rollout < end; ++rollout) wave_[size++] = {&position_, rollout, base_choice};
    for (const Trial& trial : trials) {
      for (int rollout = first; trial.hopeful && rollout < end; ++rollout)
        wave_[size++] = {&position_, rollout, trial.option};
    }
    if (lanes_ != nullptr) lanes_->play_on({seed_, 0}, {wave_.data(), size}, {outcomes_.data(), size});
    for (std::size_t index = 0; index < size && !cancelled_; ++index) {
      if (lanes_ == nullptr || outcomes_[index].moves == kOverflowed) outcomes_[index] = play_alone(wave_[index]);
    }
    return outcomes_.data();
  }

  Outcome play_alone(Rollout rollout) const {
    typename G::State state = position_;
    QuietObserver<G> observer{{}, rules_, everyone_, cancelled_};
    play_out<G>(state, {seed_, static_cast<std::uint64_t>(rollout.game)}, observer, rollout.answer);
    return outcome_of<G>(state);
  }

  std::int8_t win_in(const Outcome& outcome) const {
    return static_cast<std::int8_t>(outcome.wins(position_.players)[position_.question.seat]);
  }

  void count(Trial& trial, int rollout, const Outcome& outcome) const {
    trial.gain.add(win_in(outcome) - base_wins_[rollout]);
    if ((rollout + 1) % kRolloutsPerLook != 0) return;
    const double done = (rollout + 1.0) / rollouts_;
    const double bar = clearly_ * std::sqrt(done) - kRally * std::sqrt(1 - done);
    trial.hopeful = !(trial.gain.mean() < bar * trial.gain.error());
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
  const RolloutPlayer* lanes_;
  std::array<Rollout, kLongestWave> wave_;
  std::array<Outcome, kLongestWave> outcomes_;
  std::array<std::int8_t, kMaxRollouts> base_wins_;
};

// The choice of any strategy, searching or not.
template <PlayableGame G>
int choose(const typename G::Rules& rules, const typename G::State& state, const Strategy& strategy, Whim& whim,
           const std::atomic<bool>& cancelled, const RolloutPlayer* lanes = nullptr) {
  const int base_choice = choose_by_rules<G>(rules, state, strategy, whim);
  if (strategy.rollouts == 0 || state.question.options == 1) return base_choice;
  return Search<G>(rules, state, strategy, whim.id(), cancelled, lanes).improve_on(base_choice);
}

}  // namespace lifesim
