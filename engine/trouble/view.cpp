#include "engine/trouble/game.h"

namespace lifesim::trouble {
namespace {

enum Reading {
  kReadPlayers,
  kReadCarsHome,
  kReadCarsOnTrack,
  kReadCarsReady,
  kReadPegsLacking,
  kReadBestRivalCarsHome,
  kReadCarPegs,  // from here on: of the option
  kReadCarStepsHome,
  kReadCarDanger,
  kReadOwnerCarsHome,
  kReadGoesHome,
  kReadSwaps,
  kReadLeavesStart,
  kReadPegsEarned,
  kReadCaptures,
  kReadCapturedPegs,
  kReadLandsOnCard,
  kReadLandsOnSpeedway,
  kReadStepsHomeAfter,
  kReadReadyGain,  // from here on: summed over the cars that the option moves
  kReadOtherGain,
  kReadRivalsGain,
  kReadDangerChange,
  kReadReadyDangerChange,
};

}  // namespace

std::vector<Fact> Game::facts(const Rules& rules) {
  std::vector<Fact> facts;
  FactList always(facts, kEveryDecision);
  always.reading("players", "players at the table", kReadPlayers);
  always.constant("spaces", "spaces in the loop", rules.size);
  always.constant("pegs_needed", "the pegs that make a car ready for home", static_cast<double>(rules.pegs_needed));
  always.reading("cars_home", "own cars at home", kReadCarsHome);
  always.reading("cars_on_track", "own cars on the track", kReadCarsOnTrack);
  always.reading("cars_ready", "own cars that are ready and not yet home", kReadCarsReady);
  always.reading("pegs_lacking", "the pegs that own cars still lack, together", kReadPegsLacking);
  always.reading("best_rival.cars_home", "the most cars that a rival has at home", kReadBestRivalCarsHome);

  FactList car(facts, kEveryDecision);
  car.reading("car.pegs", "the pegs in the car concerned; in a swap, the player's own if either is", kReadCarPegs);
  car.reading("car.steps_home", "the steps that would take it home", kReadCarStepsHome);
  car.reading("car.danger", "the rival presses in a thousand that land on it, summed over rival cars", kReadCarDanger);
  FactList(facts, decisions(kSendBack))
      .reading("owner.cars_home", "the cars that its owner has at home", kReadOwnerCarsHome);

  FactList drive(facts, decisions(kMove));
  drive.reading("move.goes_home", "1 for going home", kReadGoesHome);
  drive.reading("move.swaps", "1 for a swap", kReadSwaps);
  drive.reading("move.leaves_start", "1 if the car leaves start", kReadLeavesStart);
  drive.reading("move.pegs", "the pegs earned on the way", kReadPegsEarned);
  drive.reading("move.to_card", "1 if the car will draw a card", kReadLandsOnCard);
  drive.reading("move.to_speedway", "1 if the car may then enter the speedway", kReadLandsOnSpeedway);

  FactList move(facts, decisions(kMove, kSpeedwayExit));
  move.reading("move.captures", "1 if a rival's car goes back to start", kReadCaptures);
  move.reading("move.captured_pegs", "the pegs in that car", kReadCapturedPegs);
  move.reading("move.steps_home", "the car's steps home afterwards", kReadStepsHomeAfter);
  move.reading("move.ready_gain", "the steps nearer home that own ready cars come", kReadReadyGain);
  move.reading("move.other_gain", "the same for own cars that are not ready", kReadOtherGain);
  move.reading("move.rivals_gain", "the same for rivals' ready cars", kReadRivalsGain);
  move.reading("move.danger", "the rise in danger to the own cars moved", kReadDangerChange);
  move.reading("move.ready_danger", "the same for those that are ready", kReadReadyDangerChange);
  return facts;
}

void View::shift_and_capture(int car, int to) {
  shifts_[shift_count_++] = {car, place_of(car), to};
  const CarSet captured = to < 0 ? 0 : state_.on(to) & ~only(car);
  if (captured != 0) shifts_[shift_count_++] = {std::countr_zero(captured), to, kStart};
}

void View::study(int option) {
  studied_ = option;
  shift_count_ = earned_ = 0;
  const int decision = state_.question.decision;
  if (decision == kMove && option >= state_.drive_count) {
    CarPair pair = state_.swap_of_option(option);
    if (!is_mine(pair.first)) std::swap(pair.first, pair.second);
    shifts_[shift_count_++] = {pair.first, place_of(pair.first), place_of(pair.second)};
    shifts_[shift_count_++] = {pair.second, place_of(pair.second), place_of(pair.first)};
  } else if (decision == kMove) {
    const Drive drive = state_.drives[option];
    earned_ = pegs_on_the_way(rules_, state_, drive);
    shift_and_capture(drive.car, drive.goes_home() ? kHome : rules_.wrap(state_.spaces[drive.car] + state_.steps));
  } else if (decision == kSpeedwayExit) {
    shift_and_capture(state_.car, exit_of_option(rules_, state_, option));
  } else {
    const int car = decision == kEnterSpeedway ? state_.car : nth_car(state_.candidates, option);
    shift_and_capture(car, place_of(car));
  }
}

int View::steps_home(int car, int place) const {
  if (place == kHome) return 0;
  return 1 + (place == kStart ? rules_.size : rules_.steps_between(place, state_.turn_offs[owner_of(car)]));
}

int View::danger(int car, int place) const {
  if (place < 0) return 0;
  int presses = 0;
  const CarSet rivals = ~state_.at_home & ~cars_of(owner_of(car)) & ((1U << kAllCars) - 1);
  for (CarSet left = rivals; left != 0; left &= left - 1) {
    const int rival = std::countr_zero(left);
    const int* reaching = state_.is_on_track(rival) ? rules_.presses_reaching.data() : rules_.presses_entering.data();
    presses += reaching[rules_.steps_between(state_.spaces[rival], place)];
  }
  return presses * 1000 / (rules_.spinner * static_cast<int>(rules_.die.size()));
}

std::int64_t View::read_player(int reading) const {
  const int seat = state_.question.seat;
  if (reading == kReadPlayers) return state_.players;
  if (reading == kReadCarsHome) return state_.cars_home(seat);
  if (reading == kReadCarsOnTrack) return count_cars(state_.on_track & cars_of(seat));
  std::int64_t total = 0;
  if (reading == kReadBestRivalCarsHome) {
    for (int place = 1; place < state_.players; ++place) {
      total = std::max<std::int64_t>(total, state_.cars_home(state_.seat_after(seat, place)));
    }
    return total;
  }
  for (CarSet left = cars_of(seat) & ~state_.at_home; left != 0; left &= left - 1) {
    const int car = std::countr_zero(left);
    total +=
        reading == kReadCarsReady ? is_ready(car) : std::max<std::int64_t>(0, rules_.pegs_needed - state_.pegs[car]);
  }
  return total;
}

std::int64_t View::read_change(int reading) const {
  std::int64_t total = 0;
  for (int index = 0; index < shift_count_; ++index) {
    const Shift& shift = shifts_[index];
    if (is_mine(shift.car) == (reading == kReadRivalsGain)) continue;
    if (reading != kReadDangerChange && is_ready(shift.car) == (reading == kReadOtherGain)) continue;
    total += reading >= kReadDangerChange ? danger(shift.car, shift.to) - danger(shift.car, shift.from)
                                          : steps_home(shift.car, shift.from) - steps_home(shift.car, shift.to);
  }
  return total;
}

std::int64_t View::read(int reading, int option) {
  if (reading < kReadCarPegs) return read_player(reading);
  if (option != studied_) study(option);
  const Shift& shift = shifts_[0];
  const bool captures = shift_count_ == 2 && shifts_[1].to == kStart;
  const bool swaps = shift_count_ == 2 && !captures;
  const auto lands_on = [&](Kind kind) { return !swaps && shift.to >= 0 && rules_.kinds[shift.to] == kind; };
  switch (reading) {
    case kReadCarPegs: return state_.pegs[shift.car];
    case kReadCarStepsHome: return steps_home(shift.car, shift.from);
    case kReadCarDanger: return danger(shift.car, shift.from);
    case kReadOwnerCarsHome: return state_.cars_home(owner_of(shift.car));
    case kReadGoesHome: return shift.to == kHome;
    case kReadSwaps: return swaps;
    case kReadLeavesStart: return shift.from == kStart;
    case kReadPegsEarned: return earned_;
    case kReadCaptures: return captures;
    case kReadCapturedPegs: return captures ? state_.pegs[shifts_[1].car] : 0;
    case kReadLandsOnCard: return lands_on(kCard);
    case kReadLandsOnSpeedway: return lands_on(kSpeedway);
    case kReadStepsHomeAfter: return steps_home(shift.car, shift.to);
    default: return read_change(reading);
  }
}

}  // namespace lifesim::trouble
