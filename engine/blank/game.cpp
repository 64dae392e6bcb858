#include "engine/blank/game.h"

#include <algorithm>

#include "engine/core/in_order.h"
#include "engine/core/option_names.h"
#include "engine/track/check.h"
#include "engine/track/own/play/game.h"
#include "engine/track/position.h"

namespace lifesim::blank {
namespace {

// With one start there is no route to decide on, and the fork is the first decision.
int fork_decision(bool has_routes) { return has_routes ? kFork : 0; }

std::vector<KindSpec> kind_specs() {
  using List = InOrder<KindSpec, kTrackKinds, kKinds>;
  std::vector<KindSpec> kinds = track_kinds();
  kinds[kPayDay].meaning = "Sets off on.pay_day, whether landed on or passed";
  return List::after(kinds, List::at<kStart>({"start", "Where everyone begins, on a board without routes", {}, true}));
}

GameSpec make_spec() {
  using F = FieldSpec;
  using Decisions = InOrder<DecisionSpec, 0, kFork + 1>;
  using Sources = InOrder<std::string, 0, kSources>;
  return {
      .name = "track",
      .rules = own::with_own_rule_fields(
          {F::number("max_players", "The most players at a table", 1, kMaxPlayers),
           F::number("spinner", "The top number of the spinner", 1, kMaxSpinner),
           F::amount("start_cash", "Each player's cash at the start"),
           F::amount("loan", "What one loan lends. Without it, cash may go negative", 1).optional(),
           F::amount("loan_repayment", "What one loan costs at the end; the loan by default").optional(),
           F::text("occupied", "Whether a pawn moves on from an occupied space; share by default", {"bump", "share"})
               .optional()}),
      .kinds = kind_specs(),
      .check = [](const EditionData& data, Faults& faults) { check_track(data, spec().kinds, faults); },
      .with_own_rules = own::spec_with_own_rules<Game>,
      .needs_own_rules = true,
      .decisions = Decisions::after({}, Decisions::at<kCollege>({"college", "no, yes", DecisionSpec::Shape::yes_no}),
                                    Decisions::at<kFork>({"fork", "each open branch"})),
      .sources = Sources::after({}, Sources::at<kStartCash>("start cash"), Sources::at<kLoans>("loans"),
                                Sources::at<kRepayments>("loan repayment")),
      .score = "net worth",
      .default_lineup = "college,career,college,career",
      .base_strategy = "standard",
      .strong_strategy = "standard",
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

own::Terms Game::terms(const EditionData& /*data*/, const Rules& rules) {
  own::Terms terms{spec(), track_facts(rules.track, fork_decision(rules.has_routes))};
  std::erase_if(terms.facts, [&](const Fact& fact) {
    const bool needs_cards = fact.name == "tiles" || fact.name == "degree" || fact.name.ends_with("outlook");
    return needs_cards || (fact.name == "college_rivals" && !rules.has_routes);
  });
  for (RouteSpec& route : terms.spec.routes) route.card_flag = "";
  if (!rules.has_routes) {
    terms.spec.decisions.erase(terms.spec.decisions.begin() + kCollege);
    terms.spec.route_decision = "";
    terms.spec.routes.clear();
    terms.spec.default_lineup = "standard,standard,standard,standard";
  }
  if (rules.loan == 0) return terms;

  using Deeds = InOrder<own::Deed, 0, kDeeds>;
  FactList always(terms.facts, kEveryDecision);
  always.reading("loans", "loans owed", kReadLoans);
  always.table("can_borrow", "1 while a shortfall is met with loans", kReadCanBorrow, {0, 1});
  terms.deeds =
      Deeds::after({}, Deeds::at<kTakeLoan>({Verb::take, "loan"}), Deeds::at<kRepayLoan>({Verb::repay, "loan"}));
  terms.settable = {{"loans", kReadLoans, kMaxAmount}, {"can_borrow", kReadCanBorrow}};
  return terms;
}

State Game::start(const Rules& rules, int players) { return track_start<State>(rules, players); }

void Game::set(Player& player, int reading, std::int64_t value) {
  if (reading == kReadLoans) player.loans = value;
  if (reading == kReadCanBorrow) player.can_borrow = value != 0;
}

std::string Game::option_text(const EditionData& data, const Rules& rules, const State& state, int option) {
  if (state.question.decision != fork_decision(rules.has_routes)) return yes_or_no(option);
  return space_label(data, option_group(rules, state, option));
}

std::vector<std::string> Game::option_groups(const EditionData& data, int decision) {
  if (decision == fork_decision(rows_of_kind(data.board, "start").empty())) return ids_of(data.board);
  return plain_option_groups(spec().decisions[kCollege]);
}

int Game::option_group(const Rules& rules, const State& state, int option) {
  return state.question.decision == fork_decision(rules.has_routes) ? rules.track.next(state.player().space)[option]
                                                                    : option;
}

PositionSpec Game::position_spec(const EditionData& /*data*/) {
  PositionSpec spec =
      track_position_spec({}, {FieldSpec::number("loans", "Loans owed", 0, 10'000),
                               FieldSpec::flag("can_borrow", "Still meets a shortfall with loans; true by default"),
                               FieldSpec::flag("college", "Took the college route")});
  std::erase_if(spec.player, [](const FieldSpec& field) {
    return field.name == "tiles" || field.name == "degree" || field.name == "career";
  });
  return spec;
}

State Game::set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults) {
  State state = start(rules, static_cast<int>(position.players.size()));
  const TrackSetUp<Rules, State> set_up(data, rules, position, state, faults);
  for (int seat = 0; seat < state.players; ++seat) {
    const Record& typed = position.players[seat];
    Player& player = state.seats[seat];
    player.college |= typed.flag("college");
    player.loans = typed.number("loans");
    player.can_borrow = !typed.has("can_borrow") || typed.flag("can_borrow");
    if (player.loans > 0 && rules.loan == 0)
      set_up.refuse(player_place(seat, "loans"), "this edition has no loans", "Leave it out.");
  }
  return state;
}

}  // namespace lifesim::blank
