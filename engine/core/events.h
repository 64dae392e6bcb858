// What a game tells an observer. Replay and --detail listen; with NoObserver it all compiles to nothing.
#pragma once

#include <string_view>

#include "engine/core/types.h"

namespace lifesim {

enum class EventKind {
  turn,     // play passes to the seat
  spin,     // `amount` comes up, for the purpose or with the die face in `what`
  land,     // the pawn or `car` ends a move on board row `item`
  pass,     // it touches board row `item` without acting there, as `what` says
  money,    // `amount` of cash from source `item`; negative when paid
  count,    // `amount` from source `item` joins the score at the end
  gain,     // `amount` more of `what`: tiles, loans, pegs
  draw,     // row `item` of `deck` is turned up
  hold,     // row `item` of `deck` is kept
  note,     // anything else, as `what` says
  release,  // row `item` of `deck` is given up
  set,      // the counter `what` becomes `amount`
  change,   // board row `item`, or that row of `deck`, changes as `what` says
  ran,      // branch `item` of own rules begins
};

struct Event {
  EventKind kind = EventKind::note;
  int seat = 0;
  std::int64_t amount = 0;
  int item = -1;
  int deck = -1;
  int car = -1;
  std::string_view what;
};

// The `what` of a pass onto the first space of a branch, and of one that a Diversion has settled.
inline constexpr std::string_view kTakesTheBranch = "takes the branch to";
inline constexpr std::string_view kIsDiverted = "is diverted to";

// The `what` of a change of a space's owner.
inline constexpr std::string_view kNowOwns = "now owns";
inline constexpr std::string_view kGivesUp = "gives up";
// The `what` of the release of a secret card that all then see.
inline constexpr std::string_view kFaceUp = "face up";

// An experiment sends a seat down one branch of a fork, whatever the rules say. Both are board rows.
struct Diversion {
  int seat = kNobody;
  int fork = -1;
  int branch = -1;
};

struct NoObserver {
  static constexpr bool kListens = false;
  void on(const Event& /*event*/) {}
  template <class State>
  void turn_ended(const State& /*state*/) {}
  // The decisions, one bit each, that the seat is sure to decline. A game may save the time of asking them.
  unsigned foregone(int /*seat*/) const { return 0; }
};

// An observer that can also answer the waiting question. A game may then play on without stopping.
template <class Observer, class State>
concept Decides = requires(Observer& observer, const State& state) { observer.decide(state); };

}  // namespace lifesim
