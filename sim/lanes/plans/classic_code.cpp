// The readings of engine/classic/view.h, and what engine/classic/rulings.h lends to own rules.
#include "engine/classic/game.h"
#include "sim/lanes/plans/classic_plan.h"
#include "sim/lanes/plans/table_code.h"

namespace lifesim::classic {
namespace {

using lanes::Value;
using Who = lanes::Player;

class ClassicCode final : public lanes::TableCode {
 public:
  explicit ClassicCode(LanePlan& match) : TableCode(match), rules_(match.rules), most_children_(match.most_children) {}

  Value read_game(const Who& player, int reading, const lanes::Option& option) override {
    const auto best = [&](Value (ClassicCode::*measure)(const Who&)) {
      return best_rival(player, [&](const Who& rival) { return (this->*measure)(rival); });
    };
    switch (reading) {
      case kReadSalaryCard: return option.salary_card;
      case kReadLoans: return loans_owed(player);
      case kReadStocks: return count_bits(get(player, field::stocks));
      case kReadNetCash: return as_money(net_cash(player));
      case kReadPile: return get(field::pile, {0, kMaxDeck});
      case kReadRivalTiles: return get(option.rival, field::tiles);
      case kReadRivalOutlook: return outlook(option.rival);
      case kReadRivalSpace: return get(option.rival, field::space);
      case kReadBestRivalNetCash: return as_money(best(&ClassicCode::net_cash));
      case kReadBestRivalSalary: return best(&ClassicCode::salary);
      case kReadBestRivalCashOutlook: return best(&ClassicCode::cash_outlook);
      case kReadCashOutlook: return cash_outlook(player);
      case kReadRivalCashOutlook: return cash_outlook(option.rival);
      case kReadSecondRivalOutlook: return second_rival_outlook(player);
      case kReadRobbableRivals:
        return sum_of_rivals(player, [&](const Who& rival) {
          return (get(rival, field::tiles) > 0) & !get(rival, field::at_countryside);
        });
      case kReadBestResidentCash: return best(&ClassicCode::resident_cash);
      case kReadRivalSpacesAhead: return sum_of_rivals(player, [&](const Who& rival) { return spaces_ahead(rival); });
      default: return get(player, field_of(reading));
    }
  }

  Value worth(const Who& player) override {
    const Value resale = look_up(lanes::column_of(rules_.houses.cards, &House::resale), get(player, field::house));
    return as_money(net_cash(player) + while_working(player, resale) + tile_value(player));
  }

  Value salary(const Who& player) override {
    return while_working(player,
                         look_up(lanes::column_of(rules_.salaries.cards, &Salary::salary), get(player, field::salary)));
  }

  Value held_row(const Who& player, int deck) override {
    const Value profession = get(player, field::profession);
    const Value row = deck == kCareerDeck ? when(profession == kNoProfession, -1, profession)
                      : deck == kSalaryDeck
                          ? look_up(lanes::column_of(rules_.salaries.cards, &Salary::row), get(player, field::salary))
                          : look_up(lanes::column_of(rules_.houses.cards, &House::row), get(player, field::house));
    return when(get(player, field::retired), -1, row);
  }

  void set_fact(const Who& player, int reading, Value value) override {
    if (reading == kReadLoans) return set_loans(player, value);
    set(player, field_of(reading), reading == kReadChildren ? checked(value, {0, 2.0 * most_children_}) : value);
  }

  void do_deed(const Who& player, int deed) override {
    if (deed == kRepayLoan) return repay_loan(player);
    if (deed == kTakeLoan) return take_loan(player, 1);
    if (deed != kReturnTile) return void(help(lanes::kDoDeed, deed, {player.entry}));
    const Value has_tile = get(player, field::tiles) > 0;
    set(player, field::tiles, get(player, field::tiles) - has_tile);
    set(field::pile, get(field::pile) + has_tile);
  }

  void stop_working(const Who& player) override { set(player, field::profession, kNoProfession); }

 private:
  static lanes::Field field_of(int reading) {
    switch (reading) {
      case kReadTiles: return field::tiles;
      case kReadDegree: return field::degree;
      case kReadSalary: return field::salary;
      case kReadHouse: return field::house;
      case kReadChildren: return field::children;
      case kReadAutoInsured: return field::auto_insured;
      default: return field::home_insured;
    }
  }

  Value while_working(const Who& player, Value amount) { return when(get(player, field::retired), 0, amount); }
  Value tile_value(const Who& player) { return get(player, field::tiles) * static_cast<double>(rules_.mean_tile); }
  Value cash_outlook(const Who& player) { return as_money(outlook(player) - tile_value(player)); }
  Value resident_cash(const Who& player) {
    return when(get(player, field::at_estates), cash(player), static_cast<double>(kNoResident));
  }

  Value spaces_ahead(const Who& player) {
    std::vector<std::int32_t> distances = rules_.track.distances();
    distances[rules_.track.nowhere()] = distances[rules_.track.start(false)];
    return look_up(distances, get(player, field::space));
  }

  Value second_rival_outlook(const Who& player) {
    Value best = lanes::kNoStanding;
    Value second = lanes::kNoStanding;
    for (int place = 1; place < plan.players; ++place) {
      const Who rival = after(player, place);
      const Value next = when(is_bankrupt(rival), lanes::kNoStanding, outlook(rival));
      second = max(second, min(best, next));
      best = max(best, next);
    }
    if (plan.players > 2 && !plan.own.has_bankrupts) return second;
    return when(second == lanes::kNoStanding, best_rival(player, [&](const Who& rival) { return outlook(rival); }),
                second);
  }

  const Rules& rules_;
  int most_children_;
};

}  // namespace

std::unique_ptr<lanes::TableCode> LanePlan::lend() { return std::make_unique<ClassicCode>(*this); }

}  // namespace lifesim::classic
