// Plays the detours of one batch with the scalar engine's own flow of turns, so that every effect does just what it
// does there. A game that ends by an effect, or stops fitting a lane, is played on to its end here.
#pragma once

#include "sim/lanes/batch_order.h"
#include "sim/lanes/detours/lazy_host.h"
#include "strategies/play_out.h"

namespace lifesim::lanes {

template <class Columns>
class ScalarDetours final : public Detours {
 public:
  using Plan = typename Columns::Plan;
  using G = own::Game<typename Plan::Game>;
  using State = typename G::State;

  // `start` is a new game.
  ScalarDetours(const Plan& plan, const DetourPlan& detours, const LaneSetup& setup, const State& start)
      : plan_(plan), detours_(detours), setup_(setup), start_(start), stopover_(plan, detours, start) {}

  int most_games() const { return stopover_.most_games(); }
  int games_taken_over() const { return taken_over_; }

  void begin_batch(GameId first, std::span<const Rollout> rollouts, std::span<Outcome> outcomes) {
    first_ = first;
    rollouts_ = rollouts;
    outcomes_ = outcomes;
  }

  void open(OneGame first, int games) override {
    for (int number = 0; (!rollouts_.empty() || detours_.opens_by_detour) && number < games; ++number) {
      const OneGame game = first.further(number);
      if (!rollouts_.empty()) {
        game.set(field::game, rollouts_[number].game);
        outcomes_[number].order = rollouts_[number].order;
      }
      visit(game, [&] {
        !rollouts_.empty() ? answer_position(rollouts_[number]) : begin_game();
        for (finish_move(); !leaves_lanes() && has_yet_to_start(); finish_move()) flow_.begin_next_move();
        Columns::holds_position(plan_, state()) ? go_back_or_play_on() : take_over();
      });
    }
  }

  void close(OneGame first, int games) override {
    for (int number = 0; book_.on[own::kOnEnd] != own::kNoRoutine && number < games; ++number) {
      const OneGame game = first.further(number);
      if (game.get(field::moves) >= 0) visit(game, [&] { play_to_end(); });
    }
  }

  void take(OneGame first, std::span<const std::int32_t> games) override {
    for (const int number : games) {
      visit(first.further(number), [&] {
        stopover_.need_mover();
        const Hop hop{game_.get(field::hop)};
        hop.steps_left() > 0 ? step_off(hop.steps_left()) : finish_landing(hop.space());
        finish_move();
        go_back_or_play_on();
      });
    }
  }

  void note_standings(OneGame first, std::span<const std::int32_t> games) override {
    for (const int number : games) {
      visit(first.further(number), [&] { note_standings(); });
    }
  }

  void note_branch(OneGame game, int branch) override {
    stopover_.turn_to(game, outcomes_.front().order);
    stopover_.note_branch(branch);
  }

 private:
  class Table final : public LazyHost<Columns> {
   public:
    explicit Table(ScalarDetours& detours)
        : LazyHost<Columns>(detours.plan_.rules, detours.stopover_, detours.luck_), detours_(detours) {}

    int decide() override { return detours_.decide(); }
    int turn_ended() override {
      if (detours_.setup_.cancelled != nullptr && detours_.setup_.cancelled->load(std::memory_order_relaxed))
        throw GameCancelled{};
      if (detours_.state().turns == detours_.plan_.halfway_turn) detours_.note_standings();
      return 0;
    }

   private:
    ScalarDetours& detours_;
  };

  struct View {
    ScalarDetours& detours;

    double read(int reading, int option) const {
      detours.stopover_.need(reach_of_reading(detours.book_, reading));
      return detours.seen().read(detours.state().mover, reading, option);
    }
  };

  State& state() { return stopover_.state; }
  own::Seen seen() { return {book_, state(), state().own, sight_}; }

  BySeat<Pawn*> pawns() {
    BySeat<Pawn*> pawns{};
    for (int seat = 0; seat < State::kSeats; ++seat) pawns[seat] = &state().seats[seat];
    return pawns;
  }

  // The scalar engine plays a game again if it is in doubt, and so gives any error its proper message.
  template <class Errand>
  void visit(OneGame game, Errand errand) {
    game_ = game;
    outcome_ = &outcomes_[Records::number_in(game.get(field::record))];
    luck_.turn_to({first_.seed, first_.game + game.get(field::game)});
    stopover_.turn_to(game, outcome_->order);
    try {
      if (state().turns <= plan_.most_turns) errand();
    } catch (const LimitError&) {
      abandon();
    } catch (const GameCancelled&) {
      abandon();
    }
    if (!std::exchange(in_doubt_, false)) [[likely]]
      return;
    game.set(field::working, 0);
    game.set(field::phase, kTurnOver);
    game.set(field::moves, kOverflowed);
  }

  void abandon() {
    state() = start_;
    state().own.tasks.size = 0;
    in_doubt_ = true;
  }

  void begin_game() {
    stopover_.need(kAllParts);
    stopover_.change_holdings(stopover_.everyone());
    state().own.turn_of = kNobody;
    state().own.tasks = start_.own.tasks;
  }

  void answer_position(const Rollout& rollout) {
    stopover_.take_whole(static_cast<const State&>(*rollout.position));
    luck_.begin_move(state().mover, state().spins[state().mover]);
    flow_.answer(rollout.answer);
  }

  bool has_yet_to_start() {
    return std::ranges::any_of(std::span(state().seats).first(plan_.players),
                               [&](const Pawn& pawn) { return pawn.space == plan_.nowhere; });
  }

  void step_off(int steps) {
    stopover_.need(kAllParts);
    own::Traveller& traveller = state().own.travellers[state().mover];
    traveller.spin_is_fresh = true;
    traveller.game_decisions_asked = 0;
    state().own.tasks.push({own::Task::step_off, static_cast<std::uint8_t>(state().mover), steps});
  }

  void finish_landing(int space) {
    stopover_.need(detours_.stops[space].reach);
    state().own.travellers[state().mover].spins_again = game_.get(field::phase) == kMustSpin;
    flow_.finish_landing();
  }

  void finish_move() {
    const own::State& own = state().own;
    if ((own.frames.size | own.queued.size | own.tasks.size) == 0 && state().phase != TrackPhase::decide) return;
    while (flow_.finish_move()) flow_.answer(decide());
  }

  bool leaves_lanes() { return state().own.ending || state().bankrupts != 0; }

  void go_back_or_play_on() {
    if (leaves_lanes() || !stopover_.write_back()) [[unlikely]]
      take_over();
  }

  void take_over() {
    ++taken_over_;
    play_to_end();
  }

  [[gnu::noinline]] void play_to_end() {
    State& whole = state();
    stopover_.need(kAllParts);
    while (flow_.advance()) flow_.answer(decide());
    *outcome_ = outcome_of<G>(whole, {}, outcome_->order);
    for (int seat = 0; seat < plan_.players; ++seat) outcome_->halfway[seat] = game_.get(field::halfway(seat));
    game_.set(field::working, 0);
    game_.set(field::phase, kTurnOver);
    game_.set(field::moves, kSettled);
    in_doubt_ |= std::exchange(whole.unfinished, false);
    whole.winner = kNobody;
    whole.own.ending = false;
    whole.bankrupts = 0;
  }

  void note_standings() {
    stopover_.need(kAllParts);
    for (int seat = 0; seat < plan_.players; ++seat) {
      const Money standing = seen().standing(seat);
      in_doubt_ |= standing != static_cast<std::int32_t>(standing);
      game_.set(field::halfway(seat), standing);
    }
  }

  int decide() {
    const Question& question = state().question;
    const unsigned perhaps_asked = state().own.travellers[question.seat].game_decisions_asked >> kPerhapsAsked;
    if (state().own.asker == own::State::Asker::game) in_doubt_ |= (perhaps_asked >> question.decision & 1) != 0;
    const Chooser& chooser = setup_.lineup[outcome_->order[question.seat]].choosers[question.decision];
    if (chooser.kind == Chooser::Kind::fixed) return chooser.fixed_option;
    Whim whim(luck_.id());
    View view{*this};
    return chooser.kind == Chooser::Kind::random ? whim.pick_option(state())
                                                 : chooser.choose_by_facts(view, state(), whim);
  }

  const Plan& plan_;
  const DetourPlan& detours_;
  const own::Rulebook& book_ = detours_.book;
  const LaneSetup& setup_;
  const State& start_;
  GameId first_;
  std::span<const Rollout> rollouts_;
  std::span<Outcome> outcomes_;
  int taken_over_ = 0;

  // Of the game in hand.
  OneGame game_{};
  Outcome* outcome_ = nullptr;
  bool in_doubt_ = false;
  BriefLuck luck_;
  Stopover<Columns> stopover_;

  Table table_{*this};
  LazySight<Columns> sight_{plan_.rules, stopover_};
  own::DiceOf<BriefLuck> dice_{luck_};
  own::Flow flow_{{book_, state(), state().own, table_, dice_, sight_, pawns()}};
};

}  // namespace lifesim::lanes
