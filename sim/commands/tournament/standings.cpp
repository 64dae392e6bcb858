#include <fmt/ranges.h>

#include "sim/commands/tournament/standings.h"

#include <algorithm>
#include <numeric>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/describe/phrases.h"
#include "strategies/play_out.h"

namespace lifesim {
namespace {

// The players of one table are not independent, so a weighted sum of their shares needs the covariances.
class MatchShares {
 public:
  MatchShares(const TournamentMatch& match, const Tally& tally) : entrants_(match.entrants), tally_(tally) {
    const ArmMeans means(tally, 0, Seating::spin);  // as if seats were random, since the tallies of pairs ignore them
    for (int player = 0; player < size(); ++player) {
      shares_[player] = means.player_win(player);
      covariance_[player][player] = shares_[player].variance;
      for (int other = 0; other < player; ++other) {
        const Mean gap = mean_of(pair(other, player).win, tally.games, kWholeWin);
        covariance_[player][other] = covariance_[other][player] =
            (shares_[player].variance + shares_[other].variance - gap.variance) / 2;
      }
    }
  }

  int size() const { return static_cast<int>(entrants_.size()); }
  double games() const { return static_cast<double>(tally_.games); }
  int seats_of(int entrant) const { return static_cast<int>(std::count(entrants_.begin(), entrants_.end(), entrant)); }

  // One entrant's share for each seat taken, minus another's.
  Mean share_minus(int entrant, int rival) const {
    BySeat<double> weights{};
    for (int player = 0; player < size(); ++player) {
      const int seated = entrants_[player];
      weights[player] = static_cast<double>((seated == entrant) - (seated == rival)) / seats_of(seated);
    }
    Mean sum{0, 0, static_cast<double>(tally_.games)};
    for (int player = 0; player < size(); ++player) {
      sum.value += weights[player] * shares_[player].value;
      for (int other = 0; other < size(); ++other)
        sum.variance += weights[player] * weights[other] * covariance_[player][other];
    }
    if (sum.variance < 0) sum.variance = 0;
    return sum;
  }

  Mean ahead_of(int entrant, int rival) const {
    const auto first_seat = [&](int who) {
      return static_cast<int>(std::find(entrants_.begin(), entrants_.end(), who) - entrants_.begin());
    };
    if (entrant > rival) return ahead_of(rival, entrant).scaled(-1).shifted(1);
    return mean_of(pair(first_seat(entrant), first_seat(rival)).ahead, tally_.games, 2);
  }

 private:
  const PairTally& pair(int first, int second) const { return tally_.arms.front().pairs[pair_index(first, second)]; }

  const std::vector<int>& entrants_;
  const Tally& tally_;
  BySeat<Mean> shares_;
  BySeat<BySeat<double>> covariance_{};
};

// Sizes of table count equally, and so do the tables of one size.
class Field {
 public:
  Field(const std::vector<TournamentMatch>& matches, const std::vector<Tally>& tallies) {
    for (std::size_t index = 0; index < matches.size(); ++index) matches_.emplace_back(matches[index], tallies[index]);
  }

  // A handful of games at a table can understate its variance badly. The test then takes that table's degrees of
  // freedom, which is the cautious rule for a sum of samples.
  double p_value_of(Mean gap) const {
    const double fewest = std::ranges::min_element(matches_, {}, &MatchShares::games)->games();
    if (fewest < kFewestGamesToJudgeAMean) gap.games = std::max(fewest, 2.0);
    return p_value(gap);
  }

  // With kNobody for a rival, the entrant's own share. Every entrant sits at equally many tables of a size.
  Mean share_minus(int entrant, int rival, const std::vector<int>& sizes) const {
    return average(sizes, [&](const MatchShares& match, Mean& sum) {
      if (match.seats_of(entrant) + match.seats_of(rival) > 0) sum = sum + match.share_minus(entrant, rival);
      return match.seats_of(entrant) > 0;
    });
  }

  Mean ahead_of(int entrant, int rival, const std::vector<int>& sizes) const {
    return average(sizes, [&](const MatchShares& match, Mean& sum) {
      const bool they_meet = match.seats_of(entrant) > 0 && match.seats_of(rival) > 0;
      if (they_meet) sum = sum + match.ahead_of(entrant, rival);
      return they_meet;
    });
  }

 private:
  // `add` says whether the table counts.
  template <class Add>
  Mean average(const std::vector<int>& sizes, Add add) const {
    Mean overall{0, 0};
    for (const int size : sizes) {
      Mean sum{0, 0};
      int counted = 0;
      for (const MatchShares& match : matches_) counted += match.size() == size && add(match, sum);
      overall = overall + sum.scaled(1.0 / counted);
    }
    return overall.scaled(1.0 / static_cast<double>(sizes.size()));
  }

  std::vector<MatchShares> matches_;
};

// The places that an entrant could hold, given the differences that are clear.
struct RankRange {
  int best = 1;
  int worst = 0;
};

Json test_pairs(const Field& field, const std::vector<int>& order, const std::vector<std::string>& labels,
                const std::vector<int>& sizes, double alpha, std::vector<RankRange>& ranks) {
  std::vector<std::pair<std::size_t, std::size_t>> places;
  std::vector<Mean> gaps;
  std::vector<double> p_values;
  for (std::size_t upper = 0; upper < order.size(); ++upper) {
    for (std::size_t lower = upper + 1; lower < order.size(); ++lower) {
      places.emplace_back(upper, lower);
      gaps.push_back(field.share_minus(order[upper], order[lower], sizes));
      p_values.push_back(field.p_value_of(gaps.back()));
    }
  }
  const std::vector<double> adjusted = holm_adjusted(p_values);
  Json pairs = Json::array();
  for (std::size_t index = 0; index < places.size(); ++index) {
    const auto [upper, lower] = places[index];
    const bool clear = adjusted[index] < alpha;
    ranks[upper].worst -= clear;
    ranks[lower].best += clear;
    pairs.push_back({{"a", labels[order[upper]]},
                     {"b", labels[order[lower]]},
                     {"difference", Estimator{alpha}.gap(gaps[index])},
                     {"p_adjusted", adjusted[index]},
                     {"clear", clear}});
  }
  return pairs;
}

Mean unfinished_with(int entrant, const std::vector<TournamentMatch>& matches, const std::vector<Tally>& tallies) {
  Stratum played;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (std::ranges::count(matches[index].entrants, entrant) == 0) continue;
    played.games += tallies[index].games;
    played.moments += tallies[index].arms.front().unfinished;
  }
  return mean_of(played.moments, played.games);
}

std::string tournament_verdict(const Json& ranking, double fair_share) {
  if (ranking.back()["win_share"]["low"].is_null()) return "Some tables have too few games yet for a ranking.";
  std::vector<std::string> contenders;
  for (const Json& entrant : ranking) {
    if (entrant["best_rank"] == 1) contenders.push_back(entrant["strategy"]);
  }
  if (contenders.size() == ranking.size()) return "These games cannot tell any of the strategies apart.";
  if (ranking[0]["worst_rank"] != 1) return fmt::format("First place is open between {}.", fmt::join(contenders, ", "));
  return fmt::format(
      "{} is clearly the strongest. Its win share for each seat that it takes is {}, and a fair share is {}.",
      contenders.front(), share_phrase(estimate_from(ranking[0]["win_share"])), percent_phrase(fair_share));
}

}  // namespace

Json tournament_standings(const std::vector<std::string>& labels, const std::vector<int>& sizes,
                          const std::vector<TournamentMatch>& matches, const std::vector<Tally>& tallies,
                          double alpha) {
  const Field field(matches, tallies);
  const Estimator estimate{alpha};
  const auto entrants = static_cast<int>(labels.size());
  std::vector<Mean> shares(entrants);
  for (int entrant = 0; entrant < entrants; ++entrant) shares[entrant] = field.share_minus(entrant, kNobody, sizes);
  std::vector<int> order(entrants);
  std::iota(order.begin(), order.end(), 0);
  const auto strength = [&](int entrant) { return std::isnan(shares[entrant].value) ? -1 : shares[entrant].value; };
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return strength(a) > strength(b); });

  std::vector<RankRange> ranks(entrants, {1, entrants});
  Json pairs = test_pairs(field, order, labels, sizes, alpha, ranks);
  Json ranking = Json::array();
  Json matrix = Json::array();
  for (const int entrant : order) {
    Json by_size = Json::array();
    for (const int size : sizes) {
      by_size.push_back(
          {{"players", size}, {"win_share", estimate.share(field.share_minus(entrant, kNobody, {size}))}});
    }
    const RankRange& rank = ranks[ranking.size()];
    ranking.push_back({{"strategy", labels[entrant]},
                       {"win_share", estimate.share(shares[entrant])},
                       {"unfinished_rate", estimate.share(unfinished_with(entrant, matches, tallies))},
                       {"best_rank", rank.best},
                       {"worst_rank", rank.worst},
                       {"tables", std::move(by_size)}});
    Json row = Json::array();
    for (const int rival : order)
      row.push_back(rival == entrant ? Json() : estimate.share(field.ahead_of(entrant, rival, sizes)));
    matrix.push_back(std::move(row));
  }

  std::uint64_t games = 0;
  for (const Tally& tally : tallies) games += tally.games;
  double fair_share = 0;
  for (const int size : sizes) fair_share += 1.0 / size / static_cast<double>(sizes.size());
  const Mean unfinished = pooled_unfinished(tallies);
  return {{"games", games},
          {"verdict", tournament_verdict(ranking, fair_share) + unfinished_warning(unfinished)},
          {"unfinished_rate", estimate.share(unfinished)},
          {"fair_share", fair_share},
          {"ranking", std::move(ranking)},
          {"pairs", std::move(pairs)},
          {"head_to_head", std::move(matrix)}};
}

}  // namespace lifesim
