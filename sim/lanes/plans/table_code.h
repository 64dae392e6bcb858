// What a track game lends the machine: its columns, as code that reads and changes them. Facts, payments and decisions
// are written here once, for strategies and effects alike.
#pragma once

#include "sim/lanes/machine/builder.h"
#include "sim/lanes/plans/track_plan.h"

namespace lifesim::lanes {

// One player of each game. The entry is a PlayerEntry.
struct Player {
  Value entry;
  std::optional<int> place;  // after the mover, if it is the same in every game
};

// The option that a rule is scoring.
struct Option {
  Value number;  // -1 where it is not offered
  Value card;    // or a fork's branch
  Value salary_card;
  Player rival;
  Value steps_left;
};

using Reader = std::function<Value(int reading)>;

struct Asking {
  int decision = 0;
  Player player;
  Value options;
  Value candidates;  // the options, and those between them that are not offered
  Value tag;
  // Gives a candidate's number as an option, and its readings.
  std::function<std::pair<Value, Reader>(Value candidate)> read;
  // For a decision that can be forced.
  std::function<Value(Value option)> group;
};

class TableCode : public Builder {
 public:
  explicit TableCode(TrackPlan& match) : Builder(match.code), plan(match), book(match.own.book) {}
  virtual ~TableCode() = default;

  // Effects are run for players. All else is run for games, and is about the mover.
  void begin_for(bool players) { begin_routine(), runs_for_players_ = players; }
  Value entries() { return runs_for_players_ ? input(kEntries, {0, INT32_MAX}) : game(); }
  Value game() { return input(kLane, {0, kGamesPerBatch - 1.0}); }
  Player mover() { return at_place(0); }
  Player after(const Player& player, Value places);
  Value seat(const Player& player);

  Value get(Field field, Range range = {});
  void set(Field field, Value value);
  Value get(const Player& player, Field field, Range range = {});
  void set(const Player& player, Field field, Value value);
  Value add_to(const Player& player, Field field, Value more);  // gives what it was
  Value counter(const Player& player, int slot);
  void set_counter(const Player& player, int slot, Value value);
  Value shared(int slot) { return load(own_column(slot), game(), kAmounts); }
  void set_shared(int slot, Value value) { store(own_column(slot), game(), checked(value, kAmounts)); }
  Value changing(Value index);
  Value place_of(int card);
  Value cards_left(int deck);
  Value next_link(Value link);
  Value is_bankrupt(const Player& player) { return plan.own.has_bankrupts ? get(player, field::bankrupt) : 0; }

  // The next word of effects' luck, and the tag of the next question. Each is used up where `is_used`.
  Value next_draw(const Player& player, Value is_used);
  Value draw_after_next(const Player& player) { return luck(Do::draw, player, get(player, field::draws) + 1); }
  Value next_tag(const Player& player, Value is_used);

  Value as_money(Value amount) const { return amount.within(plan.has_small_amounts ? kAmounts : Range{}); }
  Value cash(const Player& player) { return as_money(get(player, field::cash)); }
  void receive(const Player& player, Value amount, Value source);
  void pay(Help how, int sign, std::initializer_list<Value> operands, Value truth);
  void pay_bank(const Player& player, int sign, Value amount, Value source, Value truth);
  // In a ledger, if one is kept. The item is a source of money, a count, a space or a branch of an effect.
  void note(Help what, const Player& player, Value item, Value amount);
  void count(Help what, Value item, Value truth = 1);

  // In readings.cpp. As own::Seen reads, but for the readings of a question.
  Value first_space(const Player& at_fork, Value branch);
  Value read(const Player& player, int reading, const Option& option = {});
  Value value_for(const Program& score_or_assets, const Player& player);
  Value standing(const Player& player);  // kNoStanding for a bankrupt

  // In choosing.cpp.
  Value of_forcing(const std::function<int(const Forcing&)>& part);
  void note_forced(Value has_come_up);
  Value choose(const Asking& asking);
  void write_decisions(int decisions);

  // Each game's own, as in own::Host.
  virtual Value read_game(const Player& player, int reading, const Option& option) = 0;
  virtual Value worth(const Player& player) = 0;
  virtual Value salary(const Player& /*player*/) { return 0; }
  virtual Value held_row(const Player& /*player*/, int /*deck*/) { return -1; }
  virtual void set_fact(const Player& player, int reading, Value value) = 0;
  virtual void do_deed(const Player& player, int deed) = 0;
  virtual void stop_working(const Player& /*player*/) {}
  virtual bool can_act(int /*kind*/) const { return true; }

  TrackPlan& plan;
  const own::Rulebook* book;

 protected:
  // Two of these add up within a lane.
  static constexpr Range kAmounts{-kMostInOwnRules, kMostInOwnRules};

  // In a game whose Shortfall has loans.
  Value loans_owed(const Player& player);
  Value net_cash(const Player& player) { return cash(player) - loans_owed(player) * plan.own.shortfall.repayment; }
  void set_loans(const Player& player, Value owed);
  void take_loan(const Player& player, Value may_borrow);
  void repay_loan(const Player& player);

  Value outlook(const Player& player);
  // Bankrupts are left out. A player with no rival left is their own best.
  Value best_rival(const Player& player, const std::function<Value(const Player&)>& measure);
  Value sum_of_rivals(const Player& player, const std::function<Value(const Player&)>& measure);

 private:
  Player at_place(int place);
  Value of_cards(std::int64_t byte, int bytes, Value words_on = 0);
  Value half_of(const Player& player, Input half);
  Value luck(Do what, const Player& player, Value detail);
  void set_bits(Column column, Value index, Field field, Value value);
  std::pair<Column, Value> word_of(const Player& player, Field field);
  Column own_column(int slot) const { return {Area::own, plan.own.first_shared + slot * kColumnLength}; }

  Value read_track(const Player& player, int reading, const Option& option);
  Value read_own(const Player& player, int reading);
  Value with_assets(const Player& player, int reading);
  Value is_kept_to(Value space);
  Value choose_freely(const Asking& asking);
  void write_decision(int decision);
  void write_standings();

  bool runs_for_players_ = false;
};

}  // namespace lifesim::lanes
