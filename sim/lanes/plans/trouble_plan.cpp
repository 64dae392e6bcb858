#include "sim/lanes/plans/trouble_plan.h"

#include "engine/trouble/game.h"
#include "sim/lanes/decisions.h"
#include "sim/lanes/machine/builder.h"

namespace lifesim::trouble {
namespace {

using lanes::Range;

// Each is generous, but for a reading that the kind of option settles.
std::vector<Range> reading_ranges(const LanePlan& plan, bool of_swaps) {
  constexpr double kMostDanger = 1000 * kAllCars;
  const double most_gain = 2 * (plan.size + 1);
  std::vector<Range> ranges(kReadReadyDangerChange + 1, {-most_gain, most_gain});
  const auto set = [&](std::initializer_list<Reading> readings, Range range) {
    for (const Reading reading : readings) ranges[reading] = range;
  };
  set({kReadPlayers}, {1.0 * plan.players, 1.0 * plan.players});
  set({kReadCarsHome, kReadCarsOnTrack, kReadCarsReady, kReadBestRivalCarsHome, kReadOwnerCarsHome}, {0, kMaxCars});
  set({kReadPegsLacking, kReadCarPegs, kReadPegsEarned, kReadCapturedPegs}, {0, kMaxCars * kMostPegs});
  set({kReadCarDanger, kReadDangerChange, kReadReadyDangerChange}, {-kMostDanger, kMostDanger});
  set({kReadGoesHome, kReadLeavesStart, kReadCaptures, kReadLandsOnCard, kReadLandsOnSpeedway}, {0, 1});
  set({kReadSwaps}, {0, 0});
  if (!of_swaps) return ranges;
  set({kReadSwaps}, {1, 1});
  set({kReadGoesHome, kReadLeavesStart, kReadPegsEarned, kReadCaptures, kReadCapturedPegs, kReadLandsOnCard,
       kReadLandsOnSpeedway},
      {0, 0});
  return ranges;
}

Formula formula_of(const Program& program, LanePlan& plan, bool of_swaps) {
  const std::vector<Range> ranges = reading_ranges(plan, of_swaps);
  lanes::Builder builder(plan.code);
  Formula formula{builder.add_routine()};
  builder.begin_routine(kLuckyReading + 1);
  const auto read = [&](int reading) { return builder.input(reading, ranges[reading]); };
  builder.give(lanes::value_of(builder, program, read, builder.input(kLuckyReading, {0, 1})));
  builder.end_routine(formula.routine);
  formula.wanted = plan.code.routines[formula.routine].inputs;
  return formula;
}

}  // namespace

LanePlan::LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* /*none*/)
    : rules(edition),
      orders(setup.orders),
      cancelled(*setup.cancelled),
      players(static_cast<int>(setup.lineup.size())),
      everyone((1 << players) - 1),
      cars(rules.cars),
      size(rules.size),
      pegs_needed(static_cast<int>(rules.pegs_needed)),
      halfway_turn(setup.halfway_turn),
      start(Game::start(rules, players)),
      turn_offs({start.turn_offs.begin(), start.turn_offs.end()}),
      speedway_pegs(rules.speedway_pegs),
      threats(rules.threats(0, size, 0), rules.threats(kThreats - 1, 0, size)),
      threats_stride(static_cast<int>(rules.threats(1, 0, 0) - rules.threats(0, 0, 0))) {
  std::vector<std::int32_t> steps;
  std::vector<std::int32_t> swaps;
  for (const Face face : rules.die) {
    steps.push_back(kFaceSteps[face]);
    swaps.push_back(face == kSwitch);
  }
  face_steps = lanes::LookUp(steps);
  face_swaps = lanes::LookUp(swaps);
  for (const auto& bits : kByteBits.nth) nth_drive.insert(nth_drive.end(), bits.begin(), bits.end());
  for (const CarPair pair : kCarPairs) pairs.push_back(pair.first | pair.second << 8);
  list_deciders(setup.lineup);
  list_drives();
  list_cards();
  if (size <= kThreatsAtOnce) list_threat_rows();
}

void LanePlan::list_deciders(const std::vector<Strategy>& lineup) {
  const std::vector<lanes::DecisionPlan> decisions = lanes::plan_decisions(lineup);
  for (const Decision decision : {kAddPeg, kRemovePeg})
    peg_ranks[decision == kRemovePeg] = PegRanks(rules, decision, decisions[decision], kMostPegs);
  for (int decision = 0; decision < kDecisions; ++decision) {
    Deciders& those = deciders[decision];
    those.all_alike = decisions[decision].all_alike;
    those.always_yes = decisions[decision].always_yes;
    for (const lanes::SharedChooser& shared : decisions[decision].choosers) {
      const Chooser& chooser = *shared.chooser;
      needs_whims |= chooser.needs_luck;
      (chooser.kind == Chooser::Kind::random ? those.at_random : those.by_score) |= shared.players;
      if (chooser.kind == Chooser::Kind::random) continue;
      those.scores_need_luck |= chooser.needs_luck;
      those.scorings.push_back({shared.players, formula_of(chooser.program, *this, false)});
      if (decision == kMove) those.scorings.back().of_swaps = formula_of(chooser.program, *this, true);
    }
  }
}

void LanePlan::list_drives() {
  for (int steps = -rules.spinner; steps <= 2 * rules.spinner; ++steps) {
    for (int from = 0; from < size; ++from) {
      const Route route = rules.route(from, steps);
      drives.push_back(route.to | rules.kinds[route.to] << kKindShift | route.pegs << kPegsShift);
    }
  }
  // No press goes further than kLongestDrive, so a longer way home is never read.
  const auto pegs_for = [&](int from, int steps) {
    return rules.pegs_for_passing(from, std::min(steps, kLongestDrive));
  };
  for (int seat = 0; seat < players; ++seat) {
    std::vector<std::int32_t> pegs(size);
    for (int from = 0; from < size; ++from)
      pegs[from] = pegs_for(from, rules.steps_between(from, start.turn_offs[seat]));
    pegs_to_turn_off[seat] = lanes::ShortLookUp(pegs);
  }
  pegs_in_a_lap = pegs_for(0, size);
}

void LanePlan::list_cards() {
  for (const Card& card : rules.cards) {
    int amount = card.amount;
    if (card.effect == kMoveCar) amount = rules.wrap(amount);
    if (card.effect == kSendCarsBack) amount = std::clamp(amount, 0, kAllCars);
    cards.push_back(amount * (1 << kEffectBits) + card.effect);
  }
}

void LanePlan::list_threat_rows() {
  threat_rows.resize(std::size_t{kThreats} * kThreatsAtOnce);
  for (int threat = 0; threat < kThreats; ++threat) {
    for (int from = 0; from < size; ++from) {
      for (int to = 0; to < size; ++to)
        threat_rows[threat * kThreatsAtOnce + from].words[to / 2] |= *rules.threats(threat, from, to) << to % 2 * 16;
    }
  }
}

bool LanePlan::write(const State& state, const SeatOrder& order, lanes::OneGame game) const {
  for (int car = 0; car < kAllCars; ++car) game.set({car}, word_of(state, car));
  game.set(field::order, 0);
  for (int seat = 0; seat < players; ++seat) game.fill(field::player(seat), order[seat]);
  return std::ranges::max(state.pegs) < kMostPegs;
}

std::string LanePlan::refusal(const Rules& rules) {
  return rules.pegs_needed >= kMostPegs ? "a car needs more than 65,534 pegs" : "";
}

}  // namespace lifesim::trouble
