// An edition's own rules, compiled and laid out for play.
#pragma once

#include <bitset>

#include "engine/language/program.h"
#include "engine/track/own/course.h"
#include "engine/track/own/host.h"

namespace lifesim::own {

// Own rules' readings follow the game's. The reading of a player whom a question names is kReadingsOfPlayer further on
// for each place of that name among the question's facts.
inline constexpr int kMaxGameDecks = 8;
enum Reading {
  kReadRetired = 64,
  kReadCollege,
  kReadRound,
  kReadHeldRow,                              // from 1, for each of the game's decks
  kReadLeft = kReadHeldRow + kMaxGameDecks,  // for each own deck
  kReadShared = kReadLeft + kMaxDecks,
  kReadCounter = kReadShared + kMaxCounters,
  kReadHolds = kReadCounter + kCounterSlots,  // the copies of each own card, at the first of them
  kReadOfQuestion = kReadHolds + kMaxCards,
  kReadingsOfPlayer = 2048,
};
inline constexpr int kMaxQuestionFacts = kReadingsOfPlayer - kReadOfQuestion;

// Only a score and assets have these, for their groups. A rival's are kReadingsOfPlace further on for each place.
enum GroupReading {
  kReadIsPlaying = kReadingsOfPlayer,
  kReadHasCard,
  kReadChanging = kReadHasCard + kMaxCards,
  kReadOwns = kReadChanging + kMaxChanging,
  kReadingsOfPlace = kReadOwns + kMaxSpaces,
};

// The columns that every edition has room for, before its own.
enum Column {
  kTargetColumn,  // a board row, or -1
  kRowColumn,
  kOwnerColumn,  // a seat from 1
  kOwnedColumn,
  kFixedColumns,
};
inline constexpr int kColumnSlots = kFixedColumns + 2 * kMaxColumns;

struct OwnCard {
  int deck = 0;  // among the own decks
  int row = 0;
  int cells = 0;  // its row of Rulebook::cells
  int effect = kNoRoutine;
  int source = 0;
  Tariff tariff;
};

// What dealing needs of a deck. A loop over many games can keep a copy in registers.
struct DeckShape {
  int index = 0;
  int first_card = 0;
  int cards = 0;
  int held_counter = 0;
  int first_head = 0;        // of the hands
  bool lists_hands = false;  // since an effect goes through one, or they are secret
};

// The spaces are held and added up like a deck's cards.
struct OwnDeck : DeckShape {
  struct Total {
    int column = 0;
    int counter = 0;
  };

  std::vector<Total> totals;
  std::vector<int> first_copies;  // of each row, and of none after the last
  bool is_secret = false;
};

// Where one fact of a question comes from.
struct QuestionFact {
  enum class From { nothing, value, column_of_named, column_of_row, option_name, card_number };
  static constexpr int kItem = -1;

  From from = From::nothing;
  int variable = kItem;  // that holds the number, seat, card or space; kItem for the one behind the option
  int number = 0;        // a column or an option
  Area row = Area::self;
};

// One `choose` or `pick`. Several may share a decision.
struct Choice {
  struct Branch {
    std::string name;
    int step = 0;
    bool has_item = false;
    int group = 0;  // in tallies; that of the deck's first row when the options are cards
  };

  int decision = 0;
  Group::Of items = Group::Of::nothing;
  int variable = 0;
  int step_if_none = 0;
  std::optional<int> first_number;  // when the options are a known run of numbers
  std::vector<Branch> options;
  std::vector<QuestionFact> facts;

  bool offers_cards() const { return items >= Group::Of::held_cards; }
  bool offers_spaces() const { return are_spaces(items); }
  bool offers_players() const { return items == Group::Of::rivals || items == Group::Of::players; }
};

// One part of what `say` tells.
struct Said {
  std::string text;  // or else the next value
  bool is_word = false;
};

struct Rulebook {
  GameSpec spec;            // the game's, with all that the edition adds
  std::vector<Fact> facts;  // that effects read
  std::vector<Fact> facts_of_strategies;
  std::vector<Deed> deeds;
  std::vector<Settable> settable;
  int game_decks = 0;
  int game_decisions = 0;
  int route_decision = -1;
  int fork_decision = -1;
  int bankruptcy_source = 0;
  bool chooses_branches = false;
  DecisionSet decisions_before_spin = 0;
  bool acts_on_spins = false;
  bool pays_salary = false;
  int first_draw = 0;  // see EffectDraw

  Course course;
  int spinner = 0;
  bool bumping = false;
  std::array<int, 2> starts{};  // by whether the player went to college
  int max_turns = 0;
  int rounds = 0;              // 0 when they are not fixed
  bool counts_rounds = false;  // in the fact `round`
  std::vector<std::string> space_ids;

  std::vector<Routine> routines;
  std::vector<double> constants;
  std::array<int, kOccasions> on{};
  Tariff for_pay_day;  // of on.pay_day, if it is the same on every space
  int move = kNoRoutine;
  std::optional<Program> assets;
  std::optional<Program> score;
  int score_source = 0;
  std::vector<std::vector<Said>> sayings;
  std::vector<Choice> choices;
  std::vector<std::vector<std::string>> option_groups;  // for each own decision

  // The own columns of each space, of nowhere, and of each row of each own deck.
  std::vector<std::string> columns;
  std::vector<double> cells;
  int row_width = 0;
  std::vector<std::string> words{""};  // a column of words holds their indices
  std::bitset<kColumnSlots> holds_words;
  // A column that effects change lies in the state, with a number for each space or for each copy of a card.
  std::array<std::array<std::int16_t, kColumnSlots>, 2> past_changing{};  // one more than each one's first; cards' last
  std::vector<std::int32_t> changing_at_start;
  OwnDeck spaces;
  std::vector<OwnDeck> decks;
  std::vector<OwnCard> cards;  // the last is blank
  int first_head_of_offers = 0;
  std::vector<std::string> counter_names;  // by slot; totals have none
  std::vector<std::string> shared_names;
  std::vector<double> counters_at_start;
  std::vector<double> shared_at_start;
  int decided_counter = -1;  // 1 once a player has decided in a `together`
  int score_counter = -1;    // for the lanes
  bool has_secrets = false;

  int no_card() const { return static_cast<int>(cards.size()) - 1; }
  const OwnDeck& deck_of(int card) const { return decks[cards[card].deck]; }
  int head_of(const DeckShape& deck, int place) const {
    return place < kMaxPlayers ? deck.first_head + place : first_head_of_offers + place - kFirstOffer;
  }
  const double* row_cells(int row) const { return &cells[row * row_width]; }
  const double* card_cells(int card) const { return row_cells(cards[card].cells); }
  // `area` is `space` or `card`. -1 for a column that never changes.
  int first_changing(Area area, int column) const { return past_changing[area == Area::card][column] - 1; }
  double cell(const std::int32_t* changing, Area area, int row, int column) const {
    if (const int first = first_changing(area, column); first >= 0) return changing[first + row];
    return (area == Area::card ? card_cells(row) : row_cells(row))[column];
  }
  bool has_owners() const { return first_changing(Area::space, kOwnerColumn) >= 0; }

  // The group in tallies of a choice's option. `first` is the first open option, as written.
  int group_of(const Choice& choice, OpenOption open, int option, int first) const {
    const Choice::Branch& written = choice.options[open.option];
    if (!written.name.empty()) return written.group;
    if (choice.offers_spaces()) return written.group + open.item;
    if (choice.first_number) return written.group + open.item - *choice.first_number;
    return written.group +
           (choice.offers_cards() ? cards[open.item].row : option > (choice.options[first].has_item ? 0 : 1));
  }
};

}  // namespace lifesim::own
