// The compiled form of an effect: steps that each read up to three numbers. Every operand is a place in a flat table
// and no step holds a pointer, so the same code can run over a column of games.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/language/operators.h"

namespace lifesim::own {

enum class Area : std::uint8_t {
  constants,
  scratch,    // dead between statements, so it is no part of the state
  variables,  // of the effect that is running
  counters,   // of the acting player
  shared,
  space,  // these three are the columns of a row
  card,
  self,
  count,
};

struct Slot {
  Area area = Area::constants;
  std::uint16_t index = 0;

  bool operator==(const Slot&) const = default;
};

// The machine keeps these up to date. A player is a seat from 0, and a card an index into Rulebook::cards.
inline constexpr Slot kActor{Area::scratch, 0};
inline constexpr Slot kMover{Area::scratch, 1};
inline constexpr Slot kCardInPlay{Area::scratch, 2};
inline constexpr int kFirstWorking = 3;
inline constexpr int kMaxWorkings = 320;
inline constexpr int kBank = -1;

enum class Code : std::uint8_t {
  // a = a value made from b and c.
  copy,
  add,
  subtract,
  multiply,
  compute,  // by `op`, and with `number` in decimal
  roll,     // a die of b sides; `number` says how it is told
  cash,     // of player b
  loans,    // likewise
  counter,  // counter `number` of player b
  fact,     // fact `number` of player b
  seated,   // the player whose seat, from 1, is b
  column,   // column `number` of row b, in the Area that `counter` says
  ahead,    // the space that is b-th nearest ahead of the actor, from 0; or nowhere
  owned,    // the first space from b that belongs to seat c, from 1; or nowhere
  holds,    // the copies that player b has of row c of deck `number`
  // Skip `number` steps, or go back.
  jump,
  loop,  // the same, counted toward the limit on a turn's work
  jump_if,
  jump_unless,
  jump_unless_less,
  jump_unless_less_equal,
  jump_unless_equal,
  jump_unless_not_equal,
  next_player,       // a = the player b places after the actor, and b moves on; jumps when there are no more
  next_player_with,  // the same, among the players whose `counter` equals c
  next_card,         // a = the next card of the walk that b begins; likewise
  // Changes.
  collect_from_bank,  // the amount c. A `number` other than 0 is the source that a payment names
  pay_bank,
  pay,  // player a pays b the amount c
  set_counter,
  set_shared,
  set_fact,
  set_column,         // of row a to b, named as by `column`
  say,                // Rulebook::sayings[number], whose values begin at variable a
  act_as,             // player b. `number` is 1 as an `as` begins, and -1 as it ends
  draw,               // a = a card of deck `number`, for the actor, or with `counter` to play; else the blank card
  offer,              // turns up b cards of deck `number`, and begins a walk over them in a
  offer_all,          // the same for every card that nobody holds
  offer_for_sifting,  // the same, or with b at 0 only a card that is held back. No card is turned up until...
  draw_from_offer,    // b of those left are drawn, the rest go back, and the walk in a begins anew
  walk_hand,          // begins a walk in a over the cards of deck `number` that player b holds
  withdraw,           // ends the latest offer
  withdraw_others,
  move_card,  // card a goes to place b, or with `number` back from an offer
  obey,       // runs card a's effect
  play,       // the same, and then discards it
  queue,      // Task `number`, with the amount b
  take_branch,
  go_by_space,
  spin_again,
  miss_turn,
  // Options.
  clear_options,  // and the best score, in a
  add_option,     // option `number` of its choice, about the item b
  rank_option,    // the same, if c is no worse than the best score so far, which a holds
  pick,
  ask,  // choice `number`
  call,
  call_part,     // of a routine that only runs others in turn
  call_pay_day,  // on.pay_day, which may be compiled later
  leave,
  // The machine stops for these, and the flow of turns carries them out.
  result,
  do_deed,
  do_kind,
  choose_branch,
  end_turn,
  go_bankrupt,
  win,
  end_game,
};

enum RollKind { kSpinForEffect, kRollForEffect, kFirstOfMove, kMoreOfMove };

// A walk over cards takes this many variables in a row.
enum WalkVariable { kWalkHead, kWalkCard, kWalkAfter, kWalkUntil, kWalkVariables };

struct Instruction {
  Code code = Code::leave;
  Slot a;
  Slot b;
  Slot c;
  int number = 0;
  Op op = Op::constant;
  std::uint8_t counter = 0;  // of an offer: 1 when it is for a choice
  int branch = -1;           // of GameSpec::branches, which begins with this step

  bool jumps() const { return code >= Code::jump && code <= Code::next_card; }
};

inline constexpr int kNoRoutine = -1;

// All that some effects do: the player gets base + rate × a counter from the bank, if another counter allows. Most of a
// board is like this, and when nobody is watching it needs no steps and no branch.
struct Tariff {
  double base = 0;
  double rate = 0;
  std::array<double, 2> due_when{1, 1};  // the `gate` counter is zero, and when it is not
  std::uint8_t counter = 0;
  std::uint8_t gate = 0;
  bool exists = false;
};

struct Routine {
  std::vector<Instruction> code;
  int variables = 0;
  int source = 0;    // that its money is credited to, unless a card set it off
  std::string name;  // in messages
  // Where there are secrets: the variables that name cards while the routine waits to go on at a step.
  std::vector<std::pair<int, int>> cards_by_step;
};

}  // namespace lifesim::own
