#include "engine/trouble/game.h"

#include <fmt/format.h>

#include "engine/core/option_names.h"

namespace lifesim::trouble {
namespace {

enum MoveGroup { kDriveGroup, kHomeGroup, kSwapGroup };

std::string car_label(const State& state, int car) {
  const std::string owner = owner_of(car) == state.question.seat ? "" : fmt::format("seat {}'s ", owner_of(car) + 1);
  return fmt::format("{}car {}", owner, car % kMaxCars + 1);
}

}  // namespace

State Game::start(const Rules& rules, int players) {
  State state;
  state.players = players;
  state.unused_cars = kMaxCars - rules.cars;
  for (int seat = 0; seat < players; ++seat) state.turn_offs[seat] = rules.turn_off(seat, players);
  for (int car = 0; car < kAllCars; ++car) {
    state.spaces[car] = static_cast<std::int16_t>(state.turn_offs[owner_of(car)]);
    if (owner_of(car) >= players || car % kMaxCars >= rules.cars) state.at_home |= only(car);
  }
  state.deck = Deck(static_cast<int>(rules.cards.size()));
  return state;
}

// Each peg that a car needs counts 1, and getting it home counts as many again, plus 1.
Money Game::standing(const Rules& rules, const State& state, int seat) {
  Money points = state.cars_home(seat) * (rules.pegs_needed + 1);
  for (int car = 0; car < rules.cars; ++car) points += std::min(state.pegs[seat * kMaxCars + car], rules.pegs_needed);
  return points;
}

// About when a player's cars would have gone half a lap each.
int Game::halfway_round(const Rules& rules) { return std::max(1, rules.cars * rules.size / (rules.spinner + 1)); }

std::string Game::option_text(const EditionData& data, const Rules& rules, const State& state, int option) {
  const int decision = state.question.decision;
  if (decision == kEnterSpeedway) return yes_or_no(option);
  if (decision == kSpeedwayExit) return space_label(data, rules.rows[exit_of_option(rules, state, option)]);
  if (decision != kMove) return car_label(state, nth_car(state.candidates, option));
  if (option >= state.drive_count) {
    const CarPair pair = swap_of_option(state, option);
    return fmt::format("swap {} with {}", car_label(state, pair.first), car_label(state, pair.second));
  }
  const Drive drive = drive_of_option(state, option);
  if (drive.goes_home) return car_label(state, drive.car) + " home";
  const int to = rules.route(state.spaces[drive.car], state.steps).to;
  return fmt::format("{} to {}", car_label(state, drive.car), data.board[rules.rows[to]].id());
}

std::vector<std::string> Game::option_groups(const EditionData& data, int decision) {
  if (decision == kMove) return {"drive", "go home", "swap"};
  if (decision == kSpeedwayExit) return ids_of(data.board);
  return plain_option_groups(spec().decisions[decision]);
}

int Game::option_group(const Rules& rules, const State& state, int option) {
  if (state.question.decision == kSpeedwayExit) return rules.rows[exit_of_option(rules, state, option)];
  if (state.question.decision != kMove) return std::min(option, 1);
  if (option >= state.drive_count) return kSwapGroup;
  return drive_of_option(state, option).goes_home ? kHomeGroup : kDriveGroup;
}

std::string_view Game::broken_invariant(const Rules& rules, const State& state) {
  if ((state.on_track & state.at_home) != 0) return "a car is both home and on the track";
  CarSet found = 0;
  for (int space = 0; space < rules.size; ++space) {
    if ((found & state.on(space)) != 0) return "a car is on two spaces";
    found |= state.on(space);
  }
  if (found != state.on_track) return "the cars on the spaces are not those on the track";
  for (int car = 0; car < state.players * kMaxCars; ++car) {
    if (car % kMaxCars >= rules.cars) continue;
    if (state.pegs[car] < 0) return "pegs are negative";
    if (((state.with_pegs & only(car)) != 0) != (state.pegs[car] > 0))
      return "the set of cars with pegs is out of date";
    if (state.is_on_track(car) && state.on(state.spaces[car]) != only(car)) return "two cars share a space";
    if ((state.at_home & only(car)) != 0 && state.pegs[car] < rules.pegs_needed)
      return "a car is home without its pegs";
  }
  return state.deck.holds_distinct_cards() ? "" : "the deck holds a card twice";
}

}  // namespace lifesim::trouble
