// What the lanes need of either track game, and the state that the two share.
#pragma once

#include "engine/track/state.h"
#include "sim/lanes/decisions.h"
#include "sim/lanes/field.h"
#include "sim/lanes/lane_games.h"

namespace lifesim::lanes {

namespace field {

// Of a player. Each game has bits 8 to 23, 30 and 31 of column 2, and columns 3 to 5.
inline constexpr Field cash{0};
inline constexpr Field space{1, 0, Hop::kSpaceBits};
inline constexpr Field seat{1, 13, 3};
inline constexpr Field spins{1, 16, 16};
inline constexpr Field career{2, 0, 8};
inline constexpr Field player{2, 24, 3};  // the place in the lineup
inline constexpr Field degree{2, 27, 1};
inline constexpr Field college{2, 28, 1};
inline constexpr Field retired{2, 29, 1};
inline constexpr Field score = cash;  // after the final count

// Of the table.
inline constexpr Field phase{kTableColumn};
inline constexpr Field turns{kTableColumn + 1};
inline constexpr Field moves{kTableColumn + 2};
inline constexpr Field working{kTableColumn + 3};
inline constexpr Field hop{kTableColumn + 4};  // of the move under way, with the pay days not yet paid
inline constexpr Field card_held_back{kTableColumn + 5};
inline constexpr Field game{kTableColumn + 6};  // from the batch's first, for its luck
constexpr Field luck(int word) { return {kTableColumn + 7 + word}; }
constexpr Field halfway(int of_seat) { return {kTableColumn + 7 + kWordsPerBlock + of_seat}; }

// Of the table, under own rules. `numbers` and `waits` have kBitsOfSeat for each seat.
inline constexpr Field record{halfway(kMaxPlayers).column};  // see detours/records.h
inline constexpr Field numbers{record.column + 1};           // the last spin to move, less 1
inline constexpr Field waits{record.column + 2};             // the turns to miss, and kSteers
inline constexpr Field work{record.column + 3};              // of effects, in the whole game
static_assert(work.column + 1 == kOwnColumn);

inline constexpr Field first_pile{kOwnColumn + 2};  // where in OneGame::piles

}  // namespace field

inline constexpr int kMostSpins = field::spins.ones() / 2;  // of a game that is set out, which leaves room to play on

inline constexpr int kBitsOfSeat = 5;
inline constexpr int kSeatOnes = (1 << kBitsOfSeat) - 1;
inline constexpr int kSteers = 1 << (kBitsOfSeat - 1);  // an effect has settled the player's next fork
static_assert(kMaxSpinner <= 1 << kBitsOfSeat && kMaxPlayers * kBitsOfSeat <= kLaneBits);

// A hop with this bit makes a detour once it has landed. One with steps left as well leads to where the pawn already
// is, and leaves those steps to the detour.
inline constexpr std::int32_t kDetourBit = INT32_MIN;

enum Phase { kTurnOver, kMustSpin, kIdle };  // idle: the game is over, or the mover misses this turn

struct TrackPlan {
  template <class Rules>
  TrackPlan(const Rules& rules, const LaneSetup& setup) : TrackPlan(rules.track, setup) {
    start_cash = static_cast<std::int32_t>(rules.start_cash);
    no_career = rules.careers.none();
    open_careers = rules.open_careers;
    card_rows[kCareerDeck] = rows_if_recorded(rules.careers.cards);
  }

  const Track& track;
  const SeatOrders& orders;
  int players;
  int halfway_turn;
  Deal deal;
  bool recorded;
  Divisor by_players;
  std::vector<DecisionPlan> decisions;
  std::int32_t start_cash = 0;
  int no_career = 0;
  int open_careers = 0;
  std::array<std::vector<std::int32_t>, 3> card_rows;  // of the decks whose cards are held, when recorded

  // While no player's holdings are above this, neither a move nor a reading can overflow a lane.
  Money most_holdings = 0;
  bool may_overflow = false;  // in a new game

  // Under own rules.
  int most_turns = INT32_MAX;  // a longer game is left to the scalar engine
  bool keeps_numbers = false;
  bool keeps_branches = false;
  bool has_assets = false;

  int pile_stride = 0;               // in bytes
  std::vector<int> lasting_columns;  // those that hold anything from one move to the next

  int spinner;
  int nowhere;
  std::vector<std::int32_t> hops;  // as Track has them, but running on through forks where nobody has a choice to make
  int most_branches = 0;
  std::vector<std::int32_t> branches;       // by space
  std::vector<std::int32_t> branch_spaces;  // by path: where the first step leads

 protected:
  template <class Card>
  std::vector<std::int32_t> rows_if_recorded(const std::vector<Card>& cards) const {
    return recorded ? column_of(cards, &Card::row) : std::vector<std::int32_t>();
  }

  template <class Card>
  DeckPlan deck_of(const std::vector<Card>& cards, std::vector<std::int32_t> values) const {
    return {LookUp(std::move(values)), LookUp(rows_if_recorded(cards))};
  }

  void list_lasting_columns(int per_player, int of_table);

  // The part that both games share of setting out a game whose turn has just ended. False if it does not fit a lane.
  bool write_table(const CommonTrackState& table, OneGame game) const;
  bool write_pawn(const CommonTrackState& table, Pawn pawn, int place, const SeatOrder& order, OneGame game) const;

 private:
  TrackPlan(const Track& board, const LaneSetup& setup);
  void list_branches();
  void take_first_branches();
};

// What a player's holdings may be, given the most that one move can add to them or a reading can add on top.
Money room_for_holdings(double most_added);
// The most salary that one move brings, and that an outlook counts on, together.
double most_pay_added(const Track& track, int players, Money top_salary);
// Whether some new game might pass what a lane holds, so that each must be watched.
bool might_overflow(double worst_case);

// Each says why the lanes cannot play, or gives nothing.
std::string refuse_lineup(const std::vector<Strategy>& lineup);
std::string refuse_amounts(double worst_case, Money most_holdings, Money start_cash);

}  // namespace lifesim::lanes
