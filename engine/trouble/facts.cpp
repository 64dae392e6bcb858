#include "engine/trouble/game.h"

namespace lifesim::trouble {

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
  FactList(facts, ~decisions(kSendBack))
      .reading("car.danger",
               "the rivals' presses in a thousand that land on its space, summed over their cars; 0 at start",
               kReadCarDanger);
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
  move.reading("move.last_car_gain", "the same for those that are a rival's last", kReadLastCarGain);
  move.reading("move.danger", "the rise in danger to the own cars moved", kReadDangerChange);
  move.reading("move.ready_danger", "the same for those that are ready", kReadReadyDangerChange);
  return facts;
}

}  // namespace lifesim::trouble
