// What an edition's own rules may say and do in the classic game.
#include "engine/classic/game.h"
#include "engine/core/in_order.h"

namespace lifesim::classic {

own::Terms Game::terms(const EditionData& /*data*/, const Rules& rules) {
  constexpr std::int64_t kMostChildren = 1000;
  using Deeds = InOrder<own::Deed, 0, kDeeds>;
  return {.spec = spec(),
          .facts = facts(rules),
          .deeds = Deeds::after(
              {}, Deeds::at<kTakeTile>({Verb::take, "tile"}), Deeds::at<kReturnTile>({Verb::put_back, "tile"}),
              Deeds::at<kTakeLoan>({Verb::take, "loan"}), Deeds::at<kRepayLoan>({Verb::repay, "loan"}),
              Deeds::at<kTakeStock>({Verb::take, "stock"}), Deeds::at<kReturnStock>({Verb::put_back, "stock"})),
          .settable = {{"children", kReadChildren, kMostChildren},
                       {"loans", kReadLoans, kMaxAmount},
                       {"degree", kReadDegree},
                       {"auto_insured", kReadAutoInsured},
                       {"home_insured", kReadHomeInsured}},
          .decisions_before_spin = decisions(kBuyAutoInsurance, kBuyHomeInsurance, kBuyStock),
          .acts_on_spins = true,
          .pays_salary = true};
}

int Game::held_row(const Rules& rules, const Player& player, int deck) {
  if (player.retired) return -1;
  if (deck == kCareerDeck) return is_employed(player) ? player.profession : -1;
  return deck == kSalaryDeck ? rules.salaries[player.salary].row : rules.houses[player.house].row;
}

void Game::set(Player& player, int reading, std::int64_t value) {
  switch (reading) {
    case kReadChildren: player.children = static_cast<int>(value); return;
    case kReadLoans: player.loans = value; return;
    case kReadDegree: player.degree = value != 0; return;
    case kReadAutoInsured: player.auto_insured = value != 0; return;
    default: player.home_insured = value != 0;
  }
}

double Game::debt(const Rules& rules, const Player& player) { return debt_of(player.loans, rules.loan_repayment); }

}  // namespace lifesim::classic
