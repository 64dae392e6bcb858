// The part of own rules that is played one game at a time: cards, and tasks that wait. It shares its logic with the
// scalar engine.
#pragma once

#include "engine/track/own/dealer.h"
#include "sim/lanes/batch_order.h"
#include "sim/lanes/effects/flow_code.h"
#include "sim/lanes/machine/machine.h"
#include "sim/ledger/ledger.h"

namespace lifesim::lanes {

// The game's own rules, for the movers of some games.
class GameRules {
 public:
  virtual void do_kind(int kind, std::span<const std::int32_t> games) = 0;
  virtual void do_deed(int deed, std::span<const std::int32_t> games) = 0;

 protected:
  ~GameRules() = default;
};

class OwnTable final : public Helper {
 public:
  // A thread may have only one at a time. Without own rules it takes no room.
  OwnTable(const TrackPlan& plan, OneGame batch, const BatchOrder& order, GameRules& rules);

  std::span<std::int32_t> words() const { return words_; }
  std::span<std::int32_t> words_of_cards() const { return cards_; }
  void open(const Machine& machine) { machine_ = &machine; }

  // The game's own columns must be set out. Both give false if the game does not fit a lane.
  bool set_out_new_games(int games);
  bool set_out(int lane, const CommonState& table, const own::State& state);
  void seat_players(int lane, const SeatOrder& order, const Deal& deal);  // of a new game
  void copy_first_game(int first_lane, int end) const;                    // its counters
  // Plans what was to follow an effect for each mover, who is idle until then. Any steps are their number.
  void interrupt(std::span<const std::int32_t> games, own::Task::Kind then);
  // Gives each game its next task, or else passes the turn.
  void resume(std::span<const std::int32_t> games);
  void begin_ending() { is_ending_ = true; }
  void finish(int lane, Outcome& outcome) const;
  std::string_view broken_invariant(int lane) const;

  void help(const Errand& errand) override;

 private:
  struct alignas(64) Record : own::Agenda {
    BySeat<own::Traveller> travellers{};
  };
  // One player of one game.
  struct Actor {
    PlayerEntry entry;
    int lane;
    int seat;
    OneGame game;
    OneGame pawn;  // whose fields are read like a mover's
    Record& record;
    LaneCards cards;
  };
  struct CardTable;
  // A card has come to a hand or left it, or with `held` at 0 it has been drawn.
  struct CardNews {
    std::uint16_t holder;  // the low half of their entry
    std::uint16_t card;
    std::int32_t held;
  };

  Actor actor(PlayerEntry entry) const {
    const OneGame game = batch_.further(entry.lane());
    return {entry,
            entry.lane(),
            entry.seat(),
            game,
            batch_.further(entry.word()),
            records_[game.get(field::record)],
            {cards_.data() + std::ptrdiff_t{game.get(field::record)} * card_layout_.words, card_layout_}};
  }
  Actor actor(int lane, int seat) const;
  Actor mover(int lane) const { return actor({PlayerEntry::of(lane, batch_.further(lane).get(field::seat), 0)}); }
  template <class Rule>
  void each_place(const Errand& errand, Rule rule);
  template <class Rule>
  [[gnu::noinline, gnu::flatten]] void each_actor(const Errand& errand, Rule rule) {
    each_place(errand, rule);
  }
  std::int32_t& counter(int slot, int lane, int seat) const {
    return words_[slot * kWordsOfCounter + (seat << kLaneNumberBits) + lane];
  }
  std::int32_t& shared(std::size_t slot, int lane) const {
    return words_[plan_.own.first_shared + slot * kColumnLength + lane];
  }
  std::int32_t* changing(const Actor& who) const {
    return words_.data() + plan_.own.first_changing + who.game.get(field::record) * book_->changing_at_start.size();
  }
  auto adding_to(const Actor& who) const {
    return [this, lane = who.lane](int seat, int slot, double amount) {
      std::int32_t& total = counter(slot, lane, seat);
      if (std::abs(total + amount) > kMostInOwnRules) return machine_->spoil(lane);
      total += static_cast<std::int32_t>(amount);
    };
  }
  std::int64_t& cell(const Actor& who, int first) const {
    return ledger_->at(first + who.pawn.get(field::player), who.game.get(field::game));
  }

  // In own_cards.cpp.
  template <class Rule>
  void each_dealer(Errand errand, Rule rule);
  std::uint32_t next_word(PlayerEntry entry) const;
  void note_card(CardNews news) const;
  void take_in(std::span<const CardNews> all) const;
  void help_with_hands(const Errand& errand);
  void help_with_cards(const Errand& errand);
  void help_with_columns(const Errand& errand);
  void count_left(std::span<const std::int32_t> players) const;
  void put_back_cards(const Actor& who);

  // In own_tasks.cpp.
  void help_with_turns(const Errand& errand);
  void lend(const Errand& errand);
  int turn_of(const Actor& who) const;
  void turn_to(const Actor& who) const;
  void rotate(OneGame game, int places) const;
  void queue(const Actor& who, own::Task::Kind kind, int amount);
  static void interrupt(const Actor& who, own::Task::Kind then, int amount);
  void end_turn(const Actor& who) const;
  bool end_game(const Actor& who, bool wins);
  void resume(const Actor& mover);
  bool carry_out(const Actor& who, const own::Task& task);
  bool go_back(const Actor& who, const own::Task& task);

  // In own_money.cpp.
  void help_with_money(const Errand& errand) const;
  std::int32_t pay(const Actor& who, std::int32_t due, int source) const;
  void receive(const Actor& who, std::int32_t amount, int source) const;
  template <bool kWithBank>
  void pay_each(const Errand& errand) const;
  void transfer(PlayerEntry payer, std::int32_t amount, PlayerEntry payee, int source) const;

  // In own_table.cpp.
  void open_record(int lane, const own::State& state);
  void note(const Errand& errand) const;
  void note_choice(const Errand& errand);
  void note_options(const Actor& who, int decision, int taken, int options, auto group_of) const;

  const TrackPlan& plan_;
  const own::Rulebook* book_;
  OneGame batch_;
  GameId first_;
  GameRules& rules_;
  const Machine* machine_ = nullptr;
  Ledger* ledger_;
  std::span<std::int32_t> words_;
  std::span<Record> records_;
  std::span<std::int32_t> cards_;
  LaneCards::Layout card_layout_;
  bool has_deals_ = false;
  bool is_ending_ = false;
};

// The rule takes the actor and two or three other operands, and may give the result.
template <class Rule>
void OwnTable::each_place(const Errand& errand, Rule rule) {
  const auto [players, b, c, d] = errand.operands;
  const auto act = [&, players = players, b = b, c = c, d = d](std::size_t index) {
    if constexpr (std::is_invocable_v<Rule, Actor, int, int>) {
      return rule(actor({players[index]}), b[index], c[index]);
    } else {
      return rule(actor({players[index]}), b[index], c[index], d[index]);
    }
  };
  std::int32_t* const results = errand.results;
  for (const std::size_t index : errand.places) {
    if constexpr (std::is_void_v<decltype(act(index))>) {
      act(index);
    } else {
      results[index] = act(index);
    }
  }
}

}  // namespace lifesim::lanes
