#pragma once

#include "engine/core/game.h"
#include "engine/language/program.h"
#include "engine/track/own/play/view.h"
#include "engine/track/own/turn_luck.h"
#include "sim/games/edition.h"
#include "sim/games/listener.h"

namespace lifesim {

template <PlayableGame G>
struct BoundEdition {
  explicit BoundEdition(std::shared_ptr<const Edition> source) : edition(std::move(source)), rules(edition->data) {}

  std::shared_ptr<const Edition> edition;
  typename G::Rules rules;
};

template <PlayableGame G>
class BoundSituation final : public Situation {
 public:
  using State = typename G::State;

  // Follows a game in play.
  BoundSituation(std::shared_ptr<const BoundEdition<G>> bound, const State* state)
      : bound_(std::move(bound)), state_(state) {}
  BoundSituation(std::shared_ptr<const BoundEdition<G>> bound, const State& state)
      : bound_(std::move(bound)), kept_(std::make_unique<State>(state)), state_(kept_.get()) {}

  const State& state() const { return *state_; }
  const CommonState& common() const override { return *state_; }
  std::string option_text(int option, unsigned seats) const override {
    if constexpr (requires { state_->own; }) {
      std::string unseen =
          own::unseen_option_text(bound_->rules.book, state_->own, state_->question.seat, option, seats);
      if (!unseen.empty()) return unseen;
    }
    return G::option_text(bound_->edition->data, bound_->rules, *state_, option);
  }
  int option_group(int option) const override { return G::option_group(bound_->rules, *state_, option); }
  void evaluate(std::span<const Program> programs, int option, std::span<double> values) const override {
    typename G::View view(bound_->rules, *state_);
    for (std::size_t index = 0; index < programs.size(); ++index) values[index] = programs[index].run(view, option, 0);
  }
  std::vector<std::vector<double>> standings(std::span<const Program> programs) const override {
    State asked = *state_;
    std::vector<std::vector<double>> rows(asked.players, std::vector<double>(programs.size()));
    for (int seat = 0; seat < asked.players; ++seat) {
      asked.question.seat = asked.mover = seat;
      BoundSituation(bound_, &asked).evaluate(programs, 0, rows[seat]);
      const Money standing = G::standing(bound_->rules, asked, seat);
      rows[seat].insert(rows[seat].end(),
                        {static_cast<double>(as_shown(standing)), standing == kOutOfGame ? 1.0 : 0.0});
    }
    return rows;
  }
  std::shared_ptr<const Situation> keep() const override {
    const auto copy = std::make_shared<BoundSituation>(bound_, *state_);
    if constexpr (requires { state_->own; }) {
      for (auto& traveller : copy->kept_->own.travellers) {
        if (bound_->edition->spec->needs_own_rules && traveller.draws > 0) traveller.draws = own::kDrawsByTurn;
      }
    }
    return copy;
  }

 private:
  std::shared_ptr<const BoundEdition<G>> bound_;
  std::unique_ptr<State> kept_;
  const State* state_;
};

}  // namespace lifesim
