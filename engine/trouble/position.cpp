#include <fmt/format.h>

#include "engine/core/errors.h"
#include "engine/trouble/game.h"

namespace lifesim::trouble {
namespace {

class SetUp {
 public:
  SetUp(const EditionData& data, const Rules& rules, const Position& position, Faults& faults)
      : data_(data),
        rules_(rules),
        position_(position),
        faults_(faults),
        state_(Game::start(rules, static_cast<int>(position.players.size()))) {}

  State finish() {
    state_.mover = position_.to_move;
    for (int seat = 0; seat < state_.players; ++seat) place_cars(seat);
    if (has_errors(faults_) || position_.decision == kNoDecision) return state_;
    state_.phase = Phase::decide;
    state_.asked = 1;
    const int options = count_options();
    state_.question = {position_.decision, state_.mover, options, 0};
    if (options == 0 && !has_errors(faults_))
      refuse(table_place("decision"), "the player has no option here", "Fix the decision or the cars.");
    return state_;
  }

 private:
  int refuse(const Place& place, std::string problem, std::string fix) {
    faults_.push_back({place, std::move(problem), std::move(fix)});
    return 0;
  }

  void place_cars(int seat) {
    const std::vector<std::string>& places = position_.players[seat].texts("cars");
    std::vector<std::int64_t> pegs = position_.players[seat].numbers("pegs");
    if (pegs.empty()) pegs.resize(rules_.cars);
    if (static_cast<int>(places.size()) != rules_.cars || pegs.size() != places.size()) {
      refuse(player_place(seat, "cars"), fmt::format("a player has {} cars", rules_.cars),
             "Give one place, and one number of pegs, for each.");
      return;
    }
    for (int index = 0; index < rules_.cars; ++index) place_car(seat * kMaxCars + index, places[index], pegs[index]);
    if (state_.cars_home(seat) == rules_.cars)
      refuse(player_place(seat, "cars"), "every car is home, so the game is over", "Take one back.");
  }

  void place_car(int car, const std::string& id, std::int64_t pegs) {
    const Place place = player_place(owner_of(car), "cars");
    state_.add_pegs(car, pegs);
    const auto found = std::find(rules_.rows.begin(), rules_.rows.end(), find_row(data_.board, id));
    if (found != rules_.rows.end()) {
      const auto space = static_cast<int>(found - rules_.rows.begin());
      if (state_.on(space) != 0) refuse(place, fmt::format("two cars stand on '{}'", id), "A space holds one car.");
      state_.put_on_track(car, space);
    } else if (id == "home") {
      state_.at_home |= only(car);
      state_.add_pegs(car, std::max<std::int64_t>(0, rules_.pegs_needed - pegs));
    } else if (id != "start") {
      std::vector<std::string> valid = ids_of(data_.board);
      valid.insert(valid.end(), {"start", "home"});
      refuse(place, fmt::format("no space has the id '{}'", id), suggest(id, valid));
    }
  }

  int count_options() {
    switch (position_.decision) {
      case kMove: return press();
      case kEnterSpeedway: return stand_on_speedway() ? 2 : 0;
      case kSpeedwayExit: return stand_on_speedway() ? count_exits(rules_, state_) : 0;
      default: return pick_cars(position_.table.small("amount", 1));
    }
  }

  int press() {
    const int number = position_.table.small("number");
    const auto face = static_cast<Face>(std::find(kFaceNames.begin(), kFaceNames.end(), position_.table.text("face")) -
                                        kFaceNames.begin());
    if (number < 1 || number > rules_.spinner) {
      return refuse(table_place("number"), "a move needs the number pressed",
                    fmt::format("Give one from 1 to {}.", rules_.spinner));
    }
    const auto side = static_cast<int>(std::find(rules_.die.begin(), rules_.die.end(), face) - rules_.die.begin());
    if (side == rules_.faces) {
      return refuse(table_place("face"), "a move needs a face of this edition's die",
                    fmt::format("Give one such as '{}'.", kFaceNames[rules_.die[0]]));
    }
    return list_moves(rules_, state_, rules_.press(number, side));
  }

  bool stand_on_speedway() {
    state_.car = state_.mover * kMaxCars + position_.table.small("car", 1) - 1;
    if (position_.table.has("car") && state_.is_on_track(state_.car) &&
        rules_.kinds[state_.spaces[state_.car]] == kSpeedway)
      return true;
    refuse(table_place("car"), "this decision needs a car that is on a speedway space", "Give its number, from 1.");
    return false;
  }

  // The car that earned the pegs has yet to act on its space, or to leave the speedway.
  void carry_on_after_pegs() {
    const bool racing = position_.table.flag("in_speedway");
    state_.after_pegs = racing ? Phase::leave_speedway : Phase::act;
    state_.car = state_.mover * kMaxCars + position_.table.small("car", 1) - 1;
    if (racing) {
      stand_on_speedway();
    } else if (!state_.is_on_track(state_.car)) {
      refuse(table_place("car"), "that car is not on the track",
             "Give the number of the car that has just been driven.");
    }
  }

  int pick_cars(int amount) {
    const CarSet own = cars_of(state_.mover);
    state_.peg_seat = state_.mover;
    state_.card_amount = amount;
    state_.pegs_left = position_.decision == kRemovePeg ? -amount : amount;
    state_.candidates = state_.on_track & (position_.decision == kSendBack ? ~own : own);
    if (position_.decision != kSendBack && (position_.table.has("car") || position_.table.flag("in_speedway")))
      carry_on_after_pegs();
    if (position_.decision == kRemovePeg) state_.candidates &= state_.with_pegs;
    return count_cars(state_.candidates);
  }

  const EditionData& data_;
  const Rules& rules_;
  const Position& position_;
  Faults& faults_;
  State state_;
};

}  // namespace

PositionSpec Game::position_spec(const EditionData& /*data*/) {
  using F = FieldSpec;
  return {{F::number("number", "For a move: the number pressed", 1, kMaxSpinner).optional(),
           F::text("face", "For a move: the die's face", {kFaceNames.begin(), kFaceNames.end()}).optional(),
           F::number("car", "The car, from 1, that is at the speedway or has yet to act on its space", 1, kMaxCars)
               .optional(),
           F::flag("in_speedway", "For pegs: they come from that car's race, so it has yet to leave").optional(),
           F::number("amount", "The pegs still to place or take, or the cars still to send back", 1, kMaxPegChange)
               .optional()},
          {F::texts("cars", "Each car's space, or 'start' or 'home'"),
           F::numbers("pegs", "Each car's pegs", 0, kMaxAmount).optional()}};
}

State Game::set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults) {
  return SetUp(data, rules, position, faults).finish();
}

}  // namespace lifesim::trouble
