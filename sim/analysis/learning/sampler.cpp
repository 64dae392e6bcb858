#include "sim/analysis/learning/sampler.h"

#include <cmath>
#include <map>
#include <numeric>

#include "sim/analysis/learning/payoff.h"
#include "sim/run/packing.h"

namespace lifesim::learning {
namespace {

constexpr int kBatch = 512;  // games of each side
static_assert(2 * kBatch <= RolloutPlayer::kMostAtOnce);
constexpr std::uint64_t kFirstSampledGame = std::uint64_t{1} << 48;  // far from any that a run plays
constexpr int kMostPlayersInAWave = 240;                             // whose finds wait in memory
constexpr int kGamesOfAScout = 8;
// For each other rank, since every meeting waits for the slowest.
constexpr std::ptrdiff_t kBatchesBetweenMeetings = 96;
constexpr double kFindsForAPlayer = 6;  // in a game, before the clear calls are dropped
constexpr double kStraysOfAPlayer = 4;  // in a game, shared among the decisions
constexpr double kMostStrayChance = 0.3;
constexpr double kKeptOfOlderCensus = 0.1;
constexpr double kRenewalsOfAStandingOffer = 0.5;
constexpr std::uint64_t kCostOfAWatchedGame = 8;  // in games from a position
constexpr double kLeastStake = 0.002;

// More games make both more comparisons and surer ones. A power of two fills each batch.
int rollouts_for(std::uint64_t games) {
  constexpr int kFewest = 16;
  constexpr std::uint64_t kComparisonsForEachRollout = 3000;
  int rollouts = kFewest;
  while (rollouts < kBatch / 2 && games > 4 * kComparisonsForEachRollout * rollouts * rollouts) rollouts *= 2;
  return rollouts;
}

void append(Comparisons& comparisons, const Find& find) {
  constexpr double kLargest = 1e15;
  comparisons.rows.push_back(find.comparison);
  for (std::size_t side = 0; side < find.inputs.size(); ++side) {
    comparisons.inputs[side].resize(find.inputs[side].size());
    for (std::size_t input = 0; input < find.inputs[side].size(); ++input) {
      const double value = find.inputs[side][input];
      comparisons.inputs[side][input].push_back(
          std::isnan(value) ? 0 : static_cast<float>(std::clamp(value, -kLargest, kLargest)));
    }
  }
}

// The decision that B refuses for good, or else -1. Finds that differ in this cannot share a batch.
int refused_in(const Find& find) { return find.sequel == kNeverAgree ? find.position->common().question.decision : -1; }

// The gain of each find. `match_of_b` differs at most in its first player. Where it does not, both sides share the
// lanes.
std::vector<float> play_batch(const Match& match, const Match& match_of_b, std::uint64_t first,
                              std::span<const Find> finds, int rollouts, const std::atomic<bool>& interrupted) {
  const std::size_t size = finds.size() * rollouts;
  const bool is_shared = &match == &match_of_b;
  const auto start_of = [&](std::size_t find, int side) {
    return is_shared ? (2 * find + side) * rollouts : side * size + find * rollouts;
  };
  std::array<Rollout, std::size_t{2} * kBatch> games;
  std::array<Outcome, std::size_t{2} * kBatch> outcomes;
  for (const int side : {0, 1}) {
    for (std::size_t game = 0; game < size; ++game) {
      const Find& find = finds[game / rollouts];
      games[start_of(game / rollouts, side) + game % rollouts] = {&find.position->common(), static_cast<int>(game),
                                                                  find.options[side], find.order};
    }
  }
  const auto play = [&](const Match& players, std::size_t start, std::size_t count) {
    if (!interrupted)
      players.play_on(first, std::span(games).subspan(start, count), std::span(outcomes).subspan(start, count));
  };
  play(match, 0, is_shared ? 2 * size : size);
  if (!is_shared) play(match_of_b, size, size);
  std::vector<float> gains(finds.size());
  for (std::size_t index = 0; index < finds.size() && !interrupted; ++index) {
    const CommonState& table = finds[index].position->common();
    const auto games_of = [&](int side) { return std::span(outcomes).subspan(start_of(index, side), rollouts); };
    gains[index] = static_cast<float>(gain_between(games_of(0), games_of(1), table.question.seat, table.players));
  }
  return gains;
}

}  // namespace

struct Sampler::BoundTable {
  const MatchSetup& setup;
  bool all_play_alike;
  std::map<int, std::unique_ptr<Match>> matches;  // by the decision that the first player always refuses, or -1

  const Match& refusing(int decision, Runner& runner) {
    std::unique_ptr<Match>& match = matches[decision];
    if (match) return *match;
    MatchSetup changed = setup;
    if (decision >= 0) changed.lineup.front().rules[decision] = {"no"};
    return *(match = runner.bind(changed));
  }
};

struct Sampler::Batch {
  const Match* match;
  const Match* match_of_b;
  std::uint64_t first;
  std::vector<Find> finds;
};

Sampler::Sampler(const std::vector<Subject>& subjects, Runner& runner)
    : subjects_(subjects),
      runner_(runner),
      census_(subjects.size()),
      stakes_(subjects.size(), kLeastStake),
      next_game_(kFirstSampledGame) {}

std::uint64_t Sampler::take_batches(std::uint64_t count) {
  return std::exchange(next_game_, next_game_ + count * kBatch);
}

bool Sampler::is_standing_offer(std::size_t decision) const {
  const Census::Counts& counts = census_.decisions[decision];
  return counts.renewals > kRenewalsOfAStandingOffer * counts.refusals &&
         counts.repeats <= kRenewalsOfAStandingOffer * (counts.askings - counts.refusals);
}

// A decision gets more of the games when it comes often, has much at stake, and has needed a long rule.
std::vector<Brief> Sampler::briefs_for(const Scorers* scorers) const {
  constexpr double kStepsOfAnyRule = 30;
  std::vector<Brief> briefs(subjects_.size());
  if (census_.players == 0) return briefs;
  std::vector<double> claims(subjects_.size());
  for (std::size_t decision = 0; decision < claims.size(); ++decision) {
    const Census::Counts& counts = census_.decisions[decision];
    const bool has_scorer = scorers != nullptr && (*scorers)[decision][kPlayOn];
    const double steps = kStepsOfAnyRule + (has_scorer ? (*scorers)[decision][kPlayOn]->steps.size() : 0);
    // A standing offer is one question, however often it is put.
    claims[decision] =
        std::sqrt((counts.options - counts.renewals) * steps * stakes_[decision] * std::sqrt(stakes_[decision]));
  }
  const auto met = static_cast<double>(std::ranges::count_if(claims, [](double claim) { return claim > 0; }));
  for (std::size_t decision = 0; decision < claims.size(); ++decision)
    claims[decision] *= !subjects_[decision].is_settled;
  const double all_claims = std::accumulate(claims.begin(), claims.end(), 0.0);
  for (std::size_t decision = 0; decision < claims.size(); ++decision) {
    const Census::Counts& counts = census_.decisions[decision];
    Brief& brief = briefs[decision] = {subjects_[decision].is_settled ? 0.0 : 1.0, kMostStrayChance};
    if (counts.askings == 0) continue;
    if (claims[decision] > 0)
      brief.keep_chance =
          std::min(1.0, kFindsForAPlayer * census_.players * claims[decision] / all_claims / counts.askings);
    brief.stray_chance = std::min(kMostStrayChance, kStraysOfAPlayer / met * census_.players / counts.askings);
    if (scorers == nullptr) continue;
    brief.is_standing_offer = is_standing_offer(decision);
    for (const Sequel sequel : {kPlayOn, kNeverAgree}) {
      if (const std::optional<Program>& scorer = (*scorers)[decision][sequel]) brief.scores[sequel] = &*scorer;
    }
  }
  return briefs;
}

std::vector<Find> Sampler::scout(const BoundTable& table, const std::vector<Brief>& briefs, int games) {
  const std::uint64_t first = take_batches((games + kBatch - 1) / kBatch);
  std::vector<Scout> scouts((games + kGamesOfAScout - 1) / kGamesOfAScout, {subjects_, briefs, table.all_play_alike});
  runner_.for_each(scouts.size(), [&](std::size_t index) {
    const int begin = static_cast<int>(index) * kGamesOfAScout;
    for (int game = begin; game < std::min(games, begin + kGamesOfAScout); ++game)
      scouts[index].watch(*table.matches.at(-1), {table.setup.seed, first + game},
                          static_cast<int>(table.setup.lineup.size()));
  });
  std::vector<Find> finds;
  for (Scout& one : scouts) {
    census_.add(one.census);
    std::ranges::move(one.finds, std::back_inserter(finds));
  }
  return finds;
}

void Sampler::line_up(BoundTable& table, std::vector<Find> finds, int rollouts, std::vector<Batch>& batches) {
  std::ranges::stable_sort(finds, {},
                           [](const Find& find) { return std::pair(refused_in(find), find.position->common().turns); });
  const std::size_t earlier = batches.size();
  for (Find& find : finds) {
    // Where everyone is watched they all play alike, so the first player may as well be the one who decides.
    std::swap(*std::ranges::find(find.order, 0), find.order[find.position->common().question.seat]);
    const Match* const match_of_b = &table.refusing(refused_in(find), runner_);
    if (batches.size() == earlier || std::ssize(batches.back().finds) == kBatch / rollouts ||
        batches.back().match_of_b != match_of_b)
      batches.push_back({table.matches.at(-1).get(), match_of_b, take_batches(1)});
    batches.back().finds.push_back(std::move(find));
  }
}

void Sampler::play_out(std::vector<Batch> batches, int rollouts, Findings& found) {
  const std::vector<std::string> gains = runner_.share_out(batches.size(), [&](std::size_t index) {
    const Batch& batch = batches[index];
    return bytes_of(
        play_batch(*batch.match, *batch.match_of_b, batch.first, batch.finds, rollouts, runner_.interrupted()));
  });
  for (std::size_t index = 0; index < batches.size(); ++index) {
    for (auto find = batches[index].finds.begin(); const float gain : values_in<float>(gains[index])) {
      find->comparison.gain = gain;
      append(found[find->position->common().question.decision][find->sequel], *find);
      ++find;
    }
  }
}

Findings Sampler::compare(const std::vector<Practice>& tables, std::uint64_t games, const Scorers* scorers,
                          const RunExtras& progress) {
  const int rollouts = rollouts_for(games);
  std::vector<BoundTable> bound;
  bound.reserve(tables.size());
  for (const Practice& table : tables)
    bound.emplace_back(BoundTable{table.match, table.all_play_alike}).refusing(-1, runner_);
  Census older(subjects_.size());
  older.add(census_, kKeptOfOlderCensus);
  census_ = older;

  // Each table gets several waves, however few the games.
  constexpr std::uint64_t kFewestWaves = 3;
  const auto games_from_one = static_cast<std::uint64_t>(2 * rollouts * kFindsForAPlayer);
  const auto wave = static_cast<int>(
      std::clamp<std::uint64_t>(games / games_from_one / kFewestWaves / tables.size(), 1, kMostPlayersInAWave));
  Findings found(subjects_.size());
  std::vector<Batch> batches;
  for (std::uint64_t played = 0, table = 0; played < games && !runner_.interrupted();
       table = (table + 1) % tables.size()) {
    const int players = bound[table].all_play_alike ? static_cast<int>(bound[table].setup.lineup.size()) : 1;
    const int watched = (wave + players - 1) / players;
    std::vector<Find> finds = scout(bound[table], briefs_for(scorers), watched);
    runner_.count_games(watched + 2 * rollouts * finds.size());
    played += kCostOfAWatchedGame * watched + 2 * rollouts * finds.size();
    line_up(bound[table], std::move(finds), rollouts, batches);
    if (played < games && std::ssize(batches) < kBatchesBetweenMeetings * (runner_.ranks() - 1)) continue;
    play_out(std::exchange(batches, {}), rollouts, found);
    const double done = std::min(1.0, static_cast<double>(played) / static_cast<double>(games));
    runner_.show_progress(progress.label, std::lerp(progress.progress_from, progress.progress_to, done));
  }
  for (std::size_t decision = 0; decision < found.size(); ++decision) {
    const std::vector<Comparison>& rows = found[decision][is_standing_offer(decision) ? kNeverAgree : kPlayOn].rows;
    double sum = 0;
    for (const Comparison& row : rows) sum += std::abs(row.gain);
    if (sum > 0) stakes_[decision] = std::max(kLeastStake, sum / static_cast<double>(rows.size()));
  }
  return found;
}

}  // namespace lifesim::learning
