// What `search` gains over its base strategy, at a table where everyone else plays the base:
//
//   lifesim-search-gain EDITION BASE PLAYERS GAMES
//
// The gain is the sum, over the choices where search departs from its base, of what that choice wins more when the base
// plays on. Measuring each on fresh rollouts has far less noise than counting whole games.
#include <fmt/format.h>

#include <cmath>

#include "sim/commands/setup/options.h"
#include "sim/games/game_entry.h"
#include "sim/run/workers.h"
#include "strategies/strategy.h"

namespace lifesim::bench {
namespace {

class Departures final : public Listener {
 public:
  Departures(const Match& plain, const Strategy& base, std::uint64_t game)
      : plain_(plain), base_(base), next_game_((game + 1) << 32) {}

  double gain = 0;

 private:
  void game_begins(const SeatOrder& order) override { order_ = order; }

  void decided(const Situation& situation, int option) override {
    if (order_[situation.common().question.seat] != 0) return;
    const int usual = choice_of_base(situation);
    if (option == usual) return;
    gain += share_after(situation, option) - share_after(situation, usual);
    next_game_ += RolloutPlayer::kMostAtOnce;
  }

  int choice_of_base(const Situation& situation) const {
    const Question& question = situation.common().question;
    const Chooser& chooser = base_.choosers[question.decision];
    if (chooser.needs_luck) throw InputError("the base must leave nothing to chance");
    if (chooser.kind == Chooser::Kind::fixed) return chooser.fixed_option;
    std::vector<double> scores(question.options);
    for (int option = 0; option < question.options; ++option)
      situation.evaluate({&chooser.program, 1}, option, {&scores[option], 1});
    return chooser.yes_no ? scores[1] != 0 : static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  }

  double share_after(const Situation& situation, int option) const {
    const CommonState& table = situation.common();
    std::vector<Rollout> rollouts(RolloutPlayer::kMostAtOnce);
    for (int game = 0; game < std::ssize(rollouts); ++game) rollouts[game] = {&table, game, option};
    std::vector<Outcome> outcomes(rollouts.size());
    plain_.play_on(next_game_, rollouts, outcomes);
    double wins = 0;
    for (const Outcome& outcome : outcomes) wins += outcome.wins(table.players)[table.question.seat];
    return wins / kWholeWin / static_cast<double>(outcomes.size());
  }

  const Match& plain_;
  const Strategy& base_;
  std::uint64_t next_game_;
  SeatOrder order_{};
};

void measure_search_gain(const std::string& edition, const std::string& base, int players, int games) {
  Options options{{{"edition", {edition}}}};
  MatchSetup setup = options.unseated_match();
  setup.lineup = options.strategies(std::vector(players, base), *setup.edition);
  const Strategy strategy =
      compile_strategy(setup.lineup.front(), *setup.edition->spec, game_of(*setup.edition).facts(*setup.edition));
  const std::unique_ptr<Match> plain = make_match(setup);
  setup.lineup.front().rollouts = kDefaultRollouts;
  const std::unique_ptr<Match> searching = make_match(setup);

  std::vector<double> gains(games);
  Workers(allowed_cores()).for_each(gains.size(), [&](std::size_t game) {
    Departures departures(*plain, strategy, game);
    searching->watch(game, departures);
    gains[game] = departures.gain;
  });
  double mean = 0;
  double squares = 0;
  for (const double gain : gains) mean += gain / games;
  for (const double gain : gains) squares += (gain - mean) * (gain - mean);
  fmt::print("{:+.2f} ±{:.2f} points\n", 100 * mean, 196 * std::sqrt(squares / (games - 1) / games));
}

}  // namespace
}  // namespace lifesim::bench

int main(int count, char** words) try {
  if (count != 5) throw lifesim::InputError("give EDITION BASE PLAYERS GAMES");
  lifesim::bench::measure_search_gain(words[1], words[2], std::stoi(words[3]), std::stoi(words[4]));
} catch (const std::exception& error) {
  fmt::print(stderr, "lifesim-search-gain: {}\n", error.what());
  return 2;
}
