#include <fmt/format.h>

#include "engine/classic/rules.h"
#include "engine/core/errors.h"
#include "engine/track/check.h"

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
    const int kind = index_by_name(spec().kinds, space.text("kind"));
    tiles_drawn |= kind >= kLife && kind <= kMarry;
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

std::vector<KindSpec> own_kinds() {
  const FieldSpec amount = FieldSpec::amount("amount", "The money paid or received");
  const FieldSpec career = FieldSpec::text("career", "The career whose holder is paid").optional();
  return {{"collect", "Receive the amount", {amount}},
          {"collect_per_spin", "Receive the amount times a spin", {amount}},
          {"pay", "Pay the amount", {amount, career}},
          {"pay_per_child", "Pay the amount for each child", {amount, career}},
          {"taxes", "Pay the salary card's tax", {career}},
          {"pay_unless_auto", "Pay the amount unless the car is insured", {amount, career}},
          {"pay_unless_home", "Pay the amount for an uninsured house", {amount, career}},
          {"miss_turn", "Miss the next turn"},
          {"life", "Take a tile"},
          {"baby", "Take a tile and add a child"},
          {"twins", "Take a tile and add two children"},
          {"marry", "Stop: take a tile", {}, true},
          {"job_search", "Stop: keep one career and one salary of those offered", {}, true},
          {"buy_house", "Stop: draw a house and pay its price", {career}, true},
          {"change_career", "Draw a new career and salary"},
          {"night_school", "Pay the amount for a degree and a look at new jobs", {amount, career}},
          {"trade_salary", "Swap salary cards with a rival"},
          {"stock_gain", "Take a free stock"},
          {"stock_loss", "Hand back a stock"},
          {"spin_again_if_behind", "Spin again if a rival is nearer to retirement"}};
}

GameSpec make_spec() {
  using F = FieldSpec;
  using Shape = DecisionSpec::Shape;
  return {
      .name = "classic",
      .rules = rule_fields(),
      .kinds = track_kinds(own_kinds()),
      .decks = {{"career", {F::flag("degree", "Needs a degree").optional()}, true},
                {"salary",
                 {F::amount("salary", "Paid on each pay day"), F::amount("tax", "Paid on each taxes space")},
                 true},
                {"house",
                 {F::amount("price", "Paid on purchase"), F::amount("insurance", "The price of its insurance")},
                 true},
                {"tile", {F::amount("value", "Counted at the end")}}},
      .check = check,
      .decisions = {{"college", "no, yes", Shape::yes_no},
                    {"fork", "each branch"},
                    {"career", "each card offered"},
                    {"job_swap", "at night school: the old cards, then each career and salary pair",
                     Shape::keep_or_pick},
                    {"auto_insurance", "no, yes", Shape::yes_no},
                    {"home_insurance", "no, yes", Shape::yes_no},
                    {"stock", "no, yes", Shape::yes_no},
                    {"night_school", "no, yes", Shape::yes_no},
                    {"change_career", "no, yes", Shape::yes_no},
                    {"salary", "each card offered"},
                    {"trade_salary", "keep, then each working rival with a salary", Shape::keep_or_pick},
                    {"steal_tile", "each rival who can be robbed"},
                    {"estates", "no (Countryside Acres), yes (Millionaire Estates)", Shape::yes_no}},
      .sources = {"start cash", "salary", "tiles", "college cash", "windfalls", "bills", "taxes", "uninsured losses",
                  "career fees", "speeding fines", "insurance", "stock purchase", "dividends", "house purchase",
                  "house resale", "night school", "loans", "loan repayment"},
      .score = "net worth",
      .default_lineup = "college,career,college,career",
      .base_strategy = "college",
      .move_cost = 2,
  };
}

}  // namespace

const GameSpec& spec() {
  static const GameSpec game = make_spec();
  return game;
}

}  // namespace lifesim::classic
