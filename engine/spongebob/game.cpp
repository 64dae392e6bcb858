#include "engine/spongebob/game.h"

#include "engine/core/in_order.h"
#include "engine/core/option_names.h"

namespace lifesim::spongebob {
namespace {

// The deck that a decision picks from, or -1.
int deck_of(int decision) {
  switch (decision) {
    case kCareer:
    case kJobSwap: return kCareerDeck;
    case kPet: return kPetDeck;
    case kHome: return kHomeDeck;
    default: return -1;
  }
}

int row_of(const Rules& rules, int deck, int card) {
  if (deck == kCareerDeck) return rules.careers[card].row;
  return deck == kPetDeck ? rules.pets[card].row : rules.homes[card].row;
}

}  // namespace

State Game::start(const Rules& rules, int players) {
  auto state = track_start<State>(rules, players);
  for (Player& player : state.seats) {
    player.career = rules.careers.none();
    player.pet = rules.pets.none();
    player.home = rules.homes.none();
  }
  state.bank_tiles = rules.tile_supply;
  state.life = Deck(static_cast<int>(rules.life_cards.size()));
  state.expense = Deck(static_cast<int>(rules.expenses.size()));
  state.raffle = Deck(static_cast<int>(rules.tickets.size()));
  return state;
}

void Game::deal(const Rules& rules, State& state, int seat, int deck, int row) {
  const int card = deck == kCareerDeck ? rules.careers.first_of_row(row)
                   : deck == kPetDeck  ? rules.pets.first_of_row(row)
                                       : rules.homes.first_of_row(row);
  state.deal = {seat, deck, card};
}

own::Terms Game::terms(const EditionData& /*data*/, const Rules& rules) {
  using Deeds = InOrder<own::Deed, 0, kDeeds>;
  return {.spec = spec(),
          .facts = facts(rules),
          .deeds = Deeds::after({}, Deeds::at<kTakeTile>({Verb::take, "tile"}),
                                Deeds::at<kReturnTile>({Verb::put_back, "tile"})),
          .settable = {{"degree", kReadDegree}},
          .pays_salary = true};
}

int Game::held_row(const Rules& rules, const Player& player, int deck) {
  return row_of(rules, deck, deck == kCareerDeck ? player.career : deck == kPetDeck ? player.pet : player.home);
}

void Game::set(Player& player, int /*reading*/, std::int64_t value) { player.degree = value != 0; }

double Game::debt(const Rules& /*rules*/, const Player& /*player*/) { return 0; }

std::string Game::option_text(const EditionData& data, const Rules& rules, const State& state, int option) {
  const int decision = state.question.decision;
  if (decision == kFork) return space_label(data, rules.track.next(state.player().space)[option]);
  const int deck = deck_of(decision);
  if (deck < 0) return yes_or_no(option);
  const std::string card = card_label(data, spec().decks[deck], row_of(rules, deck, card_of_option(state, option)));
  return decision == kJobSwap && option == 0 ? "keep " + card : card;
}

std::vector<std::string> Game::option_groups(const EditionData& data, int decision) {
  if (decision == kFork) return ids_of(data.board);
  if (decision == kJobSwap || deck_of(decision) < 0) return plain_option_groups(spec().decisions[decision]);
  return ids_of(data.deck(spec().decks[deck_of(decision)].name));
}

int Game::option_group(const Rules& rules, const State& state, int option) {
  const int decision = state.question.decision;
  if (decision == kFork) return rules.track.next(state.player().space)[option];
  if (decision == kJobSwap || deck_of(decision) < 0) return std::min(option, 1);
  return row_of(rules, deck_of(decision), state.offer.cards[option]);
}

std::string_view Game::broken_invariant(const Rules& rules, const State& state) {
  std::int64_t tiles = state.bank_tiles;
  Money prizes = 0;
  int tickets = state.raffle.size();
  for (const Player& player : state.seats) {
    if (player.cash < 0) return "cash is negative";
    if (player.tiles < 0) return "tiles are negative";
    if (rules.careers[player.career].degree && !player.degree) return "a career is held without its degree";
    tiles += player.tiles;
    tickets += player.tickets;
    prizes += player.prizes;
  }
  for (int place = 0; place < state.raffle.size(); ++place) prizes += rules.tickets[state.raffle.card_at(place)].amount;
  for (const Card& ticket : rules.tickets) prizes -= ticket.amount;
  if (state.bank_tiles < 0 || tiles != rules.tile_supply) return "tiles are not conserved";
  if (tickets != static_cast<int>(rules.tickets.size()) || prizes != 0) return "tickets are not conserved";
  if (!state.life.holds_distinct_cards() || !state.expense.holds_distinct_cards() ||
      !state.raffle.holds_distinct_cards()) {
    return "a deck holds a card twice";
  }
  if (!cards_are_distinct(state, &Pawn::career, rules.careers.none()) ||
      !cards_are_distinct(state, &Player::pet, rules.pets.none()) ||
      !cards_are_distinct(state, &Player::home, rules.homes.none())) {
    return "two players hold one card";
  }
  return pawns_share_a_space(rules.track, state) ? "two pawns share a space" : "";
}

}  // namespace lifesim::spongebob
