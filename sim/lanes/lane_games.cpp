#include "sim/lanes/lane_games.h"

#include <algorithm>

#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/trouble/game.h"
#include "sim/lanes/target.h"
#include "sim/lanes/turn_ends.h"

namespace lifesim {
namespace {

constexpr lanes::Target kNoTarget;

std::vector<const lanes::Target*> usable_targets() {
  std::vector<const lanes::Target*> targets{lanes::avx512_target(), lanes::avx2_target(), lanes::narrow_target()};
  std::erase(targets, nullptr);
  return targets;
}

template <class Plan>
class PlannedGames final : public LaneGames {
 public:
  template <class Rules>
  PlannedGames(const Rules& rules, const LaneSetup& setup, lanes::PlayBatch<Plan> play_batch)
      : setup_(setup), plan_(rules, setup), play_batch_(play_batch) {}

  void play(std::uint64_t first, std::span<Outcome> outcomes) const override {
    play_batch_(plan_, {{setup_.seed, first}, outcomes});
  }

  void record(std::uint64_t first, std::span<Outcome> outcomes, Ledger& ledger) const override {
    play_batch_(plan_, {.first = {setup_.seed, first}, .outcomes = outcomes, .ledger = &ledger});
  }

  void play_on(GameId first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const override {
    lanes::ScalarTurnEnds<typename Plan::Game> turn_ends(plan_.rules, setup_, first);
    while (!rollouts.empty()) {
      const std::size_t games = games_in_step(rollouts);
      play_batch_(plan_, {first, outcomes.first(games), rollouts.first(games), &turn_ends});
      rollouts = rollouts.subspan(games);
      outcomes = outcomes.subspan(games);
    }
  }

 private:
  // In Trouble, every game of a batch is at the same turn.
  static std::size_t games_in_step(std::span<const Rollout> rollouts) {
    if (!std::same_as<typename Plan::Game, trouble::Game>) return rollouts.size();
    const auto is_in_step = [&](const Rollout& other) { return other.position->turns == rollouts[0].position->turns; };
    return std::ranges::find_if_not(rollouts, is_in_step) - rollouts.begin();
  }

  LaneSetup setup_;
  Plan plan_;
  lanes::PlayBatch<Plan> play_batch_;
};

template <class Plan, class Rules>
std::unique_ptr<LaneGames> plan_games(const Rules& rules, const LaneSetup& setup, lanes::PlayBatch<Plan> play_batch,
                                      std::string& reason) {
  reason = lanes::refuse_games(rules, setup, play_batch);
  if (!reason.empty()) return nullptr;
  return std::make_unique<PlannedGames<Plan>>(rules, setup, play_batch);
}

}  // namespace

const lanes::Target& lanes::target_named(std::string_view name) {
  for (const lanes::Target* target : usable_targets()) {
    if (name.empty() || target->name == name) return *target;
  }
  return kNoTarget;
}

std::unique_ptr<LaneGames> make_lane_games(const spongebob::Rules& rules, const LaneSetup& setup, std::string& reason) {
  return plan_games(rules, setup, lanes::target_named(setup.target).play_spongebob, reason);
}

std::unique_ptr<LaneGames> make_lane_games(const classic::Rules& rules, const LaneSetup& setup, std::string& reason) {
  return plan_games(rules, setup, lanes::target_named(setup.target).play_classic, reason);
}

std::unique_ptr<LaneGames> make_lane_games(const trouble::Rules& rules, const LaneSetup& setup, std::string& reason) {
  return plan_games(rules, setup, lanes::target_named(setup.target).play_trouble, reason);
}

std::string lane_target() { return lanes::target_named("").name; }

std::vector<std::string> lane_targets() {
  std::vector<std::string> names;
  for (const lanes::Target* target : usable_targets()) names.emplace_back(target->name);
  return names;
}

}  // namespace lifesim
