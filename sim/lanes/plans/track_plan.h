// What the lanes need of either track game, and the state that the two share.
#pragma once

#include "engine/track/state.h"
#include "sim/lanes/decisions.h"
#include "sim/lanes/plans/own_rules.h"

namespace lifesim::lanes {

namespace field {

// Of a player. Each game has bits 8 to 23, 30 and 31 of word 2, and words 3 to 5.
inline constexpr Field cash = of_player(0);
inline constexpr Field space = of_player(1, 0, Hop::kSpaceBits);
inline constexpr Field seat = of_player(1, 13, 3);
inline constexpr Field spins = of_player(1, 16, 16);
inline constexpr Field career = of_player(2, 0, 8);
inline constexpr Field player = of_player(2, 24, 3);  // the place in the lineup
inline constexpr Field degree = of_player(2, 27, 1);
inline constexpr Field college = of_player(2, 28, 1);
inline constexpr Field retired = of_player(2, 29, 1);
inline constexpr Field score = cash;  // after the final count

// Of the table.
inline constexpr Field phase{kTableColumn};
inline constexpr Field turns{kTableColumn + 1};
inline constexpr Field moves{kTableColumn + 2};
inline constexpr Field working{kTableColumn + 3};
inline constexpr Field hop{kTableColumn + 4};             // of the move under way, with the pay days not yet paid
inline constexpr Field card_held_back{kTableColumn + 5};  // from 1
inline constexpr Field is_idle = card_held_back;          // what is dealt or forced has yet to come up
inline constexpr Field game{kTableColumn + 6};            // from the batch's first, for its luck
constexpr Field luck(int word) { return {kTableColumn + 7 + word}; }
constexpr Field halfway(int of_seat) { return {kTableColumn + 7 + kWordsPerBlock + of_seat}; }

// Of a player, under own rules: most of own::Traveller.
inline constexpr Field draws = of_player(6);
inline constexpr Field spins_again = of_player(7, 0, 1);
inline constexpr Field has_ended_turn = of_player(7, 1, 1);
inline constexpr Field spin_is_fresh = of_player(7, 2, 1);
inline constexpr Field bankrupt = of_player(7, 3, 1);
inline constexpr Field turns_to_miss = of_player(7, 4, 4);
inline constexpr Field decisions_asked = of_player(7, 8, 12);
constexpr Field asked(int decision) { return {decisions_asked.column, decisions_asked.shift + decision - kCareer, 1}; }
inline constexpr Field side_moves = of_player(7, 20, 11);
inline constexpr Field number = of_player(8, 0, 14);  // the last spin to move, plus kNumberBias
inline constexpr Field questions = of_player(8, 14, 14);
inline constexpr Field branch = of_player(8, 28, 3);  // settled for the next fork, from 1
static_assert(questions.column + kMaxPlayers == kTableColumn);

// Of the table, under own rules.
inline constexpr Field record{halfway(kMaxPlayers).column};  // in the OwnTable
inline constexpr Field alerts{record.column + 1};
inline constexpr Field interrupted{alerts.column, 0, 1};  // what was to follow an effect must wait as a task
inline constexpr Field has_tasks{alerts.column, 1, 1};
inline constexpr Field halted{alerts.column, 2, 1};          // by `end game` or `win`
inline constexpr Field has_ended_move{alerts.column, 3, 1};  // by `end turn`, in the effect that last ran
inline constexpr Field turn_of{alerts.column, 4, 3};         // while it has tasks
inline constexpr Field spoiled{record.column + 2};
inline constexpr Field work{record.column + 3};  // in this turn, less Machine::work_of_all
inline constexpr Field work_in_game{record.column + 4};
inline constexpr Field steps{record.column + 5};
inline constexpr Field winner{record.column + 6};  // a seat from 1
// These last no longer than a step.
inline constexpr Field side_move{record.column + 7};  // whose luck is in use, or 0 for the spin's
inline constexpr Field argument{record.column + 8};   // of a routine, and then its result
inline constexpr Field kind_done{record.column + 9};  // like a hop
inline constexpr Field kept_phase{record.column + 10};

inline constexpr Field forcing{kept_phase.column + 1};  // in TrackPlan::forcings
static_assert(forcing.column + 1 == kOwnColumn);
inline constexpr Field first_pile{kOwnColumn + 2};  // where in OneGame::piles

}  // namespace field

inline constexpr int kMostSpins = field::spins.ones() / 2;  // of a game that is set out, which leaves room to play on

inline constexpr int kNumberBias = 2 * kMaxSpaces - 1;

// A hop with this bit sets off an effect where it lands. One with steps left as well needs own rules before that: its
// kind is a Stage, and it has one step fewer than it says, or else field::steps.
inline constexpr std::int32_t kOwnHop = INT32_MIN;
inline constexpr int kStepsAreInColumn = (1 << Hop::kCountBits) - 1;
constexpr std::int32_t own_hop(int space, Stage stage, int steps_left) {
  return kOwnHop | space | stage << Hop::kKindShift | steps_left << Hop::kStepsLeftShift;
}

// Idle: the game is over, or the mover does nothing more in this step. Those after it are for own rules alone.
enum Phase { kTurnOver, kMustSpin, kIdle, kBeginsTurn, kOpensTurn, kWalks, kRetires };

// The rows of the machine's options in which a Menu lists a question of the game's own, by place in the list.
namespace menu {
enum Row { kOptions, kCandidates, kAnswer, kFirstCandidate };
inline constexpr int kMost = 1 + kMaxOffer * kMaxOffer;
// Of a candidate.
inline constexpr Field card{0, 0, 8};
inline constexpr Field salary_card{0, 8, 8};
inline constexpr Field place{0, 16, 3};   // a rival's, after the mover
inline constexpr Field option{0, 19, 7};  // from 1, or 0 where it is not offered
}  // namespace menu

// How a decision of the game's own is made. Where all players only rank the cards alike, or only pick at random, the
// lanes do so on the spot. With none of these, everyone takes the first option.
struct Answering {
  int routine = kNoRoutine;
  LookUp card_ranks;
  bool is_random = false;
  bool is_yes_no = false;
};

class TableCode;

struct TrackPlan {
  TrackPlan(const Track& board, Money cash, const LaneSetup& setup, const own::Rulebook* book);
  template <class Rules>
  TrackPlan(const Rules& rules, const LaneSetup& setup, const own::Rulebook* book)
      : TrackPlan(rules.track, rules.start_cash, setup, book) {
    no_career = rules.careers.none();
    open_careers = rules.open_careers;
    card_rows[kCareerDeck] = rows_if_recorded(rules.careers.cards);
  }

  bool has_own_rules() const { return own.book != nullptr; }
  Money most_loans() const { return most_holdings / std::max(own.shortfall.repayment, 1); }
  std::string_view broken_invariant(OneGame game) const;
  // Whether it makes any difference that the question is put, the ledger aside.
  bool is_asked(int decision) const { return decisions[decision].interested != 0 || own.counts_questions; }
  bool is_ever_overruled(int decision) const {
    return std::ranges::any_of(forcings, [&](const Forcing& forcing) { return forcing.overrules(decision); });
  }

  const Track& track;
  const SeatOrders& orders;
  const std::atomic<bool>* cancelled;
  int players;
  int halfway_turn;
  std::vector<Forcing> forcings;
  bool recorded;
  Divisor by_players;
  std::vector<DecisionPlan> decisions;
  int route_decision;  // -1 with one start
  int fork_decision;
  std::int32_t start_cash;
  int no_career = 0;
  int open_careers = 0;
  std::array<std::vector<std::int32_t>, 3> card_rows;  // of the decks whose cards are held, when recorded

  // While no player's holdings are above this, neither a move nor a reading can overflow a lane.
  Money most_holdings = 0;
  bool may_overflow = false;       // in a new game
  bool has_small_amounts = false;  // any two add up within a lane

  Code code;
  std::vector<Answering> answering;  // for each of the game's own decisions
  int standings = kNoRoutine;        // lists each place's
  OwnRules own;

  int pile_stride = 0;               // in bytes
  std::vector<int> lasting_columns;  // those that hold anything from one move to the next

  int spinner;
  int longest_hop;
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

  void list_lasting_columns(Field last_of_player, int of_table);
  // `most` leaves room for what one move of the game's own can add. No new game passes the `worst_case`.
  void limit_holdings(Money most, double worst_case);

  // The part that both games share of setting out a game whose turn has just ended. False if it does not fit a lane.
  bool write_table(const CommonTrackState& table, OneGame game) const;
  bool write_pawn(const CommonTrackState& table, Pawn pawn, int place, const SeatOrder& order, OneGame game) const;

 private:
  void list_branches();
  void take_first_branches();
};

// What a player's holdings may be, given the most that one move can add to them or a reading can add on top.
Money room_for_holdings(double most_added);
// The most salary that one move brings, and that an outlook counts on, together.
double most_pay_added(const Track& track, int players, Money top_salary);

// Each says why the lanes cannot play, or gives nothing.
std::string refuse_lineup(const std::vector<Strategy>& lineup);
std::string refuse_amounts(double worst_case, Money most_holdings, Money start_cash);

}  // namespace lifesim::lanes
