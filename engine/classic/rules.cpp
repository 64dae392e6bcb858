#include "engine/classic/rules.h"

namespace lifesim::classic {
namespace {

int profession_named(const EditionData& data, const std::string& id) {
  const int row = id.empty() ? -1 : find_row(data.deck("career"), id);
  return row < 0 ? kNoProfession : row;
}

Career make_career(const Record& row) { return {.degree = row.flag("degree")}; }
Salary make_salary(const Record& row) { return {.salary = row.number("salary"), .tax = row.number("tax")}; }

double real(Money amount) { return static_cast<double>(amount); }

double most_gained_on(const Rules& rules, int space) {
  switch (rules.track.kind(space)) {
    case kPayDay: return real(largest(rules.salaries.cards, &Salary::salary));
    case kCollect: return real(rules.spaces[space].amount);
    case kCollectPerSpin: return real(rules.spaces[space].amount * rules.track.spinner());
    default: return 0;
  }
}

double most_paid_on(const Rules& rules, int space, double children) {
  switch (rules.track.kind(space)) {
    case kCollect:
    case kCollectPerSpin: return 0;
    case kPayPerChild: return real(rules.spaces[space].amount) * children;
    case kTaxes: return real(largest(rules.salaries.cards, &Salary::tax));
    case kBuyHouse: return real(largest(rules.houses.cards, &House::price));
    case kStockLoss: return real(rules.stock_price);  // to buy another
    default: return real(rules.spaces[space].amount);
  }
}

}  // namespace

Rules::Rules(const EditionData& data)
    : track(data, spec().kinds),
      max_players(data.rules.small("max_players")),
      start_cash(data.rules.number("start_cash")),
      college_loans(data.rules.number("college_loans")),
      college_cash(data.rules.number("college_cash")),
      loan(data.rules.number("loan")),
      loan_repayment(data.rules.number("loan_repayment")),
      graduate_offer(data.rules.small("graduate_offer")),
      night_school_offer(data.rules.small("night_school_offer")),
      auto_insurance(data.rules.number("auto_insurance")),
      stocks(static_cast<std::uint32_t>((std::uint64_t{1} << data.rules.number("stocks")) - 1)),
      stock_price(data.rules.number("stock_price")),
      stock_dividend(data.rules.number("stock_dividend")),
      speeding_fine(data.rules.number("speeding_fine")),
      speeding_profession(profession_named(data, data.rules.text("speeding_career"))),
      estates_tiles(data.rules.small("estates_tiles")),
      career_change_forced(data.rules.text("career_change") == "forced"),
      tiles_can_be_stolen(data.rules.text("tile_shortage") == "steal"),
      careers(make_held_deck<Career>(data, "career", make_career)),
      open_careers(count_open_careers(careers)),
      salaries(make_held_deck<Salary>(data, "salary", make_salary)) {
  for (const Record& row : data.board) {
    spaces.push_back({row.number("amount"), profession_named(data, row.text("career"))});
  }
  houses = make_held_deck<House>(data, "house", [&](const Record& row) {
    const Money price = row.number("price");
    return House{0, price, row.number("insurance"), price * data.rules.number("house_resale_percent") / 100};
  });
  for (const int row : data.cards("tile")) {
    tiles.push_back({row, data.deck("tile")[row].number("value")});
    mean_tile += tiles.back().value;
  }
  mean_tile /= std::max<Money>(1, static_cast<Money>(tiles.size()));
}

double Rules::worst_case() const {
  const double spins = track.heaviest_route([](int /*space*/) { return 1.0; });
  const double children = track.heaviest_route(
      [&](int space) { return (track.kind(space) == kBaby ? 1.0 : 0.0) + (track.kind(space) == kTwins ? 2.0 : 0.0); });
  const auto paid_on = [&](int space) { return most_paid_on(*this, space, children); };
  const double fines = spins * real(speeding_fine);
  const double fees =
      track.heaviest_route([&](int space) { return spaces[space].profession == kNoProfession ? 0.0 : paid_on(space); });

  const double paid = track.heaviest_route(paid_on) + fines +
                      real(auto_insurance + stock_price + largest(houses.cards, &House::insurance));
  const double debt = (real(college_loans) + paid / real(loan) + 1) * real(loan_repayment);
  const double gained = track.heaviest_route([&](int space) { return most_gained_on(*this, space); }) +
                        (max_players - 1) * (fees + fines) + max_players * spins * real(stock_dividend) +
                        real(start_cash + college_cash + loan + largest(houses.cards, &House::resale)) +
                        real(mean_tile + 1) * static_cast<double>(tiles.size());
  return std::max({gained, paid, debt});
}

}  // namespace lifesim::classic
