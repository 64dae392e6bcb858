// An edition with a lineup, ready to play any game of a seed. From here up, no code knows which game it is.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "sim/games/edition.h"
#include "sim/games/listener.h"
#include "sim/stats/moments.h"
#include "strategies/forcing.h"
#include "strategies/rollouts.h"
#include "strategies/source.h"

namespace lifesim {

class Ledger;

enum class Engine { automatic, scalar, lanes };

const std::vector<std::string>& engine_names();

// Plays one game with a listener that overrules a player or adds to `counts`.
class Match;
using Experimenter = std::function<Outcome(const Match&, std::uint64_t game, std::span<Moments> counts)>;

struct MatchSetup {
  std::shared_ptr<const Edition> edition;
  std::vector<StrategySource> lineup;
  Seating seating = Seating::balanced;
  std::uint64_t seed = 1;
  std::optional<DealtCard> dealt;  // to the lineup's first player

  // To play on from a position, with the lineup in seat order and fresh luck.
  std::shared_ptr<const Situation> start;
  int first_answer = 0;
  std::optional<Forcing> forcing;
  Experimenter experimenter;

  bool is_experiment() const { return forcing || experimenter; }
  MatchSetup with(Forcing forced) const {
    MatchSetup setup = *this;
    setup.forcing = std::move(forced);
    return setup;
  }
};

// What an arm of an experiment does to the lineup's first player.
struct Treatment {
  std::optional<DealtCard> dealt;
  int forcing = 0;  // the match's own, or from 1 among its others
};
// Those that are played together deal from one deck, after a first that may be untreated, or else deal nothing.
using Treatments = std::span<const Treatment>;
inline constexpr std::size_t kMostTreatments = 64;

// Whether a match of the first can play the second's games too, given its forcing.
bool differs_only_in_treatment(const MatchSetup& first, const MatchSetup& second);

struct EngineChoice {
  Engine engine = Engine::automatic;
  const std::atomic<bool>* cancelled = nullptr;  // once set, outcomes are cut short and must be thrown away
  std::string_view lane_target;                  // for tests and benchmarks, as in LaneSetup
  bool recorded = false;                         // the games are for Match::record
  std::span<const Forcing> other_forcings;       // each slows all of its games a little
};

class Match {
 public:
  virtual ~Match() = default;

  // Plays the games numbered from `first`, without allocating. Safe to call from many threads. `treatments` take the
  // place of the match's own: each has the same games, and its outcomes follow the last one's. Several must fit in one
  // batch.
  virtual void play(std::uint64_t first, std::span<Outcome> outcomes, Treatments treatments = {}) const = 0;
  // Plays one batch, as `games_in_a_batch` limits it, whose ledger has been opened.
  virtual void record(std::uint64_t first, std::span<Outcome> outcomes, Ledger& ledger) const = 0;
  // Plays on from positions that `watch` has shown, as RolloutPlayer does. A game that passes a limit is unfinished.
  virtual void play_on(std::uint64_t first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const = 0;
  virtual Outcome watch(std::uint64_t game, Listener& listener) const = 0;

  // Why the lane engine is not playing; empty when it is.
  virtual const std::string& scalar_reason() const = 0;
  virtual int halfway_round() const = 0;
  virtual const std::atomic<bool>& cancelled() const = 0;
};

// A game that fails gives no order of seats, so it is counted in the lineup's.
inline constexpr Outcome kFailedGame{.order = {0, 1, 2, 3, 4, 5}, .unfinished = true};

// As Match::play, but a game that passes a limit is kFailedGame.
void play_forgivingly(const Match& match, std::uint64_t first, std::span<Outcome> outcomes, Treatments treatments = {});

// Throws InputError for a faulty strategy, or when `lanes` is asked for and cannot play.
std::unique_ptr<Match> make_match(const MatchSetup& setup, const EngineChoice& choice = {});

}  // namespace lifesim
