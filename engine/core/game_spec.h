// What a game says about itself, once, for readers, schemas, strategies, reports and docs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/edition_data.h"
#include "engine/core/types.h"

namespace lifesim {

struct FieldSpec {
  // A `real` may have decimals, and a `script` is text in the language of effects.
  enum class Type { number, flag, text, numbers, texts, real, script };

  std::string name;
  std::string_view meaning;
  Type type = Type::number;
  bool required = true;
  std::int64_t min = 0;  // for a number, or each number of a list
  std::int64_t max = kMaxAmount;
  std::vector<std::string> choices;  // for a text, or each text of a list; empty allows any
  bool money = false;                // an amount that a sensitivity study may scale
  bool own = false;                  // a column that the edition added
  bool takes_words = false;          // such a column, in place of its numbers
  bool changes = false;              // such a column of cards, in play

  static FieldSpec amount(std::string_view name, std::string_view meaning, std::int64_t min = 0) {
    return {std::string(name), meaning, Type::number, true, min, kMaxAmount, {}, true};
  }
  static FieldSpec number(std::string_view name, std::string_view meaning, std::int64_t min = 0,
                          std::int64_t max = kMaxAmount) {
    return {std::string(name), meaning, Type::number, true, min, max};
  }
  static FieldSpec numbers(std::string_view name, std::string_view meaning, std::int64_t min, std::int64_t max) {
    return {std::string(name), meaning, Type::numbers, true, min, max};
  }
  static FieldSpec flag(std::string_view name, std::string_view meaning) {
    return {std::string(name), meaning, Type::flag};
  }
  static FieldSpec text(std::string_view name, std::string_view meaning, std::vector<std::string> choices = {}) {
    return {std::string(name), meaning, Type::text, true, 0, 0, std::move(choices)};
  }
  static FieldSpec texts(std::string_view name, std::string_view meaning, std::vector<std::string> choices = {}) {
    return {std::string(name), meaning, Type::texts, true, 0, 0, std::move(choices)};
  }
  static FieldSpec real(std::string_view name, std::string_view meaning) {
    return {std::string(name), meaning, Type::real, true, -kMaxAmount};
  }
  static FieldSpec script(std::string_view name, std::string_view meaning) {
    return {std::string(name), meaning, Type::script, false};
  }
  FieldSpec optional() const {
    FieldSpec copy = *this;
    copy.required = false;
    return copy;
  }
};

// Besides its own fields, every board row has `id`, `kind` and the optional `name` and `next`.
struct KindSpec {
  std::string name;
  std::string_view meaning;
  std::vector<FieldSpec> fields;
  bool landmark = false;  // a start, a stop, an entry or the end
};

// Besides its own fields, every card has `id` and the optional `name` and `count`.
struct DeckSpec {
  std::string name;
  std::vector<FieldSpec> fields;
  bool held = false;  // a player keeps one card of it
  bool own = false;   // the edition added it

  // Whether a card can be held back for one player, to measure its strength.
  bool can_be_dealt() const { return held || own; }
};

struct DecisionSpec {
  enum class Shape {
    yes_no,        // option 0 is no, option 1 is yes
    keep_or_pick,  // option 0 changes nothing
    pick,
  };
  std::string name;
  std::string options;
  Shape shape = Shape::pick;
  std::string default_rule = "first";  // for a strategy that has none
  bool own = false;                    // the edition added it, and then:
  std::string number;                  // what its options are called, if they are numbers
  std::string decline;                 // the option outside its group, if it has one
};

// One of the ways to set out, among which a player picks on their first turn.
struct RouteSpec {
  std::string_view name;
  std::string_view rule;        // for the route decision, to take it
  std::string_view start_kind;  // of the space where it begins
  std::string_view player;      // who took it, as in "graduate"
  std::string_view card_flag;   // cards with this flag are open to them alone; may be empty
};

// An effect, or a branch of one, whose runs are counted.
struct BranchSpec {
  std::string place;
  double stake = 0;  // the most that its own payments can come to, as far as that is known beforehand
  int parent = -1;
  bool is_option = false;
};

// Rules that were once played wrongly, a bit for each. A stored run says which of them it was played with.
enum Correction : unsigned {
  kDecimalsCorrected = 1,
  kDiscardsCorrected = 2,
  kBankruptsCorrected = 4,
  kExperimentsCorrected = 8
};

struct GameSpec {
  std::string_view name;
  bool loop = false;  // the board is a ring, whose last row leads to its first
  std::vector<FieldSpec> rules;
  std::vector<KindSpec> kinds;
  std::vector<FieldSpec> space_fields;  // of own rules, which a space of any kind may have
  std::vector<DeckSpec> decks;
  // Adds the faults that span fields and rows. A value that failed its own FieldSpec must have been left out, and
  // the board and decks must be within their size limits.
  void (*check)(const EditionData& data, Faults& faults) = nullptr;
  // Compiles the own rules of an edition that has passed `check`, and gives the spec with all that they add. Null for a
  // game that takes none.
  GameSpec (*with_own_rules)(const EditionData& data, Faults& faults) = nullptr;
  bool needs_own_rules = false;

  std::vector<DecisionSpec> decisions;
  std::vector<std::string> sources;  // where score comes from and goes
  std::vector<BranchSpec> branches;
  std::string_view score;  // what a score is
  std::string default_lineup;
  std::string_view base_strategy;               // decides whatever a strategy file leaves open
  std::string_view strong_strategy = "expert";  // what search plays with, and learning starts from
  std::string_view route_decision;              // empty when everyone sets out alike
  std::vector<RouteSpec> routes;
  std::string_view fork_decision;  // empty when the board cannot fork
  int move_cost = 1;               // roughly, in spins; it sizes the default runs of audit and tune
  unsigned corrections = 0;        // those that its games could meet
};

// The index of the item called `name`, or -1.
template <class Item>
int index_by_name(const std::vector<Item>& items, std::string_view name) {
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (items[index].name == name) return static_cast<int>(index);
  }
  return -1;
}

}  // namespace lifesim
