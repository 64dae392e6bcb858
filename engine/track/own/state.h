// What own rules add to a game's state. It is plain data, so a game can stop inside an effect and be copied there.
#pragma once

#include <algorithm>

#include "engine/core/events.h"
#include "engine/core/types.h"
#include "engine/track/own_keys.h"

namespace lifesim::own {

inline constexpr int kMaxOptions = 256;
inline constexpr int kMaxVariables = 64;  // at once in one effect, with the hidden ones of loops
// A game that passes one of these is caught in a circle, and is unfinished.
inline constexpr int kMaxFrames = 48;
inline constexpr int kMaxVariablesInPlay = 256;
inline constexpr int kMaxTasks = 64;
inline constexpr int kMaxWorkInTurn = 20'000;
inline constexpr int kMaxWorkInGame = 5'000'000;

// A player's counters: their last spin, the edition's counters, and totals over the cards that they hold.
inline constexpr int kNumberCounter = 0;
inline constexpr int kMaxTotals = kMaxDecks + 2 * kMaxColumns;
inline constexpr int kCounterSlots = 1 + kMaxCounters + kMaxTotals;
static_assert(kCounterSlots <= UINT8_MAX);

template <class Item, int Capacity>
struct Stack {
  int size = 0;
  std::array<Item, Capacity> items{};

  bool empty() const { return size == 0; }
  bool full() const { return size == Capacity; }
  void push(const Item& item) { items[size++] = item; }
  Item pop() { return items[--size]; }
  Item& top() { return items[size - 1]; }
  const Item& top() const { return items[size - 1]; }
  Item* begin() { return items.data(); }
  Item* end() { return items.data() + size; }
};

// What an effect belongs to.
struct Setting {
  std::int16_t space = 0;
  std::int16_t card = 0;  // the blank card when there is none
};

struct Frame {
  std::int32_t routine = 0;
  std::int32_t step = 0;
  Setting setting;
  std::int16_t variables = 0;  // where its own begin
  std::int16_t mover = 0;
  std::int16_t offers = 0;  // those that were open before it began
  bool discards_card = false;
};

// Something that is still to happen to a player.
struct Task {
  enum Kind : std::uint8_t {
    tell_start_cash,
    run_occasion,  // `amount`
    run_space,
    count_up,
    // From here on, only to a working player who has set out.
    begin_turn,
    open_turn,
    spin,
    spin_if_due,
    step_off,  // with `amount` steps to go
    walk,      // the same, once the space's leave_effect has run
    // From here on, even after `end turn`.
    retire,
    move,  // `amount` steps on, or back the way the pawn came
    go_to,
    go_back,
    go_back_to,
    move_to,
  };

  Kind kind = spin;
  std::uint8_t seat = 0;
  std::int32_t amount = 0;
};

struct Agenda {
  void plan(int seat, Task::Kind kind, int amount = 0) { tasks.push({kind, static_cast<std::uint8_t>(seat), amount}); }

  // The player whose turn it is gets any further spin before the turn ends. Anyone else who is moved needs it planned.
  // False when there is no room. Only queued moves can pile up.
  bool plan_queued(int turn_of) {
    constexpr int kRoomForOneMove = 12;
    while (!queued.empty()) {
      const Task task = queued.pop();
      if (tasks.size > kMaxTasks - kRoomForOneMove) return false;
      if (task.seat != turn_of) plan(task.seat, Task::spin_if_due);
      if (task.kind != Task::spin_if_due) tasks.push(task);
    }
    return true;
  }

  // Drops a seat's tasks, from one kind up to its walk.
  void drop(int seat, Task::Kind first) {
    const auto is_dropped = [&](const Task& task) {
      return task.seat == seat && task.kind >= first && task.kind <= Task::walk;
    };
    tasks.size = static_cast<int>(std::remove_if(tasks.begin(), tasks.end(), is_dropped) - tasks.begin());
  }

  // False if the seat has no move under way.
  bool add_steps(int seat, int steps) {
    for (Task& task : tasks) {
      if (task.seat != seat || (task.kind != Task::step_off && task.kind != Task::walk)) continue;
      task.amount += steps;
      return true;
    }
    return false;
  }

  Stack<Task, kMaxTasks> tasks;
  Stack<Task, kMaxTasks> queued;  // by the effect that is running, for when it has ended
};

struct Traveller {
  void take_branch(int fork, int branch) {
    turnings[turnings_taken++ % kForksRemembered] = {static_cast<std::int16_t>(fork),
                                                     static_cast<std::int16_t>(branch)};
  }

  static constexpr int kForksRemembered = 16;
  struct Turning {
    std::int16_t fork = 0;
    std::int16_t branch = 0;  // its first space
  };

  std::array<Turning, kForksRemembered> turnings{};  // a ring
  int turnings_taken = 0;
  int branch_number = 0;      // settled for the next fork, from 1
  int branch_space = -1;      // settled for the fork that leads there
  std::int16_t heading = -1;  // the space of a `move to`,
  int heading_since = 0;      // until the next spin
  int turns_to_miss = 0;
  // Since the last spin, so that each has luck of its own.
  int draws = 0;
  int questions = 0;
  std::uint32_t game_decisions_asked = 0;
  int side_moves = 0;
  bool spin_is_fresh = false;  // no space has used its luck yet
  bool spins_again = false;
  bool has_ended_turn = false;
};

// A card's place is a seat, or one of these. A card that is held back is set aside while an offer rules it out.
enum CardPlace : std::uint8_t { kInPile = kMaxPlayers, kDiscarded, kInPlay, kHeldBack, kSetAside, kFirstOffer };
inline constexpr int kMaxOffers = UINT8_MAX - kFirstOffer;

// Each hand of each deck, and each offer, is a circular linked list in the order of arrival. The heads' links follow
// those of the cards: see Rulebook::head_of.
struct Link {
  std::uint32_t arrival = 0;  // odd for a card that came to an offer from the discards, where it will go back
  std::uint16_t next = 0;
  std::uint16_t previous = 0;
};

struct CardCounts {
  struct Deck {
    int left() const { return in_pile + discarded; }

    std::int16_t in_pile = 0;
    std::int16_t discarded = 0;
  };

  std::uint32_t clock = 1;  // odd, and no card has arrived later
  int offers = 0;
  int dealt_card = -1;
  int dealt_seat = kNobody;
  std::array<Deck, kMaxDecks> decks{};
};

// A pile is shuffled by drawing from it at random, so its order hides nothing. The lanes keep the same parts, each only
// as long as the edition needs, so what deals cards takes either.
struct Cards {
  CardCounts counts;
  std::array<CardPlace, kMaxCards + 1> places{};
  std::array<std::uint16_t, kMaxCards> piles{};  // each deck's begins at its first card's index
  std::array<Link, kMaxCards + 1 + kMaxDecks * kMaxPlayers + kMaxOffers> links{};
};

struct OpenOption {
  std::int32_t item = 0;    // a seat, a card, a number or a branch
  std::int32_t option = 0;  // of the choice as written
};

struct State : Agenda {
  enum class Asker : std::uint8_t { game, route, fork, effect };

  int turn_of = kNobody;
  int work_in_turn = 0;
  int work_in_game = 0;
  bool in_circle = false;
  bool ending = false;
  Asker asker = Asker::game;
  bool heeds_spin = false;  // whether the game's rule in hand may ask for another spin
  int luck_seat = 0;        // the luck of that rule
  int luck_move = 0;
  int choice = 0;        // that an effect is waiting on
  int viewer = kNobody;  // from whom secrets are kept between turns, in a typed position
  Stack<Frame, kMaxFrames> frames;
  Stack<OpenOption, kMaxOptions> options;
  BySeat<Traveller> travellers{};
  Cards cards;
  Diversion diversion;
  std::array<double, kMaxCounters> shared{};
  BySeat<std::array<double, kCounterSlots>> counters{};
  std::array<double, kMaxVariablesInPlay + kMaxVariables> variables{};
  std::array<std::int32_t, kMaxChanging> changing{};  // see Rulebook::first_changing
};

}  // namespace lifesim::own
