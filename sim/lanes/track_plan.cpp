#include "sim/lanes/track_plan.h"

namespace lifesim::lanes {

TrackPlan::TrackPlan(const Track& board, const LaneSetup& setup)
    : track(board),
      orders(setup.orders),
      players(static_cast<int>(setup.lineup.size())),
      halfway_turn(setup.halfway_turn),
      deal(setup.deal),
      recorded(setup.recorded),
      by_players(players),
      decisions(plan_decisions(setup.lineup)),
      spinner(track.spinner()),
      nowhere(track.nowhere()),
      hops(track.hop_words()) {
  // A row looks up a hop for a player who has yet to start too, and then ignores it.
  hops.resize(std::max<std::size_t>(hops.size(), static_cast<std::size_t>(nowhere + 1) * spinner));
  if (decisions[kFork].interested == 0 && !recorded) {
    take_first_branches();
  } else {
    list_branches();
  }
}

void TrackPlan::list_lasting_columns(int per_player, int of_table) {
  const auto add = [&](int first, int count) {
    for (int column = first; column < first + count; ++column) lasting_columns.push_back(column);
  };
  for (int place = 0; place < players; ++place) add(place * kColumnsPerPlayer, per_player);
  add(kTableColumn, field::luck(0).column - kTableColumn);
  add(field::halfway(0).column, players);
  add(kOwnColumn, of_table);
}

void TrackPlan::take_first_branches() {
  for (std::int32_t& bits : hops) {
    for (Hop hop{bits}; hop.steps_left() > 0; hop = {bits})
      bits =
          track.hop(track.branch_path(hop.space(), 0), hop.steps_left()).bits + (hop.pay_days() << Hop::kPayDaysShift);
  }
}

void TrackPlan::list_branches() {
  branches.resize(track.size());
  branch_spaces.resize(hops.size() / spinner);
  for (int space = 0; space < track.size(); ++space) {
    branches[space] = static_cast<int>(track.next(space).size());
    most_branches = std::max(most_branches, branches[space]);
    for (int branch = 0; branches[space] > 1 && branch < branches[space]; ++branch)
      branch_spaces[track.branch_path(space, branch)] = track.next(space)[branch];
  }
}

bool TrackPlan::write_table(const CommonTrackState& table, OneGame game) const {
  game.clear(field::halfway(0).column, players);
  game.set(field::phase, kTurnOver);
  game.set(field::turns, table.turns);
  game.set(field::moves, table.moves);
  game.set(field::working, table.working);
  game.set(field::card_held_back, 0);
  return table.deal.seat == kNobody;
}

bool TrackPlan::write_pawn(const CommonTrackState& table, const Pawn pawn, int place, const SeatOrder& order,
                           OneGame game) const {
  const int seat = table.seat_after(table.mover, place);
  const int spins = table.spins[seat];
  const int player = order[seat];
  const bool has_yet_to_start = pawn.space == nowhere;
  game.clear(place * kColumnsPerPlayer, kColumnsPerPlayer);
  game.set(field::cash.of(place), pawn.cash);
  game.fill(field::space.of(place), pawn.space);
  game.fill(field::seat.of(place), seat);
  game.fill(field::spins.of(place), spins);
  game.fill(field::career.of(place), pawn.career);
  game.fill(field::player.of(place), player);
  game.fill(field::degree.of(place), pawn.degree);
  game.fill(field::college.of(place), pawn.college);
  game.fill(field::retired.of(place), pawn.retired);
  return spins < kMostSpins && !(has_yet_to_start && (pawn.degree || pawn.college));
}

Money room_for_holdings(double most_added) { return static_cast<Money>(std::max(-1.0, INT32_MAX - most_added)); }

// Each step of a move, and each bump, may be to a pay day.
double most_pay_added(const Track& track, int players, Money top_salary) {
  const double on_route = track.heaviest_route([&](int space) { return track.kind(space) == kPayDay ? 1.0 : 0.0; });
  const double in_a_move = std::min<double>(on_route, track.spinner() + players);
  return (in_a_move + std::ranges::max(track.sure_pay_days())) * static_cast<double>(top_salary);
}

// Half of what a lane holds, so that the sum or difference of any two amounts fits.
bool might_overflow(double worst_case) { return worst_case > static_cast<double>(kMaxAmount); }

std::string refuse_lineup(const std::vector<Strategy>& lineup) {
  for (const Strategy& strategy : lineup) {
    for (const Chooser& chooser : strategy.choosers) {
      if (chooser.kind == Chooser::Kind::callback) return "a rule in C++ or Python decides one game at a time";
    }
  }
  return "";
}

std::string refuse_amounts(double worst_case, Money most_holdings, Money start_cash) {
  return might_overflow(worst_case) && most_holdings < start_cash ? "a single move might overflow a lane" : "";
}

}  // namespace lifesim::lanes
