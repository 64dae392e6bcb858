// Payments, as Machine::pay in engine/track/own/play/machine_steps.cpp. One game at a time they take a few
// instructions, and in vectors a dozen gathers.
#include "sim/lanes/effects/own_table.h"

namespace lifesim::lanes {

inline bool OwnTable::is_amount(const Actor& who, std::int32_t amount) const {
  if (amount >= -kMaxAmount && amount <= kMaxAmount) [[likely]]
    return !plan_.own.has_bankrupts || who.pawn.get(field::bankrupt) == 0;
  machine_->spoil(who.lane);
  return false;
}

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

// Most payments need no more than a sum.
inline std::int32_t* OwnTable::purse_for(PlayerEntry entry, Money change) const {
  const OneGame pawn = batch_.further(entry.word());
  const bool is_plain = static_cast<std::uint64_t>(pawn.get(field::cash) + change) <= static_cast<std::uint64_t>(plan_.most_holdings) &&
                        std::abs(change) <= kMaxAmount && (!plan_.own.has_bankrupts || pawn.get(field::bankrupt) == 0);
  return is_plain ? &pawn.at(field::cash) : nullptr;
}

// A negative amount goes the other way. As the payee, the payer stands for the bank.
[[gnu::noinline]] void OwnTable::transfer(PlayerEntry payer, std::int32_t amount, PlayerEntry payee, int source) const {
  const Actor who = actor(payer);
  const Actor other = actor(payee);
  if (!is_amount(who, amount) || !is_amount(other, amount)) return;
  if (who.seat == other.seat) return void(pay(who, amount, source));
  amount >= 0 ? receive(other, pay(who, amount, source), source) : receive(who, pay(other, -amount, source), source);
}

void OwnTable::help_with_money(const Errand& errand) {
  const auto add = [this](const Actor& who, std::int32_t* cash, int amount, int source) {
    *cash += amount;
    if (ledger_ != nullptr) [[unlikely]]
      cell(who, ledger_->layout().money(source)) += amount;
  };
  if (errand.what == kTakeMoney) {
    return each_actor(errand, [=, this, sign = errand.number](const Actor& who, int amount, int source) {
      std::int32_t* const cash = purse_for(who.entry, Money{sign} * amount);
      if (cash != nullptr) [[likely]]
        return add(who, cash, sign * amount, source);
      transfer(who.entry, static_cast<std::int32_t>(Money{-sign} * amount), who.entry, source);
    });
  }
  each_actor(errand, [=, this](const Actor& who, int amount, int payee, int source) {
    if (who.seat == PlayerEntry{payee}.seat()) return;
    std::int32_t* const from = purse_for(who.entry, -Money{amount});
    std::int32_t* const to = purse_for({payee}, amount);
    if (from == nullptr || to == nullptr) [[unlikely]]
      return transfer(who.entry, amount, {payee}, source);
    add(who, from, -amount, source);
    add(actor({payee}), to, amount, source);
  });
}

}  // namespace lifesim::lanes
