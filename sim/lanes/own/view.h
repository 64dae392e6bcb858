// What a player of one game in a batch may see, as in engine/track/own/play/view.h, and how strategies decide on it.
#pragma once

#include "sim/lanes/own/luck.h"

namespace lifesim::own::listed {

// The operands of a running effect.
using Stores = std::array<Column, kStores>;

// What all the games of a list are asked.
struct Asking {
  int decision = 0;
  const Choice* choice = nullptr;  // of an effect, with its stores
  const Stores* stores = nullptr;
  bool is_moving = false;  // at a fork, with steps to go
};

class View {
 public:
  View(const Table& table, unsigned pawn, const Asking& asking = {}) : table_(table), pawn_(pawn), asking_(asking) {}

  double read(int reading, int option) const { return read(pawn_, reading, option); }
  Money standing(unsigned pawn) const {
    return table_.has(pawn, kIsBankrupt) ? kOutOfGame : static_cast<Money>(worth(pawn));
  }

 private:
  double worth(unsigned pawn) const;
  double read(unsigned pawn, int reading, int option) const;
  double read_game(unsigned pawn, int reading, int option) const;
  double read_question(const QuestionFact& fact, int option) const;
  bool has_item(int option) const;
  template <class Measure>
  double over_rivals(unsigned pawn, double first, Measure measure) const;

  const Table& table_;
  unsigned pawn_;
  Asking asking_;
  bool counts_assets_ = true;  // false within `rules.assets`, which cannot rest on itself
};

// Each game has its number of options in `option_counts`, two or more, and its tag in `answers`, where its answer goes.
void decide(Table& table, const ListLuck& luck, List list, const Asking& asking);

}  // namespace lifesim::own::listed
