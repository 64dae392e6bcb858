// A classic edition, laid out for play. The rules are in docs/games/classic.md.
#pragma once

#include <bit>

#include "engine/track/state.h"

namespace lifesim::classic {

inline constexpr int kSeats = 6;
inline constexpr int kMaxStocks = 32;

enum Kind {
  kCollect = kTrackKinds,
  kCollectPerSpin,
  kPay,
  kPayPerChild,
  kTaxes,
  kPayUnlessAuto,
  kPayUnlessHome,
  kMissTurn,
  kLife,
  kBaby,
  kTwins,
  kMarry,
  kJobSearch,
  kBuyHouse,
  kChangeCareer,
  kNightSchool,
  kTradeSalary,
  kStockGain,
  kStockLoss,
  kSpinAgainIfBehind,
  kKinds,
};
enum Decision {
  kBuyAutoInsurance = kTrackDecisions,
  kBuyHomeInsurance,
  kBuyStock,
  kEnrol,
  kTakeNewCareer,
  kPickSalary,
  kPickTrade,
  kPickVictim,
  kEstates,
  kDecisions,
};
enum Source {
  kCollegeCash = kTrackSources,
  kWindfalls,
  kBills,
  kTaxesPaid,
  kLosses,
  kCareerFees,
  kSpeedingFines,
  kInsurance,
  kStockPrice,
  kDividends,
  kHousePrice,
  kHouseResale,
  kTuition,
  kLoans,
  kRepayments,
  kSources,
};
enum DeckIndex { kSalaryDeck = kCareerDeck + 1, kHouseDeck, kTileDeck, kDecks };
static_assert(kKinds <= 1 << Hop::kKindBits && kDecisions <= kFirstForkTag);
static_assert(kMaxStocks <= 32 && kSeats <= kMaxPlayers, "a set of stocks is one 32-bit word");

constexpr bool gives_tile(int kind) { return kind == kLife || kind == kBaby || kind == kTwins || kind == kMarry; }

const GameSpec& spec();

// A bit for each stock, from number 1 up.
using StockSet = std::uint32_t;
constexpr StockSet stock_numbered(int number) { return 1U << (number - 1); }
constexpr int number_of(StockSet stock) { return std::bit_width(stock); }
// Each is empty when `stocks` is.
constexpr StockSet lowest_stock(StockSet stocks) { return stocks & (0U - stocks); }
constexpr StockSet highest_stock(StockSet stocks) { return std::bit_floor(stocks); }

// A profession is a row of the career deck: copies of one card share it.
inline constexpr int kNoProfession = kMaxDeck;

struct Career {
  int row = kNoProfession;
  bool degree = false;
};

struct Salary {
  int row = -1;
  Money salary = 0;
  Money tax = 0;
};

struct House {
  int row = -1;
  Money price = 0;
  Money insurance = 0;
  Money resale = 0;
};

struct Tile {
  int row = -1;
  Money value = 0;
};

struct Space {
  Money amount = 0;
  int profession = kNoProfession;  // whoever holds it is paid here
};

struct Rules {
  explicit Rules(const EditionData& data);

  Track track;
  int max_players;
  Money start_cash;
  std::int64_t college_loans;
  Money college_cash;
  Money loan;
  Money loan_repayment;
  int graduate_offer;
  int night_school_offer;
  Money auto_insurance;
  StockSet stocks;
  Money stock_price;
  Money stock_dividend;
  Money speeding_fine;
  int speeding_profession;
  int estates_tiles;
  bool career_change_forced;
  bool tiles_can_be_stolen;

  std::vector<Space> spaces;
  HeldDeck<Career> careers;
  int open_careers;
  HeldDeck<Salary> salaries;
  HeldDeck<House> houses;
  std::vector<Tile> tiles;
  Money mean_tile = 0;  // what a face-down tile is taken to be worth

  // No score, outlook or sum of payments can pass this.
  double worst_case() const;
};

}  // namespace lifesim::classic
