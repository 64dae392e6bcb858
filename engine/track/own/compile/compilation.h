// What the routines of one edition share while they are compiled.
#pragma once

#include <map>

#include "engine/track/own/rulebook.h"

namespace lifesim::own {

// A text of the edition, and a place in it.
struct Mention {
  Place place;
  std::string_view text;
  std::size_t at = 0;
};

struct ColumnUse {
  Mention first;
  bool money = false;  // part of an amount, and so open to a study that varies amounts
};
using ColumnUses = std::map<std::string, ColumnUse, std::less<>>;

// What a routine needs of the space or card that it runs for, with the kinds that it does.
struct Needs {
  ColumnUses of_space;
  ColumnUses of_card;
  ColumnUses of_self;
  std::optional<Mention> card;
  std::optional<Mention> moves;
  bool asks = false;

  void add(const Needs& other);
};
void add_uses(ColumnUses& uses, const ColumnUses& more);

// Among a decision's facts, it stands for those that are named for the cards offered.
inline constexpr std::string_view kCardOfOption = "a card's id";

// All the `choose` statements of one name.
struct DecisionDraft {
  struct FactName {
    std::string name;
    std::string meaning;
    bool player = false;
    bool of_option = false;
    bool is_secret = false;
    bool may_be_negative = false;
  };

  DecisionSpec spec;
  std::vector<int> choices;
  std::vector<FactName> facts;
  std::vector<std::string> groups;
  std::map<std::string, int> first_groups;
  std::set<int> decks_offered;
  Names option_names;
  Names variable_names;
};

struct DeckUse {
  bool drawn = false;
  bool obeyed = false;
  bool searched = false;  // by `all` or `with`
  bool discarded = false;
  ColumnUses columns;
};

// A kind that is being compiled, and so has no routine yet.
struct KindInHand {
  std::string name;
  bool is_sure = true;  // the kind before it does it whatever happens
};

// What must be known of the whole edition before any effect is compiled.
struct Survey {
  Names board_columns;
  Names word_columns;
  std::set<std::pair<Area, std::string>> changing;  // columns of spaces or of cards
  Names options;
  Names variables;
  bool claims = false;
  bool maps_routes = false;
  bool jumps = false;
  bool ends = false;  // some statement ends the game, or takes a player out of it
};

struct Compilation {
  const EditionData& data;
  const Track& track;
  Faults& faults;
  const GameSpec game;  // without the edition's parts
  Rulebook book;
  Survey survey;

  std::map<std::string, int, std::less<>> fact_named;  // those of every decision
  std::map<double, int> constant_slots;
  std::vector<Needs> needs;  // by routine
  std::map<std::string, int, std::less<>> kind_effects;
  std::map<std::string, std::vector<int>> card_effects;  // by deck and row
  std::vector<KindInHand> kinds_in_hand;
  std::map<std::string, DecisionDraft> decisions;
  std::vector<DeckUse> deck_uses;
  Names names_read;
  Names kinds_done;
  Names read_of_any_space;
  std::map<std::string, int> places_counted;  // of branches

  // The routine for a script, or kNoRoutine when it is absent or faulty. `source` is what its money is credited to.
  int effect(const Record& record, const Place& place, const std::string& name, const std::string& source);
  int expression(const Record& record, const Place& place, const std::string& name);
  // For a kind in hand it gives a stand-in, below kNoRoutine, which is replaced once that kind is compiled.
  int kind_effect(const std::string& kind, bool is_sure = true);
  int in_turn(std::vector<int> routines);

  int source_named(const std::string& name);
  int column_named(const std::string& name);
  int add_counter(const std::string& name = "", std::int64_t start = 0);
  int word_numbered(std::string_view word) const;   // or -1
  int own_deck_named(std::string_view name) const;  // or -1
  const DeckSpec& own_deck(int deck) const { return book.spec.decks[book.game_decks + deck]; }
  // Whether a key of a space or card holds a number or a word of the edition's own, or a `target`.
  bool is_column(const Record& row, const std::string& key) const;
  Names columns_in(const std::vector<Record>& rows) const;
  // The group, with spaces told apart from a deck of that name.
  Group resolved(Group group) const;
  Names columns_of(int deck) const { return columns_in(data.deck(own_deck(deck).name)); }
  // `message` is the problem, a full stop, and the fix.
  void report(const Mention& mention, const std::string& message, bool warning = false);
  void report(const Place& place, std::string_view text, const Doubts& doubts);
};

// Every row has these, which effects may read as words.
inline bool is_label(std::string_view column) { return column == "id" || column == "kind"; }

// For a routine that runs with these rows' columns. Each is null where it is not known beforehand.
Tariff tariff_of(const Rulebook& book, int routine, const double* space, const double* card);

// An expression in the manner of strategies, for a decision or for kNoDecision. What it reads counts as read.
inline constexpr int kNoDecision = kMaxDecisions - 1;
std::optional<Program> strategy_expression(Compilation& all, const Place& place, const std::string& text, int decision);

// The steps of compile_rules, in order.
void survey(Compilation& compilation);
bool declare_names(Compilation& compilation);  // false when there are too many to go on
void add_decisions(Compilation& compilation);
void compile_standings(Compilation& compilation);
void review(Compilation& compilation);

}  // namespace lifesim::own
