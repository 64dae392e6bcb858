#include <bit>

#include "engine/spongebob/game.h"

namespace lifesim::spongebob {
namespace {

void add_ticket_facts(const Rules& rules, FactList raffle) {
  const auto spinner = static_cast<double>(rules.track.spinner());
  std::vector<double> chances;
  std::vector<double> expected;
  for (const Card& ticket : rules.tickets) {
    chances.push_back(std::popcount(ticket.numbers) / spinner);
    expected.push_back(static_cast<double>(std::popcount(ticket.numbers) * ticket.amount) / spinner);
  }
  raffle.constant("ticket.price", "what the ticket costs", static_cast<double>(rules.ticket_price));
  raffle.column("ticket.prize", "what it wins", kReadCard, rules.tickets, &Card::amount);
  raffle.table("ticket.chance", "the chance that it wins", kReadCard, chances);
  raffle.table("ticket.expected", "chance times prize, without rounding error", kReadCard, expected);
}

void add_fork_facts(const Track& track, FactList fork) {
  const auto is = [&](int kind) { return [&track, kind](int space) { return track.kind(space) == kind ? 1.0 : 0.0; }; };
  fork.table("branch.life_spaces", "Life spaces to the end by this branch", kReadBranch, track.onward(is(kLife)));
  fork.table("branch.expenses", "Expense spaces to the end by this branch", kReadBranch, track.onward(is(kExpense)));
  fork.table("branch.rents", "rent spaces to the end by this branch", kReadBranch, track.onward(is(kRent)));
}

}  // namespace

std::vector<Fact> Game::facts(const Rules& rules) {
  std::vector<Fact> facts = track_facts(rules.track);

  FactList always(facts, kEveryDecision);
  always.column("salary", "the salary held, or 0", kReadCareer, rules.careers.cards, &Career::salary);
  always.column("rent", "the rent of the home held, or 0", kReadHome, rules.homes.cards, &Home::rent);
  always.reading("prizes", "the prizes of the tickets won", kReadPrizes);
  always.table("rents_ahead", "rent spaces still ahead", kReadSpace, rules.track.ahead(kRent));
  always.table("expenses_ahead", "Expense spaces still ahead", kReadSpace, rules.track.ahead(kExpense));

  Money best_open_salary = 0;
  for (int card = 0; card < rules.open_careers; ++card)
    best_open_salary = std::max(best_open_salary, rules.careers[card].salary);
  always.constant("best_open_salary", "the highest salary in the deck that needs no degree",
                  static_cast<double>(best_open_salary));

  FactList(facts, decisions(kCareer, kJobSwap))
      .column("card.salary", "the career's salary", kReadCard, rules.careers.cards, &Career::salary);
  FactList(facts, decisions(kJobSwap))
      .table("keep", "1 for the present career", kReadOption, keep_table(1 + kMaxOffer));
  FactList(facts, decisions(kPet)).column("card.fee", "the pet's fee", kReadCard, rules.pets.cards, &Pet::fee);

  FactList home(facts, decisions(kHome));
  home.column("card.rent", "the home's rent", kReadCard, rules.homes.cards, &Home::rent);
  home.column("card.value", "what the home counts at the end", kReadCard, rules.homes.cards, &Home::value);

  add_ticket_facts(rules, FactList(facts, decisions(kBuyTicket)));
  add_fork_facts(rules.track, FactList(facts, decisions(kFork)));
  return facts;
}

}  // namespace lifesim::spongebob
