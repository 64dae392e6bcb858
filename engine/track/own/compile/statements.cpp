// Each statement but those that go through a group.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "engine/language/decimal.h"
#include "engine/track/own/compile/routine_compiler.h"

namespace lifesim::own {
namespace {

bool is_never_true(const Expression& condition) {
  std::vector<double> stack;
  for (const Term& term : condition) {
    const int count = operands_of(term.op);
    if (term.op != Op::constant && (count == 0 || term.op == Op::roll)) return false;
    std::array<double, 3> operands{};
    std::copy(stack.end() - count, stack.end(), operands.begin());
    stack.resize(stack.size() - count);
    stack.push_back(count == 0 ? term.number : apply_in_decimal(term.op, operands[0], operands[1], operands[2]));
  }
  return stack.back() == 0;
}

}  // namespace

Routine RoutineCompiler::effect() {
  Doubts doubts;
  const Statements statements = parse_effect(text_, &doubts);
  all_.report(place_, text_, doubts);
  // In a loop a variable may be read before the line that gives it decimals, so this goes on until nothing is new.
  for (std::size_t before = SIZE_MAX; std::exchange(before, inexact_variables_.size()) != inexact_variables_.size();)
    survey_variables(statements);
  counted_block(statements, 0, "");
  emit({Code::leave});
  return std::move(routine_);
}

void RoutineCompiler::survey_variables(const Statements& statements) {
  for (const Statement& next : statements) {
    const std::string& name = next.name.text;
    if (next.verb == Verb::let ||
        (next.verb == Verb::assign && (dice_.contains(name) || beyond_dice_.contains(name)))) {
      statement_at_ = next.at;
      if (!tree_of(next.value).back().is_exact) inexact_variables_.insert(name);
      const Op last = next.value.back().op;
      if (last == Op::logical_not || (last >= Op::less && last <= Op::logical_or) ||
          (last == Op::constant && next.value.back().number <= 1))
        truths_.insert(name);
      (next.change == Op::constant && (last == Op::spin || last == Op::roll) ? dice_ : beyond_dice_).insert(name);
    }
    beyond_dice_.insert(next.group.variable.text);
    survey_variables(next.body);
    survey_variables(next.otherwise);
    for (const Option& option : next.options) survey_variables(option.body);
  }
}

void RoutineCompiler::block(const Statements& statements) {
  const std::size_t variables = variables_.size();
  const int in_use = variables_in_use_;
  const std::pair known_before(known_to_, block_known_to_);
  note_secret(block_known_to_);
  const int enclosing = known_to_;
  ++open_blocks_;
  for (const Statement& next : statements) {
    statement_at_ = next.at;
    workings_in_use_ = kFirstWorking;
    if (!runs_in_this_pass(next, statements)) continue;
    const int kept = variables_in_use_;
    known_to_ = kEveryone;
    block_known_to_ = enclosing;
    const Jumps outer = std::exchange(without_owner_, {});
    if (next.group.deck.text == "spaces") {
      Statement about_spaces = next;
      about_spaces.group = all_.resolved(next.group);
      statement(about_spaces);
    } else {
      statement(next);
    }
    land(std::exchange(without_owner_, outer));
    if (next.verb != Verb::let) variables_in_use_ = kept;
    if (next.verb == Verb::done && &next != &statements.back()) {
      all_.report(mention((&next + 1)->at), "this can never run, since it follows 'done'. Remove one of them.", true);
    }
  }
  --open_blocks_;
  std::tie(known_to_, block_known_to_) = known_before;
  variables_.resize(variables);
  variables_in_use_ = in_use;
}

void RoutineCompiler::statement(const Statement& statement) {
  const auto just = [&](Code code) { emit({code}); };
  switch (statement.verb) {
    case Verb::pay:
    case Verb::collect: return payment(statement);
    case Verb::let: return let(statement);
    case Verb::assign: return assign(statement);
    case Verb::if_else: return if_else(statement);
    case Verb::repeat: return repeat(statement);
    case Verb::while_loop: return while_loop(statement);
    case Verb::for_each: return for_each(statement);
    case Verb::together: return together(statement);
    case Verb::say: return say(statement);
    case Verb::claim: return set_owner(space(statement.name, statement.quoted), seat_of(kActor), statement.at);
    case Verb::release:
      if (!statement.name.empty()) return set_owner(space(statement.name, statement.quoted), constant(0), statement.at);
      if (statement.group.of != Group::Of::owned_spaces)
        fail(statement.at, "only spaces are released. For cards, write 'discard' or 'return'.");
      return each_member(statement.group, [&](Slot owned) { set_owner(owned, constant(0), statement.at); });
    case Verb::pick:
    case Verb::choose: return choose(statement);
    case Verb::as: return act_as(player(statement.name), identity_of(statement.name), statement.body);
    case Verb::run_kind: return run_kind(statement.name);
    case Verb::done: return just(Code::leave);
    case Verb::draw:
    case Verb::draw_and_keep: return draw(statement);
    case Verb::take: return deed(statement) ? void() : draw(statement);
    case Verb::repay:
      return deed(statement)
                 ? void()
                 : fail(statement.name.at, "this cannot be repaid here. In a game with loans, write 'repay loan'.");
    case Verb::keep: return void(emit({Code::move_card, card(statement.name), kActor}));
    case Verb::give:
      if (statement.quoted || is_a(statement.name, Variable::Type::space))
        return set_owner(space(statement.name, statement.quoted), seat_of(player(statement.other)), statement.at);
      return void(emit({Code::move_card, card(statement.name), player(statement.other)}));
    case Verb::play: return play(statement);
    case Verb::discard:
    case Verb::put_back: return deed(statement) ? void() : give_up(statement);
    case Verb::move: return queue(statement, Task::move, value(statement.value));
    case Verb::go_back: return queue(statement, Task::go_back, value(statement.value));
    case Verb::move_to: return queue(statement, Task::move_to, destination(statement));
    case Verb::go_to: return queue(statement, Task::go_to, destination(statement));
    case Verb::go_back_to: return queue(statement, Task::go_back_to, destination(statement));
    case Verb::retire:
      for (const int row : rows_of_kind(all_.data.board, "retire")) return queue(statement, Task::go_to, constant(row));
      fail(statement.at, "the board has no 'retire' space. Add one, which nothing needs to lead to.");
    case Verb::spin_again: return queue(statement, Task::spin_if_due, constant(0));
    case Verb::take_branch: return take_branch(statement);
    case Verb::choose_branch: book_.chooses_branches = true; return just(Code::choose_branch);
    case Verb::miss_turn: return just(Code::miss_turn);
    case Verb::end_turn: return just(Code::end_turn);
    case Verb::go_bankrupt:
      book_.spec.corrections |= kBankruptsCorrected;
      book_.bankruptcy_source = all_.source_named("bankruptcy");
      return just(Code::go_bankrupt);
    case Verb::win: return just(Code::win);
    case Verb::end_game: return just(Code::end_game);
  }
}

void RoutineCompiler::payment(const Statement& statement) {
  Slot amount = value(statement.value, true);
  if (amount.area == Area::constants && !(std::abs(book_.constants[amount.index]) < kMaxAmount + 0.5)) {
    fail(statement.at, "the amount is past the limit of 1,000,000,000. Scale the amounts down.");
  }
  const int source = statement.quoted ? all_.source_named(statement.name.text) : 0;
  book_.spec.branches[branch_in_hand_].stake +=
      most_of(tree_of(statement.value).back()) * (statement.each_rival ? all_.data.rules.real("max_players") - 1 : 1);
  const auto pay = [&](Slot other) {
    emit(statement.verb == Verb::pay ? Instruction{Code::pay, kActor, other, amount, source}
                                     : Instruction{Code::pay, other, kActor, amount, source});
  };
  if (statement.other.text == "rivals") fail(statement.other.at, "'rivals' is a group. Write 'each rival'.");
  const bool with_bank =
      statement.other.empty() || (statement.other.text == "bank" && variable_named("bank") == nullptr);
  if (!statement.each_rival && !with_bank) return pay(player(statement.other));
  if (!statement.each_rival)
    return void(emit({.code = statement.verb == Verb::pay ? Code::pay_bank : Code::collect_from_bank,
                      .c = amount,
                      .number = source}));
  const Slot each = hidden_variables();
  emit({Code::copy, each, std::exchange(amount, each)});
  each_member({Group::Of::rivals}, pay);
}

// A die is rolled straight into the variable, which saves a step.
void RoutineCompiler::store(Slot variable, Slot number) {
  Instruction* last = routine_.code.empty() ? nullptr : &routine_.code.back();
  if (last != nullptr && last->code == Code::roll && number.area == Area::scratch && last->a == number) {
    last->a = variable;
  } else {
    emit({Code::copy, variable, number});
  }
}

void RoutineCompiler::let(const Statement& statement) {
  const Term& only = statement.value.front();
  const bool is_a_word = statement.value.size() == 1 && is_word(only);
  const Slot number = is_a_word ? word(only, only) : value(statement.value);
  Variable& variable =
      declare(statement.name, is_a_word ? Variable::Type::word : Variable::Type::number, hidden_variables());
  variable.known_to = known_to_;
  store(variable.slot, number);
}

void RoutineCompiler::assign(const Statement& statement) {
  using Type = Variable::Type;
  Word name = statement.name;
  Slot whose = kActor;
  if (const auto [owner, rest] = split(name); !rest.empty()) {
    if (is_a(owner, Type::card) || is_a(owner, Type::space) || owner.text == "this")
      return change_column(statement, owner, rest);
    if (is_a(owner, Type::player) || variable_named(owner.text) != nullptr) {
      whose = player(owner);
      name = rest;
    }
  } else if (is_a(name, Type::player) && variable_named(name.text) == nullptr) {
    fail(name.at,
         "a player cannot be set. For a space, write 'claim space', 'release space' or 'give space to rival'.");
  }
  const auto index_in = [&](const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, name.text);
    return found == names.end() ? -1 : static_cast<int>(found - names.begin());
  };
  Instruction step{.a = whose};
  if (is_a(statement.name, Type::number) || is_a(statement.name, Type::word)) {
    step = {Code::copy, variable_named(name.text)->slot};
  } else if (step.number = index_in(book_.counter_names); step.number >= 0) {
    step.code = Code::set_counter;
  } else if (step.number = index_in(book_.shared_names); step.number >= 0) {
    step.code = Code::set_shared;
  } else if (step.number = index_by_name(book_.settable, name.text); step.number >= 0) {
    step.code = Code::set_fact;
  } else {
    refuse_assignment(name, statement.change);
  }
  step.b = assigned(statement, step.code != Code::copy);
  emit(step);
  if (step.code != Code::copy) return;
  // In a loop, a player's variable stands for a different player each time.
  Variable& variable = *variable_named(name.text);
  for (const int other : {block_known_to_, variable.known_to}) note_secret(other);
  variable.known_to = known_to_ > variable.identity ? kNoOne : known_to_;
}

// The new value.
Slot RoutineCompiler::assigned(const Statement& statement, bool is_whole) {
  const Term& first = statement.value.front();
  if (const Term target{Op::name, 0, statement.name.text, statement.name.at}; is_word(target)) {
    if (statement.change != Op::constant || statement.value.size() > 1)
      fail(first.at, fmt::format("{} holds words, not numbers. Give it one with '='.", target.name));
    return word(first, target);
  }
  const bool scales = statement.change == Op::multiply || statement.change == Op::divide;
  if (is_whole && !scales && statement.value.size() == 1 && first.number != 0 && rounded(first.number) == 0) {
    all_.report(place_, text_,
                Doubts{{first.at,
                        "a counter holds only whole numbers, so this would be 0. Count in hundredths, "
                        "or put the number in 'values'."}});
  }
  const Slot given = value(statement.value);
  if (statement.change == Op::constant) return given;
  const std::string name = statement.name.text.substr(statement.name.text.rfind('.') + 1);
  const bool was_read = all_.names_read.contains(name);  // adding to a counter is no use of it
  const Slot before = named(statement.name).slot;
  if (!was_read) all_.names_read.erase(name);
  const bool are_both_exact =
      !inexact_variables_.contains(statement.name.text) && tree_of(statement.value).back().is_exact;
  return compute(statement.change, {before}, {given}, are_both_exact).slot;
}

void RoutineCompiler::change_column(const Statement& statement, const Word& owner, const Word& name) {
  if (name.text == "target" || is_label(name.text) ||
      (!all_.survey.board_columns.contains(name.text) && (name.text == "owned" || name.text == "mine"))) {
    fail(name.at, fmt::format("'{}' cannot be changed. Only a column of your own can be; a space is owned by 'claim'.",
                              name.text));
  }
  const int column = column_of(owner, name);
  const Slot value = assigned(statement, true);
  for_row(owner, [&](Area area, Slot row) {
    emit(
        {.code = Code::set_column, .a = row, .b = value, .number = column, .counter = static_cast<std::uint8_t>(area)});
  });
}

void RoutineCompiler::set_owner(Slot space, Slot seat, std::size_t at) {
  if (!book_.has_owners()) fail(at, "no space ever has an owner. Write 'claim space' where one is won.");
  const int no_space = emit({.code = Code::jump_unless_not_equal, .b = space, .c = constant(-1)});
  emit({.code = Code::set_column,
        .a = space,
        .b = seat,
        .number = kOwnerColumn,
        .counter = static_cast<std::uint8_t>(Area::space)});
  land({no_space});
}

void RoutineCompiler::say(const Statement& statement) {
  std::vector<Said> parts;
  const Slot first = hidden_variables(0);
  for (const Expression& part : statement.said) {
    const Term& term = part.front();
    if (part.size() == 1 && term.op == Op::word) {
      if (term.name.size() > 2) parts.push_back({term.name.substr(1, term.name.size() - 2)});
      continue;
    }
    parts.push_back({.is_word = part.size() == 1 && is_word(term)});
    const Slot number = parts.back().is_word ? word(term, term) : value(part);
    emit({Code::copy, hidden_variables(), number});
  }
  emit({.code = Code::say, .a = first, .number = static_cast<int>(book_.sayings.size())});
  book_.sayings.push_back(std::move(parts));
}

void RoutineCompiler::refuse_assignment(const Word& name, Op change) const {
  std::vector<std::string> known = names_of(book_.settable);
  for (const std::string_view section : {kCounters, kShared}) {
    for (const auto& entry : all_.data.section(section).values) known.push_back(entry.first);
  }
  std::string fix = known.empty() ? "" : suggest_for_player(name, known);
  if (!all_.fact_named.contains(name.text) && name.text.find('.') == std::string::npos) {
    if (!fix.starts_with("Did you mean")) fix = "Add it to the edition's 'counters', or begin with 'let'.";
    fail(name.at, fmt::format("there is no counter '{}'. {}", name.text, fix));
  }
  fix = name.text == "cash" ? "Use 'collect' or 'pay'."
                            : "Keep a number that changes in one of the edition's 'counters'.";
  for (const Deed& deed : book_.deeds) {
    if (!name.text.starts_with(deed.thing)) continue;
    if (deed.verb == Verb::take && change == Op::add) fix = fmt::format("Use 'take {}' for each one.", deed.thing);
    if (deed.verb == Verb::put_back && change == Op::subtract)
      fix = fmt::format("Use 'return {}' for each one.", deed.thing);
  }
  if (name.at > 0 && text_[name.at - 1] == '.' && fix.starts_with("Use"))
    fix += " For another player, do so inside as PLAYER { ... }.";
  fail(name.at, fmt::format("'{}' cannot be set. {}", name.text, fix));
}

void RoutineCompiler::if_else(const Statement& statement) {
  if (is_never_true(statement.value)) {
    all_.report(mention(statement.at), "this can never run, since the condition is never true. Remove it.", true);
  }
  const bool is_sealed = pass_ != Pass::plain && decides(statement);
  const bool remembers = is_sealed && pass_ == Pass::deciding;
  if (remembers) remember(statement.at, constant(0));
  const Jumps to_otherwise = is_sealed && !remembers
                                 ? Jumps{emit({.code = Code::jump_unless, .b = recalled(statement.at)})}
                                 : unless(statement.value);
  if (remembers) remember(statement.at, constant(1));
  counted_block(statement.body, statement.at, heading_of(statement));
  const Jumps to_end = statement.otherwise.empty() ? Jumps{} : Jumps{emit({Code::jump})};
  land(to_otherwise);
  const bool goes_on = statement.otherwise.size() == 1 && statement.otherwise.front().verb == Verb::if_else;
  goes_on || statement.otherwise.empty()
      ? block(statement.otherwise)
      : counted_block(statement.otherwise, statement.at, heading_of(statement) + ": else");
  land(to_end);
}

void RoutineCompiler::repeat(const Statement& statement) {
  const Group times{.of = Group::Of::numbers, .first = {{Op::constant, 1}}, .last = statement.value};
  each_member(times, [&](Slot /*time*/) { counted_block(statement.body, statement.at, heading_of(statement)); });
  if (decides(statement) && !may_know(known_to_))
    fail(statement.at,
         "secret cards settle how often this is asked. If all are told, put the number in a counter first.");
}

// Its first two steps do nothing, so that no branch or other loop begins where it comes round to.
void RoutineCompiler::while_loop(const Statement& statement) {
  const Instruction nothing{Code::copy, working(), constant(0)};
  emit(nothing);
  const int top = emit(nothing);
  ++open_loops_;
  const Jumps to_end = unless(statement.value);
  counted_block(statement.body, statement.at, heading_of(statement));
  --open_loops_;
  emit({.code = Code::loop, .number = top});
  land(to_end);
}

void RoutineCompiler::act_as(Slot player, int identity, const Statements& body) {
  const Slot before = hidden_variables();
  emit({Code::copy, before, kActor});
  emit({.code = Code::act_as, .b = player, .number = 1});
  const int outer = std::exchange(actor_, identity == kNoOne ? ++identities_ : identity);
  block(body);
  actor_ = outer;
  emit({.code = Code::act_as, .b = before, .number = -1});
}

// Whether the effect always comes to the statement in hand.
bool RoutineCompiler::is_sure_to_run() const {
  return open_blocks_ == 1 && std::ranges::none_of(routine_.code, [](const Instruction& step) {
           return step.code == Code::leave || step.code >= Code::win;
         });
}

void RoutineCompiler::run_kind(const Word& kind) {
  const int of_game = index_by_name(all_.game.kinds, kind.text);
  if (of_game == kPayDay) {
    if (place_.key == "pay_day" && is_sure_to_run())
      fail(kind.at, "a pay day would set itself off without end. Remove this.");
    emit({.code = Code::do_kind, .number = kPayDay});
    all_.kinds_done.insert(kind.text);
    return void(emit({Code::call_pay_day}));
  }
  if (of_game >= 0) {
    const auto is_needed = [](const FieldSpec& field) { return field.required; };
    if (of_game < kTrackKinds || kind.text == "start" ||
        std::ranges::any_of(all_.game.kinds[of_game].fields, is_needed)) {
      fail(kind.at, fmt::format("a '{}' space needs a row of its own. Write out what should happen.", kind.text));
    }
    return void(emit({.code = Code::do_kind, .number = of_game}));
  }
  if (index_by_name(book_.spec.kinds, kind.text) < 0) {
    fail(kind.at, fmt::format("there is no kind '{}'. {}", kind.text, suggest(kind.text, names_of(book_.spec.kinds))));
  }
  if (const int depth = index_by_name(all_.kinds_in_hand, kind.text);
      depth >= 0 && is_sure_to_run() &&
      std::ranges::all_of(std::span(all_.kinds_in_hand).subspan(depth + 1), &KindInHand::is_sure)) {
    fail(kind.at,
         fmt::format("'{}' would set itself off without end. Put this inside an 'if', or use 'repeat'.", kind.text));
  }
  if (all_.kinds_in_hand.size() >= kMaxExpressionNesting)
    fail(kind.at, "the kinds do one another past the limit of 32 deep. Merge some.");
  if (!all_.data.section(kind_section(kind.text)).has("effect")) {
    fail(kind.at, fmt::format("the kind '{}' has no 'effect'. Give it one.", kind.text));
  }
  all_.kinds_done.insert(kind.text);
  if (const int routine = all_.kind_effect(kind.text, is_sure_to_run()); routine != kNoRoutine) {
    emit({.code = Code::call, .number = routine});
    if (routine >= 0) needs_.add(all_.needs[routine]);
    if (routine >= 0 && all_.needs[routine].asks) note_question(kind);
    if (routine >= 0 && pass_ == Pass::revealing && all_.needs[routine].asks) {
      fail(kind.at,
           fmt::format("the decision in '{}' would not be sealed. Write it out in this block, or 'do' it after.",
                       kind.text));
    }
  }
}

void RoutineCompiler::draw(const Statement& statement) {
  const int deck = own_deck(statement.name);
  const Slot drawn = working();
  all_.deck_uses[deck].drawn = true;
  emit({.code = Code::draw, .a = drawn, .number = deck, .counter = statement.verb == Verb::draw});
  if (statement.verb == Verb::take) return;
  all_.deck_uses[deck].obeyed = true;
  emit({statement.verb == Verb::draw ? Code::play : Code::obey, drawn});
}

bool RoutineCompiler::deed(const Statement& statement) {
  const std::string& thing = statement.name.text;
  if (variable_named(thing) != nullptr || (statement.verb == Verb::take && all_.own_deck_named(thing) >= 0))
    return false;
  for (int index = 0; index < std::ssize(book_.deeds); ++index) {
    if (book_.deeds[index].verb != statement.verb || book_.deeds[index].thing != thing) continue;
    emit({.code = Code::do_deed, .number = index});
    return true;
  }
  return false;
}

void RoutineCompiler::give_up(const Statement& statement) {
  const Slot place = constant(statement.verb == Verb::discard ? kDiscarded : kInPile);
  const auto put_away = [&](Slot given_up) { emit({Code::move_card, given_up, place}); };
  if (statement.verb == Verb::discard) {
    Variable* variable = variable_named(statement.name.text);
    const int deck = statement.name.empty() ? own_deck(statement.group.deck)
                     : variable != nullptr  ? variable->deck
                                            : -1;
    if (deck >= 0) all_.deck_uses[deck].discarded = true;
    if (variable != nullptr) variable->known_to = kEveryone;
  }
  if (are_spaces(statement.group.of) || is_a(statement.name, Variable::Type::space))
    fail(statement.at, "a space is no card. Write 'release' to give it up.");
  if (statement.name.empty()) return each_member(statement.group, put_away);
  put_away(card(statement.name));
}

void RoutineCompiler::play(const Statement& statement) {
  emit({Code::play, card(statement.name)});
  Variable* variable = variable_named(statement.name.text);
  if (variable == nullptr)
    fail(statement.name.at, "a card cannot play itself. To run its effect again, make that a kind, and 'do' it.");
  all_.deck_uses[variable->deck].obeyed = true;
  variable->known_to = kEveryone;
}

void RoutineCompiler::take_branch(const Statement& statement) {
  if (!statement.quoted) {
    const Slot number = value(statement.value);
    if (number.area == Area::constants &&
        !(book_.constants[number.index] >= 1 && book_.constants[number.index] <= kMaxBranches)) {
      fail(statement.at, "branches are numbered from 1 to 4. Put a space's id in quotes, as in take branch \"49\".");
    }
    return void(emit({.code = Code::take_branch, .b = number}));
  }
  const Slot first = space(statement.name, true);
  bool begins_branch = false;
  for (int fork = 0; fork < all_.track.size(); ++fork) {
    const std::vector<int>& next = all_.track.next(fork);
    begins_branch |= next.size() > 1 && std::ranges::count(next, book_.constants[first.index]) > 0;
  }
  if (!begins_branch) {
    fail(statement.name.at,
         fmt::format("no fork leads to '{}'. Name the first space of a branch.", statement.name.text));
  }
  emit({.code = Code::go_by_space, .b = first});
}

void RoutineCompiler::queue(const Statement& statement, Task::Kind task, Slot amount) {
  if (!needs_.moves) needs_.moves = mention(statement.at);
  emit({.code = statement.verb == Verb::spin_again ? Code::spin_again : Code::queue, .b = amount, .number = task});
}

// -1 when no space ahead will do.
Slot RoutineCompiler::destination(const Statement& statement) {
  if (statement.group.of == Group::Of::nothing) return space(statement.name, statement.quoted);
  const Slot found = hidden_variables();
  Jumps to_end;
  emit({Code::copy, found, constant(-1)});
  each_member(statement.group, [&](Slot ahead) {
    emit({Code::copy, found, ahead});
    to_end.push_back(emit({Code::jump}));
  });
  variables_.pop_back();
  land(to_end);
  return found;
}

}  // namespace lifesim::own
