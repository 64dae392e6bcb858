#include "engine/classic/game.h"

namespace lifesim::classic {
namespace {

double amount_on(const Rules& rules, int space, int kind) {
  return rules.track.kind(space) == kind ? static_cast<double>(rules.spaces[space].amount) : 0.0;
}

double tiles_on(const Rules& rules, int space) { return gives_tile(rules.track.kind(space)) ? 1.0 : 0.0; }

double money_on(const Rules& rules, int space) {
  return amount_on(rules, space, kCollect) - amount_on(rules, space, kPay) +
         amount_on(rules, space, kCollectPerSpin) * (rules.track.spinner() + 1) / 2;
}

double mean_of(const HeldDeck<Salary>& salaries, Money Salary::* member) {
  double total = 0;
  for (const Salary& card : salaries.cards) total += static_cast<double>(card.*member);
  return total / salaries.none();
}

// For each career card, the bills ahead of each space that go to its holder. Taxes count at the deck's mean.
std::vector<std::vector<double>> fees_ahead(const Rules& rules) {
  const double mean_tax = mean_of(rules.salaries, &Salary::tax);
  std::vector<std::vector<double>> by_card;
  by_card.reserve(rules.careers.cards.size());
  for (const Career& career : rules.careers.cards) {
    by_card.push_back(rules.track.ahead([&](int space) {
      if (career.row == kNoProfession || rules.spaces[space].profession != career.row) return 0.0;
      return rules.track.kind(space) == kTaxes ? mean_tax : static_cast<double>(rules.spaces[space].amount);
    }));
  }
  return by_card;
}

void add_player_facts(const Rules& rules, FactList always) {
  const Track& track = rules.track;
  always.column("salary", "the salary held, or 0", kReadSalary, rules.salaries.cards, &Salary::salary);
  always.constant("mean_salary", "the mean of the salary deck", mean_of(rules.salaries, &Salary::salary));
  always.reading("loans", "loans owed", kReadLoans);
  always.reading("net_cash", "cash minus repayments due", kReadNetCash);
  always.reading("children", "children", kReadChildren);
  always.reading("stocks", "stocks held", kReadStocks);
  always.table("auto_insured", "1 with car insurance", kReadAutoInsured, {0, 1});
  always.table("home_insured", "1 with home insurance", kReadHomeInsured, {0, 1});
  always.reading("pile", "tiles left in the pile", kReadPile);
  always.constant("mean_tile", "the mean value of a tile, which is how worth counts one",
                  static_cast<double>(rules.mean_tile));
  always.reading("best_rival.net_cash", "the highest net cash among the rivals", kReadBestRivalNetCash);
  always.reading("best_rival.salary", "the highest salary among working rivals", kReadBestRivalSalary);
  always.reading("best_rival.cash_outlook", "the highest outlook among the rivals, tiles aside",
                 kReadBestRivalCashOutlook);
  always.reading("rival_spaces_ahead", "spaces that the rivals have left to go, together", kReadRivalSpacesAhead);
  always.table("trades_ahead", "trade_salary spaces still ahead", kReadSpace, track.ahead(kTradeSalary));
  always.table("auto_losses_ahead", "the sum of the pay_unless_auto spaces ahead", kReadSpace,
               track.ahead([&](int space) { return amount_on(rules, space, kPayUnlessAuto); }));
  always.table("home_losses_ahead", "the sum of the pay_unless_home spaces ahead", kReadSpace,
               track.ahead([&](int space) { return amount_on(rules, space, kPayUnlessHome); }));
}

void add_price_facts(const Rules& rules, std::vector<Fact>& facts) {
  const auto real = [](Money amount) { return static_cast<double>(amount); };
  FactList(facts, decisions(kBuyAutoInsurance)).constant("price", "what it costs", real(rules.auto_insurance));
  FactList(facts, decisions(kBuyHomeInsurance))
      .column("price", "what it costs", kReadHouse, rules.houses.cards, &House::insurance);
  FactList(facts, decisions(kBuyStock)).constant("price", "what it costs", real(rules.stock_price));
  FactList(facts, decisions(kBuyStock))
      .constant("dividend", "what a stock pays on its number", real(rules.stock_dividend));
  std::vector<Space> spaces = rules.spaces;
  spaces.emplace_back();  // for `nowhere`
  FactList(facts, decisions(kEnrol)).column("price", "what it costs", kReadSpace, spaces, &Space::amount);
}

void add_fork_facts(const Rules& rules, FactList fork) {
  const Track& track = rules.track;
  const auto each_space = [&](const Track::Weight& weight) {
    std::vector<double> values(track.size());
    for (int space = 0; space < track.size(); ++space) values[space] = weight(space);
    return values;
  };
  const Track::Weight money = [&](int space) { return money_on(rules, space); };
  const Track::Weight tiles = [&](int space) { return tiles_on(rules, space); };
  const Track::Weight trades = [&](int space) { return track.kind(space) == kTradeSalary ? 1.0 : 0.0; };
  const Track::Weight stock = [&](int space) { return track.kind(space) == kStockGain ? 1.0 : 0.0; };
  fork.table("branch.money", "collect minus pay spaces, to the end by this branch", kReadBranch, track.onward(money));
  fork.table("branch.tiles", "tile spaces to the end by this branch", kReadBranch, track.onward(tiles));
  fork.table("branch.trades", "trade_salary spaces to the end by this branch", kReadBranch, track.onward(trades));
  fork.table("landing.money", "collected or paid where this move would end, bumps aside", kReadLanding,
             each_space(money));
  fork.table("landing.tiles", "1 if it would end on a tile space", kReadLanding, each_space(tiles));
  fork.table("landing.trades", "1 if it would end on trade_salary", kReadLanding, each_space(trades));
  fork.table("landing.stock", "1 if it would end on stock_gain", kReadLanding, each_space(stock));
}

}  // namespace

std::vector<Fact> Game::facts(const Rules& rules) {
  std::vector<Fact> facts = track_facts(rules.track);
  add_player_facts(rules, FactList(facts, kEveryDecision));
  add_price_facts(rules, facts);
  add_fork_facts(rules, FactList(facts, decisions(kFork)));

  const std::vector<std::vector<double>> fees = fees_ahead(rules);
  FactList(facts, decisions(kEnrol, kTakeNewCareer))
      .grid("fees_ahead", "the bills ahead that go to the career held", kReadSpace, kReadCareer, fees);
  FactList(facts, decisions(kCareer, kJobSwap))
      .grid("card.fees_ahead", "the bills ahead that go to this career", kReadSpace, kReadCard, fees);

  FactList salary(facts, decisions(kPickSalary, kJobSwap, kPickTrade));
  salary.column("card.salary", "the salary that the option gives", kReadSalaryCard, rules.salaries.cards,
                &Salary::salary);
  salary.column("card.tax", "the tax that goes with it", kReadSalaryCard, rules.salaries.cards, &Salary::tax);
  FactList(facts, decisions(kJobSwap, kPickTrade))
      .table("keep", "1 for keeping the present cards", kReadOption, keep_table(1 + kMaxOffer * kMaxOffer));

  FactList rival(facts, decisions(kPickTrade, kPickVictim));
  rival.reading("rival.tiles", "that rival's tiles; the player's own for keeping", kReadRivalTiles);
  rival.reading("rival.outlook", "that rival's outlook", kReadRivalOutlook);
  rival.table("rival.pay_days_ahead", "pay days ahead of that rival", kReadRivalSpace, rules.track.ahead(kPayDay));
  rival.table("rival.spaces_ahead", "spaces that they have left to go", kReadRivalSpace,
              rules.track.ahead([](int /*space*/) { return 1.0; }));
  rival.table("rival.trades_ahead", "trade_salary spaces ahead of them", kReadRivalSpace,
              rules.track.ahead(kTradeSalary));
  rival.reading("rival.cash_outlook", "their outlook, tiles aside", kReadRivalCashOutlook);

  FactList contest(facts, decisions(kPickTrade, kPickVictim, kEstates));
  contest.reading("cash_outlook", "the outlook, tiles aside", kReadCashOutlook);
  contest.reading("second_rival.outlook", "the second highest outlook among the rivals, or a lone rival's",
                  kReadSecondRivalOutlook);
  contest.reading("robbable_rivals", "rivals from whom a tile could be taken", kReadRobbableRivals);

  FactList(facts, decisions(kEstates))
      .reading("best_resident.cash", "the most cash already at the Estates; -2e9 if nobody is there",
               kReadBestResidentCash);
  return facts;
}

}  // namespace lifesim::classic
