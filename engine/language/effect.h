// Effects, from text to a tree of statements. docs/own-rules.md describes the language.
#pragma once

#include "engine/language/expression.h"

namespace lifesim {

inline constexpr std::size_t kMaxEffectLength = 16'384;

// What `for`, `pick` and `choose` go through.
struct Group {
  enum class Of { nothing, rivals, players, numbers, held_cards, drawn_cards, pile };

  Of of = Of::nothing;
  Word variable;
  Word deck;
  Word holder;       // of held cards; empty for "my"
  Expression first;  // number, or how many cards are drawn
  Expression last;
  Expression with;  // which cards may be drawn at all
  Expression where;
};

enum class Verb {
  pay,      // `value`, to `other`
  collect,  // `value`, from `other`
  let,
  assign,
  if_else,
  repeat,
  for_each,
  pick,  // `value` is the score, if any
  choose,
  as,
  run_kind,
  done,
  draw,
  draw_and_keep,
  take,  // from a deck, or one of the game's own things
  repay,
  keep,
  give,
  play,
  discard,
  put_back,
  move,
  go_to,
  go_back,
  go_back_to,
  take_branch,
  choose_branch,
  spin_again,
  miss_turn,
  end_turn,
  retire,
  go_bankrupt,
  win,
  end_game,
};

struct Statement;
using Statements = std::vector<Statement>;

struct Option {
  Word name;  // empty when the options are just the members of a group
  Expression condition;
  Statements body;
  bool outside_group = false;  // written after `or`
};

struct Statement {
  Verb verb = Verb::done;
  std::size_t at = 0;
  Word name;  // what it acts on: a counter, decision, deck, card, player, kind or space
  bool quoted = false;
  Word other;                // the other player
  bool each_rival = false;   // in place of `other`
  Op change = Op::constant;  // of an assignment: add, subtract or multiply, or else it replaces the value
  Expression value;
  Group group;
  std::vector<Option> options;
  Statements body;
  Statements otherwise;
};

// Throws TextError.
Statements parse_effect(std::string_view text, Doubts* doubts = nullptr);
// Words that would be misread as a counter, value, deck or variable.
bool is_word_of_effects(std::string_view word);

}  // namespace lifesim
