#include "sim/run/workers.h"

#include <algorithm>
#include <chrono>

#include "engine/core/errors.h"
#include "sim/lanes/lane_games.h"
#include "sim/ledger/ledger.h"

namespace lifesim {
namespace {

// The lanes need many games at once to keep their vectors full, so their blocks grow to whole batches, or halves in a
// short stretch, unless that would leave some of the `threads` that share it with nothing to do.
std::uint64_t block_for(const Stretch& stretch, std::uint64_t threads) {
  const auto is_scalar = [](const BoundArm& arm) { return !arm.match->scalar_reason().empty(); };
  if (std::ranges::any_of(stretch.arms, is_scalar)) return stretch.block;
  const auto round_up = [](std::uint64_t games, std::uint64_t unit) { return (games + unit - 1) / unit * unit; };
  const std::uint64_t share = round_up(stretch.games / threads, kWidestVector);
  constexpr std::uint64_t kManyBatches = 8;
  const std::uint64_t unit =
      threads == 1 || share >= kManyBatches * kGamesPerBatch ? kGamesPerBatch : kGamesPerBatch / 2;
  return std::max(stretch.block, std::min(round_up(stretch.block, unit), share));
}

// An experiment may force a path that the rules were never meant to allow.
Outcome play_experiment(const BoundArm& arm, std::uint64_t game, std::span<Moments> counts) {
  try {
    return arm.experimenter(*arm.match, game, counts);
  } catch (const LimitError&) {
    return kFailedGame;
  }
}

// In one batch.
bool can_follow(const BoundArm& last, const BoundArm& next) {
  if (next.match != last.match) return false;
  const std::optional<DealtCard>& dealt = next.treatment.dealt;
  if (!dealt) return next.is_forced && !last.treatment.dealt;
  return !last.is_forced && last.treatment.dealt.value_or(*dealt).deck == dealt->deck;
}

// One thread's work on one stretch.
class ThreadShare {
 public:
  ThreadShare(Stretch& stretch, Ledger& ledger)
      : stretch_(stretch), job_(*stretch.job), tally_(job_.shape), ledger_(ledger) {
    for (const BoundArm& arm : stretch.arms) {
      if (arm.ledger) batch_games_ = Ledger::games_that_fit(*arm.ledger, batch_games_);
    }
  }

  const Stretch& stretch() const { return stretch_; }

  void play_block(std::uint64_t block, const std::atomic<bool>& cancelled) {
    const std::uint64_t end = std::min(stretch_.games, (block + 1) * stretch_.block);
    for (std::uint64_t done = block * stretch_.block; done < end && !cancelled;) {
      const std::uint64_t first = stretch_.first + done;
      const std::size_t games = games_in_a_batch(first, std::min<std::uint64_t>(batch_games_, end - done));
      RowBlock rows;
      for (int arm = 0; arm < job_.shape.arms && !cancelled;) arm += play_batch(arm, first, games, rows, cancelled);
      if (stretch_.rows != nullptr && !cancelled)
        stretch_.rows->prepare(stretch_.written[block].emplace_back(std::move(rows)));
      done += games;
    }
  }

  void hand_in() {
    stretch_.tally += tally_;
    stretch_.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  // Gives how many arms it has played.
  int play_batch(int index, std::uint64_t first, std::size_t games, RowBlock& rows,
                 const std::atomic<bool>& cancelled) {
    const BoundArm& arm = stretch_.arms[index];
    std::array<Treatment, kMostTreatments> treatments{arm.treatment};
    std::size_t arms = 1;
    for (const BoundArm& other : stretch_.arms.subspan(index + 1)) {
      const bool has_room = arms < std::min(kGamesPerBatch / games, kMostTreatments);
      if (!has_room || !can_follow(stretch_.arms[index + arms - 1], other)) break;
      treatments[arms++] = other.treatment;
    }
    const std::span<Outcome> outcomes(index == 0 ? baseline_.data() : others_.data(), games * arms);
    if (arm.ledger) {
      ledger_.open(*arm.ledger, games);
      arm.match->record(first, outcomes, ledger_);
    } else if (arm.experimenter) {
      for (std::size_t game = 0; game < games && !cancelled; ++game)
        outcomes[game] = play_experiment(arm, first + game, tally_.arms[index].detail);
    } else if (job_.forgives_limits || arm.is_forced) {
      play_forgivingly(*arm.match, first, outcomes, {treatments.data(), arms});
    } else {
      arm.match->play(first, outcomes, {treatments.data(), arms});
    }
    if (cancelled) return 0;  // some outcomes may not have been played
    for (std::size_t part = 0; part < arms; ++part)
      tally_.add(job_.shape, index + static_cast<int>(part), first, outcomes.subspan(part * games, games),
                 {baseline_.data(), games});
    if (job_.detail) job_.detail->add(ledger_, outcomes, tally_.arms[index].detail);
    if (const int players = job_.shape.players; !arm.columns.empty()) {
      fill_rows(arm.columns,
                {first, outcomes, &ledger_, players, arm.match->halfway_round() * players, index,
                 static_cast<int>(job_.tags.size())},
                rows);
    }
    return static_cast<int>(arms);
  }

  Stretch& stretch_;
  const Job& job_;
  Tally tally_;
  Ledger& ledger_;
  std::size_t batch_games_ = kGamesPerBatch;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::array<Outcome, kGamesPerBatch> baseline_;
  std::array<Outcome, kGamesPerBatch> others_;
};

}  // namespace

Workers::Workers(int threads) : pool_(threads), ledgers_(pool_.threads()) {}

void Workers::play(std::vector<Stretch>& stretches, const std::atomic<bool>& cancelled, int all_threads,
                   std::atomic<std::uint64_t>* shared_counter) {
  std::vector<std::uint64_t> first_blocks{0};
  for (Stretch& stretch : stretches) {
    stretch.block = block_for(stretch, (all_threads + stretches.size() - 1) / stretches.size());
    const std::uint64_t blocks = (stretch.games + stretch.block - 1) / stretch.block;
    first_blocks.push_back(first_blocks.back() + blocks);
    if (stretch.rows != nullptr) stretch.written.resize(blocks);
  }

  std::atomic<std::uint64_t> own_counter{0};
  std::atomic<std::uint64_t>& next_block = shared_counter != nullptr ? *shared_counter : own_counter;
  for_each(std::min<std::uint64_t>(threads(), first_blocks.back()), [&](std::size_t thread) {
    std::optional<ThreadShare> share;
    const auto hand_in_share = [&] {
      if (!share) return;
      const std::lock_guard lock(mutex_);
      share->hand_in();
      used_.insert(std::this_thread::get_id());
    };
    std::size_t current = 0;
    for (std::uint64_t block = next_block++; block < first_blocks.back() && !cancelled; block = next_block++) {
      while (block >= first_blocks[current + 1]) ++current;
      if (!share || &share->stretch() != &stretches[current]) {
        hand_in_share();
        share.emplace(stretches[current], ledgers_[thread]);
      }
      share->play_block(block - first_blocks[current], cancelled);
    }
    hand_in_share();
  });
}

}  // namespace lifesim
