#include "sim/lanes/plans/spongebob_plan.h"

#include <numeric>

namespace lifesim::spongebob {
namespace {

constexpr int kMostTilesOnACard = 100;  // the lanes cash tiles in one at a time

std::vector<std::int32_t> indices(std::size_t count) {
  std::vector<std::int32_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Cashing in compares tiles with a seat number below them, which must fit too.
Money weight_of_tile(const Rules& rules) { return std::max<Money>(rules.tile_value, 1 << field::seat.bits); }

Money holdings_limit(const Rules& rules) {
  const Money drawn =
      std::max(largest(rules.life_cards, &Card::amount) * weight_of_tile(rules), largest(rules.tickets, &Card::amount));
  return lanes::room_for_holdings(
      static_cast<double>(drawn + largest(rules.homes.cards, &Home::value)) +
      lanes::most_pay_added(rules.track, kSeats, largest(rules.careers.cards, &Career::salary)));
}

}  // namespace

LanePlan::LanePlan(const Rules& edition, const LaneSetup& setup, const own::Rulebook* book)
    : TrackPlan(edition, setup, book),
      rules(edition),
      tile_weight(weight_of_tile(rules)),
      salaries(lanes::column_of(rules.careers.cards, &Career::salary)),
      fees(lanes::column_of(rules.pets.cards, &Pet::fee)),
      rents(lanes::column_of(rules.homes.cards, &Home::rent)),
      home_values(lanes::column_of(rules.homes.cards, &Home::value)),
      prizes(lanes::column_of(rules.tickets, &Card::amount)),
      winning_numbers(lanes::column_of(rules.tickets, &Card::numbers)),
      piles{deck_of(rules.life_cards, lanes::column_of(rules.life_cards, &Card::amount)),
            deck_of(rules.expenses, lanes::column_of(rules.expenses, &Card::amount)),
            deck_of(rules.tickets, indices(rules.tickets.size()))} {
  for (const lanes::DeckPlan& pile : piles) {
    const std::size_t first = card_values.size();
    card_values.insert(card_values.end(), pile.values.values.begin(), pile.values.values.end());
    card_values.resize(first + lanes::kRoomOfPile);
    pile_stride = std::max(pile_stride, (pile.values.size + kPileChunk - 1) / kPileChunk * kPileChunk);
  }
  own.shortfall.rule = rules.shortfall_excused ? lanes::Shortfall::Rule::is_excused : lanes::Shortfall::Rule::pays_all;
  card_rows[kPetDeck] = rows_if_recorded(rules.pets.cards);
  card_rows[kHomeDeck] = rows_if_recorded(rules.homes.cards);
  list_lasting_columns(field::prizes, lanes::kColumns - lanes::kOwnColumn);
  limit_holdings(holdings_limit(rules), rules.worst_case());
}

bool LanePlan::write(const State& state, const SeatOrder& order, lanes::OneGame game) const {
  bool fits = write_table(state, game);
  for (int place = 0; place < players; ++place) fits &= write_player(state, place, order, game);
  game.set(field::bank_tiles, state.bank_tiles);
  for (int pile = 0; pile < lanes::kPilesPerGame; ++pile) write_pile(pile, state.*kPiles[pile], game);
  return fits;
}

[[gnu::flatten]] bool LanePlan::write_player(const State& state, int place, const SeatOrder& order,
                                             lanes::OneGame game) const {
  const Player player = state.seats[state.seat_after(state.mover, place)];  // a copy, which no word of `game` can alias
  const bool fits = write_pawn(state, player, place, order, game);
  game.fill(field::pet.of(place), player.pet);
  game.fill(field::home.of(place), player.home);
  game.set(field::tiles.of(place), player.tiles);
  game.set(field::prizes.of(place), player.prizes);
  return fits && player.cash >= 0 && player.cash + player.prizes + player.tiles * tile_weight <= most_holdings;
}

void LanePlan::write_pile(int pile, const Deck& deck, lanes::OneGame game) const {
  const auto [size, unseen, top] = deck.take_apart(order_of(pile, game));
  game.set(field::counts(pile), size << field::kSizeShift | unseen << field::kUnseenShift | top);
}

std::string LanePlan::refusal(const Rules& rules) {
  if (largest(rules.life_cards, &Card::amount) > kMostTilesOnACard)
    return "a Life card gives more than " + std::to_string(kMostTilesOnACard) + " tiles";
  return lanes::refuse_amounts(rules.worst_case(), holdings_limit(rules), rules.start_cash);
}

}  // namespace lifesim::spongebob
