// Compiles one effect or expression. Its methods lie in three files: values, statements and choices. They throw
// TextError.
#pragma once

#include <functional>

#include "engine/language/conditions.h"
#include "engine/track/own/compile/compilation.h"

namespace lifesim::own {

class RoutineCompiler {
 public:
  RoutineCompiler(Compilation& compilation, Place place, std::string_view text)
      : all_(compilation), book_(compilation.book), place_(std::move(place)), text_(text) {}

  Routine effect();
  // The first luck of a `move` is the table's own spin, so "spin()" gives the games that no rule at all does.
  Routine expression(bool is_move);
  const Needs& needs() const { return needs_; }

 private:
  struct Variable {
    enum class Type { number, player, card };

    std::string name;
    Type type = Type::number;
    Slot slot;
    int deck = -1;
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

  // Steps, variables and mistakes.
  int emit(Instruction step);
  int here() const { return static_cast<int>(routine_.code.size()); }
  void land(const Jumps& jumps);
  Slot constant(double number);
  Slot working();
  Slot hidden_variables(int count = 1);
  const Variable& declare(const Word& name, Variable::Type type, Slot slot, int deck = -1);
  const Variable* variable_named(std::string_view name) const;
  Mention mention(std::size_t at) const { return {place_, text_, at}; }
  [[noreturn]] void fail(std::size_t at, const std::string& message) const { throw TextError(text_, at, message); }

  // Values.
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
  Operand holds(const Term& term);
  Operand named(const Word& name);
  Operand fact_of(Slot player, const Word& name);
  Operand column(const Word& owner, const Word& name);
  void use_column(ColumnUses& uses, const Word& name) const;
  [[noreturn]] void refuse_name(const Word& name) const;
  std::string suggest_for_player(const Word& name, const std::vector<std::string>& known) const;
  Slot player(const Word& name) const;
  Slot card(const Word& name);
  int own_deck(const Word& name) const;

  // Statements.
  void block(const Statements& statements);
  void statement(const Statement& statement);
  void payment(const Statement& statement);
  void store(Slot variable, Slot number);
  void let(const Statement& statement);
  void assign(const Statement& statement);
  [[noreturn]] void refuse_assignment(const Word& name, Op change) const;
  void if_else(const Statement& statement);
  void repeat(const Statement& statement);
  void act_as(const Statement& statement);
  bool is_sure_to_run() const;
  void run_kind(const Word& kind);
  void draw(const Statement& statement);
  bool deed(const Statement& statement);
  void give_up(const Statement& statement);
  void play(const Statement& statement);
  void take_branch(const Statement& statement);
  void queue(const Statement& statement, Task::Kind task, Slot amount);
  Slot space(const Statement& statement);

  // Groups and choices.
  void each_member(const Group& group, const std::function<void(Slot member)>& body, bool is_choice = false);
  void sift_offer(const Group& group, const Instruction& next, int deck, bool is_choice);
  Jumps unless_member_matches(const Expression& where, int top);
  void for_each(const Statement& statement);
  void choose(const Statement& statement);
  void list_options(const Statement& statement, const std::vector<const Option*>& options);
  void describe_choice(const Statement& statement, int index);
  void group_options(const Statement& statement, DecisionDraft& decision, Choice& choice);
  void add_question_facts(DecisionDraft& decision, Choice& choice) const;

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
};

}  // namespace lifesim::own
