#include "sim/lanes/own/listed_games.h"

#include "sim/lanes/own/flow.h"
#include "sim/lanes/turn_ends.h"

namespace lifesim::own::listed {
namespace {

class ListedGames final : public LaneGames {
 public:
  ListedGames(const BlankGame::Rules& rules, const LaneSetup& setup, lanes::DrawWords draw)
      : plan_(rules, setup, draw) {}

  void play(std::uint64_t first, std::span<Outcome> outcomes) const override {
    Table& table = table_of_thread();
    const GameId id{plan_.setup.seed, first};
    plan_.setup.orders.each_from(id, static_cast<int>(outcomes.size()), [&](int game, const SeatOrder& order) {
      outcomes[game] = {.order = order};
      table.set_out(game, plan_.start, game, outcomes[game]);
      if (table.dealt_seats[game] != kNobody)
        table.dealt_seats[game] = static_cast<std::int16_t>(std::ranges::find(order, 0) - order.begin());
    });
    Flow(table, id).play(outcomes.size(), true);
  }

  void play_on(GameId first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const override {
    Table& table = table_of_thread();
    lanes::ScalarTurnEnds<BlankGame> turn_ends(plan_.rules, plan_.setup, first);
    unsigned games = 0;
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      try {
        if (const CommonState* state = turn_ends.reach(rollouts[index], outcomes[index]))
          table.set_out(games++, static_cast<const BlankGame::State&>(*state), rollouts[index].game, outcomes[index]);
      } catch (const LimitError&) {
        outcomes[index].moves = kOverflowed;  // so that the scalar engine says which game it was
      }
    }
    Flow(table, first).play(games, false);
  }

 private:
  // Too large for a thread's stack, and sized by the edition.
  Table& table_of_thread() const {
    thread_local const std::unique_ptr<Table> table = std::make_unique_for_overwrite<Table>();
    table->fit(plan_);
    return *table;
  }

  Plan plan_;
};

}  // namespace
}  // namespace lifesim::own::listed

std::unique_ptr<lifesim::LaneGames> lifesim::make_lane_games(const own::Game<blank::Game>::Rules& rules,
                                                             const LaneSetup& setup, std::string& reason) {
  const lanes::DrawWords draw = lanes::target_named(setup.target).draw_words;
  reason = draw == nullptr ? lanes::kWithoutTarget : lanes::refuse_lineup(setup.lineup);
  if (!reason.empty()) return nullptr;
  return std::make_unique<own::listed::ListedGames>(rules, setup, draw);
}
