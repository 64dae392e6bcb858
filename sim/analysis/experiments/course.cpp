#include "sim/analysis/experiments/course.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include "engine/core/errors.h"
#include "sim/analysis/learning/model/subject.h"
#include "sim/games/game_entry.h"
#include "sim/stats/regression.h"

namespace lifesim {
namespace {

enum LeadCounter { kRoundsSeen, kStillGoing, kLeaderWon, kLeadCounters };

using BySeatRows = std::vector<std::vector<double>>;

// What sets each seat apart: every fact about the player, less the table's mean, and then their rank by each.
BySeatRows terms_of(const BySeatRows& facts) {
  const auto players = static_cast<double>(facts.size());
  BySeatRows terms(facts.size(), std::vector<double>(2 * facts.front().size()));
  for (std::size_t seat = 0; seat < facts.size(); ++seat) {
    for (const std::vector<double>& rival : facts) {
      for (std::size_t fact = 0; fact < rival.size(); ++fact) {
        const double ahead = facts[seat][fact] - rival[fact];
        terms[seat][fact] += ahead / players;
        terms[seat][rival.size() + fact] += (ahead > 0) - (ahead < 0);
      }
    }
  }
  return terms;
}

// The chance of winning as a weighted sum of those terms, by regression on games that no run plays.
class Standings {
 public:
  Standings(const MatchSetup& match, bool at_every_stage)
      : table_(match), players_(static_cast<int>(match.lineup.size())), at_every_stage_(at_every_stage) {}

  Outcome follow(const Match& match, std::uint64_t game, std::span<Moments> counts) {
    std::call_once(fitted_, [&] { fit(match.cancelled()); });
    Sightings seen(*this);
    const Outcome outcome = match.watch(game, seen);
    const BySeat<int> wins = outcome.wins(players_);
    for (const auto& [stage, terms] : seen.by_stage) {
      BySeat<Money> chances{};
      for (int seat = 0; seat < players_; ++seat) {
        const double chance = std::inner_product(terms[seat].begin(), terms[seat].end(), weights_[stage].begin(), 0.0);
        chances[seat] = std::llround(std::clamp(chance, -1e3, 1e3) * 1e9);
      }
      const BySeat<int> leads = share_win(chances, players_);
      counts[stage * kLeadCounters + kRoundsSeen].add(rounds_[stage]);
      counts[stage * kLeadCounters + kStillGoing].add(1);
      counts[stage * kLeadCounters + kLeaderWon].add(std::inner_product(leads.begin(), leads.end(), wins.begin(), 0));
    }
    return outcome;
  }

 private:
  struct Sightings final : Listener {
    explicit Sightings(const Standings& owner) : of(owner) {}
    void turn_ended(const Situation& situation) override {
      const int turns = situation.common().turns;
      for (int stage = 1; stage < kTenths; ++stage) {
        if (turns == of.rounds_[stage] * of.players_)
          by_stage.emplace_back(stage, terms_of(situation.standings(of.facts_)));
      }
    }

    const Standings& of;
    std::vector<std::pair<int, BySeatRows>> by_stage;
  };

  void choose_facts() {
    constexpr std::size_t kMostFacts = 48;
    if (table_.edition->spec->with_own_rules == nullptr) return;  // its facts need a question
    const std::vector<Fact> facts = game_of(*table_.edition).facts(*table_.edition);
    for (const Fact& fact : facts) {
      const bool is_of_others =
          fact.name == "seat" || fact.name == "rank" || fact.name.find("rival") != std::string::npos;
      if (fact.decisions == kEveryDecision && fact.reading != kNoReading && !is_of_others && facts_.size() < kMostFacts)
        facts_.push_back(learning::compile_for(fact.name, facts, kMaxDecisions - 1));
    }
  }

  void fit(const std::atomic<bool>& cancelled) {
    constexpr std::uint64_t kFirstGame = std::uint64_t{1} << 46;
    constexpr std::uint64_t kMostGames = 4'000;
    constexpr double kMostTurns = 1e6;
    constexpr double kClearEffect = 4;  // standard errors, which the seats of one game make look smaller
    table_.seed = 0;
    for (StrategySource& player : table_.lineup) player.rollouts = 0;
    const std::unique_ptr<Match> match = make_match(table_, {Engine::automatic, &cancelled});
    const auto play = [&](std::uint64_t game, Listener& listener) {
      try {
        return match->watch(kFirstGame + game, listener);
      } catch (const InputError&) {
        return Outcome{.unfinished = true};  // the games that count will meet it too, and say so
      }
    };
    std::array<Outcome, 500> outcomes;
    std::uint64_t games = 0;
    double turns = 0;
    double finished = 0;
    for (double all_turns = 0; games < kMostGames && all_turns < kMostTurns; ++games) {
      if (games % outcomes.size() == 0) play_forgivingly(*match, kFirstGame + games, outcomes);
      if (cancelled) return;
      const Outcome& outcome = outcomes[games % outcomes.size()];
      all_turns += outcome.unfinished ? kMostTurns / 200 : outcome.turns;
      turns += outcome.unfinished ? 0 : outcome.turns;
      finished += outcome.unfinished ? 0 : 1;
    }
    for (int stage = 1; stage < kTenths && finished > 0; ++stage) {
      if (at_every_stage_ || stage == kHalfWay)
        rounds_[stage] =
            static_cast<int>(std::max(1.0, std::ceil(turns / finished / players_ * stage / kTenths - 1e-9)));
    }
    choose_facts();
    std::vector<Regression> regressions(kTenths, Regression(2 * (facts_.size() + 2)));
    for (std::uint64_t game = 0; game < games && !cancelled; ++game) {
      Sightings seen(*this);
      const BySeat<int> wins = play(game, seen).wins(players_);
      for (const auto& [stage, terms] : seen.by_stage) {
        for (int seat = 0; seat < players_; ++seat)
          regressions[stage].add(terms[seat], wins[seat] / double{kWholeWin} - 1.0 / players_);
      }
    }
    for (int stage = 1; stage < kTenths; ++stage) weights_[stage] = regressions[stage].fit(kClearEffect).front();
  }

  MatchSetup table_;
  int players_;
  bool at_every_stage_;
  std::once_flag fitted_;
  std::vector<Program> facts_;
  std::array<int, kTenths> rounds_{};  // 0 for a stage that is not followed
  std::array<std::vector<double>, kTenths> weights_;
};

}  // namespace

Job counting_turns(Job job) {
  const MatchSetup match = job.arms().front();
  job.detail = std::make_shared<DetailLayout>(*match.edition, job.shape.players,
                                              make_match(match, {Engine::scalar})->halfway_round(), true);
  job.shape.detail_counters = job.detail->size();
  return job;
}

Estimate turns_per_player(const DetailLayout& layout, const Tally& tally, double alpha) {
  return estimate_mean(mean_of(tally.arms.front().detail[layout.working_turns()], tally.games, layout.players()),
                       alpha);
}

Job lead_job(MatchSetup match, bool at_every_stage) {
  match.experimenter = std::bind_front(&Standings::follow, std::make_shared<Standings>(match, at_every_stage));
  Job job = job_of({match}, 0);
  job.shape.detail_counters = kTenths * kLeadCounters;
  return job;
}

Lead lead_at(int stage, const Tally& tally, double alpha) {
  const auto counted = [&](LeadCounter counter) { return tally.arms.front().detail[stage * kLeadCounters + counter]; };
  const auto reached = static_cast<std::uint64_t>(counted(kStillGoing).sum);
  if (reached == 0) return {};
  return {static_cast<int>(counted(kRoundsSeen).sum / reached),
          estimate_share(mean_of(counted(kStillGoing), tally.games), alpha),
          estimate_share(mean_of(counted(kLeaderWon), reached, kWholeWin * kWholeWin), alpha)};
}

}  // namespace lifesim
