#include <fmt/format.h>

#include <set>

#include "engine/spongebob/rules.h"
#include "engine/track/check.h"

namespace lifesim::spongebob {
namespace {

void check_drawn_deck(const EditionData& data, const std::string& deck, Faults& faults) {
  if (data.cards(deck).empty() && !rows_of_kind(data.board, deck).empty()) {
    faults.push_back({Place::card(deck), fmt::format("the deck is empty, but '{}' spaces draw from it", deck),
                      "Add a card, or remove those spaces."});
  }
}

void check_tile_supply(const EditionData& data, Faults& faults) {
  std::int64_t most = 0;
  for (const int row : data.cards("life")) most = std::max(most, data.deck("life")[row].number("tiles"));
  if (data.rules.number("tile_supply", most) < most) {
    faults.push_back({Place::rule("tile_supply"), fmt::format("it does not cover a Life card of {} tiles", most),
                      fmt::format("Raise it to {} or more.", most)});
  }
}

void check_tickets(const EditionData& data, Faults& faults) {
  const std::int64_t spinner = data.rules.number("spinner", kMaxSpinner);
  int row = 0;
  for (const Record& ticket : data.deck("raffle")) {
    const Place place = Place::card("raffle", row++, "numbers");
    std::set<std::int64_t> seen;
    for (const std::int64_t number : ticket.numbers("numbers")) {
      if (!seen.insert(number).second) {
        faults.push_back({place, fmt::format("{} is listed twice", number), "List each number once."});
        break;
      }
      if (number > spinner) {
        faults.push_back({place, fmt::format("{} is not on the spinner", number),
                          fmt::format("Use numbers from 1 to {}.", spinner)});
      }
    }
  }
}

void check(const EditionData& data, Faults& faults) {
  check_track(data, spec().kinds, faults);
  for (const char* deck : {"career", "pet", "home"}) check_card_for_each_player(data, deck, faults);
  for (const char* deck : {"life", "expense"}) check_drawn_deck(data, deck, faults);
  check_tile_supply(data, faults);
  check_tickets(data, faults);
  if (!has_errors(faults)) check_worst_case(Rules(data).worst_case(), faults);
}

GameSpec make_spec() {
  using F = FieldSpec;
  using Shape = DecisionSpec::Shape;
  return {
      .name = "spongebob",
      .rules = {F::number("max_players", "The most players at a table", 1, kSeats),
                F::number("spinner", "The top number of the spinner", 1, kMaxSpinner),
                F::amount("start_cash", "Each player's cash at the start"),
                F::amount("ticket_price", "The price of a raffle ticket"),
                F::amount("tile_value", "What a tile is worth"),
                F::number("tile_supply", "The tiles in the bank at the start"),
                F::number("cards_offered", "The cards in an offer", 1, kMaxOffer),
                F::text("occupied", "Whether a pawn moves on from an occupied space", {"bump", "share"}),
                F::text("shortfall", "What a bill takes from a player who cannot meet it",
                        {"pay_what_you_have", "excused"}),
                F::flag("retiree_spin", "Whether retired players spin for free tickets")},
      .kinds = track_kinds({{"career_choice", "Stop: keep one of the careers offered", {}, true},
                            {"adopt_pet", "Stop: keep one of the pets offered and pay its fee", {}, true},
                            {"pick_home", "Stop: keep one of the homes offered and pay its rent", {}, true},
                            {"life", "The top Life card gives tiles"},
                            {"raffle", "The top ticket may be bought"},
                            {"spin_again", "Spin and move again"},
                            {"change_jobs", "Keep the career or swap it for one offered"},
                            {"expense", "Pay the top Expense card"},
                            {"rent", "Pay the home's rent"}}),
      .decks =
          {{"career",
            {F::amount("salary", "Paid on each pay day"), F::flag("degree", "Needs college").optional()},
            true},
           {"pet", {F::amount("fee", "Paid on adoption")}, true},
           {"home", {F::amount("rent", "Paid on each rent space"), F::amount("value", "Counted at the end")}, true},
           {"life", {F::number("tiles", "The tiles that it gives")}},
           {"expense", {F::amount("amount", "The bill")}},
           {"raffle",
            {F::amount("prize", "Counted at the end"), F::numbers("numbers", "The spins that win", 1, kMaxSpinner)}}},
      .check = check,
      .decisions = {{"college", "no, yes", Shape::yes_no},
                    {"fork", "each branch"},
                    {"career", "each card offered"},
                    {"job_swap", "the present career, then each card offered", Shape::keep_or_pick},
                    {"pet", "each card offered"},
                    {"home", "each card offered"},
                    {"raffle", "no, yes (the ticket is face up)", Shape::yes_no}},
      .sources = {"start cash", "salary", "tiles", "pet fee", "rent", "expenses", "raffle tickets", "raffle prizes",
                  "home value", "tiles cashed in"},
      .score = "net worth",
      .default_lineup = "college,career,college,career",
      .base_strategy = "college",
  };
}

}  // namespace

const GameSpec& spec() {
  static const GameSpec game = make_spec();
  return game;
}

}  // namespace lifesim::spongebob
