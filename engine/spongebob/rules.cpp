#include "engine/spongebob/rules.h"

namespace lifesim::spongebob {
namespace {

std::vector<Card> make_cards(const EditionData& data, std::string_view deck, std::string_view key) {
  std::vector<Card> cards;
  for (const int row : data.cards(deck)) {
    const Record& record = data.deck(deck)[row];
    Card& card = cards.emplace_back(Card{row, record.number(key)});
    for (const std::int64_t number : record.numbers("numbers")) card.numbers |= 1U << (number - 1);
  }
  return cards;
}

Career make_career(const Record& row) { return {.salary = row.number("salary"), .degree = row.flag("degree")}; }
Pet make_pet(const Record& row) { return {.fee = row.number("fee")}; }
Home make_home(const Record& row) { return {.rent = row.number("rent"), .value = row.number("value")}; }

}  // namespace

Rules::Rules(const EditionData& data)
    : track(data, spec().kinds),
      start_cash(data.rules.number("start_cash")),
      ticket_price(data.rules.number("ticket_price")),
      tile_value(data.rules.number("tile_value")),
      tile_supply(data.rules.number("tile_supply")),
      cards_offered(data.rules.small("cards_offered")),
      shortfall_excused(data.rules.text("shortfall") == "excused"),
      retiree_spin(data.rules.flag("retiree_spin")),
      careers(make_held_deck<Career>(data, "career", make_career)),
      open_careers(count_open_careers(careers)),
      pets(make_held_deck<Pet>(data, "pet", make_pet)),
      homes(make_held_deck<Home>(data, "home", make_home)),
      life_cards(make_cards(data, "life", "tiles")),
      expenses(make_cards(data, "expense", "amount")),
      tickets(make_cards(data, "raffle", "prize")) {}

double Rules::worst_case() const {
  const auto top_salary = static_cast<double>(largest(careers.cards, &Career::salary));
  const auto top_life_card = static_cast<double>(largest(life_cards, &Card::amount) * tile_value);
  double total = track.heaviest_route([&](int space) {
    if (track.kind(space) == kPayDay) return top_salary;
    return track.kind(space) == kLife ? top_life_card : 0.0;
  });
  for (const Card& ticket : tickets) total += static_cast<double>(ticket.amount);
  return total + static_cast<double>(start_cash + largest(homes.cards, &Home::value));
}

}  // namespace lifesim::spongebob
