// How a detour reads and writes a SpongeBob game. Stopover, in stopover.h, says what each part is.
#pragma once

#include "engine/spongebob/game.h"
#include "sim/lanes/spongebob_plan.h"

namespace lifesim::spongebob {

struct Columns {
  using Plan = LanePlan;

  static unsigned questions_of(int kind) {
    switch (kind) {
      case kCareerChoice: return decisions(kCareer);
      case kAdoptPet: return decisions(kPet);
      case kPickHome: return decisions(kHome);
      case kChangeJobs: return decisions(kJobSwap);
      default: return kind == kRaffle ? decisions(kBuyTicket) : 0;
    }
  }

  static bool holds_position(const Plan& /*plan*/, const State& /*state*/) { return true; }

  static bool reads_rivals(int /*reading*/) { return false; }
  static bool deed_reaches_rivals(const State& state, int deed) { return deed == kTakeTile && state.bank_tiles == 0; }
  static bool kind_reaches_rivals(const State& /*state*/, int kind) {
    return kind != kExpense && kind != kRent && kind != kSpinAgain;
  }

  static void read_debts(Player& /*player*/, int /*place*/, lanes::OneGame /*game*/) {}
  static bool write_debts(const Plan& plan, const Player& player, int place, lanes::OneGame game) {
    return plan.holds_money(player.cash, game.get(field::prizes.of(place)), game.get(field::tiles.of(place)));
  }

  static void read_holdings(Player& player, int place, lanes::OneGame game) {
    player.pet = game.get(field::pet.of(place));
    player.home = game.get(field::home.of(place));
    player.tiles = game.get(field::tiles.of(place));
    player.prizes = game.get(field::prizes.of(place));
  }

  static void read_bank(State& state, lanes::OneGame game) { state.bank_tiles = game.get(field::bank_tiles); }
  static void write_bank(const State& state, lanes::OneGame game) { game.set(field::bank_tiles, state.bank_tiles); }

  static constexpr unsigned kAllDecks = 7;
  static unsigned decks_of(int kind) { return kind == kLife ? 1 : kind == kExpense ? 2 : kind == kRaffle ? 4 : 0; }
  static void read_deck(const Plan& plan, int deck, State& state, lanes::OneGame game) {
    plan.read_pile(deck, state.*kPiles[deck], game);
  }
  static void write_deck(const Plan& plan, int deck, const State& state, lanes::OneGame game) {
    plan.write_pile(deck, state.*kPiles[deck], game);
  }
};

}  // namespace lifesim::spongebob
