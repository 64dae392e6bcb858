// What an edition's own rules add to a match in the lanes. sim/lanes/effects fills it in.
#pragma once

#include <optional>
#include <set>

#include "engine/track/own/rulebook.h"
#include "sim/lanes/field.h"
#include "sim/lanes/machine/value.h"

namespace lifesim::lanes {

// Cash, debts and counters past this are left to the scalar engine.
inline constexpr std::int32_t kMostInOwnRules = (1 << 30) - 1;
inline constexpr std::int32_t kNoStanding = INT32_MIN;

// A player of a game, as the machine holds one. The low half is their word in a counter, and the high half their word
// in the batch, so that neither has to be worked out.
struct PlayerEntry {
  static constexpr int kWordShift = 16;
  static constexpr std::int32_t of(int lane, int seat, int place) {
    return (seat << kLaneNumberBits | lane) | (place * kColumnLength + lane) << kWordShift;
  }

  int lane() const { return lane_of(bits); }
  int seat() const { return bits >> kLaneNumberBits & 7; }
  int word() const { return bits >> kWordShift; }

  std::int32_t bits;
};
static_assert(2 * kMaxPlayers * kColumnLength < 1 << PlayerEntry::kWordShift);

// Counters stay with their seats, so passing a turn does not move them.
inline constexpr int kWordsOfCounter = kMaxPlayers * kGamesPerBatch + kWidestVector;

// The parts of own::Cards, as a game in the lanes has them.
struct LaneCards {
  // Each part's first byte. The counts come first. No store of a word can change these, so they stay in registers.
  static constexpr std::int64_t kPlaces = sizeof(own::CardCounts);
  struct Layout {
    std::int64_t piles = 0;
    std::int64_t links = 0;
    std::int64_t words = 0;  // in all
  };

  LaneCards(std::int32_t* words, Layout layout)
      : counts(*reinterpret_cast<own::CardCounts*>(words)),
        places(reinterpret_cast<own::CardPlace*>(words) + kPlaces),
        piles(reinterpret_cast<std::uint16_t*>(places - kPlaces + layout.piles)),
        links(reinterpret_cast<own::Link*>(places - kPlaces + layout.links)) {}

  own::CardCounts& counts;
  own::CardPlace* places;
  std::uint16_t* piles;
  own::Link* links;
};

// A routine's argument is its own::Setting: the space, and above it the card.
inline constexpr int kCardShift = 16;

// The rows of the machine's options in which a choice lists them, game by game.
inline constexpr int kItemRows = 0;
inline constexpr int kWrittenRows = own::kMaxOptions + 1;

// The errands of OwnTable, after one for each own::Code. The first operand of each is a player.
enum Help {
  kEndPlay = static_cast<int>(own::Code::end_game) + 1,
  kCountCopies,
  kPayBank,
  kPayPlayer,
  kDoKind,
  kDoDeed,
  kInterrupt,
  kSettleBranch,
  kRememberBranch,
  kNoteChoice,
  kNoteFork,
  // These take the number of a game instead, and a cell from the first of their kind.
  kNoteMoney,
  kNoteCount,
  kNoteLanding,
  kNoteBranch,
};

// What a hop with kOwnHop and steps left asks of the pawn, in place of a kind.
enum Stage { kPasses, kArrives, kStepsOff, kHasLeft, kForks };

// What a player does who is short of cash, as each game's `pay_up` has it.
struct Shortfall {
  enum class Rule { owes, borrows, pays_all, is_excused };

  Rule rule = Rule::owes;
  Field loans;
  std::optional<Field> cannot_borrow;
  std::int32_t loan = 0;
  std::int32_t repayment = 0;
  int source_of_loans = 0;
  int source_of_repayments = 0;
};

struct OwnRules {
  const own::Rulebook* book = nullptr;
  std::unique_ptr<own::State> start;
  bool has_bankrupts = false;
  bool counts_questions = false;  // since someone's choices rest on luck
  bool heeds_forks = false;       // or else every pawn takes the first branch, unnoticed
  bool keeps_travellers = false;  // since a pawn may head for a space, or retrace its way
  bool has_side_luck = false;
  bool climbs_ladders = false;  // in hops, with work that the machine does not see
  Shortfall shortfall;
  // In the blank game, an on.pay_day that only pays a wage is counted by the hops, like the other games' salaries.
  struct Wage {
    bool exists = false;
    std::size_t counter = 0;
    std::int32_t base = 0;
    std::int32_t rate = 0;
    std::int32_t least_count = INT32_MIN;
    std::int32_t most_count = INT32_MAX;
  } wage;

  // The counters come first in the machine's own area, then the shared ones and the cards left in each deck.
  std::vector<Range> counter_ranges;
  std::vector<bool> is_counter_read;
  std::set<int> counted_decks;  // of the others, the cards left are not kept up
  // What a card adds to its holder's count of its deck, and to each total that is kept up.
  struct Share {
    std::int32_t word = 0;  // of the counter
    std::int32_t amount = 0;
  };
  std::vector<Share> shares;
  std::vector<std::size_t> first_shares{0};  // by card, and then the end
  LaneCards::Layout cards;
  int most_offers = 0;  // open at once, in a game that is not spoiled
  int first_shared = 0;
  int first_changing = 0;  // each record's numbers lie together
  bool cards_change = false;
  int words = 0;
  std::vector<int> columns;  // the first word of each that is kept up

  std::vector<std::int32_t> jumps;  // by space: the hop straight to it
  LookUp landings;                  // by space: twice the routine, plus 1 for an own stop

  // Routines for games.
  int opening = kNoRoutine;
  int setting_out = kNoRoutine;
  int walking = kNoRoutine;
  int closing = kNoRoutine;
};

}  // namespace lifesim::lanes
