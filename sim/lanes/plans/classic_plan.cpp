#include "sim/lanes/plans/classic_plan.h"

namespace lifesim::classic {
namespace {

std::vector<std::int32_t> shares_of(int tiles) {
  std::vector<std::int32_t> shares(1 + kSeats);
  for (int sharers = 1; sharers <= kSeats; ++sharers) shares[sharers] = tiles / sharers;
  return shares;
}

// A row also looks up the space of a player who has yet to start, which is one past the board.
template <class Member>
std::vector<std::int32_t> column_of_board(const Rules& rules, Member member) {
  std::vector<std::int32_t> values = lanes::column_of(rules.spaces, member);
  values.push_back(0);
  return values;
}

// The count of loans must fit too, even if they are never repaid.
Money weight_of_loan(const Rules& rules) { return std::max<Money>(rules.loan_repayment, 1); }

// Effects may bring children to a board that has none.
int children_allowed(const Track& track) {
  constexpr double kLargeFamily = 16;
  return static_cast<int>(std::max(kLargeFamily, track.heaviest_route([&](int space) {
    return (track.kind(space) == kBaby) + 2.0 * (track.kind(space) == kTwins);
  })));
}

// A position may start a player with as many children again as a route may have.
Money holdings_limit(const Rules& rules) {
  constexpr int kBillsInAMove = 5;  // two insurances, a stock, a fine and the space
  const auto real = [](Money amount) { return static_cast<double>(amount); };
  const int most_children = 2 * children_allowed(rules.track);
  double on_space =
      real(std::max(largest(rules.houses.cards, &House::price), largest(rules.salaries.cards, &Salary::tax)));
  double collected = 0;
  for (int space = 0; space < rules.track.size(); ++space) {
    const int kind = rules.track.kind(space);
    const int times = kind == kCollectPerSpin ? rules.track.spinner() : kind == kPayPerChild ? most_children : 1;
    double& most = kind == kCollect || kind == kCollectPerSpin ? collected : on_space;
    most = std::max(most, real(rules.spaces[space].amount) * times);
  }
  const double paid = on_space + real(rules.speeding_fine + rules.auto_insurance + rules.stock_price +
                                      largest(rules.houses.cards, &House::insurance));
  const double loans = real(rules.college_loans) + paid / real(rules.loan) + kBillsInAMove;
  const Money tiles = largest(rules.tiles, &Tile::value) * std::ssize(rules.tiles);
  return lanes::room_for_holdings(
      std::max(collected, paid + real(rules.loan)) + loans * real(weight_of_loan(rules)) +
      lanes::most_pay_added(rules.track, kSeats, largest(rules.salaries.cards, &Salary::salary)) +
      real(rules.college_cash + rules.stock_dividend + largest(rules.houses.cards, &House::resale) + tiles));
}

}  // namespace

LanePlan::LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* book)
    : TrackPlan(edition, setup, book),
      rules(edition),
      loan_weight(weight_of_loan(rules)),
      most_children(children_allowed(track)),
      loan(static_cast<std::int32_t>(rules.loan)),
      no_salary(rules.salaries.none()),
      no_house(rules.houses.none()),
      amounts(column_of_board(rules, &Space::amount)),
      payees(column_of_board(rules, &Space::profession)),
      amounts_are_small(std::ranges::max(amounts) < 1 << (lanes::kLaneBits - 1 - kPayeeBits)),
      professions(lanes::column_of(rules.careers.cards, &Career::row)),
      salaries(lanes::column_of(rules.salaries.cards, &Salary::salary)),
      taxes(lanes::column_of(rules.salaries.cards, &Salary::tax)),
      prices(lanes::column_of(rules.houses.cards, &House::price)),
      premiums(lanes::column_of(rules.houses.cards, &House::insurance)),
      resales(lanes::column_of(rules.houses.cards, &House::resale)),
      estates_shares(shares_of(rules.estates_tiles)),
      tiles(deck_of(rules.tiles, lanes::column_of(rules.tiles, &Tile::value))) {
  for (int space = 0; space <= nowhere; ++space) kinds.push_back(track.kind(space));
  own.shortfall = {lanes::Shortfall::Rule::borrows,
                   field::loans,
                   std::nullopt,
                   static_cast<std::int32_t>(rules.loan),
                   static_cast<std::int32_t>(rules.loan_repayment),
                   kLoans,
                   kRepayments};
  card_rows[kSalaryDeck] = rows_if_recorded(rules.salaries.cards);
  card_rows[kHouseDeck] = rows_if_recorded(rules.houses.cards);
  list_lasting_columns(field::stocks, field::free_stocks.column + 1 - lanes::kOwnColumn);
  for (std::size_t space = 0; amounts_are_small && space < payees.size(); ++space)
    payees[space] |= amounts[space] << kPayeeBits;
  limit_holdings(holdings_limit(rules), rules.worst_case());
}

bool LanePlan::write(const State& state, const SeatOrder& order, lanes::OneGame game) const {
  bool fits = write_table(state, game);
  for (int place = 0; place < players; ++place) fits &= write_player(state, place, order, game);
  game.set(field::pile, state.pile);
  game.set(field::free_stocks, state.free_stocks);
  return fits && holds_tiles(state);
}

// A typed position may have more than the deck.
bool LanePlan::holds_tiles(const State& state) const {
  std::int64_t all_tiles = state.pile + rules.estates_tiles;
  for (const Player& player : state.seats) all_tiles += player.tiles;
  return all_tiles <= tiles.values.size;
}

[[gnu::flatten]] bool LanePlan::write_player(const State& state, int place, const SeatOrder& order,
                                             lanes::OneGame game) const {
  const Player player = state.seats[state.seat_after(state.mover, place)];  // a copy, which no word of `game` can alias
  const bool fits = write_pawn(state, player, place, order, game);
  game.fill(field::salary.of(place), player.salary);
  game.fill(field::house.of(place), player.house);
  game.fill(field::auto_insured.of(place), player.auto_insured);
  game.fill(field::home_insured.of(place), player.home_insured);
  game.fill(field::profession.of(place), player.profession);
  game.fill(field::tiles.of(place), player.tiles);
  game.fill(field::misses_turn.of(place), player.misses_turn);
  game.fill(field::at_estates.of(place), player.at_estates);
  game.fill(field::at_countryside.of(place), player.at_countryside);
  game.fill(field::children.of(place), player.children);
  game.set(field::loans.of(place), player.loans);
  game.set(field::stocks.of(place), player.stocks);
  return fits &&
         static_cast<double>(std::abs(player.cash)) + debt_of(player.loans, loan_weight) <=
             static_cast<double>(most_holdings) &&
         player.children <= std::min(most_children, field::children.ones() - most_children);
}

std::string LanePlan::refusal(const Rules& rules) {
  return lanes::refuse_amounts(rules.worst_case(), holdings_limit(rules), rules.start_cash);
}

}  // namespace lifesim::classic
