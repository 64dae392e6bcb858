#include "sim/lanes/classic_plan.h"

namespace lifesim::classic {
namespace {

std::vector<std::int32_t> shares_of(int tiles) {
  std::vector<std::int32_t> shares(1 + kSeats);
  for (int sharers = 1; sharers <= kSeats; ++sharers) shares[sharers] = tiles / sharers;
  return shares;
}

}  // namespace

LanePlan::LanePlan(const Rules& edition, const LaneSetup& setup)
    : TrackPlan(edition, setup),
      rules(edition),
      loan(static_cast<std::int32_t>(rules.loan)),
      no_salary(rules.salaries.none()),
      no_house(rules.houses.none()),
      amounts(lanes::column_of(rules.spaces, &Space::amount)),
      payees(lanes::column_of(rules.spaces, &Space::profession)),
      professions(lanes::column_of(rules.careers.cards, &Career::row)),
      salaries(lanes::column_of(rules.salaries.cards, &Salary::salary)),
      taxes(lanes::column_of(rules.salaries.cards, &Salary::tax)),
      prices(lanes::column_of(rules.houses.cards, &House::price)),
      premiums(lanes::column_of(rules.houses.cards, &House::insurance)),
      resales(lanes::column_of(rules.houses.cards, &House::resale)),
      estates_shares(shares_of(rules.estates_tiles)),
      tiles(lanes::column_of(rules.tiles, &Tile::value)) {}

std::string LanePlan::refusal(const Rules& rules) {
  const std::string reason = lanes::refuse_deck("tile", rules.tiles.size());
  return reason.empty() ? lanes::refuse_amounts(rules.worst_case()) : reason;
}

}  // namespace lifesim::classic
