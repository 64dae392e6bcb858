// What a player may see under own rules: the game's readings, counters, held cards, and what a question is about.
#pragma once

#include "engine/track/own/rulebook.h"
#include "engine/track/view.h"

namespace lifesim::own {

struct Seen {
  const Rulebook& book;
  const CommonTrackState& table;
  const State& own;
  const Sight& sight;

  double read(int seat, int reading, int option) const;
  double fact(int seat, const Fact& fact) const;
  // Of the edition's `score` or `assets`.
  double value_of(const Program& program, int seat) const;
  // The game's worth or else the edition's `score`, with its `assets`.
  double worth(int seat) const { return with_assets(seat, kReadWorth); }
  Money standing(int seat) const { return table.is_bankrupt(seat) ? kOutOfGame : static_cast<Money>(worth(seat)); }

 private:
  double read_game(int seat, int reading, int option) const;
  double with_assets(int seat, int reading) const;
  double read_question(const QuestionFact& fact, int option) const;
};

// The words for an option of an effect's question, and its group in tallies.
std::string option_text(const EditionData& data, const Rulebook& book, const State& own, int option);
// Its words for these seats, one bit each, if it is a secret card that none of them sees. Otherwise empty.
std::string unseen_option_text(const Rulebook& book, const State& own, int decider, int option, unsigned seats);
int option_group(const Rulebook& book, const State& own, int option);

}  // namespace lifesim::own
