// A SpongeBob edition, laid out for play. The rules are in docs/games/spongebob.md.
#pragma once

#include "engine/track/state.h"

namespace lifesim::spongebob {

inline constexpr int kSeats = 4;

enum Kind {
  kCareerChoice = kTrackKinds,
  kAdoptPet,
  kPickHome,
  kLife,
  kRaffle,
  kSpinAgain,
  kChangeJobs,
  kExpense,
  kRent,
  kKinds,
};
enum Decision { kPet = kTrackDecisions, kHome, kBuyTicket, kDecisions };
enum Source {
  kPetFee = kTrackSources,
  kRentPaid,
  kExpenses,
  kTicketPrice,
  kPrizes,
  kHomeValue,
  kTilesCashed,
  kSources
};
enum DeckIndex { kPetDeck = kCareerDeck + 1, kHomeDeck, kLifeDeck, kExpenseDeck, kRaffleDeck, kDecks };
static_assert(kKinds <= 1 << Hop::kKindBits && kDecisions <= kFirstForkTag && kSeats <= kMaxPlayers);
static_assert(kMaxSpinner <= 32, "a ticket's numbers are one 32-bit word");

const GameSpec& spec();

struct Career {
  int row = -1;
  Money salary = 0;
  bool degree = false;
};

struct Pet {
  int row = -1;
  Money fee = 0;
};

struct Home {
  int row = -1;
  Money rent = 0;
  Money value = 0;
};

// A Life card's tiles, an Expense card's bill, or a ticket's prize.
struct Card {
  int row = -1;
  Money amount = 0;
  std::uint32_t numbers = 0;  // of a ticket: bit 0 is number 1

  bool wins_on(int number) const { return (numbers >> (number - 1) & 1U) != 0; }
};

struct Rules {
  explicit Rules(const EditionData& data);

  Track track;
  Money start_cash;
  Money ticket_price;
  Money tile_value;
  std::int64_t tile_supply;
  int cards_offered;
  bool shortfall_excused;
  bool retiree_spin;

  HeldDeck<Career> careers;
  int open_careers;
  HeldDeck<Pet> pets;
  HeldDeck<Home> homes;
  std::vector<Card> life_cards;
  std::vector<Card> expenses;
  std::vector<Card> tickets;

  // No score or outlook can pass this.
  double worst_case() const;
};

}  // namespace lifesim::spongebob
