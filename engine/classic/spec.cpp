#include <fmt/format.h>

#include "engine/classic/game.h"
#include "engine/core/errors.h"
#include "engine/core/in_order.h"
#include "engine/track/check.h"
#include "engine/track/own/play/game.h"

namespace lifesim::classic {
namespace {

void check_career_exists(const EditionData& data, const std::string& id, const Place& place, Faults& faults) {
  if (id.empty() || find_row(data.deck("career"), id) >= 0) return;
  const bool affordable = faults.size() < 50;  // each spelling suggestion scans the whole deck
  faults.push_back({place, fmt::format("no career has the id '{}'", id),
                    affordable ? suggest(id, ids_of(data.deck("career"))) : "Name a card of the career deck."});
}

void check_at_most(const EditionData& data, const std::string& key, std::int64_t most, std::string_view of_what,
                   Faults& faults) {
  if (data.rules.number(key) <= most) return;
  faults.push_back({Place::rule(key), fmt::format("{} is more than the {} {}", data.rules.number(key), most, of_what),
                    fmt::format("Use {} or fewer.", most)});
}

void check(const EditionData& data, Faults& faults) {
  check_track(data, spec().kinds, faults);
  for (const char* deck : {"career", "salary", "house"}) check_card_for_each_player(data, deck, faults);
  check_career_exists(data, data.rules.text("speeding_career"), Place::rule("speeding_career"), faults);
  int row = 0;
  bool tiles_drawn = false;
  for (const Record& space : data.board) {
    check_career_exists(data, space.text("career"), Place::space(row++, "career"), faults);
    tiles_drawn |= gives_tile(index_by_name(spec().kinds, space.text("kind")));
  }
  const auto tiles = static_cast<std::int64_t>(data.cards("tile").size());
  if (tiles == 0 && tiles_drawn) {
    faults.push_back({Place::card("tile"), "the deck is empty, but spaces draw from it", "Add a tile."});
  }
  check_at_most(data, "estates_tiles", tiles, "tiles in the deck", faults);
  check_at_most(data, "stocks", data.rules.number("spinner", kMaxSpinner), "numbers on the spinner", faults);
  if (!has_errors(faults)) check_worst_case(Rules(data).worst_case(), faults);
}

std::vector<FieldSpec> rule_fields() {
  using F = FieldSpec;
  return {F::number("max_players", "The most players at a table", 1, kSeats),
          F::number("spinner", "The top number of the spinner", 1, kMaxSpinner),
          F::amount("start_cash", "Each player's cash at the start"),
          F::number("college_loans", "The loans owed for college"),
          F::amount("college_cash", "The cash that those loans leave over"),
          F::amount("loan", "What one loan lends", 1),
          F::amount("loan_repayment", "What one loan costs at retirement"),
          F::number("graduate_offer", "The careers, and salaries, offered at a job search", 1, kMaxOffer),
          F::number("night_school_offer", "The careers, and salaries, offered at night school", 1, kMaxOffer),
          F::amount("auto_insurance", "The price of car insurance"),
          F::number("stocks", "The stocks, numbered from 1", 0, kMaxStocks),
          F::amount("stock_price", "The price of a stock"),
          F::amount("stock_dividend", "Paid to a stock's owner when its number is spun"),
          F::amount("speeding_fine", "Paid for spinning the top number"),
          F::text("speeding_career", "The career that collects speeding fines").optional(),
          F::number("estates_tiles", "The tiles set aside for Millionaire Estates", 0, kMaxDeck),
          F::text("occupied", "Whether a pawn moves on from an occupied space", {"bump", "share"}),
          F::text("career_change", "Whether a change of career may be declined", {"optional", "forced"}),
          F::text("tile_shortage", "Where a tile comes from once the pile is empty", {"steal", "none"}),
          F::number("house_resale_percent", "The part of a house's price returned at retirement")};
}

std::vector<KindSpec> kind_specs() {
  using List = InOrder<KindSpec, kTrackKinds, kKinds>;
  const FieldSpec amount = FieldSpec::amount("amount", "The money paid or received");
  const FieldSpec career = FieldSpec::text("career", "The career whose holder is paid").optional();
  return List::after(
      track_kinds(), List::at<kCollect>({"collect", "Receive the amount", {amount}}),
      List::at<kCollectPerSpin>({"collect_per_spin", "Receive the amount times a spin", {amount}}),
      List::at<kPay>({"pay", "Pay the amount", {amount, career}}),
      List::at<kPayPerChild>({"pay_per_child", "Pay the amount for each child", {amount, career}}),
      List::at<kTaxes>({"taxes", "Pay the salary card's tax", {career}}),
      List::at<kPayUnlessAuto>({"pay_unless_auto", "Pay the amount unless the car is insured", {amount, career}}),
      List::at<kPayUnlessHome>({"pay_unless_home", "Pay the amount for an uninsured house", {amount, career}}),
      List::at<kMissTurn>({"miss_turn", "Miss the next turn"}), List::at<kLife>({"life", "Take a tile"}),
      List::at<kBaby>({"baby", "Take a tile and add a child"}),
      List::at<kTwins>({"twins", "Take a tile and add two children"}),
      List::at<kMarry>({"marry", "Stop: take a tile", {}, true}),
      List::at<kJobSearch>({"job_search", "Stop: keep one career and one salary of those offered", {}, true}),
      List::at<kBuyHouse>({"buy_house", "Stop: draw a house and pay its price", {career}, true}),
      List::at<kChangeCareer>({"change_career", "Draw a new career and salary"}),
      List::at<kNightSchool>({"night_school", "Pay the amount for a degree and a look at new jobs", {amount, career}}),
      List::at<kTradeSalary>({"trade_salary", "Swap salary cards with a rival"}),
      List::at<kStockGain>({"stock_gain", "Take a free stock"}),
      List::at<kStockLoss>({"stock_loss", "Hand back a stock"}),
      List::at<kSpinAgainIfBehind>({"spin_again_if_behind", "Spin again if a rival is nearer to retirement"}));
}

std::vector<DeckSpec> deck_specs() {
  using F = FieldSpec;
  using List = InOrder<DeckSpec, 0, kDecks>;
  return List::after({}, List::at<kCareerDeck>({"career", {F::flag("degree", "Needs a degree").optional()}, true}),
                     List::at<kSalaryDeck>(
                         {"salary",
                          {F::amount("salary", "Paid on each pay day"), F::amount("tax", "Paid on each taxes space")},
                          true}),
                     List::at<kHouseDeck>({"house",
                                           {F::amount("price", "Paid on purchase"),
                                            F::amount("insurance", "The price of its insurance")},
                                           true}),
                     List::at<kTileDeck>({"tile", {F::amount("value", "Counted at the end")}}));
}

std::vector<DecisionSpec> decision_specs() {
  using Shape = DecisionSpec::Shape;
  using List = InOrder<DecisionSpec, 0, kDecisions>;
  return List::after(
      {}, List::at<kCollege>({"college", "no, yes", Shape::yes_no}), List::at<kFork>({"fork", "each branch"}),
      List::at<kCareer>({"career", "each card offered"}),
      List::at<kJobSwap>(
          {"job_swap", "at night school: the old cards, then each career and salary pair", Shape::keep_or_pick}),
      List::at<kBuyAutoInsurance>({"auto_insurance", "no, yes", Shape::yes_no}),
      List::at<kBuyHomeInsurance>({"home_insurance", "no, yes", Shape::yes_no}),
      List::at<kBuyStock>({"stock", "no, yes", Shape::yes_no}),
      List::at<kEnrol>({"night_school", "no, yes", Shape::yes_no}),
      List::at<kTakeNewCareer>({"change_career", "no, yes", Shape::yes_no}),
      List::at<kPickSalary>({"salary", "each card offered"}),
      List::at<kPickTrade>({"trade_salary", "keep, then each working rival with a salary", Shape::keep_or_pick}),
      List::at<kPickVictim>({"steal_tile", "each rival who can be robbed"}),
      List::at<kEstates>({"estates", "no (Countryside Acres), yes (Millionaire Estates)", Shape::yes_no}));
}

std::vector<std::string> source_names() {
  using List = InOrder<std::string, 0, kSources>;
  return List::after({}, List::at<kStartCash>("start cash"), List::at<kSalary>("salary"), List::at<kTiles>("tiles"),
                     List::at<kCollegeCash>("college cash"), List::at<kWindfalls>("windfalls"),
                     List::at<kBills>("bills"), List::at<kTaxesPaid>("taxes"), List::at<kLosses>("uninsured losses"),
                     List::at<kCareerFees>("career fees"), List::at<kSpeedingFines>("speeding fines"),
                     List::at<kInsurance>("insurance"), List::at<kStockPrice>("stock purchase"),
                     List::at<kDividends>("dividends"), List::at<kHousePrice>("house purchase"),
                     List::at<kHouseResale>("house resale"), List::at<kTuition>("night school"),
                     List::at<kLoans>("loans"), List::at<kRepayments>("loan repayment"));
}

GameSpec make_spec() {
  return {
      .name = "classic",
      .rules = own::with_own_rule_fields(rule_fields()),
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
      .move_cost = 2,
  };
}

}  // namespace

const GameSpec& spec() {
  static const GameSpec game = make_spec();
  return game;
}

}  // namespace lifesim::classic
