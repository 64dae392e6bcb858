#include "sim/lanes/plans/track_plan.h"

namespace lifesim::lanes {

namespace {

// Half of what a lane holds, so that the sum or difference of any two amounts fits.
bool might_overflow(double worst_case) { return worst_case > static_cast<double>(kMaxAmount); }

}  // namespace

TrackPlan::TrackPlan(const Track& board, Money cash, const LaneSetup& setup, const own::Rulebook* book)
    : track(board),
      orders(setup.orders),
      cancelled(setup.cancelled),
      players(static_cast<int>(setup.lineup.size())),
      halfway_turn(setup.halfway_turn),
      forcings(setup.forcings),
      recorded(setup.recorded),
      by_players(players),
      decisions(plan_decisions(setup.lineup)),
      route_decision(book != nullptr ? book->route_decision : kCollege),
      fork_decision(book != nullptr ? book->fork_decision : kFork),
      start_cash(static_cast<std::int32_t>(cash)),
      own{book},
      spinner(track.spinner()),
      longest_hop(spinner),
      nowhere(track.nowhere()),
      hops(track.hop_words()) {
  for (const Forcing& forcing : forcings) {
    if (forcing.way != Forcing::Way::none) decisions[forcing.decision].interested |= 1;
  }
  // A row looks up a hop for a player who has yet to start too, and then ignores it.
  hops.resize(std::max<std::size_t>(hops.size(), static_cast<std::size_t>(nowhere + 1) * spinner));
  if (book == nullptr && decisions[kFork].interested == 0 && !recorded) {
    take_first_branches();
  } else {
    list_branches();
  }
}

void TrackPlan::list_lasting_columns(Field last_of_player, int of_table) {
  const auto add = [&](int first, int count) {
    for (int column = first; column < first + count; ++column) lasting_columns.push_back(column);
  };
  for (int column = 0; column < kTableColumn; column += kMaxPlayers) {
    if (column <= last_of_player.column || (has_own_rules() && column >= field::draws.column)) add(column, players);
  }
  add(kTableColumn, field::luck(0).column - kTableColumn);
  add(field::halfway(0).column, players);
  add(kOwnColumn, of_table);
  add(field::forcing.column, forcings.size() > 1 ? 1 : 0);
  if (has_own_rules()) add(field::record.column, field::side_move.column - field::record.column);
}

void TrackPlan::limit_holdings(Money most, double worst_case) {
  const Money small = most - (INT32_MAX - kMostInOwnRules);
  may_overflow = might_overflow(worst_case);
  has_small_amounts = has_own_rules() || worst_case <= static_cast<double>(small);
  most_holdings = has_small_amounts ? small : most;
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
  for (int column = place; column < kTableColumn; column += kMaxPlayers) game.set({column}, 0);
  game.set(field::cash.of(place), pawn.cash);
  game.fill(field::space.of(place), pawn.space);
  game.fill(field::seat.of(place), seat);
  game.fill(field::spins.of(place), spins);
  game.fill(field::career.of(place), pawn.career);
  game.fill(field::player.of(place), player);
  game.fill(field::degree.of(place), pawn.degree);
  game.fill(field::college.of(place), pawn.college);
  game.fill(field::retired.of(place), pawn.retired);
  return spins < kMostSpins;
}

std::string_view TrackPlan::broken_invariant(OneGame game) const {
  int working = 0;
  for (int place = 0; place < players; ++place) {
    if (game.get(field::seat.of(place)) != (game.get(field::seat) + place) % players)
      return "the players are out of turn";
    if (game.get(field::space.of(place)) > nowhere) return "a pawn is off the board";
    working += 1 - game.get(field::retired.of(place));
  }
  const bool is_halted = has_own_rules() && game.get(field::halted) != 0;
  return is_halted || working == game.get(field::working) ? "" : "the working players are miscounted";
}

Money room_for_holdings(double most_added) { return static_cast<Money>(std::max(-1.0, INT32_MAX - most_added)); }

// Each step of a move, and each bump, may be to a pay day.
double most_pay_added(const Track& track, int players, Money top_salary) {
  const double on_route = track.heaviest_route([&](int space) { return track.kind(space) == kPayDay ? 1.0 : 0.0; });
  const double in_a_move = std::min<double>(on_route, track.spinner() + players);
  return (in_a_move + std::ranges::max(track.sure_pay_days())) * static_cast<double>(top_salary);
}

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
