#include "engine/track/own/play/position.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/track/own/cards.h"
#include "engine/track/own/holdings.h"
#include "engine/track/own/play/flow.h"
#include "engine/track/own/play/view.h"
#include "engine/track/position.h"

namespace lifesim::own {
namespace {

constexpr std::int64_t kMostTurnsToMiss = 1000;
constexpr std::string_view kUnknownCard = "?";

// Visits each of the edition's own columns that holds numbers which change, with its name.
void each_changing_column(const Rulebook& book, Area area, const std::function<void(int, const std::string&)>& visit) {
  for (int column = kFixedColumns; column < std::ssize(book.columns); ++column) {
    if (book.first_changing(area, column) >= 0 && !book.holds_words[column]) visit(column, book.columns[column]);
  }
}

bool is_made_in_effect(const Rulebook& book, const Position& position) {
  const bool is_before_spin = position.decision == book.fork_decision && !position.table.has("steps_left");
  return position.decision >= book.game_decisions || (is_before_spin && book.chooses_branches);
}

// Whether the routine, or any that it might set off, has that decision.
bool may_ask(const Rulebook& book, int routine, int decision) {
  std::set<int> seen{kNoRoutine};
  for (std::vector<int> waiting{routine}; !waiting.empty();) {
    routine = waiting.back();
    waiting.pop_back();
    if (!seen.insert(routine).second) continue;
    for (const Instruction& step : book.routines[routine].code) {
      if (step.code == Code::ask && book.choices[step.number].decision == decision) return true;
      if (step.code == Code::choose_branch && decision == book.fork_decision) return true;
      if (step.code == Code::call || step.code == Code::call_part) waiting.push_back(step.number);
      if (step.code == Code::call_pay_day) waiting.push_back(book.on[kOnPayDay]);
      if (step.code != Code::obey && step.code != Code::play) continue;
      for (const OwnCard& card : book.cards) waiting.push_back(card.effect);
    }
  }
  return false;
}

// The spins, cards and answers that the position lists. Past those, it throws the Fault of what is missing.
class Script final : public Dice {
 public:
  Script(const EditionData& data, const Rulebook& book, const Record& table)
      : data_(data),
        book_(book),
        spins_(table.numbers("spins")),
        cards_(table.texts("offer")),
        answers_(table.texts("answers")) {}

  bool is_used_up() const { return spins_.empty() && cards_.empty() && answers_.empty(); }
  bool has_answers() const { return !answers_.empty(); }

  int roll(EffectDraw /*draw*/, int sides) override {
    if (spins_.empty() || spins_.front() > sides) {
      throw Fault{table_place("spins"), fmt::format("the effect first needs a number from 1 to {}", sides),
                  "List what came up, in order."};
    }
    return static_cast<int>(take(spins_));
  }
  int pick(EffectDraw draw, int count) override { return roll(draw, count) - 1; }

  int pick_card(EffectDraw /*draw*/, std::span<const std::uint16_t> pile) override {
    const std::string& deck = book_.spec.decks[book_.game_decks + book_.cards[pile.front()].deck].name;
    if (cards_.empty()) {
      throw Fault{table_place("offer"), fmt::format("the effect first turns up a card of '{}'", deck),
                  "List the cards turned up, in order."};
    }
    const std::string& id = take(cards_);
    const int row = find_card(data_.deck(deck), id);
    const auto found = std::ranges::find_if(pile, [&](int card) { return book_.cards[card].row == row; });
    if (found != pile.end()) return static_cast<int>(found - pile.begin());
    throw Fault{table_place("offer"), fmt::format("no card '{}' is in the pile of '{}'", id, deck),
                row < 0 ? suggest_card(data_.deck(deck), id) : "A card can be in one place only."};
  }

  int answer(const std::string& decision, const std::vector<std::string>& options) {
    const auto is_named = [&](const std::string& option) {
      return option == answers_.front() || option.starts_with(answers_.front() + " (");
    };
    const auto found = answers_.empty() ? options.end() : std::ranges::find_if(options, is_named);
    if (found == options.end()) {
      throw Fault{table_place("answers"), fmt::format("the effect first asks '{}'", decision),
                  fmt::format("List the answer given, as one of: {}.", fmt::join(options, "; "))};
    }
    take(answers_);
    return static_cast<int>(found - options.begin());
  }

 private:
  template <class Item>
  static const Item& take(std::span<const Item>& items) {
    return std::exchange(items, items.subspan(1)).front();
  }

  const EditionData& data_;
  const Rulebook& book_;
  std::span<const std::int64_t> spins_;
  std::span<const std::string> cards_;
  std::span<const std::string> answers_;
};

class OwnSetUp {
 public:
  OwnSetUp(const EditionData& data, const Position& position, const SetUpStage& stage, Faults& faults)
      : data_(data), position_(position), stage_(stage), book_(stage.book), own_(stage.own), faults_(faults) {}

  void set_up() {
    lay_out();
    if (has_errors(faults_)) return;
    if (position_.decision == kNoDecision) return wait_for_turn();
    if (!is_made_in_effect(book_, position_)) return wait_on_game();
    std::optional<Fault> first_fault;
    for (const Beginning& beginning : beginnings()) {
      if (!may_ask(book_, beginning.routine, position_.decision)) continue;
      try {
        if (reaches_decision(beginning)) return;
      } catch (const Fault& fault) {
        if (!first_fault) first_fault = fault;
      }
    }
    faults_.push_back(first_fault.value_or(Fault{table_place("decision"), "no effect comes to this decision here",
                                                 "Give the position as it stood when the effect began, with its player "
                                                 "as 'to_move', and 'steps_left' if that was during a move."}));
  }

 private:
  struct Beginning {
    int routine = kNoRoutine;
    std::vector<Task::Kind> afterwards;  // the last comes first
  };

  Traveller& traveller() const { return own_.travellers[position_.to_move]; }
  Pawn& pawn() const { return *stage_.pawns[position_.to_move]; }
  int steps() const { return position_.table.small("steps_left"); }
  void plan(Task::Kind kind, int amount) const {
    own_.tasks.push({kind, static_cast<std::uint8_t>(position_.to_move), amount});
  }
  Flow flow(Dice& dice) const {
    return Flow({book_, stage_.table, own_, stage_.host, dice, stage_.sight, stage_.pawns});
  }

  void lay_out() {
    stage_.reset();
    set_out(book_, own_);
    own_.turn_of = position_.to_move;
    for (int slot = 0; slot < std::ssize(book_.shared_names); ++slot)
      set(own_.shared[slot], position_.table, "shared." + book_.shared_names[slot]);
    for (int seat = 0; seat < stage_.table.players; ++seat) {
      const Record& typed = position_.players[seat];
      for (int slot = 0; slot < std::ssize(book_.counter_names); ++slot)
        set(own_.counters[seat][slot], typed, "counters." + book_.counter_names[slot]);
      set(own_.counters[seat][kNumberCounter], typed, "number");
      own_.travellers[seat].turns_to_miss = typed.small("turns_to_miss");
      stage_.table.bankrupts |= unsigned{typed.flag("bankrupt")} << seat;
      if (typed.flag("bankrupt") && book_.course.end() == book_.course.nowhere()) {
        stage_.pawns[seat]->space = book_.course.end();
        stage_.pawns[seat]->retired = true;
        --stage_.table.working;
      } else if (typed.flag("bankrupt") && !stage_.pawns[seat]->retired) {
        faults_.push_back({player_place(seat, "space"), "a bankrupt player has left the board",
                           "Give the id of the 'retire' space."});
      }
      hand_spaces(typed, seat);
    }
    hand_cards(position_.table, table_place("discarded."), kDiscarded, false);
    for (const bool unknown : {false, true}) {
      for (int seat = 0; seat < stage_.table.players; ++seat)
        hand_cards(position_.players[seat], player_place(seat, "cards."), seat, unknown);
    }
    each_changing_column(book_, Area::space, [&](int column, const std::string& name) {
      for (int row = 0; row < book_.course.nowhere(); ++row) {
        const std::string key = fmt::format("board.{}.{}", book_.space_ids[row], name);
        if (position_.table.has(key)) change(Area::space, row, column, position_.table.number(key));
      }
    });
    own_.viewer = position_.to_move;
    count_turns();
  }

  bool is_new_game() const {
    const auto is_blank = [](const Record& typed) { return typed.values.empty(); };
    return is_blank(position_.table) && std::ranges::all_of(position_.players, is_blank);
  }

  void count_turns() {
    const bool is_before_game = pawn().space == book_.course.nowhere() && is_made_in_effect(book_, position_);
    if (!book_.counts_rounds || is_before_game) return;
    if (book_.rounds > 0 && !position_.table.has("round") && pawn().space != book_.course.nowhere()) {
      faults_.push_back({table_place("round"), "it is missing, and the game has a fixed number of rounds",
                         "Give the round that is being played, from 1."});
    }
    stage_.table.turns = (position_.table.small("round", 1) - 1) * stage_.table.players + position_.to_move +
                         (position_.decision == kNoDecision ? 0 : 1);
  }

  void change(Area area, int row, int column, std::int64_t value) const {
    change_cell(book_, own_.changing.data(), own_.cards, area, row, column, static_cast<std::int32_t>(value),
                adding_to(own_));
  }

  void hand_spaces(const Record& typed, int seat) {
    for (const std::string& id : typed.texts("spaces")) {
      const int row = find_row(data_.board, id);
      if (row >= 0 && book_.cell(own_.changing.data(), Area::space, row, kOwnedColumn) == 0) {
        change(Area::space, row, kOwnerColumn, seat + 1);
      } else {
        faults_.push_back({player_place(seat, "spaces"), fmt::format("no space '{}' is left to own", id),
                           row < 0 ? suggest(id, book_.space_ids) : "A space has one owner at most."});
      }
    }
  }

  static void set(double& counter, const Record& typed, const std::string& key) {
    if (typed.has(key)) counter = typed.real(key);
  }

  // The key of `place` is the prefix of each deck's. Unknown cards are dealt last, from what is left.
  void hand_cards(const Record& typed, Place place, int holder, bool unknown) {
    const std::string prefix = place.key;
    for (int deck = 0; deck < std::ssize(book_.decks); ++deck) {
      const std::string& name = book_.spec.decks[book_.game_decks + deck].name;
      place.key = prefix + name;
      const std::vector<std::string>& ids = typed.texts(place.key);
      const bool is_unseen = book_.decks[deck].is_secret && holder != position_.to_move && holder != kDiscarded;
      for (std::size_t index = 0; index < ids.size(); ++index) {
        if ((is_unseen && ids[index] == kUnknownCard) != unknown) continue;
        const int row = find_card(data_.deck(name), ids[index]);
        const auto pile = pile_of(own_.cards, book_.decks[deck]);
        const int card = unknown && !pile.empty() ? pile.back() : free_copy(book_, own_, deck, row);
        if (card < 0 && !unknown && ids[index] == kUnknownCard && book_.decks[deck].is_secret) {
          faults_.push_back({place, "the cards of the player to move must be named",
                             "If a rival decides, name any: the advice never rests on them."});
          continue;
        }
        if (card < 0) {
          faults_.push_back(
              {place, fmt::format("no card '{}' is left in the deck", ids[index]),
               row < 0 ? suggest_card(data_.deck(name), ids[index]) : "A card can be in one place only."});
          continue;
        }
        move_card(book_, own_, card, holder);
        each_changing_column(book_, Area::card, [&](int column, const std::string& column_name) {
          const Place key{place.part, place.deck, place.row, fmt::format("numbers.{}.{}", name, column_name)};
          const std::vector<std::int64_t>& numbers = typed.numbers(key.key);
          if (numbers.size() == ids.size()) return change(Area::card, card, column, numbers[index]);
          if (!numbers.empty() && index == 0)
            faults_.push_back({key, "the numbers and the cards held differ in count", "Give one for each card."});
        });
      }
    }
  }

  // A table on which nothing is typed is a new game, whose `on.start` has yet to run.
  void wait_for_turn() {
    own_.turn_of = position_.to_move == 0 ? kNobody : position_.to_move - 1;
    if (is_new_game()) plan_opening(book_, stage_.table.players, own_);
  }

  void wait_on_game() {
    Question& question = stage_.table.question;
    question.decision = position_.decision;
    if (position_.decision == book_.route_decision) {
      own_.asker = State::Asker::route;
    } else if (position_.decision == book_.fork_decision) {
      own_.asker = State::Asker::fork;
      Script unused(data_, book_, position_.table);
      question.options = flow(unused).list_open_branches();
      plan(Task::spin_if_due, 0);
      plan(Task::walk, steps());
    } else {
      const bool is_before_spin = (book_.decisions_before_spin & decisions(position_.decision)) != 0;
      own_.luck_seat = position_.to_move;
      own_.heeds_spin = !is_before_spin;
      traveller().spins_again = !is_before_spin && book_.course[pawn().space].spins_again;
      plan(is_before_spin ? Task::spin : Task::spin_if_due, 0);
      if (!is_before_spin) plan(Task::run_space, 0);
    }
  }

  std::vector<Beginning> beginnings() const {
    using enum Task::Kind;
    if (pawn().space == book_.course.nowhere()) return {{book_.on[kOnStart]}};
    const Square& square = book_.course[pawn().space];
    if (steps() > 0) {
      return {{square.on_passing, {spin_if_due, step_off}},
              {square.on_leaving, {spin_if_due, walk}},
              {book_.on[kOnSpin], {spin_if_due, step_off}}};
    }
    if (pawn().retired) return {{book_.on[kOnRetire], {retire}}, {square.on_landing}, {book_.on[kOnEnd], {count_up}}};
    const bool is_start =
        (square.kind == kStartCollege || square.kind == kStartCareer) && position_.table.small("round") < 2;
    return {{square.on_landing, {is_start ? begin_turn : spin_if_due}}, {book_.on[kOnTurn], {open_turn}}};
  }

  void begin(const Beginning& beginning) {
    for (const Task::Kind task : beginning.afterwards) plan(task, steps());
    const Task::Kind next = own_.tasks.empty() ? Task::spin_if_due : own_.tasks.top().kind;
    const bool before_game = pawn().space == book_.course.nowhere();
    traveller().spins_again = next == Task::spin_if_due && !before_game && book_.course[pawn().space].stop;
    if (beginning.routine == book_.on[kOnSpin]) own_.counters[position_.to_move][kNumberCounter] = steps();
    if (next == Task::retire) {
      pawn().retired = false;
      ++stage_.table.working;
    }
    own_.ending = next == Task::count_up;
    if (before_game) own_.turn_of = kNobody;
    for (int seat = stage_.table.players - 1; seat > position_.to_move && (own_.ending || before_game); --seat) {
      own_.tasks.push({Task::run_occasion, static_cast<std::uint8_t>(seat), own_.ending ? kOnEnd : kOnStart});
    }
    stage_.table.phase = TrackPhase::walk;
  }

  bool reaches_decision(const Beginning& beginning) {
    lay_out();
    begin(beginning);
    if (own_.ending && stage_.table.working > 0) return false;
    Script script(data_, book_, position_.table);
    Flow effects = flow(script);
    effects.begin_effect(beginning.routine);
    while (!own_.frames.empty()) {
      if (stage_.table.phase != TrackPhase::decide) {
        effects.run_effects();
        continue;
      }
      const Question& question = stage_.table.question;
      if (question.decision == position_.decision && !script.has_answers()) {
        if (script.is_used_up()) return true;
        throw Fault{table_place("decision"), "it comes before all of the 'offer' and the 'spins' are used",
                    "List only what came before it."};
      }
      if (own_.asker != State::Asker::effect) return false;
      std::vector<std::string> options(question.options);
      for (int option = 0; option < question.options; ++option)
        options[option] = option_text(data_, book_, own_, option);
      effects.answer(script.answer(book_.spec.decisions[question.decision].name, options));
    }
    return false;
  }

  const EditionData& data_;
  const Position& position_;
  const SetUpStage& stage_;
  const Rulebook& book_;
  State& own_;
  Faults& faults_;
};

}  // namespace

PositionSpec with_own_keys(PositionSpec spec, const Rulebook& book) {
  using F = FieldSpec;
  constexpr auto kMost = static_cast<std::int64_t>(kMaxScore);
  spec.table[index_by_name(spec.table, "steps_left")].max = kMaxSpaces;
  spec.table.push_back(F::numbers("spins", "What the effect has spun so far", 1, kMaxAmount));
  spec.table.push_back(F::texts("answers", "The options taken so far in the effect"));
  spec.player.push_back(F::number("number", "The last spin to move", -kMaxSpaces, kMaxSpaces));
  spec.player.push_back(F::number("turns_to_miss", "Turns that effects have cost", 0, kMostTurnsToMiss));
  spec.player.push_back(F::flag("bankrupt", "Has gone bankrupt"));
  for (const std::string& name : book.shared_names)
    spec.table.push_back(F::number("shared." + name, "A counter that all share", -kMost, kMost));
  for (const std::string& name : book.counter_names) {
    if (!name.empty()) spec.player.push_back(F::number("counters." + name, "The player's counter", -kMost, kMost));
  }
  for (const DeckSpec& deck : std::span(book.spec.decks).subspan(book.game_decks)) {
    spec.table.push_back(F::texts("discarded." + deck.name, "The cards discarded"));
    spec.player.push_back(F::texts("cards." + deck.name, "The cards held, oldest first"));
    each_changing_column(book, Area::card, [&](int /*column*/, const std::string& name) {
      spec.player.push_back(
          F::numbers(fmt::format("numbers.{}.{}", deck.name, name), "Of each card held", -kMaxAmount, kMaxAmount));
    });
  }
  each_changing_column(book, Area::space, [&](int /*column*/, const std::string& name) {
    for (const std::string& id : book.space_ids)
      spec.table.push_back(F::number(fmt::format("board.{}.{}", id, name), "As it now stands", -kMaxAmount));
  });
  if (book.has_owners()) spec.player.push_back(F::texts("spaces", "The spaces owned"));
  if (book.counts_rounds)
    spec.table.push_back(
        F::number("round", "The round being played", 1, book.rounds > 0 ? book.rounds : book.max_turns));
  for (FieldSpec& field : spec.table) field.required = false;
  for (FieldSpec& field : spec.player) field.required = false;
  return spec;
}

Position part_for_game(const Rulebook& book, Position position) {
  position.has_own_rules = true;
  if (is_made_in_effect(book, position)) {
    position.decision = kMaxDecisions;
  } else if (position.decision == book.fork_decision) {
    position.decision = kFork;
  }
  return position;
}

void set_up_own(const EditionData& data, const Position& position, const SetUpStage& stage, Faults& faults) {
  OwnSetUp(data, position, stage, faults).set_up();
}

}  // namespace lifesim::own
