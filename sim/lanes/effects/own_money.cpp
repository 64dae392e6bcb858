// Payments, as Machine::pay in engine/track/own/play/machine_steps.cpp. TableCode::pay_bank makes the plainest in
// vectors.
#include "sim/lanes/effects/own_table.h"

namespace lifesim::lanes {

inline void OwnTable::receive(const Actor& who, std::int32_t amount, int source) const {
  const Money cash = Money{who.pawn.get(field::cash)} + amount;
  if (std::abs(cash) > plan_.most_holdings) [[unlikely]]
    return machine_->spoil(who.lane);
  who.pawn.set(field::cash, cash);
  if (ledger_ != nullptr) [[unlikely]]
    cell(who, ledger_->layout().money(source)) += amount;
}

// Gives what was paid.
inline std::int32_t OwnTable::pay(const Actor& who, std::int32_t due, int source) const {
  using Rule = Shortfall::Rule;
  const Shortfall& shortfall = plan_.own.shortfall;
  const std::int32_t cash = who.pawn.get(field::cash);
  if (shortfall.rule != Rule::owes && due > cash && due > 0) {
    if (shortfall.rule != Rule::borrows) {
      due = shortfall.rule == Rule::pays_all ? cash : 0;
    } else if (!shortfall.cannot_borrow || who.pawn.get(*shortfall.cannot_borrow) == 0) {
      const Money loans = loans_to_cover(Money{due} - cash, shortfall.loan);
      const Money owed = who.pawn.get(shortfall.loans) + loans;
      if (owed * std::max(shortfall.repayment, 1) > plan_.most_holdings || loans * shortfall.loan > kMaxAmount)
        machine_->spoil(who.lane);
      who.pawn.set(shortfall.loans, owed);
      receive(who, static_cast<std::int32_t>(loans * shortfall.loan), shortfall.source_of_loans);
      if (ledger_ != nullptr) cell(who, ledger_->layout().count(kLoansTaken)) += loans;
    }
  }
  receive(who, -due, source);
  return due;
}

// A negative amount goes the other way. As the payee, the payer stands for the bank.
[[gnu::noinline, gnu::flatten]] void OwnTable::transfer(PlayerEntry payer, std::int32_t amount, PlayerEntry payee,
                                                        int source) const {
  const Actor who = actor(payer);
  const Actor other = actor(payee);
  if ((who.pawn.get(field::bankrupt) | other.pawn.get(field::bankrupt)) != 0) return;
  if (who.seat == other.seat) return void(pay(who, amount, source));
  amount >= 0 ? receive(other, pay(who, amount, source), source) : receive(who, pay(other, -amount, source), source);
}

// Most payments need no more than a sum, and this loop is kept short for them.
template <bool kWithBank>
[[gnu::noinline]] void OwnTable::pay_each(const Errand& errand) const {
  const auto [payers, amounts, sources, payees] = errand.operands;
  const auto most = static_cast<std::uint32_t>(plan_.most_holdings);
  const std::int32_t bankrupt = plan_.own.has_bankrupts << field::bankrupt.shift;
  const OneGame batch = batch_;
  const int sign = errand.number;
  const bool records = ledger_ != nullptr;
  for (const std::size_t index : errand.places) {
    const PlayerEntry payer{payers[index]};
    const PlayerEntry payee{kWithBank ? payer.bits : payees[index]};
    if (!kWithBank && payer.bits == payee.bits) continue;
    const std::int32_t amount = amounts[index] * (kWithBank ? sign : 1);
    const auto is_plain = [&](PlayerEntry who, std::int32_t change) {
      const OneGame pawn = batch.further(who.word());
      return pawn.get(field::cash) + static_cast<std::uint32_t>(change) <= most &&
             (bankrupt == 0 || (pawn.at(field::bankrupt) & bankrupt) == 0);
    };
    const auto add = [&](PlayerEntry who, std::int32_t change) {
      batch.further(who.word()).at(field::cash) += change;
      if (records) [[unlikely]]
        cell(actor(who), ledger_->layout().money(sources[index])) += change;
    };
    if (is_plain(payer, -amount) && (kWithBank || is_plain(payee, amount))) [[likely]] {
      add(payer, -amount);
      if (!kWithBank) add(payee, amount);
    } else {
      transfer(payer, amount, payee, sources[index]);
    }
  }
}

void OwnTable::help_with_money(const Errand& errand) const {
  errand.what == kPayBank ? pay_each<true>(errand) : pay_each<false>(errand);
}

}  // namespace lifesim::lanes
