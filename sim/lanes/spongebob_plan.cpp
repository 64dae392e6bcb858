#include "sim/lanes/spongebob_plan.h"

#include <numeric>

namespace lifesim::spongebob {
namespace {

constexpr int kMostTilesOnACard = 100;  // the lanes cash tiles in one at a time

std::vector<std::int32_t> indices(std::size_t count) {
  std::vector<std::int32_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace

LanePlan::LanePlan(const Rules& edition, const LaneSetup& setup)
    : TrackPlan(edition, setup),
      rules(edition),
      salaries(lanes::column_of(rules.careers.cards, &Career::salary)),
      fees(lanes::column_of(rules.pets.cards, &Pet::fee)),
      rents(lanes::column_of(rules.homes.cards, &Home::rent)),
      home_values(lanes::column_of(rules.homes.cards, &Home::value)),
      prizes(lanes::column_of(rules.tickets, &Card::amount)),
      winning_numbers(lanes::column_of(rules.tickets, &Card::numbers)),
      life(lanes::column_of(rules.life_cards, &Card::amount)),
      expense(lanes::column_of(rules.expenses, &Card::amount)),
      raffle(indices(rules.tickets.size())) {}

std::string LanePlan::refusal(const Rules& rules) {
  if (largest(rules.life_cards, &Card::amount) > kMostTilesOnACard)
    return "a Life card gives more than " + std::to_string(kMostTilesOnACard) + " tiles";
  for (const std::string& reason :
       {lanes::refuse_deck("life", rules.life_cards.size()), lanes::refuse_deck("expense", rules.expenses.size()),
        lanes::refuse_deck("raffle", rules.tickets.size())}) {
    if (!reason.empty()) return reason;
  }
  return lanes::refuse_amounts(rules.worst_case());
}

}  // namespace lifesim::spongebob
