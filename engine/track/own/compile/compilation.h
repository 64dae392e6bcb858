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

struct Compilation {
  const EditionData& data;
  const Track& track;
  Faults& faults;
  const GameSpec game;  // without the edition's parts
  Rulebook book;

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

  // The routine for a script, or kNoRoutine when it is absent or faulty. `source` is what its money is credited to.
  int effect(const Record& record, const Place& place, const std::string& name, const std::string& source);
  int expression(const Record& record, const Place& place, const std::string& name);
  // For a kind in hand it gives a stand-in, below kNoRoutine, which is replaced once that kind is compiled.
  int kind_effect(const std::string& kind, bool is_sure = true);
  int in_turn(std::vector<int> routines);

  int source_named(const std::string& name);
  int column_named(const std::string& name);
  int own_deck_named(std::string_view name) const;  // or -1
  const DeckSpec& own_deck(int deck) const { return book.spec.decks[book.game_decks + deck]; }
  // The numbers that some card of an own deck has.
  Names columns_of(int deck) const;
  // `message` is the problem, a full stop, and the fix.
  void report(const Mention& mention, const std::string& message, bool warning = false);
  void report(const Place& place, std::string_view text, const Doubts& doubts);
};

// Whether a key of a space or card holds a number of the edition's own, or a `target`.
bool is_column(const Record& row, const std::string& key);

// For a routine that runs with these rows' columns. Each is null where it is not known beforehand.
Tariff tariff_of(const Rulebook& book, int routine, const double* space, const double* card);

// The steps of compile_rules, in order.
bool declare_names(Compilation& compilation);  // false when there are too many to go on
void add_decisions(Compilation& compilation);
void review(Compilation& compilation);

}  // namespace lifesim::own
