#include <fmt/format.h>

#include "engine/core/board_links.h"
#include "engine/core/in_order.h"
#include "engine/trouble/rules.h"

namespace lifesim::trouble {
namespace {

void check_one_loop(const EditionData& data, Faults& faults) {
  const std::size_t before = faults.size();
  const Links links = link_rows(data.board, true, faults);
  for (int row = 0; row < static_cast<int>(links.size()); ++row) {
    if (links[row].size() > 1) {
      faults.push_back({Place::space(row, "next"), "a Trouble board has no forks", "Name one space."});
    }
  }
  if (faults.size() > before || links.empty()) return;

  std::vector<bool> reached(links.size());
  int last = 0;
  int row = 0;
  for (; !reached[row]; last = row, row = links[row].front()) reached[row] = true;
  if (row != 0) {
    faults.push_back({Place::space(last),
                      fmt::format("it leads back to '{}', making a smaller loop", data.board[row].id()),
                      fmt::format("Lead it on round to '{}'.", data.board[0].id())});
  }
  for (row = 1; row < static_cast<int>(links.size()); ++row) {
    if (!reached[row] && reached[row - 1]) {
      faults.push_back({Place::space(row), "it is unreachable: the loop does not come here",
                        "Name it in another space's 'next', or remove it."});
    }
  }
}

void check_lists(const Record& rules, Faults& faults) {
  const std::size_t faces = rules.texts("die").size();
  if (rules.has("die") && (faces == 0 || faces > kMaxFaces)) {
    faults.push_back({Place::rule("die"), fmt::format("the die has {} faces", faces),
                      fmt::format("Give it from 1 to the limit of {}.", kMaxFaces)});
  }
  const auto values = static_cast<std::int64_t>(rules.numbers("speedway").size());
  if (rules.has("speedway") && values != rules.number("spinner", values)) {
    faults.push_back({Place::rule("speedway"),
                      fmt::format("it has {} values for a spinner of {}", values, rules.number("spinner")),
                      "Give one peg change for each number."});
  }
}

void check_cards(const EditionData& data, Faults& faults) {
  if (data.cards("action").empty() && !rows_of_kind(data.board, "card").empty()) {
    faults.push_back({Place::card("action"), "the deck is empty, but 'card' spaces draw from it",
                      "Add a card, or remove those spaces."});
  }
  int row = 0;
  for (const Record& card : data.deck("action")) {
    const Place place = Place::card("action", row++, "amount");
    const std::int64_t amount = card.number("amount");
    if (card.text("effect").ends_with("pegs") && std::abs(amount) > kMaxPegChange) {
      faults.push_back({place, fmt::format("{} is past the limit of {} pegs in one change", amount, kMaxPegChange),
                        "Use a smaller amount."});
    }
    if (card.text("effect") == "send_back" && amount < 0) {
      faults.push_back({place, "a negative amount sends no car back", "Use 1 or more, unless that is meant.", true});
    }
  }
}

void check(const EditionData& data, Faults& faults) {
  check_one_loop(data, faults);
  const auto entries = static_cast<std::int64_t>(rows_of_kind(data.board, "entry").size());
  if (const std::int64_t players = data.rules.number("max_players", 1); entries < players) {
    faults.push_back({Place::space(), fmt::format("there are {} 'entry' spaces for {} players", entries, players),
                      "Add entries, or lower rules.max_players."});
  }
  check_lists(data.rules, faults);
  check_cards(data, faults);
}

std::vector<KindSpec> kind_specs() {
  using List = InOrder<KindSpec, 0, kKinds>;
  return List::after({}, List::at<kPlainSpace>({"plain", "No effect"}),
                     List::at<kEntry>({"entry", "Where one colour joins the loop", {}, true}),
                     List::at<kBaby>({"baby", "Earns pegs, whether landed on or passed"}),
                     List::at<kSpeedway>({"speedway", "The car may enter the speedway"}),
                     List::at<kCard>({"card", "Obey the top card"}));
}

std::vector<DecisionSpec> decision_specs() {
  using List = InOrder<DecisionSpec, 0, kDecisions>;
  return List::after({}, List::at<kMove>({"move", "each drive, going home and swap"}),
                     List::at<kEnterSpeedway>({"speedway", "no, yes", DecisionSpec::Shape::yes_no}),
                     List::at<kSpeedwayExit>({"speedway_exit", "each allowed space"}),
                     List::at<kAddPeg>({"add_peg", "each eligible car"}),
                     List::at<kRemovePeg>({"remove_peg", "each eligible car"}),
                     List::at<kSendBack>({"send_back", "each eligible car"}));
}

std::vector<std::string> effect_names() {
  using List = InOrder<std::string, 0, kEffects>;
  return List::after({}, List::at<kPegs>("pegs"), List::at<kRivalsPegs>("rivals_pegs"), List::at<kMoveCar>("move"),
                     List::at<kSendCarsBack>("send_back"));
}

GameSpec make_spec() {
  using F = FieldSpec;
  return {
      .name = "trouble",
      .loop = true,
      .rules = {F::number("max_players", "The most players at a table", 1, kSeats),
                F::number("spinner", "The top number of a press", 1, kMaxSpinner),
                F::texts("die", "The faces of the die", {kFaceNames.begin(), kFaceNames.end()}),
                F::number("cars", "The cars of each player", 1, kMaxCars),
                F::number("pegs_needed", "The pegs that a car needs to go home"),
                F::number("baby_pass", "The pegs for passing a baby space", 0, kMaxPegChange),
                F::number("baby_land", "The pegs for landing on a baby space", 0, kMaxPegChange),
                F::numbers("speedway", "The peg change for each number", -kMaxPegChange, kMaxPegChange),
                F::number("max_turns", "The turns after which a game is unfinished", 1, kMaxTurns)},
      .kinds = kind_specs(),
      .decks = {{"action",
                 {F::text("effect", "What the card does", effect_names()),
                  F::number("amount", "The pegs, spaces or cars", -kMaxAmount)}}},
      .check = check,
      .decisions = decision_specs(),
      .sources = {"cars home"},
      .score = "cars home",
      .default_lineup = "greedy,greedy,greedy,greedy",
      .base_strategy = "greedy",
      .move_cost = 20,
  };
}

}  // namespace

const GameSpec& spec() {
  static const GameSpec game = make_spec();
  return game;
}

}  // namespace lifesim::trouble
