#include "sim/commands/studies/comparison.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/studies/compare_study.h"

namespace lifesim {
namespace {

Json compared_side(const MatchSetup& match, const ArmMeans& means, double alpha) {
  const Estimator estimate{alpha};
  return {{"strategy", match.lineup.front().name},
          {"win_share", estimate.share(means.player_win(0))},
          {"score", estimate.mean(means.player_score(0))},
          {"moves", estimate.mean(means.per_game(means.tally().moves))},
          {"turns", estimate.mean(means.per_game(means.tally().turns))},
          {"unfinished_rate", estimate.share(means.per_game(means.tally().unfinished))}};
}

// The games that each of two separate runs would need for the same error.
Json saved_by_pairing(const ArmMeans& a, const ArmMeans& b, std::uint64_t games) {
  const double ratio = (a.player_win(0).variance + b.player_win(0).variance) / b.win_gap().variance;
  const double needed = std::round(ratio * static_cast<double>(games));
  if (!(needed < 1e18)) return {{"games_needed_unpaired", nullptr}, {"games_saved", nullptr}};
  return {{"games_needed_unpaired", std::llround(needed)},
          {"games_saved", std::llround(needed) - static_cast<std::int64_t>(games)}};
}

Estimate turned_round(const Estimate& estimate) {
  const auto minus = [](std::optional<double> number) { return number ? std::optional(-*number) : std::nullopt; };
  return {minus(estimate.value), estimate.se, minus(estimate.high), minus(estimate.low)};
}

double relative_gap(const Mean& a, const Mean& b) {
  return std::abs(b.value - a.value) / std::max(std::abs(a.value), std::abs(b.value));
}

// As in "15% shorter". A percentage of a loss would mislead, so it has none.
std::string change_words(const Mean& a, const Mean& b, std::string_view up, std::string_view down) {
  const std::string_view way = b.value > a.value ? up : down;
  if (a.value <= 0 || b.value < 0) return std::string(way);
  const double percent = 100 * std::abs(b.value / a.value - 1);
  return fmt::format("{:.{}f}% {}", percent, percent < 10 ? 1 : 0, way);
}

}  // namespace

Comparison::Comparison(MatchSetup a, MatchSetup b, int arm, int challengers)
    : a_(std::move(a)), b_(std::move(b)), arm_(arm), challengers_(challengers), identical_(plays_alike(a_, b_)) {}

Estimate Comparison::win_difference(const Tally& tally, double alpha) const {
  return share_gap(ArmMeans(tally, arm_, a_.seating).win_gap(), alpha);
}

int Comparison::winning_side(const Tally& tally) const {
  return side_of(win_difference(tally, kUsualAlpha / challengers_), 0);
}

Json Comparison::results(const Tally& tally, double alpha) const {
  const ArmMeans a(tally, 0, a_.seating);
  const ArmMeans b(tally, arm_, a_.seating);
  const std::vector<Movement> moved = movements(tally);
  Json measures = Json::array();
  for (const Movement& movement : moved) measures.push_back(movement.measure);
  return {{"games", tally.games},
          {"verdict", verdict(tally, moved) + unfinished_warning(unfinished_share(tally, 0), "A's games") +
                          unfinished_warning(unfinished_share(tally, arm_), "B's games")},
          {"moved", std::move(measures)},
          {"a", compared_side(a_, a, alpha)},
          {"b", compared_side(b_, b, alpha)},
          {"difference", differences(b, alpha)},
          {"pairing", saved_by_pairing(a, b, tally.games)}};
}

// A tally holds B minus A, so each gap is turned round.
Estimate Comparison::share_gap(const Mean& gap, double alpha) const {
  return identical_ && gap.games > 0 ? known_exactly(0) : estimate_share_difference(gap.scaled(-1), alpha);
}

Json Comparison::differences(const ArmMeans& b, double alpha) const {
  const auto turned = [&](const Mean& gap) { return Estimator{alpha}.mean(gap.scaled(-1)); };
  Json seats = Json::array();
  for (int seat = 0; seat < (a_.seating == Seating::fixed ? 1 : b.players()); ++seat) {
    seats.push_back(
        {{"win_share", estimate_json(share_gap(b.win_gap(seat), alpha))}, {"score", turned(b.score_gap(seat))}});
  }
  return {{"win_share", estimate_json(share_gap(b.win_gap(), alpha))},
          {"score", turned(b.score_gap())},
          {"moves", turned(b.per_game(b.tally().moves_gap))},
          {"turns", turned(b.per_game(b.tally().turns_gap))},
          {"seats", std::move(seats)}};
}

std::string Comparison::name_of(const MatchSetup& match, const char* letter) const {
  if (!has_two_rule_sets()) return fmt::format("{} ({})", letter, match.lineup.front().name);
  return fmt::format("{} under rules {}", match.lineup.front().name, letter);
}

// The size of a change of length or score, or 0 if it is in doubt or too small to lead with.
double Comparison::clear_change(const Mean& a, const Mean& b, const Mean& gap) const {
  constexpr double kLeastChange = 0.01;
  if (gap.games < kFewestGamesToJudgeAMean || side_of(estimate_mean(gap, kStrictAlpha / challengers_), 0) == 0)
    return 0;
  return relative_gap(a, b) >= kLeastChange ? relative_gap(a, b) : 0;
}

// The largest first, except that two strategies are compared above all for who wins.
std::vector<Comparison::Movement> Comparison::movements(const Tally& tally) const {
  const ArmMeans a(tally, 0, a_.seating);
  const ArmMeans b(tally, arm_, a_.seating);
  const auto phrase = [](const Mean& mean) { return number_phrase(estimate_mean(mean)); };
  std::vector<Movement> moved;
  if (const int side = winning_side(tally); side != 0) {
    moved.push_back(
        {"win_share",
         has_two_rule_sets() ? relative_gap(a.player_win(0), b.player_win(0)) : std::numeric_limits<double>::max(),
         fmt::format("{} wins {} often than {}: A minus B is {}.", name_of(a_, "A"), side > 0 ? "more" : "less",
                     name_of(b_, "B"), points_phrase(win_difference(tally, kUsualAlpha)))});
  }
  const Mean a_turns = a.per_game(a.tally().turns);
  const Mean b_turns = b.per_game(b.tally().turns);
  if (const double size = clear_change(a_turns, b_turns, b.per_game(b.tally().turns_gap)); size > 0) {
    moved.push_back(
        {"turns", size,
         fmt::format("Games are {} {}: {} turns against {}.", change_words(a_turns, b_turns, "longer", "shorter"),
                     has_two_rule_sets() ? "under rules B" : "with " + name_of(b_, "B"), phrase(b_turns),
                     phrase(a_turns))});
  }
  if (const double size = clear_change(a.player_score(0), b.player_score(0), b.score_gap()); size > 0) {
    moved.push_back({"score", size,
                     fmt::format("The score of {} is {}: {} against {}.", name_of(b_, "B"),
                                 change_words(a.player_score(0), b.player_score(0), "higher", "lower"),
                                 phrase(b.player_score(0)), phrase(a.player_score(0)))});
  }
  std::ranges::stable_sort(moved, std::greater{}, &Movement::size);
  return moved;
}

std::string Comparison::verdict(const Tally& tally, const std::vector<Movement>& moved) const {
  const Estimate difference = win_difference(tally, kUsualAlpha);
  if (identical_) return "A and B play the very same games, so they differ by exactly 0.";
  if (!difference.low) return "There are too few games to compare A and B.";
  const std::string size = "A minus B is " + points_phrase(difference);
  if (moved.empty())
    return fmt::format("These games cannot tell {} from {}: {}.", name_of(a_, "A"), name_of(b_, "B"), size);
  std::vector<std::string> sentences;
  sentences.reserve(moved.size() + 1);
  for (const Movement& movement : moved) sentences.push_back(movement.sentence);
  if (winning_side(tally) == 0) sentences.push_back(fmt::format("The win share shows no clear change: {}.", size));
  return fmt::format("{}", fmt::join(sentences, " "));
}

Json ranked_results(const std::vector<Comparison>& comparisons, const Tally& tally, double alpha) {
  std::vector<std::size_t> order(comparisons.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return comparisons[index].win_difference(tally, kUsualAlpha).value.value_or(0);
  });
  Json results{{"games", tally.games}, {"verdict", ""}, {"a", nullptr}, {"ranking", Json::array()}};
  constexpr std::array<const char*, 3> kStandings{"better", "unclear", "worse"};
  std::array<std::vector<std::string>, 3> names;
  for (const std::size_t index : order) {
    Json entry = comparisons[index].results(tally, alpha);
    const int standing = comparisons[index].winning_side(tally) + 1;
    names.at(standing).push_back(entry["b"]["strategy"]);
    results["a"] = entry["a"];
    for (const char* shared : {"a", "games"}) entry.erase(shared);
    entry.update({{"arm", index + 1},
                  {"gain", estimate_json(turned_round(comparisons[index].win_difference(tally, alpha)))},
                  {"against_a", kStandings.at(standing)}});
    results["ranking"].push_back(std::move(entry));
  }
  const std::string a = fmt::format("A ({})", results["a"]["strategy"].get<std::string>());
  std::vector<std::string> sentences;
  if (!names[0].empty())
    sentences.push_back(fmt::format("Winning more often than {}: {}.", a, fmt::join(names[0], ", ")));
  if (!names[2].empty())
    sentences.push_back(fmt::format("Winning less often than {}: {}.", a, fmt::join(names[2], ", ")));
  if (!names[1].empty()) sentences.push_back(fmt::format("Too close to {} to tell: {}.", a, fmt::join(names[1], ", ")));
  results["verdict"] =
      fmt::format("{}{}", fmt::join(sentences, " "), unfinished_warning(most_unfinished(tally), "one side's games"));
  return results;
}

}  // namespace lifesim
