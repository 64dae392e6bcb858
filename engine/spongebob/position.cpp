#include "engine/track/position.h"
#include "engine/spongebob/game.h"

namespace lifesim::spongebob {
namespace {

using SetUp = TrackSetUp<Rules, State>;

// Turns up a ticket with that id from those still in the deck, or gives -1.
int draw_ticket(const EditionData& data, const Rules& rules, State& state, const std::string& id, const Place& place,
                const SetUp& set_up) {
  if (id.empty()) {
    set_up.refuse(place, "no ticket is named", "Give the id of a raffle card.");
    return -1;
  }
  const int row = find_card(data.deck("raffle"), id);
  for (int index = 0; index < state.raffle.size(); ++index) {
    const int ticket = state.raffle.card_at(index);
    if (rules.tickets[ticket].row != row) continue;
    state.raffle.draw_known(ticket);
    return ticket;
  }
  set_up.refuse(place, fmt::format("no ticket '{}' is left in the deck", id),
                row < 0 ? suggest_card(data.deck("raffle"), id) : "A ticket can be in one place only.");
  return -1;
}

void set_up_player(const EditionData& data, const Rules& rules, const Record& typed, int seat, State& state,
                   const SetUp& set_up) {
  Player& player = state.seats[seat];
  set_up.hand_card(seat, "career", rules.careers, &Pawn::career);
  set_up.check_degree(seat, player.career, player_place(seat, "career"));
  set_up.hand_card(seat, "pet", rules.pets, &Player::pet);
  set_up.hand_card(seat, "home", rules.homes, &Player::home);
  set_up.check_card_from_stop(seat, "career", kCareerChoice, "career_choice");
  set_up.check_card_from_stop(seat, "pet", kAdoptPet, "adopt_pet");
  set_up.check_card_from_stop(seat, "home", kPickHome, "pick_home");
  if (player.degree && player.space != rules.track.nowhere() &&
      !ways_to(rules.track, true, player.space, kRetire).short_of_stop) {
    set_up.refuse(player_place(seat, "degree"), "the college route does not come to this space", "Leave it out.");
  }
  for (const std::string& id : typed.texts("tickets")) {
    const int ticket = draw_ticket(data, rules, state, id, player_place(seat, "tickets"), set_up);
    if (ticket < 0) break;
    state.raffle.remove_last_drawn();
    player.prizes += rules.tickets[ticket].amount;
    ++player.tickets;
  }
  if (player.cash < 0) set_up.refuse(player_place(seat, "cash"), "there is no debt in this game", "Give 0 or more.");
  state.bank_tiles -= player.tiles;
}

}  // namespace

PositionSpec Game::position_spec(const EditionData& /*data*/) {
  using F = FieldSpec;
  return track_position_spec(
      {F::text("ticket", "The raffle ticket that is face up")},
      {F::text("pet", "The pet held"), F::text("home", "The home held"), F::texts("tickets", "The tickets won")});
}

State Game::set_up(const EditionData& data, const Rules& rules, const Position& position, Faults& faults) {
  State state = start(rules, static_cast<int>(position.players.size()));
  const SetUp set_up(data, rules, position, state, faults);
  for (int seat = 0; seat < state.players; ++seat)
    set_up_player(data, rules, position.players[seat], seat, state, set_up);
  if (state.bank_tiles < 0) {
    set_up.refuse({}, fmt::format("the players hold more than the {} tiles that there are", rules.tile_supply),
                  "Lower their 'tiles'.");
  }

  const Player& player = state.player();
  int& options = state.question.options;
  if (position.decision == kCareer) {
    set_up.require_space(kCareerChoice, "career_choice");
    set_up.require(player.career == rules.careers.none(), "the player has a career, so it would be 'job_swap'");
    options = set_up.read_career_offer(rules.cards_offered);
  } else if (position.decision == kJobSwap) {
    set_up.require_space(kChangeJobs, "change_jobs");
    set_up.require(player.career != rules.careers.none(), "the player has no career to swap");
    options = 1 + set_up.read_career_offer(rules.cards_offered);
  } else if (position.decision == kPet) {
    set_up.require_space(kAdoptPet, "adopt_pet");
    set_up.require(player.pet == rules.pets.none(), "the player has a pet");
    options = set_up.read_offer(state.offer, "offer", "pet", rules.pets, &Player::pet, rules.cards_offered);
  } else if (position.decision == kHome) {
    set_up.require_space(kPickHome, "pick_home");
    set_up.require(player.home == rules.homes.none(), "the player has a home");
    options = set_up.read_offer(state.offer, "offer", "home", rules.homes, &Player::home, rules.cards_offered);
  } else if (position.decision == kBuyTicket) {
    set_up.require_space(kRaffle, "raffle");
    set_up.require(player.cash >= rules.ticket_price, "the player cannot afford a ticket");
    state.ticket = draw_ticket(data, rules, state, position.table.text("ticket"), table_place("ticket"), set_up);
  }
  return state;
}

}  // namespace lifesim::spongebob
