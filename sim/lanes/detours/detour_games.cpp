#include "sim/lanes/detours/detour_games.h"

#include "sim/lanes/detours/classic_columns.h"
#include "sim/lanes/detours/scalar_detours.h"
#include "sim/lanes/detours/spongebob_columns.h"
#include "sim/lanes/target.h"

namespace lifesim {
namespace {

template <class Columns>
class PlannedDetourGames final : public DetourGames {
 public:
  using Plan = typename Columns::Plan;
  using G = own::Game<typename Plan::Game>;

  PlannedDetourGames(const typename G::Rules& rules, const LaneSetup& setup, lanes::PlayBatch<Plan> play_batch)
      : setup_(setup),
        plan_(rules, setup),
        detours_(rules.book, setup, Columns::questions_of, plan_),
        start_(G::start(rules, plan_.players)),
        play_batch_(play_batch) {}

  void play(std::uint64_t first, std::span<Outcome> outcomes) const override {
    play_batches({setup_.seed, first}, {}, outcomes);
  }

  void play_on(GameId first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const override {
    play_batches(first, rollouts, outcomes);
  }

  std::int64_t games_taken_over() const override { return taken_over_; }

 private:
  // Rollouts are seated as new games, and their first detour puts the position in place.
  void play_batches(GameId first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const {
    lanes::ScalarDetours<Columns> detours(plan_, detours_, setup_, start_);
    for (std::size_t done = 0; done < outcomes.size(); done += detours.most_games()) {
      const std::span<Outcome> batch =
          outcomes.subspan(done, std::min<std::size_t>(detours.most_games(), outcomes.size() - done));
      const GameId from{first.seed, first.game + (rollouts.empty() ? done : 0)};
      detours.begin_batch(from, rollouts.empty() ? rollouts : rollouts.subspan(done), batch);
      play_batch_(plan_, {.first = from, .outcomes = batch, .detours = &detours});
    }
    if (detours.games_taken_over() > 0) taken_over_ += detours.games_taken_over();
  }

  LaneSetup setup_;
  Plan plan_;
  lanes::DetourPlan detours_;
  typename G::State start_;
  lanes::PlayBatch<Plan> play_batch_;
  mutable std::atomic<std::int64_t> taken_over_ = 0;
};

template <class Columns, class Rules>
std::unique_ptr<DetourGames> plan_detour_games(const Rules& rules, const LaneSetup& setup,
                                               lanes::PlayBatch<typename Columns::Plan> play_batch,
                                               std::string& reason) {
  reason = lanes::refuse_games(rules, setup, play_batch);
  if (reason.empty()) reason = lanes::DetourPlan::refusal(rules.book, setup.lineup);
  if (!reason.empty()) return nullptr;
  return std::make_unique<PlannedDetourGames<Columns>>(rules, setup, play_batch);
}

}  // namespace

std::unique_ptr<DetourGames> make_lane_games(const own::Game<classic::Game>::Rules& rules, const LaneSetup& setup,
                                             std::string& reason) {
  return plan_detour_games<classic::Columns>(rules, setup, lanes::target_named(setup.target).play_classic, reason);
}

std::unique_ptr<DetourGames> make_lane_games(const own::Game<spongebob::Game>::Rules& rules, const LaneSetup& setup,
                                             std::string& reason) {
  return plan_detour_games<spongebob::Columns>(rules, setup, lanes::target_named(setup.target).play_spongebob, reason);
}

}  // namespace lifesim
