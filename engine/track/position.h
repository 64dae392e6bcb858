// The part of a typed position that the track games share.
#pragma once

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "engine/core/facts.h"
#include "engine/core/position.h"
#include "engine/track/state.h"

namespace lifesim {

PositionSpec track_position_spec(std::vector<FieldSpec> own_table, std::vector<FieldSpec> own_player);

// Whether some route from a start comes to a space without leaving a stop of some kind, and whether one does after.
struct Ways {
  bool short_of_stop = false;
  bool past_stop = false;
};
Ways ways_to(const Track& track, bool college, int space, int stop_kind);

// Whether the key is given as something other than zero, false or empty.
bool has_anything(const Record& player, std::string_view key);

// The row of the card with that id, or else of the only card with that name, in any letter case; -1 when there is none.
int find_card(const std::vector<Record>& deck, std::string_view id_or_name);
// What to type instead, when find_card finds none.
std::string suggest_card(const std::vector<Record>& deck, std::string_view id_or_name);

template <class Rules, class State>
class TrackSetUp {
 public:
  TrackSetUp(const EditionData& data, const Rules& rules, const Position& position, State& state, Faults& faults)
      : data_(data), rules_(rules), position_(position), state_(state), faults_(faults) {
    state.mover = position.to_move;
    state.phase = TrackPhase::decide;
    state.question = {position.decision, state.mover, 2, position.decision};
    for (int seat = 0; seat < state.players; ++seat) place_pawn(seat);
    const bool share_space =
        pawns_share_a_space(rules.track, state) || (position.decision != kFork && mover_shares_a_space());
    if (share_space && !position.has_own_rules) {
      refuse({}, "two pawns share a space, which bumping forbids", "Move the later one on.");
    }
    if (position.decision == kCollege) require(is_waiting(), "it comes before the player has a 'space'");
    if (position.decision == kFork) stand_at_fork();
    if (position.decision != kNoDecision) return;
    state.phase = state.working > 0 ? TrackPhase::start_turn : TrackPhase::end_turn;
    state.question = {};
  }

  void refuse(const Place& place, std::string problem, std::string fix) const {
    faults_.push_back({place, std::move(problem), std::move(fix)});
  }

  void require(bool holds, std::string_view when) const {
    if (!holds)
      refuse(table_place("decision"), fmt::format("this decision cannot arise here: {}", when),
             "Fix the decision or the player.");
  }

  bool is_waiting() const { return state_.player().space == rules_.track.nowhere(); }

  void require_space(int kind, std::string_view kind_name) const {
    require(!is_waiting() && rules_.track.kind(state_.player().space) == kind,
            fmt::format("it is made on a space of kind '{}'", kind_name));
  }

  // Gives a seat the card that its key of the deck's name calls for.
  template <class Card, class Player>
  void hand_card(int seat, const std::string& deck_name, const HeldDeck<Card>& deck, int Player::* held) const {
    const std::string& id = position_.players[seat].text(deck_name);
    if (id.empty()) return;
    state_.seats[seat].*held = free_card(id, player_place(seat, deck_name), deck_name, deck, held, {});
  }

  // For a card that comes only from one kind of stop, and that nobody passes without.
  void check_card_from_stop(int seat, const std::string& key, int stop_kind, std::string_view stop_name) const {
    const int space = state_.seats[seat].space;
    if (space == rules_.track.nowhere() || position_.has_own_rules) return;
    const Ways college = ways_to(rules_.track, true, space, stop_kind);
    const Ways career = ways_to(rules_.track, false, space, stop_kind);
    const bool stands_on_it = rules_.track.kind(space) == stop_kind;
    if (has_anything(position_.players[seat], key)) {
      if (stands_on_it || college.past_stop || career.past_stop) return;
      refuse(player_place(seat, key), fmt::format("the player has not come to '{}' yet", stop_name), "Leave it out.");
    } else if ((!college.short_of_stop && !career.short_of_stop) || (stands_on_it && position_.decision == kFork)) {
      refuse(player_place(seat, key), fmt::format("it is missing, though the player has passed '{}'", stop_name),
             "Give the id of the card held.");
    }
  }

  template <class Card, class Player>
  int read_offer(Offer& offer, const std::string& key, const std::string& deck_name, const HeldDeck<Card>& deck,
                 int Player::* held, int most) const {
    const std::vector<std::string>& ids = position_.table.texts(key);
    if (ids.empty() || static_cast<int>(ids.size()) > most) {
      refuse(table_place(key), fmt::format("{} cards are on offer", ids.size()),
             fmt::format("List from 1 to {} ids of {} cards.", most, deck_name));
      return 0;
    }
    for (const std::string& id : ids) {
      const int card = free_card(id, table_place(key), deck_name, deck, held, offer);
      offer.cards[offer.size++] = card;
    }
    return offer.size;
  }

  int read_career_offer(int most) const {
    read_offer(state_.offer, "offer", "career", rules_.careers, &Pawn::career, most);
    for (int index = 0; index < state_.offer.size; ++index)
      check_degree(state_.mover, state_.offer.cards[index], table_place("offer"));
    return state_.offer.size;
  }

  void check_degree(int seat, int card, const Place& place) const {
    if (!rules_.careers[card].degree || state_.seats[seat].degree) return;
    refuse(place, fmt::format("'{}' needs a degree", data_.deck("career")[rules_.careers[card].row].id()),
           "Give the player \"degree\": true.");
  }

 private:
  void place_pawn(int seat) {
    const Record& typed = position_.players[seat];
    auto& pawn = state_.seats[seat];
    pawn.cash = typed.number("cash", rules_.start_cash);
    pawn.tiles = typed.number("tiles");
    pawn.degree = pawn.college = typed.flag("degree");
    if (!typed.has("space")) return check_waiting(seat);
    if (seat > 0 && !position_.players[seat - 1].has("space")) {
      refuse(player_place(seat, "space"), "the player before has not started", "List the players in turn order.");
    }
    const int space = find_row(data_.board, typed.text("space"));
    if (space < 0) {
      return refuse(player_place(seat, "space"), fmt::format("no space has the id '{}'", typed.text("space")),
                    suggest(typed.text("space"), ids_of(data_.board)));
    }
    if (!typed.has("cash")) refuse(player_place(seat, "cash"), "it is missing", "Give the player's cash.");
    if (!ways_to(rules_.track, false, space, kRetire).short_of_stop) pawn.degree = pawn.college = true;
    pawn.space = space;
    pawn.retired = rules_.track.kind(space) == kRetire;
    state_.working -= pawn.retired;
    const bool is_in_mid_turn = seat == state_.mover && position_.decision != kNoDecision;
    if (!is_in_mid_turn && rules_.track.is_stop(space) && !pawn.retired && !position_.has_own_rules) {
      refuse(player_place(seat, "space"), "nobody waits on a start or a stop, since they spin again at once",
             "Give the space where their turn ended.");
    }
  }

  void check_waiting(int seat) const {
    const Record& typed = position_.players[seat];
    const bool before_game =
        position_.has_own_rules && !position_.players[state_.mover].has("space") && position_.decision == kMaxDecisions;
    const bool sets_out = position_.decision == kCollege || position_.decision == kNoDecision;
    if (!before_game && (seat < state_.mover || (seat == state_.mover && !sets_out))) {
      return refuse(player_place(seat, "space"), "this player's turn has come, so they stand somewhere",
                    "Give the id of a space.");
    }
    if (position_.has_own_rules) return;
    for (const auto& entry : typed.values) {
      if (entry.first == "cash" ? typed.number("cash") == rules_.start_cash : !has_anything(typed, entry.first))
        continue;
      refuse(player_place(seat, entry.first), "a player who has not started has only the starting cash",
             "Leave it out, or give a 'space'.");
    }
  }

  bool mover_shares_a_space() const {
    const int space = state_.player().space;
    if (!rules_.track.bumping() || is_waiting() || rules_.track.is_stop(space)) return false;
    return std::count_if(state_.seats.begin(), state_.seats.end(),
                         [&](const auto& pawn) { return pawn.space == space; }) > 1;
  }

  void stand_at_fork() {
    const int branches = is_waiting() ? 0 : static_cast<int>(rules_.track.next(state_.player().space).size());
    require(branches > 1, "it is made on a space with several 'next' entries");
    state_.question.options = branches;
    state_.steps = position_.table.small("steps_left");
    if (state_.steps < 1 || (state_.steps > rules_.track.spinner() && !position_.has_own_rules)) {
      refuse(table_place("steps_left"), "a fork needs the steps left in the move",
             fmt::format("Give a number from 1 to {}.", rules_.track.spinner()));
    }
  }

  template <class Card, class Player>
  int free_card(const std::string& id, const Place& place, const std::string& deck_name, const HeldDeck<Card>& deck,
                int Player::* held, const Offer& offered) const {
    const int row = find_card(data_.deck(deck_name), id);
    for (int card = 0; card < deck.none(); ++card) {
      const bool is_held = std::any_of(state_.seats.begin(), state_.seats.end(),
                                       [&](const auto& holder) { return holder.*held == card; });
      const bool is_offered = std::count(offered.cards.begin(), offered.cards.begin() + offered.size, card) > 0;
      if (deck[card].row == row && !is_held && !is_offered) return card;
    }
    if (row < 0) {
      refuse(place, fmt::format("cannot tell which {} card '{}' is", deck_name, id),
             suggest_card(data_.deck(deck_name), id));
    } else {
      refuse(place, fmt::format("'{}' is already held or on offer", id), "A card can be in one place only.");
    }
    return deck.none();
  }

  const EditionData& data_;
  const Rules& rules_;
  const Position& position_;
  State& state_;
  Faults& faults_;
};

}  // namespace lifesim
