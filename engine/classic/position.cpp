#include "engine/track/position.h"
#include "engine/classic/game.h"

namespace lifesim::classic {
namespace {

using SetUp = TrackSetUp<Rules, State>;

void hand_stocks(const Record& typed, int seat, State& state, const SetUp& set_up) {
  for (const std::int64_t number : typed.numbers("stocks")) {
    const StockSet stock = stock_numbered(static_cast<int>(number));
    if ((state.free_stocks & stock) == 0) {
      return set_up.refuse(player_place(seat, "stocks"), fmt::format("stock {} is not free", number),
                           "Each stock of the edition has one owner at most.");
    }
    state.free_stocks ^= stock;
    state.seats[seat].stocks |= stock;
  }
}

// Only a student is, until the job search.
bool may_be_jobless(const Rules& rules, const Position& position, int seat, const Player& player) {
  if (player.space == rules.track.nowhere()) return true;
  if (rules.track.kind(player.space) == kJobSearch && (seat != position.to_move || position.decision != kCareer))
    return false;
  return ways_to(rules.track, true, player.space, kJobSearch).short_of_stop;
}

void set_up_player(const Rules& rules, const Position& position, int seat, State& state, const SetUp& set_up) {
  const Record& typed = position.players[seat];
  const auto refuse_if = [&](bool wrong, const char* key, const char* problem, const char* fix) {
    if (wrong) set_up.refuse(player_place(seat, key), problem, fix);
  };
  Player& player = state.seats[seat];
  set_up.hand_card(seat, "career", rules.careers, &Pawn::career);
  set_up.check_degree(seat, player.career, player_place(seat, "career"));
  set_up.hand_card(seat, "salary", rules.salaries, &Player::salary);
  set_up.hand_card(seat, "house", rules.houses, &Player::house);
  hand_stocks(typed, seat, state, set_up);
  player.profession = player.retired ? kNoProfession : rules.careers[player.career].row;
  player.loans = typed.number("loans");
  player.children = typed.small("children");
  player.auto_insured = typed.flag("auto_insured");
  player.home_insured = typed.flag("home_insured");
  player.misses_turn = typed.flag("misses_turn");
  player.at_estates = typed.text("retired_to") == "estates";
  player.at_countryside = typed.text("retired_to") == "countryside";
  state.pile -= static_cast<int>(std::min<std::int64_t>(player.tiles, kMaxDeck + 1));

  if (!player.retired) set_up.check_card_from_stop(seat, "house", kBuyHouse, "buy_house");
  refuse_if(!position.has_own_rules && !player.retired && typed.has("space") && !typed.has("career") &&
                !may_be_jobless(rules, position, seat, player),
            "career", "it is missing, though the player has begun work",
            "Give the ids of the 'career' and 'salary' held.");

  const bool is_retiring = seat == state.mover && (position.decision == kEstates ||
                                                   (position.decision == kMaxDecisions && !typed.has("retired_to")));
  const bool settled = player.retired && !is_retiring && !typed.flag("bankrupt");
  refuse_if(typed.has("retired_to") != settled, "retired_to",
            "it belongs to those who have retired and chosen where, and to no others",
            "Give 'estates' or 'countryside' for each of them.");
  refuse_if(player.retired && player.loans > 0 && !position.has_own_rules, "loans", "loans are repaid on retiring",
            "Give the cash after repaying.");
  refuse_if(!player.retired && player.cash < 0, "cash", "a working player borrows instead",
            "Give 0 or more, and the 'loans'.");
  refuse_if(!player.retired && typed.has("career") != typed.has("salary"), "salary",
            "a career and a salary come together", "Give both or neither.");
  refuse_if(player.home_insured && !typed.has("house"), "home_insured", "there is no house to insure",
            "Give the 'house'.");
}

void set_up_purchase(const Rules& rules, State& state, const SetUp& set_up) {
  const Player& player = state.player();
  const int decision = state.question.decision;
  set_up.require(!player.retired && !player.misses_turn, "the player has no turn to take");
  if (!set_up.is_waiting()) {
    set_up.require(rules.track.kind(player.space) < kTrackKinds || !rules.track.is_stop(player.space),
                   "no turn begins on a stop");
  }
  if (decision == kBuyAutoInsurance) set_up.require(!player.auto_insured, "the car is insured");
  if (decision == kBuyHomeInsurance)
    set_up.require(!player.home_insured && player.house != rules.houses.none(), "there is no uninsured house");
  if (decision == kBuyStock)
    set_up.require(player.stocks == 0 && state.free_stocks != 0, "the player has a stock, or none is free");
  state.offers_made = decision - kBuyAutoInsurance + 1;
}

void set_up_theft(const Rules& rules, State& state, const SetUp& set_up) {
  const int kind = set_up.is_waiting() ? kPlain : rules.track.kind(state.player().space);
  set_up.require(gives_tile(kind) || state.player().at_countryside, "this space gives no tile");
  state.question.options = list_rivals(state, can_be_robbed);
  set_up.require(rules.tiles_can_be_stolen && state.pile == 0 && state.question.options > 0,
                 "it needs an empty pile and a rival who can be robbed");
}

void set_up_job_decision(const Rules& rules, State& state, const SetUp& set_up) {
  const auto read_salaries = [&](const char* key, int most) {
    return set_up.read_offer(state.salaries, key, "salary", rules.salaries, &Player::salary, most);
  };
  const int decision = state.question.decision;
  int& options = state.question.options;
  if (decision == kCareer || decision == kPickSalary) {
    set_up.require_space(kJobSearch, "job_search");
    options = decision == kCareer ? set_up.read_career_offer(rules.graduate_offer)
                                  : read_salaries("offer", rules.graduate_offer);
    return;
  }
  set_up.require(is_employed(state.player()), "the player has no job");
  if (decision == kTakeNewCareer) {
    set_up.require_space(kChangeCareer, "change_career");
    set_up.require(!rules.career_change_forced, "this edition forces the change");
  } else if (decision == kPickTrade) {
    set_up.require_space(kTradeSalary, "trade_salary");
    options = 1 + list_rivals(state, is_employed);
    set_up.require(options > 1, "no working rival has a salary");
  } else {
    set_up.require_space(kNightSchool, "night_school");
    if (decision == kEnrol) return;
    state.player().degree = true;
    const int careers = set_up.read_career_offer(rules.night_school_offer);
    options = 1 + careers * read_salaries("salary_offer", rules.night_school_offer);
  }
}

}  // namespace

PositionSpec Game::position_spec(const EditionData& /*data*/) {
  using F = FieldSpec;
  return track_position_spec(
      {F::texts("salary_offer", "At night school: the salaries on offer")},
      {F::text("salary", "The salary card held"), F::text("house", "The house held"),
       F::number("loans", "Loans owed", 0, 10'000), F::number("children", "Children", 0, 100),
       F::numbers("stocks", "The numbers of the stocks held", 1, kMaxStocks),
       F::flag("auto_insured", "Has car insurance"), F::flag("home_insured", "Has home insurance"),
       F::flag("misses_turn", "Will miss the next turn"),
       F::text("retired_to", "Where a retired player lives", {"estates", "countryside"})});
}

State Game::set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults) {
  State state = start(rules, static_cast<int>(position.players.size()));
  const SetUp set_up(data, rules, position, state, faults);
  Position checked = position;
  if (position.decision == kPickSalary)
    checked.players[state.mover].values.emplace("salary", std::string());  // not chosen yet
  for (int seat = 0; seat < state.players; ++seat) set_up_player(rules, checked, seat, state, set_up);
  if (state.pile < 0) {
    set_up.refuse(
        {}, fmt::format("the players hold more than the {} tiles in play", rules.tiles.size() - rules.estates_tiles),
        "Lower their 'tiles'.");
  }
  switch (position.decision) {
    case kNoDecision:
    case kCollege:
    case kFork:
    case kMaxDecisions: break;  // of an effect
    case kBuyAutoInsurance:
    case kBuyHomeInsurance:
    case kBuyStock: set_up_purchase(rules, state, set_up); break;
    case kPickVictim: set_up_theft(rules, state, set_up); break;
    case kEstates: set_up.require_space(kRetire, "retire"); break;
    default: set_up_job_decision(rules, state, set_up);
  }
  return state;
}

}  // namespace lifesim::classic
