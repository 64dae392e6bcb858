// One game of a run, named by simulate's options or by a saved result.
#pragma once

#include "sim/commands/setup/options.h"

namespace lifesim {

class SavedResult;

struct ChosenGame {
  MatchSetup match;
  std::uint64_t game = 0;
  unsigned corrected_since = 0;  // the rules that the saved result was played without

  Json setup() const;
  // The match with its players fixed in the seats that they have in this game.
  MatchSetup seated() const;
};

// From a position file, with its players in turn order.
MatchSetup typed_match(const Json& position, const std::string& file, Options& options);

// `word` is DECK=CARD, or just a card of the last one's deck.
void add_told_card(const std::string& word, const Edition& edition, std::string_view option,
                   std::vector<DealtCard>& cards);

ChosenGame chosen_game(Options& options);
ChosenGame chosen_game(Options& options, const SavedResult& result);

}  // namespace lifesim
