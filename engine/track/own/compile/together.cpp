// `together`: all decide first, with their answers kept in counters that nobody can read. Then each runs the block in
// turn, with those answers. So no player can see what another's answer has changed.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/track/own/compile/routine_compiler.h"

namespace lifesim::own {

bool decides(const Statement& statement) {
  const auto in_option = [](const Option& option) { return std::ranges::any_of(option.body, decides); };
  return statement.verb == Verb::choose || std::ranges::any_of(statement.body, decides) ||
         std::ranges::any_of(statement.otherwise, decides) || std::ranges::any_of(statement.options, in_option);
}

int RoutineCompiler::memory_at(std::size_t at) {
  if (memory_.contains(at)) return memory_[at];
  if (book_.counter_names.size() >= kCounterSlots) {
    fail(statement_at_,
         fmt::format("the edition is past the limit of {} counters, totals and sealed answers. Use fewer.",
                     kCounterSlots - 1));
  }
  return memory_[at] = all_.add_counter();
}

void RoutineCompiler::remember(std::size_t at, Slot value) {
  emit({Code::set_counter, kActor, value, {}, memory_at(at)});
}

void RoutineCompiler::together(const Statement& statement) {
  if (pass_ != Pass::plain) fail(statement.at, "one 'together' cannot stand inside another. Put it after.");
  if (statement.group.of != Group::Of::players && statement.group.of != Group::Of::rivals)
    fail(statement.at, "only players can decide together. Write together p in players { ... }, or in rivals.");
  if (book_.decided_counter < 0) book_.decided_counter = memory_at(statement.end);
  const int joins = memory_at(statement.at);
  const Group everyone{Group::Of::players, statement.group.variable};
  const auto for_each = [&](const Group& group, const std::function<void(Slot)>& body) {
    const int in_use = variables_in_use_;
    each_member(group, body);
    variables_.pop_back();
    variables_in_use_ = in_use;
  };
  const auto set = [&](Slot player, int counter, double value) {
    emit({Code::set_counter, player, constant(value), {}, counter});
  };
  const auto skip = [&](Code unless_or_if, Slot player, int counter) {
    const Slot truth = working();
    emit({Code::counter, truth, player, {}, counter});
    return emit({.code = unless_or_if, .b = truth});
  };
  for_each(everyone, [&](Slot player) { set(player, joins, 0), set(player, book_.decided_counter, 0); });
  for_each(statement.group, [&](Slot player) { set(player, joins, 1); });
  outer_variables_ = variables_.size();
  const int outer_loops = open_loops_;
  const auto run_block = [&](Slot player) {
    const int loops = std::exchange(open_loops_, 0);
    act_as(player, variables_.back().identity, statement.body);
    open_loops_ = loops;
  };

  // Playing on from one player's decision clears the others' marks, and the second round then asks them again.
  pass_ = Pass::deciding;
  each_member({.of = Group::Of::numbers, .first = {{Op::constant, 1}}, .last = {{Op::constant, 2}}},
              [&](Slot /*round*/) {
                for_each(everyone, [&](Slot player) {
                  const Jumps passed{skip(Code::jump_unless, player, joins),
                                     skip(Code::jump_if, player, book_.decided_counter)};
                  run_block(player);
                  set(player, book_.decided_counter, 1);
                  land(passed);
                });
              });
  pass_ = Pass::revealing;
  for_each(everyone, [&](Slot player) {
    const int passed = skip(Code::jump_unless, player, joins);
    run_block(player);
    land({passed});
  });
  pass_ = Pass::plain;
  open_loops_ = outer_loops;
}

// Only the block's own variables, of which it may change one.
bool RoutineCompiler::changes_only_variables(const Statement& statement, bool& changes_one) const {
  const Verb verb = statement.verb;
  const int variable = verb == Verb::assign ? index_by_name(variables_, statement.name.text) : -1;
  const bool is_of_block = variable >= static_cast<int>(outer_variables_);
  changes_one |= is_of_block;
  bool all = verb == Verb::let || is_of_block ||
             (verb == Verb::assign && variable < 0 && all_.survey.variables.contains(statement.name.text) &&
              !all_.fact_named.contains(statement.name.text)) ||
             (verb >= Verb::if_else && verb <= Verb::for_each && !is_offer(all_.resolved(statement.group)));
  for (const Statements* part : {&statement.body, &statement.otherwise}) {
    for (const Statement& inner : *part) all &= changes_only_variables(inner, changes_one);
  }
  for (const Option& option : statement.options) {
    for (const Statement& inner : option.body) changes_only_variables(inner, changes_one);
  }
  return all;
}

// Deciding takes the decisions, and the working that leads up to them.
bool RoutineCompiler::runs_in_this_pass(const Statement& statement, const Statements& among) const {
  if (pass_ != Pass::deciding) return true;
  if (decides(statement)) {
    if (statement.verb == Verb::if_else ||
        (statement.verb == Verb::choose && !is_offer(all_.resolved(statement.group))))
      return true;
    fail(statement.at,
         statement.verb == Verb::choose
             ? "cards cannot be turned up while all are deciding. Deal them first, and choose among those held."
             : "in 'together', a decision may stand only inside 'if' or another decision. Move it out of this.");
  }
  const bool leads_to_one = open_loops_ > 0 || std::any_of(&statement, among.data() + among.size(), decides);
  bool changes_one = false;
  if (changes_only_variables(statement, changes_one)) return true;
  if (leads_to_one && changes_one)
    fail(statement.at,
         "this changes both the table and a variable before all have decided. Do each in a statement of its own.");
  return false;
}

// The option that was taken is kept from 1, and its member beside it.
void RoutineCompiler::reveal_choice(const Statement& statement, const std::vector<const Option*>& options) {
  const Group& group = statement.group;
  Jumps to_end;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const Option& option = *options[index];
    const bool has_item = group.of != Group::Of::nothing && !option.outside_group;
    const int other = emit(
        {.code = Code::jump_unless_equal, .b = recalled(statement.at), .c = constant(static_cast<double>(index + 1))});
    if (has_item) {
      const Slot member = hidden_variables();
      const bool is_player = group.of == Group::Of::players || group.of == Group::Of::rivals;
      emit({is_player ? Code::seated : Code::copy, member, recalled(statement.name.at)});
      declare_member(group, member, true);
    }
    counted_block(option.body, option.name.empty() ? statement.at : option.name.at,
                  heading_of(statement) + (option.name.empty() ? "" : ": " + option.name.text));
    if (has_item) variables_.pop_back();
    to_end.push_back(emit({Code::jump}));
    land({other});
  }
  if (!statement.otherwise.empty()) counted_block(statement.otherwise, statement.at, heading_of(statement) + ": else");
  land(to_end);
}

}  // namespace lifesim::own
