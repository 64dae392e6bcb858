// Compiles one effect or expression. Its methods lie in several files, as marked below. They throw TextError.
#pragma once

#include <functional>

#include "engine/language/conditions.h"
#include "engine/track/own/compile/compilation.h"

namespace lifesim::own {

class RoutineCompiler {
 public:
  RoutineCompiler(Compilation& compilation, Place place, std::string name, std::string_view text)
      : all_(compilation),
        book_(compilation.book),
        place_(std::move(place)),
        text_(text),
        routine_{.name = std::move(name)} {}

  Routine effect();
  // The first luck of a `move` is the table's own spin, so "spin()" gives the games that no rule at all does.
  Routine expression(bool is_move);
  const Needs& needs() const { return needs_; }

 private:
  // Who may know a thing: one of these, or the `identity` of a player's variable.
  enum Knower { kNoOne = -2, kEveryone, kTheMover };
  // The block of a `together` is compiled twice: for its decisions, and then for what comes of them.
  enum class Pass { plain, deciding, revealing };

  struct Variable {
    enum class Type { number, word, player, card, space };

    std::string name;
    Type type = Type::number;
    Slot slot;
    int deck = -1;
    int identity = 0;
    int known_to = kEveryone;
    bool is_stale = false;  // a player who may not know it has since decided
  };
  struct Operand {
    Slot slot;
    std::optional<double> constant;
  };
  struct Node {
    const Term* term = nullptr;
    std::array<const Node*, 3> operands{};
    bool is_exact = true;  // in binary
  };
  using Jumps = std::vector<int>;  // steps whose target is not known yet

  // In values.cpp: steps, variables and mistakes.
  int emit(Instruction step);
  int here() const { return static_cast<int>(routine_.code.size()); }
  void land(const Jumps& jumps);
  Slot constant(double number);
  Slot working();
  Slot hidden_variables(int count = 1);
  Variable& declare(const Word& name, Variable::Type type, Slot slot, int deck = -1);
  const Variable* variable_named(std::string_view name) const;
  Variable* variable_named(std::string_view name);
  Mention mention(std::size_t at) const { return {place_, text_, at}; }
  [[noreturn]] void fail(std::size_t at, const std::string& message) const { throw TextError(text_, at, message); }

  // Expressions, there too.
  std::vector<Node> tree_of(const Expression& expression) const;
  bool is_exact(const Node& node) const;
  const Fact* fact_in(std::string_view name) const;
  void survey_variables(const Statements& statements);
  void check_conditions(const Expression& expression, TakenAs use);
  Operand compute(Op op, Operand left, Operand right, bool are_both_exact);
  Slot value(const Expression& expression, bool is_money = false);
  Jumps unless(const Expression& condition);
  Operand value_of(const Node& node);
  Operand operation(const Node& node);
  Operand by_branching(const Node& node);
  void branch(const Node& node, bool when, Jumps& jumps);
  bool branch_on_comparison(const Node& node, bool when, Jumps& jumps);
  std::pair<Operand, Operand> operands_of_pair(const Node& node);
  Operand roll(const Node& node);
  Operand aggregate(const Term& term);

  // In references.cpp: what names stand for.
  Operand holds(const Term& term);
  Operand named(const Word& name);
  Operand about(const Word& who, const std::function<Operand(Slot player)>& read);
  Operand fact_of(Slot player, int identity, const Word& name);
  std::pair<Word, Word> split(const Word& name) const;
  bool is_a(const Word& name, Variable::Type type) const;
  bool is_word(const Term& term) const;
  Slot word(const Term& term, const Term& other);
  int column_of(const Word& owner, const Word& name);
  void for_row(const Word& owner, const std::function<void(Area, Slot row)>& use);
  Operand column(const Word& owner, const Word& name);
  Slot owner_of(const Word& space);
  Slot seat_of(Slot player);
  Slot seat_of(const Word& name);
  void use_column(ColumnUses& uses, const Word& name) const;
  [[noreturn]] void refuse_name(const Word& name);
  std::string suggest_for_player(const Word& name, const std::vector<std::string>& known) const;
  Slot player(const Word& name);
  int identity_of(const Word& player) const;
  void note_secret(int known_to);
  bool may_know(int known_to) const { return known_to == kEveryone || known_to == actor_; }
  Slot read(const Variable& variable, std::size_t at);
  void note_question(const Word& name);
  Slot card(const Word& name);
  Slot space(const Word& name, bool quoted);
  int own_deck(const Word& name) const;

  // In branches.cpp: what --detail counts.
  void begin_branch(std::size_t at, const std::string& label);
  void counted_block(const Statements& statements, std::size_t at, const std::string& label);
  std::string heading_of(const Statement& statement) const;
  double most_of(const Node& node) const;

  // In statements.cpp.
  void block(const Statements& statements);
  void statement(const Statement& statement);
  void payment(const Statement& statement);
  void store(Slot variable, Slot number);
  void let(const Statement& statement);
  void assign(const Statement& statement);
  Slot assigned(const Statement& statement, bool is_whole);
  void change_column(const Statement& statement, const Word& owner, const Word& name);
  void set_owner(Slot space, Slot seat, std::size_t at);
  void say(const Statement& statement);
  [[noreturn]] void refuse_assignment(const Word& name, Op change) const;
  void if_else(const Statement& statement);
  void repeat(const Statement& statement);
  void while_loop(const Statement& statement);
  void act_as(Slot player, int identity, const Statements& body);
  bool is_sure_to_run() const;
  void run_kind(const Word& kind);
  void draw(const Statement& statement);
  bool deed(const Statement& statement);
  void give_up(const Statement& statement);
  void play(const Statement& statement);
  void take_branch(const Statement& statement);
  void queue(const Statement& statement, Task::Kind task, Slot amount);
  Slot destination(const Statement& statement);

  // In choices.cpp.
  void each_member(const Group& group, const std::function<void(Slot member)>& body, bool is_choice = false);
  Instruction begin_group(const Group& group, Slot member, Slot cursor, bool is_choice);
  void declare_member(const Group& group, Slot member, bool is_choice);
  void try_dealt_card(const Group& group, Slot member, Slot cursor);
  void sift_offer(const Group& group, const Instruction& next, int deck, bool is_choice);
  Jumps unless_member_matches(const Expression& where, int top);
  void for_each(const Statement& statement);
  void review_choice(const Statement& statement);
  void choose(const Statement& statement);
  void list_options(const Statement& statement, const std::vector<const Option*>& options);
  void describe_choice(const Statement& statement, int index);
  void group_options(const Statement& statement, DecisionDraft& decision, Choice& choice);
  bool may_be_negative(Area area, int deck, const std::string& column) const;
  void add_question_facts(DecisionDraft& decision, Choice& choice);

  // In together.cpp.
  void together(const Statement& statement);
  bool runs_in_this_pass(const Statement& statement, const Statements& among) const;
  bool changes_only_variables(const Statement& statement, bool& changes_one) const;
  int memory_at(std::size_t at);
  void remember(std::size_t at, Slot value);
  Slot recalled(std::size_t at) { return {Area::counters, static_cast<std::uint16_t>(memory_at(at))}; }
  void reveal_choice(const Statement& statement, const std::vector<const Option*>& options);

  Compilation& all_;
  Rulebook& book_;
  Place place_;
  std::string_view text_;
  Routine routine_;
  Needs needs_;
  std::vector<Variable> variables_;
  Names inexact_variables_;  // those that may ever hold a number such as 0.1
  Names truths_;             // those that are given a condition, 0 or 1
  Names dice_;               // those that are given a spin or a roll
  Names beyond_dice_;        // and anything else
  int open_blocks_ = 0;
  int variables_in_use_ = 0;
  int workings_in_use_ = kFirstWorking;
  std::size_t statement_at_ = 0;
  bool in_amount_ = false;
  bool is_move_ = false;
  int rolls_ = 0;
  Jumps without_owner_;  // past what names the owner of a space that has none
  int branch_in_hand_ = -1;
  int branch_to_mark_ = -1;
  int identities_ = kTheMover;
  int actor_ = kTheMover;
  int known_to_ = kEveryone;           // of all that the statement has read
  int block_known_to_ = kEveryone;     // and of the conditions around it
  std::map<std::string, bool> asked_;  // each decision, and whether a secret may have led to it
  Pass pass_ = Pass::plain;
  std::size_t outer_variables_ = 0;    // of a `together`
  int open_loops_ = 0;                 // within it
  std::map<std::size_t, int> memory_;  // the counter that keeps what happened at each place in the text
};

// Whether the statement is a `choose`, or has one inside.
bool decides(const Statement& statement);
inline bool is_offer(const Group& group) { return group.of >= Group::Of::drawn_cards; }

}  // namespace lifesim::own
