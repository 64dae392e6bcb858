// The part of the state that the track games share.
#pragma once

#include "engine/track/offer.h"
#include "engine/track/track.h"

namespace lifesim {

// Every track game lists these decisions, sources and decks first.
enum TrackDecision { kCollege, kFork, kCareer, kJobSwap, kTrackDecisions };
enum TrackSource { kStartCash, kSalary, kTiles, kTrackSources };
inline constexpr int kCareerDeck = 0;

// One move can meet several forks, so each fork has a tag of its own, above every decision's.
inline constexpr int kFirstForkTag = 16;
constexpr int fork_tag(int space) { return kFirstForkTag + space; }

enum class TrackPhase { start_turn, spin, walk, decide, end_turn, over };

// A held card is an index into its deck's table, and holding none is the index of a blank card at the table's end.
struct Pawn {
  Money cash = 0;
  Money score = 0;  // set by the final count
  std::int64_t tiles = 0;
  std::int64_t loans = 0;
  int space = 0;
  int career = 0;
  bool degree = false;
  bool college = false;  // took that route
  bool retired = false;
};

struct CommonTrackState : CommonState {
  TrackPhase phase = TrackPhase::start_turn;
  int working = 0;  // players who have not retired
  int path = 0;     // the move under way sets out from here,
  int steps = 0;    // with this many steps
  Deal deal;
  Offer offer;
};

template <class Player, int Seats>
struct TrackState : CommonTrackState {
  using Seat = Player;
  static constexpr int kSeats = Seats;

  std::array<Player, Seats> seats{};

  const Player& player() const { return seats[mover]; }
  Player& player() { return seats[mover]; }
};

template <class State, class Rules>
State track_start(const Rules& rules, int players) {
  State state;
  state.players = state.working = players;
  for (Pawn& pawn : state.seats) {
    pawn.cash = rules.start_cash;
    pawn.space = rules.track.nowhere();
  }
  return state;
}

inline std::int64_t loans_to_cover(Money shortfall, Money loan) { return (shortfall + loan - 1) / loan; }
// As a real number, which cannot overflow.
inline double debt_of(std::int64_t loans, Money repayment) {
  return static_cast<double>(loans) * static_cast<double>(repayment);
}

// The cards of one deck, followed by a blank card.
template <class Card>
struct HeldDeck {
  std::vector<Card> cards;
  int blank = 0;

  int none() const { return blank; }
  const Card& operator[](int card) const { return cards[card]; }
  int first_of_row(int row) const {
    const auto found = std::find_if(cards.begin(), cards.end() - 1, [&](const Card& card) { return card.row == row; });
    return static_cast<int>(found - cards.begin());
  }
};

// `make` turns a row into a card. Cards that need a degree come last, so that the cards open to all are a prefix.
template <class Card, class Make>
HeldDeck<Card> make_held_deck(const EditionData& data, std::string_view name, Make make) {
  const std::vector<Record>& rows = data.deck(name);
  HeldDeck<Card> deck;
  for (const bool degree : {false, true}) {
    for (const int row : data.cards(name)) {
      if (rows[row].flag("degree") != degree) continue;
      deck.cards.push_back(make(rows[row]));
      deck.cards.back().row = row;
    }
  }
  deck.blank = static_cast<int>(deck.cards.size());
  deck.cards.emplace_back();
  return deck;
}

template <class Card>
int count_open_careers(const HeldDeck<Card>& careers) {
  return static_cast<int>(
      std::count_if(careers.cards.begin(), careers.cards.end() - 1, [](const Card& card) { return !card.degree; }));
}

template <class Card, class Member>
Money largest(const std::vector<Card>& cards, Member member) {
  Money most = 0;
  for (const Card& card : cards) most = std::max<Money>(most, card.*member);
  return most;
}

// No two players hold the same card of a deck.
template <class State, class Player>
bool cards_are_distinct(const State& state, int Player::* held, int none) {
  for (int seat = 0; seat < state.players; ++seat) {
    for (int other = 0; other < seat; ++other) {
      if (state.seats[seat].*held != none && state.seats[seat].*held == state.seats[other].*held) return false;
    }
  }
  return true;
}

template <class State>
bool pawns_share_a_space(const Track& track, const State& state) {
  for (int seat = 0; seat < state.players; ++seat) {
    const int space = state.seats[seat].space;
    if (!track.bumping() || seat == state.mover || space == track.nowhere() || track.is_stop(space)) continue;
    for (int other = 0; other < seat; ++other) {
      if (other != state.mover && state.seats[other].space == space) return true;
    }
  }
  return false;
}

// The round by which a player on the shortest route is about half way.
inline int track_halfway_round(const Track& track) {
  const int shortest = std::min(track.distances()[track.start(true)], track.distances()[track.start(false)]);
  return std::max(1, shortest / (track.spinner() + 1));
}

}  // namespace lifesim
