#include <fmt/format.h>

#include <set>

#include "engine/core/in_order.h"
#include "engine/spongebob/game.h"
#include "engine/track/check.h"
#include "engine/track/own/play/game.h"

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

std::vector<KindSpec> kind_specs() {
  using List = InOrder<KindSpec, kTrackKinds, kKinds>;
  return List::after(
      track_kinds(), List::at<kCareerChoice>({"career_choice", "Stop: keep one of the careers offered", {}, true}),
      List::at<kAdoptPet>({"adopt_pet", "Stop: keep one of the pets offered and pay its fee", {}, true}),
      List::at<kPickHome>({"pick_home", "Stop: keep one of the homes offered and pay its rent", {}, true}),
      List::at<kLife>({"life", "The top Life card gives tiles"}),
      List::at<kRaffle>({"raffle", "The top ticket may be bought"}),
      List::at<kSpinAgain>({"spin_again", "Spin and move again"}),
      List::at<kChangeJobs>({"change_jobs", "Keep the career or swap it for one offered"}),
      List::at<kExpense>({"expense", "Pay the top Expense card"}), List::at<kRent>({"rent", "Pay the home's rent"}));
}

std::vector<DeckSpec> deck_specs() {
  using F = FieldSpec;
  using List = InOrder<DeckSpec, 0, kDecks>;
  return List::after(
      {},
      List::at<kCareerDeck>(
          {"career",
           {F::amount("salary", "Paid on each pay day"), F::flag("degree", "Needs college").optional()},
           true}),
      List::at<kPetDeck>({"pet", {F::amount("fee", "Paid on adoption")}, true}),
      List::at<kHomeDeck>(
          {"home", {F::amount("rent", "Paid on each rent space"), F::amount("value", "Counted at the end")}, true}),
      List::at<kLifeDeck>({"life", {F::number("tiles", "The tiles that it gives")}}),
      List::at<kExpenseDeck>({"expense", {F::amount("amount", "The bill")}}),
      List::at<kRaffleDeck>(
          {"raffle",
           {F::amount("prize", "Counted at the end"), F::numbers("numbers", "The spins that win", 1, kMaxSpinner)}}));
}

std::vector<DecisionSpec> decision_specs() {
  using Shape = DecisionSpec::Shape;
  using List = InOrder<DecisionSpec, 0, kDecisions>;
  return List::after(
      {}, List::at<kCollege>({"college", "no, yes", Shape::yes_no}), List::at<kFork>({"fork", "each branch"}),
      List::at<kCareer>({"career", "each card offered"}),
      List::at<kJobSwap>({"job_swap", "the present career, then each card offered", Shape::keep_or_pick}),
      List::at<kPet>({"pet", "each card offered"}), List::at<kHome>({"home", "each card offered"}),
      List::at<kBuyTicket>({"raffle", "no, yes (the ticket is face up)", Shape::yes_no}));
}

std::vector<std::string> source_names() {
  using List = InOrder<std::string, 0, kSources>;
  return List::after({}, List::at<kStartCash>("start cash"), List::at<kSalary>("salary"), List::at<kTiles>("tiles"),
                     List::at<kPetFee>("pet fee"), List::at<kRentPaid>("rent"), List::at<kExpenses>("expenses"),
                     List::at<kTicketPrice>("raffle tickets"), List::at<kPrizes>("raffle prizes"),
                     List::at<kHomeValue>("home value"), List::at<kTilesCashed>("tiles cashed in"));
}

GameSpec make_spec() {
  using F = FieldSpec;
  return {
      .name = "spongebob",
      .rules = own::with_own_rule_fields(
          {F::number("max_players", "The most players at a table", 1, kSeats),
           F::number("spinner", "The top number of the spinner", 1, kMaxSpinner),
           F::amount("start_cash", "Each player's cash at the start"),
           F::amount("ticket_price", "The price of a raffle ticket"), F::amount("tile_value", "What a tile is worth"),
           F::number("tile_supply", "The tiles in the bank at the start"),
           F::number("cards_offered", "The cards in an offer", 1, kMaxOffer),
           F::text("occupied", "Whether a pawn moves on from an occupied space", {"bump", "share"}),
           F::text("shortfall", "What a bill takes from a player who cannot meet it", {"pay_what_you_have", "excused"}),
           F::flag("retiree_spin", "Whether retired players spin for free tickets")}),
      .kinds = kind_specs(),
      .decks = deck_specs(),
      .check = check,
      .with_own_rules = own::spec_with_own_rules<Game>,
      .decisions = decision_specs(),
      .sources = source_names(),
      .score = "net worth",
      .default_lineup = "college,career,college,career",
      .base_strategy = "college",
      .route_decision = "college",
      .routes = track_routes(),
      .fork_decision = "fork",
  };
}

}  // namespace

const GameSpec& spec() {
  static const GameSpec game = make_spec();
  return game;
}

}  // namespace lifesim::spongebob
