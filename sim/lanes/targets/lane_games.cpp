#include "sim/lanes/lane_games.h"

#include <algorithm>

#include "engine/blank/game.h"
#include "engine/classic/game.h"
#include "engine/spongebob/game.h"
#include "engine/track/own/play/game.h"
#include "engine/trouble/game.h"
#include "sim/lanes/effects/flow_code.h"
#include "sim/lanes/targets/target.h"
#include "sim/lanes/targets/turn_ends.h"

namespace lifesim {
namespace {

constexpr lanes::Target kNoTarget;

std::vector<const lanes::Target*> usable_targets() {
  std::vector<const lanes::Target*> targets{lanes::avx512_target(), lanes::avx2_target(), lanes::narrow_target()};
  std::erase(targets, nullptr);
  return targets;
}

template <class Plan, class G>
class PlannedGames final : public LaneGames {
 public:
  // Gives a `reason` if the lanes cannot play after all.
  PlannedGames(const typename G::Rules& rules, const LaneSetup& setup, lanes::PlayBatch<Plan> play_batch,
               std::string& reason)
      : rules_(rules), setup_(setup), plan_(rules, setup, book_of(rules)), play_batch_(play_batch) {
    if constexpr (std::derived_from<Plan, lanes::TrackPlan>) {
      const std::unique_ptr<lanes::TableCode> code = plan_.lend();
      if constexpr (requires { rules.book; }) {
        reason = lanes::add_own_rules(*code, G::start(rules, plan_.players).own);
      } else {
        code->write_decisions(static_cast<int>(plan_.decisions.size()));
      }
    }
  }

  void play(std::uint64_t first, std::span<Outcome> outcomes, std::span<const LaneTreatment> treatments,
            Ledger* ledger) const override {
    play_batch_(plan_,
                {.first = {setup_.seed, first}, .outcomes = outcomes, .ledger = ledger, .treatments = treatments});
  }

  void play_on(GameId first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const override {
    lanes::ScalarTurnEnds<G> turn_ends(rules_, setup_, first);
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
    if (!std::same_as<G, trouble::Game>) return rollouts.size();
    const auto is_in_step = [&](const Rollout& other) { return other.position->turns == rollouts[0].position->turns; };
    return std::ranges::find_if_not(rollouts, is_in_step) - rollouts.begin();
  }

  static const own::Rulebook* book_of([[maybe_unused]] const typename G::Rules& rules) {
    if constexpr (requires { rules.book; }) return &rules.book;
    return nullptr;
  }

  const typename G::Rules& rules_;
  LaneSetup setup_;
  Plan plan_;
  lanes::PlayBatch<Plan> play_batch_;
};

auto play_batch_of(const lanes::Target& target, const spongebob::Rules& /*rules*/) { return target.play_spongebob; }
auto play_batch_of(const lanes::Target& target, const classic::Rules& /*rules*/) { return target.play_classic; }
auto play_batch_of(const lanes::Target& target, const trouble::Rules& /*rules*/) { return target.play_trouble; }
auto play_batch_of(const lanes::Target& target, const blank::Rules& /*rules*/) { return target.play_blank; }

template <class G, class Plan>
std::unique_ptr<LaneGames> plan_games(const typename G::Rules& rules, const LaneSetup& setup,
                                      lanes::PlayBatch<Plan> play_batch, std::string& reason) {
  reason = play_batch == nullptr ? "this processor has none of the vector instructions that the lanes use"
                                 : lanes::refuse_lineup(setup.lineup);
  if (reason.empty()) reason = Plan::refusal(rules);
  if (!reason.empty()) return nullptr;
  auto games = std::make_unique<PlannedGames<Plan, G>>(rules, setup, play_batch, reason);
  return reason.empty() ? std::move(games) : nullptr;
}

}  // namespace

const lanes::Target& lanes::target_named(std::string_view name) {
  for (const lanes::Target* target : usable_targets()) {
    if (name.empty() || target->name == name) return *target;
  }
  return kNoTarget;
}

template <class G>
std::unique_ptr<LaneGames> make_lane_games(const typename G::Rules& rules, const LaneSetup& setup,
                                           std::string& reason) {
  return plan_games<G>(rules, setup, play_batch_of(lanes::target_named(setup.target), rules), reason);
}

#define LIFESIM_IN_LANES(G) \
  template std::unique_ptr<LaneGames> make_lane_games<G>(const G::Rules&, const LaneSetup&, std::string&)
LIFESIM_IN_LANES(spongebob::Game);
LIFESIM_IN_LANES(classic::Game);
LIFESIM_IN_LANES(trouble::Game);
LIFESIM_IN_LANES(own::Game<spongebob::Game>);
LIFESIM_IN_LANES(own::Game<classic::Game>);
LIFESIM_IN_LANES(own::Game<blank::Game>);

std::string lane_target() { return lanes::target_named("").name; }

std::vector<std::string> lane_targets() {
  std::vector<std::string> names;
  for (const lanes::Target* target : usable_targets()) names.emplace_back(target->name);
  return names;
}

}  // namespace lifesim
