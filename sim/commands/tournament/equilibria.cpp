#include "sim/commands/tournament/equilibria.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numbers>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/phrases.h"
#include "sim/stats/equilibrium.h"

namespace lifesim {
namespace {

constexpr int kNoWinner = -1;

struct PlayedTable {
  const std::vector<int>& entrants;
  double games = 0;
  std::map<int, double> wins;  // the share of the games that each entrant won, in any of its seats
};

PlayedTable played_table(const TournamentMatch& table, const Tally& tally) {
  PlayedTable played{table.entrants, static_cast<double>(tally.games), {{kNoWinner, 1}}};
  const ArmMeans means(tally, 0, Seating::spin);
  for (int player = 0; player < means.players(); ++player) {
    played.wins[table.entrants[player]] += means.player_win(player).value;
    played.wins[kNoWinner] -= means.player_win(player).value;
  }
  return played;
}

double normal_draw(int resample, int table, int entrant) {
  const Block words =
      random_block({0, static_cast<std::uint64_t>(resample)}, Purpose::board, kBankSeat, table, entrant + 1);
  return std::sqrt(-2 * std::log((words[0] + 0.5) * 0x1p-32)) * std::cos(2 * std::numbers::pi * words[1] * 0x1p-32);
}

// Resample 0 is the games as they fell. In the others each share is off as a multinomial count would be. Every entrant
// is given one win more, so that few games never look sure.
SymmetricGame game_from(int entrants, const std::vector<PlayedTable>& played, int resample) {
  std::vector<TablePayoffs> tables;
  for (const PlayedTable& table : played) {
    const auto chance_of = [&](int entrant) {
      const double wins = std::max(0.0, table.wins.at(entrant)) * table.games + (entrant == kNoWinner ? 0 : 1);
      return wins / (table.games + static_cast<double>(table.wins.size()) - 1);
    };
    std::map<int, double> errors;
    double all_errors = 0;
    for (const auto& entry : table.wins) {
      const double draw = resample == 0 ? 0 : normal_draw(resample, static_cast<int>(tables.size()), entry.first);
      all_errors += errors[entry.first] = std::sqrt(chance_of(entry.first) / table.games) * draw;
    }
    TablePayoffs& payoffs = tables.emplace_back(TablePayoffs{table.entrants});
    for (const int entrant : table.entrants) {
      const double wins = table.wins.at(entrant) + errors[entrant] - chance_of(entrant) * all_errors;
      payoffs.payoffs.push_back(wins / static_cast<double>(std::ranges::count(table.entrants, entrant)));
    }
  }
  return {entrants, tables};
}

Estimate share_among(double value, std::vector<double> resampled, double alpha) {
  std::ranges::sort(resampled);
  const auto count = static_cast<double>(resampled.size());
  double sum = 0;
  double squares = 0;
  for (const double share : resampled) {
    sum += share;
    squares += share * share;
  }
  const auto tail = static_cast<std::size_t>(std::max(0.0, alpha / 2 * count - 1));
  return {value, std::sqrt(std::max(0.0, squares - sum * sum / count) / count), std::min(value, resampled[tail]),
          std::max(value, resampled[resampled.size() - 1 - tail])};
}

bool is_stable_alone(const SymmetricGame& game, int entrants, int entrant) {
  std::vector<double> everyone(entrants);
  everyone[entrant] = 1;
  const std::vector<double> payoffs = game.payoffs(everyone);
  return std::ranges::count_if(payoffs, [&](double payoff) { return payoff >= payoffs[entrant]; }) == 1;
}

std::string equilibrium_text(std::size_t players, const std::vector<std::string>& labels,
                             const std::vector<Estimate>& shares, const std::vector<std::string>& also_stable) {
  constexpr double kTooWide = 0.5;
  std::vector<std::string> parts;
  bool is_open = false;
  for (std::size_t entrant = 0; entrant < labels.size(); ++entrant) {
    const Estimate& share = shares[entrant];
    is_open |= !share.value || *share.high - *share.low > kTooWide;
    if (is_open || *share.value == 0) continue;
    parts.push_back(*share.low == 1 ? "everyone plays " + labels[entrant]
                                    : fmt::format("{} play {}", share_phrase(share), labels[entrant]));
  }
  return fmt::format("With {} players, {}.", players,
                     is_open ? "these games leave the mix open" : named::listed(parts)) +
         (also_stable.empty() ? ""
                              : fmt::format(" Nor does anyone gain by leaving a table where all play {}.",
                                            named::listed(also_stable, "or all play")));
}

Json equilibrium_of(const std::vector<std::string>& labels, const std::vector<PlayedTable>& played, double alpha) {
  const int resamples = played.size() > 200 ? 200 : 1000;
  const auto entrants = static_cast<int>(labels.size());
  std::vector<Estimate> shares(entrants);
  std::vector<std::string> also_stable;
  if (std::ranges::all_of(played, [](const PlayedTable& table) { return table.games >= 2; })) {
    const std::vector<double> mix = game_from(entrants, played, 0).equilibrium();
    std::vector<std::vector<double>> resampled(entrants);
    std::vector<int> times_stable(entrants);
    for (int resample = 1; resample <= resamples; ++resample) {
      const SymmetricGame game = game_from(entrants, played, resample);
      const std::vector<double> other = game.equilibrium();
      for (int entrant = 0; entrant < entrants; ++entrant) {
        resampled[entrant].push_back(other[entrant]);
        times_stable[entrant] += is_stable_alone(game, entrants, entrant);
      }
    }
    for (int entrant = 0; entrant < entrants; ++entrant) {
      shares[entrant] = share_among(mix[entrant], resampled[entrant], alpha);
      if (mix[entrant] < 1 && times_stable[entrant] >= (1 - alpha / 2) * resamples)
        also_stable.push_back(labels[entrant]);
    }
  }
  const std::size_t players = played.front().entrants.size();
  Json json{{"players", players}, {"text", equilibrium_text(players, labels, shares, also_stable)}};
  for (int entrant = 0; entrant < entrants; ++entrant)
    json["mix"].push_back({{"strategy", labels[entrant]}, {"share", estimate_json(shares[entrant])}});
  json["also_stable"] = also_stable;
  return json;
}

}  // namespace

void add_equilibria(Json& results, const std::vector<std::string>& labels, std::span<const TournamentMatch> tables,
                    std::span<const Tally> tallies, double alpha) {
  std::map<std::size_t, std::vector<PlayedTable>> by_size;
  std::uint64_t games = results["games"];
  for (std::size_t index = 0; index < tables.size(); ++index) {
    by_size[tables[index].entrants.size()].push_back(played_table(tables[index], tallies[index]));
    games += tallies[index].games;
  }
  results["games"] = games;
  for (const auto& entry : by_size) results["equilibrium"].push_back(equilibrium_of(labels, entry.second, alpha));
}

}  // namespace lifesim
