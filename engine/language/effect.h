// Effects, from text to a tree of statements. docs/own-rules.md describes the language.
#pragma once

#include "engine/language/expression.h"

namespace lifesim {

inline constexpr std::size_t kMaxEffectLength = 16'384;

enum class Verb {
  pay,      // `value`, to `other`
  collect,  // `value`, from `other`
  let,
  assign,
  if_else,
  repeat,
  while_loop,
  for_each,
  together,
  pick,  // `value` is the score, if any
  choose,
  as,
  run_kind,
  done,
  say,
  claim,
  release,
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
  move_to,  // like the next, to a `name` or to the first of a `group`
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
  std::size_t end = 0;  // of its heading, if it has a block
  Word name;  // what it acts on: a counter, decision, deck, card, player, kind or space; or what a payment is for
  bool quoted = false;
  Word other;                // the other player
  bool each_rival = false;   // in place of `other`
  Op change = Op::constant;  // of an assignment: add, subtract or multiply, or else it replaces the value
  Expression value;
  std::vector<Expression> said;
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
