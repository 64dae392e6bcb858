// How a detour reads and writes a classic game. Stopover, in stopover.h, says what each part is.
#pragma once

#include "engine/classic/game.h"
#include "sim/lanes/classic_plan.h"

namespace lifesim::classic {

struct Columns {
  using Plan = LanePlan;

  static unsigned questions_of(int kind) {
    switch (kind) {
      case kJobSearch: return decisions(kCareer, kPickSalary);
      case kChangeCareer: return decisions(kTakeNewCareer);
      case kNightSchool: return decisions(kEnrol, kJobSwap);
      case kTradeSalary: return decisions(kPickTrade);
      case kRetire: return decisions(kEstates, kPickVictim);
      default: return gives_tile(kind) ? decisions(kPickVictim) : 0;
    }
  }

  static bool holds_position(const Plan& plan, const State& state) { return plan.holds_tiles(state); }

  static bool reads_rivals(int reading) { return reading >= kReadBestRivalNetCash; }
  static bool deed_reaches_rivals(const State& state, int deed) { return deed == kTakeTile && state.pile == 0; }
  static bool kind_reaches_rivals(const State& state, int kind) {
    return gives_tile(kind) ? state.pile == 0 : kind != kCollect && kind != kCollectPerSpin && kind != kMissTurn;
  }

  static void read_debts(Player& player, int place, lanes::OneGame game) {
    player.loans = game.get(field::loans.of(place));
  }
  static bool write_debts(const Plan& plan, const Player& player, int place, lanes::OneGame game) {
    game.set(field::loans.of(place), player.loans);
    return plan.holds_money(player);
  }

  static void read_holdings(Player& player, int place, lanes::OneGame game) {
    player.salary = game.get(field::salary.of(place));
    player.house = game.get(field::house.of(place));
    player.auto_insured = game.get(field::auto_insured.of(place)) != 0;
    player.home_insured = game.get(field::home_insured.of(place)) != 0;
    player.profession = game.get(field::profession.of(place));
    player.tiles = game.get(field::tiles.of(place));
    player.misses_turn = game.get(field::misses_turn.of(place)) != 0;
    player.at_estates = game.get(field::at_estates.of(place)) != 0;
    player.at_countryside = game.get(field::at_countryside.of(place)) != 0;
    player.children = game.get(field::children.of(place));
    player.stocks = game.get(field::stocks.of(place));
  }

  static void read_bank(State& state, lanes::OneGame game) {
    state.pile = game.get(field::pile);
    state.free_stocks = game.get(field::free_stocks);
  }
  static void write_bank(const State& state, lanes::OneGame game) {
    game.set(field::pile, state.pile);
    game.set(field::free_stocks, state.free_stocks);
  }

  // Tiles get their values only in the final count.
  static constexpr unsigned kAllDecks = 0;
  static unsigned decks_of(int /*kind*/) { return 0; }
  static void read_deck(const Plan& /*plan*/, int /*deck*/, State& /*state*/, lanes::OneGame /*game*/) {}
  static void write_deck(const Plan& /*plan*/, int /*deck*/, const State& /*state*/, lanes::OneGame /*game*/) {}
};

}  // namespace lifesim::classic
