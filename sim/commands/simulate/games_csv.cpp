#include "sim/commands/simulate/games_csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/report/csv_cell.h"
#include "strategies/play_out.h"

namespace lifesim {

std::string write_games_as_csv(Job& job) {
  const std::vector<MatchSetup> arms = job.arms();
  std::vector<std::string> names;
  for (const StrategySource& source : arms.front().lineup) names.push_back(report::csv_cell(source.name));
  std::vector<std::string> shares;
  for (int sixtieths = 0; sixtieths <= kWholeWin; ++sixtieths)
    shares.push_back(fmt::format("{}\n", static_cast<double>(sixtieths) / kWholeWin));

  job.write_games = [names, shares](std::uint64_t game, std::span<const Outcome> outcomes, std::string& text) {
    const auto add_number = [&text](auto number) {
      const fmt::format_int digits(number);
      text.append(digits.data(), digits.size()).push_back(',');
    };
    const auto players = static_cast<int>(names.size());
    for (const Outcome& outcome : outcomes) {
      const BySeat<int> wins = outcome.wins(players);
      for (int seat = 0; seat < players; ++seat) {
        add_number(game);
        add_number(seat + 1);
        text.append(names[outcome.order[seat]]).push_back(',');
        add_number(outcome.scores[seat]);
        text += shares[wins[seat]];
      }
      ++game;
    }
  };
  return fmt::format("{}game,seat,strategy,score,win_share\n",
                     report::csv_opening(fmt::format("{}", fmt::join(names, ""))));
}

}  // namespace lifesim
