// Binds a game at compile time behind the Match interface.
#pragma once

#include <fmt/format.h>

#include "engine/track/state.h"
#include "sim/games/bookkeeper.h"
#include "sim/games/bound_situation.h"
#include "sim/games/compiled_strategies.h"
#include "sim/games/game_entry.h"
#include "sim/games/told_luck.h"
#include "sim/lanes/lane_games.h"
#include "strategies/search.h"

namespace lifesim {

// Passes a game's events on to a Listener.
template <PlayableGame G>
struct ListeningObserver : QuietObserver<G> {
  static constexpr bool kListens = true;
  Listener& listener;
  const Situation& situation;
  bool was_diverted = false;

  void on(const Event& event) {
    was_diverted |= event.what == kIsDiverted;
    listener.on(event);
  }
  unsigned foregone(int /*seat*/) const { return 0; }
  void turn_ended(const typename G::State& state) {
    QuietObserver<G>::turn_ended(state);
    listener.turn_ended(situation);
    if (state.mover + 1 < state.players) return;
    BySeat<Money> standings{};
    for (int seat = 0; seat < state.players; ++seat) standings[seat] = G::standing(this->rules, state, seat);
    listener.round_ended(state.turns / state.players, standings);
  }
};

template <PlayableGame G>
class BoundMatch final : public Match {
 public:
  BoundMatch(const MatchSetup& setup, const EngineChoice& choice)
      : bound_(std::make_shared<BoundEdition<G>>(setup.edition)),
        players_(static_cast<int>(setup.lineup.size())),
        orders_(setup.seating, players_),
        seed_(setup.seed),
        recorded_(choice.recorded),
        treatment_{setup.dealt},
        forcings_{setup.forcing.value_or(Forcing{})},
        first_answer_(setup.start ? setup.first_answer : kNoAnswer),
        start_(setup.start ? dynamic_cast<const BoundSituation<G>&>(*setup.start).state()
                           : G::start(rules(), players_)),
        halfway_turn_(G::halfway_round(rules()) * players_),
        cancelled_(choice.cancelled != nullptr ? *choice.cancelled : kNeverCancelled) {
    forcings_.insert(forcings_.end(), choice.other_forcings.begin(), choice.other_forcings.end());
    const std::vector<Fact>& facts = G::facts(rules());
    for (const StrategySource& source : setup.lineup) {
      lineup_.push_back(compiled_once(source, setup.edition, facts));
      searches_ |= source.rollouts > 0;
    }
    if (setup.experimenter) {
      scalar_reason_ = "some of the audit's figures follow one game at a time";
    } else {
      choose_engine(choice.engine, choice.lane_target);
    }
  }

  void play(std::uint64_t first, std::span<Outcome> outcomes, Treatments treatments) const override {
    if (treatments.empty()) treatments = {&treatment_, 1};
    if (lanes_) play_in_lanes(first, outcomes, treatments);
    Listener nobody;
    for (std::size_t index = 0, games = outcomes.size() / treatments.size(); index < outcomes.size(); ++index) {
      if (lanes_ && outcomes[index].moves != kOverflowed) continue;
      if (cancelled_.load(std::memory_order_relaxed)) return;
      const GameId id{seed_, first + index % games};
      const Treatment& treatment = treatments[index / games];
      try {
        outcomes[index] = (searches_ || is_forced(treatment)) && first_answer_ == kNoAnswer
                              ? play_aloud(id.game, nobody, treatment)
                              : play_quietly(id, start_, orders_.of(id), first_answer_, treatment);
      } catch (const LimitError& error) {
        refuse_game(id.game, error, treatment.dealt.has_value());
      } catch (const GameCancelled&) {
        return;
      }
    }
  }

  void play_on(std::uint64_t first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) const override {
    if (lanes_) lanes_->play_on({seed_, first}, rollouts, outcomes);
    for (std::size_t index = 0; index < outcomes.size() && !cancelled_.load(std::memory_order_relaxed); ++index) {
      if (lanes_ && outcomes[index].moves != kOverflowed) continue;
      const Rollout& rollout = rollouts[index];
      try {
        outcomes[index] = play_quietly({seed_, first + rollout.game}, static_cast<const State&>(*rollout.position),
                                       rollout.order, rollout.answer, treatment_);
      } catch (const LimitError&) {
        outcomes[index] = {.order = rollout.order, .unfinished = true};
      } catch (const GameCancelled&) {
        return;
      }
    }
  }

  void record(std::uint64_t first, std::span<Outcome> outcomes, Ledger& ledger) const override {
    const bool in_lanes = lanes_ && recorded_;
    const LaneTreatment treatment{lane_deal(treatment_.dealt)};
    if (in_lanes) lanes_->play(first, outcomes, {&treatment, 1}, &ledger);
    for (int game = 0; game < std::ssize(outcomes) && !cancelled_.load(std::memory_order_relaxed); ++game) {
      if (in_lanes && outcomes[game].moves != kOverflowed) continue;
      if (in_lanes) ledger.forget(game);
      Bookkeeper keeper(ledger, game);
      outcomes[game] = watch(first + game, keeper);
    }
  }

  Outcome watch(std::uint64_t game, Listener& listener) const override {
    try {
      return play_aloud(game, listener, treatment_);
    } catch (const LimitError& error) {
      refuse_game(game, error, treatment_.dealt.has_value());
    } catch (const GameCancelled&) {
      return {.order = orders_.of({seed_, game}), .unfinished = true};
    }
  }

  const std::string& scalar_reason() const override { return scalar_reason_; }
  int halfway_round() const override { return halfway_turn_ / players_; }
  const std::atomic<bool>& cancelled() const override { return cancelled_; }

 private:
  using State = typename G::State;
  static inline const std::atomic<bool> kNeverCancelled{false};

  // A searching player imagines their own strategy in every seat.
  struct RolloutLanes {
    std::vector<Strategy> lineup;
    std::unique_ptr<LaneGames> lanes;
  };

  const typename G::Rules& rules() const { return bound_->rules; }
  bool is_forced(const Treatment& treatment) const { return forcings_[treatment.forcing].way != Forcing::Way::none; }

  const own::Rulebook* book() const {
    if constexpr (requires { rules().book; }) return &rules().book;
    return nullptr;
  }

  // The game's own decks are not drawn from a pile, so such a card is held back instead.
  void deal_told_cards(Told& told, State& state) const {
    std::erase_if(told.cards, [&](const DealtCard& card) {
      if (bound_->edition->spec->decks[card.deck].own) return false;
      G::deal(rules(), state, state.mover, card.deck, card.row);
      return true;
    });
  }

  void choose_engine(Engine engine, std::string_view lane_target) {
    if (engine == Engine::scalar) {
      scalar_reason_ = "--engine scalar was given";
    } else if (searches_ && first_answer_ == kNoAnswer) {
      scalar_reason_ = "search plays one game at a time";
      give_searchers_lanes(lane_target);
    } else if (is_forced(treatment_) && (treatment_.dealt || !std::derived_from<State, CommonTrackState>)) {
      scalar_reason_ = "the audit forces this game's choices one game at a time";
    } else if (treatment_.dealt && first_answer_ != kNoAnswer) {
      scalar_reason_ = "a card is dealt in games from a position";
    } else {
      lanes_ = make_lane_games<G>(
          rules(), {lineup_, orders_, seed_, halfway_turn_, &cancelled_, lane_target, recorded_, forcings_},
          scalar_reason_);
    }
    if (engine == Engine::lanes && !lanes_) {
      throw InputError("--engine lanes cannot play these games: " + scalar_reason_ + ". Use --engine auto.");
    }
  }

  void give_searchers_lanes(std::string_view lane_target) {
    for (int player = 0; player < players_; ++player) {
      if (lineup_[player].rollouts == 0) continue;
      RolloutLanes& own = rollout_lanes_[player];
      own.lineup.assign(players_, lineup_[player]);
      std::string reason;  // without lanes, it plays its rollouts one by one
      own.lanes = make_lane_games<G>(rules(), {own.lineup, fixed_order_, 0, 0, &cancelled_, lane_target}, reason);
    }
  }

  void play_in_lanes(std::uint64_t first, std::span<Outcome> outcomes, Treatments treatments) const {
    std::array<LaneTreatment, kMostTreatments> for_lanes;
    std::ranges::transform(treatments, for_lanes.begin(), [&](const Treatment& treatment) {
      return LaneTreatment{lane_deal(treatment.dealt), treatment.forcing};
    });
    while (!outcomes.empty()) {
      const std::size_t games = treatments.size() > 1 ? outcomes.size() : games_in_a_batch(first, outcomes.size());
      if (first_answer_ == kNoAnswer) {
        lanes_->play(first, outcomes.first(games), std::span(for_lanes).first(treatments.size()));
      } else {
        std::array<Rollout, kGamesPerBatch> rollouts;
        for (int game = 0; game < static_cast<int>(games); ++game)
          rollouts[game] = {&start_, game, first_answer_, orders_.of({seed_, first + game})};
        lanes_->play_on({seed_, first}, std::span(rollouts).first(games), outcomes.first(games));
      }
      first += games;
      outcomes = outcomes.subspan(games);
    }
  }

  Deal lane_deal(const std::optional<DealtCard>& dealt) const {
    if (!dealt) return {};
    State state = start_;
    G::deal(rules(), state, 0, dealt->deck, dealt->row);
    if constexpr (requires { state.own; }) {
      if (state.own.cards.counts.dealt_seat != kNobody) return {0, kOwnDeck, state.own.cards.counts.dealt_card};
    }
    if constexpr (requires { state.deal; }) return state.deal;
    return {};
  }

  Seated seat_players(const SeatOrder& order, State& state, const Treatment& treatment) const {
    const std::optional<DealtCard>& dealt = treatment.dealt;
    [[maybe_unused]] const Forcing& forcing = forcings_[treatment.forcing];
    Seated seated{};
    for (int seat = 0; seat < players_; ++seat) {
      seated[seat] = &lineup_[order[seat]];
      if (dealt && order[seat] == 0) G::deal(rules(), state, seat, dealt->deck, dealt->row);
      if constexpr (requires { state.own; }) {
        if (forcing.way == Forcing::Way::diverts && order[seat] == 0)
          state.own.diversion = {seat, forcing.fork, forcing.group};
      }
    }
    return seated;
  }

  Outcome play_aloud(std::uint64_t game, Listener& listener, const Treatment& treatment) const {
    const Forcing& forcing = forcings_[treatment.forcing];
    const GameId id{seed_, game};
    const SeatOrder& order = orders_.of(id);
    State state = start_;
    const Seated seated = seat_players(order, state, treatment);
    const BoundSituation<G> situation(bound_, &state);
    ToldLuck luck(id, listener, situation, *bound_->edition, book());
    if (first_answer_ != kNoAnswer) luck.begin_move(state.mover, state.spins[state.mover]);
    Whim whim(id);
    deal_told_cards(listener.told, state);
    ListeningObserver<G> observer{{{}, rules(), seated, cancelled_, halfway_turn_}, listener, situation};
    typename G::template Play<ToldLuck, ListeningObserver<G>> play(rules(), state, luck, observer);
    listener.game_begins(order);
    bool came_up = false;
    while (!cancelled_.load(std::memory_order_relaxed) && play.advance()) {
      const int player = order[state.question.seat];
      int option = choose<G>(rules(), state, lineup_[player], whim, cancelled_, rollout_lanes_[player].lanes.get());
      if (player == 0 && state.question.options > 1 && forcing.overrules(state.question.decision))
        option = forced_option(forcing, state, option, came_up);
      option = listener.overrule(situation, option);
      listener.decided(situation, option);
      deal_told_cards(listener.told, state);
      play.answer(option);
    }
    Outcome outcome = outcome_of<G>(state, observer.halfway, order);
    if (is_forced(treatment)) outcome.idle = !came_up && !observer.was_diverted;
    return outcome;
  }

  int forced_option(const Forcing& forcing, const State& state, int chosen, bool& came_up) const {
    int space = -1;
    if constexpr (std::derived_from<State, CommonTrackState>) space = state.player().space;
    const auto is_allowed = [&](int option) { return forcing.allows(G::option_group(rules(), state, option), space); };
    const Chooser& chooser = lineup_.front().choosers[state.question.decision];
    const bool shuns = forcing.way == Forcing::Way::shuns;
    typename G::View view(rules(), state);
    int best = -1;
    double top = 0;
    for (int option = 0; option < state.question.options; ++option) {
      if (!is_allowed(option)) continue;
      const double score = shuns && !chooser.yes_no ? chooser.program.run(view, option, 0) : 0;
      if (best >= 0 && !(score > top)) continue;
      best = option;
      top = score;
    }
    came_up |= best >= 0 && (shuns ? !is_allowed(chosen) : forcing.fork < 0 || forcing.fork == space);
    return best < 0 || is_allowed(chosen) ? chosen : best;
  }

  [[noreturn]] void refuse_game(std::uint64_t game, const LimitError& error, bool is_dealt) const {
    const std::string& name = bound_->edition->name;
    if (first_answer_ != kNoAnswer || is_dealt)  // no option would replay it
      throw LimitError(fmt::format("{}: {}. Keep the numbers smaller, as with min().", name, error.what()));
    throw LimitError(fmt::format("{}: game {}: {}. To see how, replay these options with --seed {} --game {}.", name,
                                 game, error.what(), seed_, game));
  }

  Outcome play_quietly(GameId id, State state, const SeatOrder& order, int first_answer,
                       const Treatment& treatment) const {
    const Seated seated = seat_players(order, state, treatment);
    QuietObserver<G> observer{{}, rules(), seated, cancelled_, halfway_turn_};
    play_out<G>(state, id, observer, first_answer);
    return outcome_of<G>(state, observer.halfway, order);
  }

  std::shared_ptr<const BoundEdition<G>> bound_;
  int players_;
  SeatOrders orders_;
  std::uint64_t seed_;
  bool recorded_;
  Treatment treatment_;
  std::vector<Forcing> forcings_;
  int first_answer_;
  State start_;
  int halfway_turn_;
  const std::atomic<bool>& cancelled_;
  std::vector<Strategy> lineup_;
  bool searches_ = false;
  std::unique_ptr<LaneGames> lanes_;
  SeatOrders fixed_order_{Seating::fixed, players_};
  BySeat<RolloutLanes> rollout_lanes_;  // by place in the lineup
  std::string scalar_reason_;
};

template <PlayableGame G>
GameEntry bind_game() {
  return {
      &G::spec(),
      [](const MatchSetup& setup, const EngineChoice& choice) -> std::unique_ptr<Match> {
        return std::make_unique<BoundMatch<G>>(setup, choice);
      },
      [](const Edition& edition) { return G::facts(typename G::Rules(edition.data)); },
      G::option_groups,
      G::position_spec,
      [](const std::shared_ptr<const Edition>& edition, const Position& position,
         Faults& faults) -> std::shared_ptr<const Situation> {
        const auto bound = std::make_shared<BoundEdition<G>>(edition);
        return std::make_shared<BoundSituation<G>>(bound, G::set_up(edition->data, bound->rules, position, faults));
      },
  };
}

}  // namespace lifesim
