// Expressions, which strategies and effects share, from text to postfix terms.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/language/operators.h"
#include "engine/language/scanner.h"

namespace lifesim {

inline constexpr std::size_t kMaxExpressionLength = 4096;

struct Aggregate;

struct Term {
  Op op = Op::constant;
  double number = 0;
  std::string name;    // a word keeps its quotes
  std::size_t at = 0;  // the offset in the text
  Word deck;           // of Op::holds, with `card`
  Word card;
  std::shared_ptr<const Aggregate> aggregate;
};

using Expression = std::vector<Term>;

// What `for`, `pick`, `choose` and aggregates go through. The parser takes spaces for a deck of that name.
struct Group {
  enum class Of {
    nothing,
    rivals,
    players,
    numbers,
    spaces_ahead,
    owned_spaces,
    all_spaces,
    held_cards,
    drawn_cards,
    pile,
  };

  Of of = Of::nothing;
  Word variable;
  Word deck;
  Word holder;       // of held cards; empty for "my"
  Expression first;  // number, or how many cards are drawn
  Expression last;
  Expression with;  // which cards may be drawn at all
  Expression where;
};

constexpr bool are_spaces(Group::Of of) { return of >= Group::Of::spaces_ahead && of <= Group::Of::all_spaces; }

// count(), sum(), max() or min() over a group. A count adds up ones.
struct Aggregate {
  Op op = Op::add;
  Expression value;
  Group group;
};

// In group.cpp. `take_held_cards` is for `my houses` or `rival.houses`, and moves on only if one comes next.
Group read_group(Scanner& scanner);
bool take_held_cards(Scanner& scanner, Group& group);

// Reads as far as the expression goes.
Expression read_expression(Scanner& scanner);
// Refuses what comes next if it is a sign that other languages have and this one lacks.
void refuse_foreign_sign(Scanner& scanner);
// The whole text as one expression.
Expression parse_expression(std::string_view text, Scanner::Language language = Scanner::Language::expression,
                            Doubts* doubts = nullptr);
// Words of the language, which cannot name a parameter.
const std::vector<std::string>& reserved_words();

// The name of the fact that a strategy reads for a term of Op::holds.
std::string holds_fact(const Term& term);

}  // namespace lifesim
