// Names and expressions.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/language/decimal.h"
#include "engine/track/own/compile/routine_compiler.h"
#include "engine/track/view.h"

namespace lifesim::own {
namespace {

constexpr std::size_t kMostTerms = 1000;  // the compiler recurses once for each

// `rival.cash` as `rival` and `cash`. With no dot, the second is empty.
std::pair<Word, Word> split_at_dot(const Word& name) {
  const std::size_t dot = name.text.find('.');
  if (dot == std::string::npos) return {name, {}};
  return {{name.text.substr(0, dot), name.at}, {name.text.substr(dot + 1), name.at + dot + 1}};
}

}  // namespace

int RoutineCompiler::emit(Instruction step) {
  routine_.code.push_back(step);
  return here() - 1;
}

void RoutineCompiler::land(const Jumps& jumps) {
  for (const int jump : jumps) routine_.code[jump].number = here();
}

Slot RoutineCompiler::constant(double number) {
  if (std::isnan(number)) fail(statement_at_, "this comes to no number at all. Use smaller ones.");
  const auto [entry, fresh] = all_.constant_slots.try_emplace(number, static_cast<int>(book_.constants.size()));
  if (fresh) book_.constants.push_back(number);
  if (entry->second > UINT16_MAX)
    fail(statement_at_, "the effects are past the limit of 65,536 different numbers. Use columns.");
  return {Area::constants, static_cast<std::uint16_t>(entry->second)};
}

Slot RoutineCompiler::working() {
  if (workings_in_use_ == kFirstWorking + kMaxWorkings)
    fail(statement_at_, "the expression is too involved. Split it with 'let'.");
  return {Area::scratch, static_cast<std::uint16_t>(workings_in_use_++)};
}

Slot RoutineCompiler::hidden_variables(int count) {
  const int first = std::exchange(variables_in_use_, variables_in_use_ + count);
  if (variables_in_use_ > kMaxVariables) {
    fail(statement_at_,
         fmt::format("the effect is past the limit of {} variables, of which a loop takes up to 5. Move a part to "
                     "a kind of its own, and 'do' it.",
                     kMaxVariables));
  }
  routine_.variables = std::max(routine_.variables, variables_in_use_);
  return {Area::variables, static_cast<std::uint16_t>(first)};
}

// A variable may hide a fact, so that a fact added later cannot break an edition.
const RoutineCompiler::Variable& RoutineCompiler::declare(const Word& name, Variable::Type type, Slot slot, int deck) {
  const bool is_card = name.text == "card" && type == Variable::Type::card;
  if (!is_plain_name(name.text) || (is_word_of_effects(name.text) && !is_card)) {
    fail(name.at, fmt::format("'{}' cannot name a variable. Call it something else.", name.text));
  }
  std::string holder = variable_named(name.text) != nullptr ? "an earlier variable of this effect" : "";
  for (const std::string_view section : {kCounters, kShared, kValues}) {
    if (all_.data.section(section).has(name.text)) holder = fmt::format("{}.{}", section, name.text);
  }
  if (!holder.empty())
    fail(name.at, fmt::format("the name '{}' is taken by {}. Call this one something else.", name.text, holder));
  return variables_.emplace_back(Variable{name.text, type, slot, deck});
}

const RoutineCompiler::Variable* RoutineCompiler::variable_named(std::string_view name) const {
  const int index = index_by_name(variables_, name);
  return index < 0 ? nullptr : &variables_[index];
}

Routine RoutineCompiler::expression(bool is_move) {
  is_move_ = is_move;
  Doubts doubts;
  const Expression parsed = parse_expression(text_, Scanner::Language::effect, &doubts);
  all_.report(place_, text_, doubts);
  emit({.code = Code::result, .b = value(parsed)});
  return std::move(routine_);
}

// The root is last.
std::vector<RoutineCompiler::Node> RoutineCompiler::tree_of(const Expression& expression) const {
  if (expression.size() > kMostTerms)
    fail(statement_at_, "the expression is past the limit of 1,000 terms. Split it with 'let'.");
  std::vector<Node> nodes(expression.size());
  std::vector<const Node*> waiting;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const int count = operands_of(expression[index].op);
    nodes[index].term = &expression[index];
    std::copy(waiting.end() - count, waiting.end(), nodes[index].operands.begin());
    waiting.resize(waiting.size() - count);
    waiting.push_back(&nodes[index]);
    nodes[index].is_exact = is_exact(nodes[index]);
  }
  return nodes;
}

bool RoutineCompiler::is_exact(const Node& node) const {
  const Term& term = *node.term;
  if (term.op == Op::constant) return are_exact({&term.number, 1});
  if (term.op == Op::name) {
    const Fact* fact = fact_in(term.name);
    return !inexact_variables_.contains(term.name) && (fact == nullptr || are_exact(fact->values));
  }
  const auto exact_at = [&](int side) { return side >= operands_of(term.op) || node.operands[side]->is_exact; };
  if (term.op == Op::select) return exact_at(1) && exact_at(2);
  if (!is_arithmetic(term.op) && term.op != Op::negate && term.op != Op::abs && term.op < Op::min) return true;
  return exact_at(0) && exact_at(1) && stays_exact(term.op, term.op == Op::divide ? node.operands[1]->term->number : 0);
}

// The fact that a name stands for, be it the player's own or another's.
const Fact* RoutineCompiler::fact_in(std::string_view name) const {
  auto found = all_.fact_named.find(name);
  if (found == all_.fact_named.end()) found = all_.fact_named.find(name.substr(name.find('.') + 1));
  return found == all_.fact_named.end() ? nullptr : &book_.facts[found->second];
}

void RoutineCompiler::check_conditions(const Expression& expression, TakenAs use) {
  const auto known = [&](const std::string& name) -> Known {
    if (variable_named(name) != nullptr)
      return {.never_zero = dice_.contains(name) && !beyond_dice_.contains(name), .is_own = !truths_.contains(name)};
    const Fact* const fact = fact_in(name);
    if (fact != nullptr && fact->reading == kNoReading && all_.fact_named.contains(name)) return {fact->values.front()};
    return {.never_zero = counts_from_one(name), .is_own = fact == nullptr || fact->reading >= kReadShared};
  };
  all_.report(place_, text_, doubts_of_conditions(expression, use, known));
}

Slot RoutineCompiler::value(const Expression& expression, bool is_money) {
  in_amount_ = is_money;
  const Slot slot = value_of(tree_of(expression).back()).slot;
  in_amount_ = false;
  check_conditions(expression, is_money ? TakenAs::money : TakenAs::number);
  return slot;
}

RoutineCompiler::Jumps RoutineCompiler::unless(const Expression& condition) {
  Jumps jumps;
  if (!condition.empty()) branch(tree_of(condition).back(), false, jumps);
  check_conditions(condition, TakenAs::condition);
  return jumps;
}

RoutineCompiler::Operand RoutineCompiler::value_of(const Node& node) {
  const Term& term = *node.term;
  switch (term.op) {
    case Op::constant: return {constant(term.number), term.number};
    case Op::name: return named({term.name, term.at});
    case Op::random: fail(term.at, "'random' belongs to strategies. Write spin() or roll(6) for luck.");
    case Op::spin:
    case Op::roll: return roll(node);
    case Op::holds: return holds(term);
    case Op::select:
    case Op::logical_and:
    case Op::logical_or: return by_branching(node);
    default: return operation(node);
  }
}

// Two players, or two cards, are no numbers, but may be asked whether they are the same.
std::pair<RoutineCompiler::Operand, RoutineCompiler::Operand> RoutineCompiler::operands_of_pair(const Node& node) {
  const auto word_of = [&](int side) { return Word{node.operands[side]->term->name, node.operands[side]->term->at}; };
  const auto both_are = [&](Variable::Type type, std::string_view standing_name) {
    return std::ranges::all_of(std::array{0, 1}, [&](int side) {
      const Variable* variable = variable_named(word_of(side).text);
      return variable != nullptr ? variable->type == type : word_of(side).text == standing_name;
    });
  };
  if (node.term->op == Op::equal || node.term->op == Op::not_equal) {
    if (both_are(Variable::Type::player, "mover")) return {{player(word_of(0))}, {player(word_of(1))}};
    if (both_are(Variable::Type::card, "card")) return {{card(word_of(0))}, {card(word_of(1))}};
  }
  const Operand left = value_of(*node.operands[0]);
  return {left, operands_of(node.term->op) == 2 ? value_of(*node.operands[1]) : left};
}

RoutineCompiler::Operand RoutineCompiler::operation(const Node& node) {
  const Op op = node.term->op;
  const int workings = workings_in_use_;
  const bool in_amount = std::exchange(in_amount_, in_amount_ && !is_comparison(op));
  const auto [left, right] = operands_of_pair(node);
  in_amount_ = in_amount;
  workings_in_use_ = workings;
  const Node& last = *node.operands[operands_of(op) - 1];
  return compute(op, left, right, node.operands[0]->is_exact && last.is_exact);
}

// An edition without decimals has only the plain steps, which are quicker.
RoutineCompiler::Operand RoutineCompiler::compute(Op op, Operand left, Operand right, bool are_both_exact) {
  const bool in_decimal = is_arithmetic(op) && !are_both_exact;
  if (left.constant && right.constant) {
    const double plain = apply(op, *left.constant, *right.constant);
    const double folded = in_decimal ? apply_in_decimal(op, *left.constant, *right.constant) : plain;
    if (folded != plain) book_.spec.corrections |= kDecimalsCorrected;
    return {constant(folded), folded};
  }
  if (in_decimal) book_.spec.corrections |= kDecimalsCorrected;
  const Code code = in_decimal           ? Code::compute
                    : op == Op::add      ? Code::add
                    : op == Op::subtract ? Code::subtract
                    : op == Op::multiply ? Code::multiply
                                         : Code::compute;
  const Slot result = working();
  emit({code, result, left.slot, right.slot, in_decimal ? 1 : 0, op});
  return {result};
}

// Only the side that is needed is worked out, so a spin on the other side is never made.
RoutineCompiler::Operand RoutineCompiler::by_branching(const Node& node) {
  const bool selects = node.term->op == Op::select;
  const Slot result = working();
  const auto give = [&](int side, double truth) {
    emit({Code::copy, result, selects ? value_of(*node.operands[side]).slot : constant(truth)});
    workings_in_use_ = result.index + 1;
  };
  Jumps to_otherwise;
  branch(selects ? *node.operands[0] : node, false, to_otherwise);
  give(1, 1);
  const int to_end = emit({Code::jump});
  land(to_otherwise);
  give(2, 0);
  land({to_end});
  return {result};
}

// Jumps when the node's truth is `when`.
void RoutineCompiler::branch(const Node& node, bool when, Jumps& jumps) {
  const Op op = node.term->op;
  const int workings = workings_in_use_;
  const bool in_amount = std::exchange(in_amount_, false);
  if (op == Op::logical_not) {
    branch(*node.operands[0], !when, jumps);
  } else if (op == Op::logical_and || op == Op::logical_or) {
    const bool settles = op == Op::logical_or;
    Jumps past;
    branch(*node.operands[0], settles, settles == when ? jumps : past);
    branch(*node.operands[1], when, jumps);
    land(past);
  } else if (!branch_on_comparison(node, when, jumps)) {
    const Slot truth = value_of(node).slot;
    jumps.push_back(emit({.code = when ? Code::jump_if : Code::jump_unless, .b = truth}));
  }
  in_amount_ = in_amount;
  workings_in_use_ = workings;
}

bool RoutineCompiler::branch_on_comparison(const Node& node, bool when, Jumps& jumps) {
  const Op op = node.term->op;
  const bool is_equality = op == Op::equal || op == Op::not_equal;
  if (!is_comparison(op) || (when && !is_equality)) return false;
  const std::pair<Operand, Operand> operands = operands_of_pair(node);
  Slot left = operands.first.slot;
  Slot right = operands.second.slot;
  if (op == Op::greater || op == Op::greater_equal) std::swap(left, right);
  Code code = op == Op::less || op == Op::greater ? Code::jump_unless_less : Code::jump_unless_less_equal;
  if (is_equality) code = (op == Op::equal) != when ? Code::jump_unless_equal : Code::jump_unless_not_equal;
  jumps.push_back(emit({.code = code, .b = left, .c = right}));
  return true;
}

RoutineCompiler::Operand RoutineCompiler::roll(const Node& node) {
  const bool spins = node.term->op == Op::spin;
  const bool in_amount = std::exchange(in_amount_, false);
  const Operand sides = spins ? Operand{constant(book_.spinner)} : value_of(*node.operands[0]);
  in_amount_ = in_amount;
  if (sides.constant && rounded(*sides.constant) < 1)
    fail(node.term->at, "a die needs a side. Write one such as roll(6).");
  const RollKind for_effect = spins ? kSpinForEffect : kRollForEffect;
  const Slot result = working();
  emit({.code = Code::roll,
        .a = result,
        .b = sides.slot,
        .number = !is_move_       ? for_effect
                  : rolls_++ == 0 ? kFirstOfMove
                                  : kMoreOfMove});
  return {result};
}

RoutineCompiler::Operand RoutineCompiler::holds(const Term& term) {
  const auto [holder, rest] = split_at_dot({term.name, term.at});
  const int deck = index_by_name(book_.spec.decks, term.deck.text);
  if (deck < 0 || !book_.spec.decks[deck].can_be_dealt()) {
    std::vector<DeckSpec> decks = book_.spec.decks;
    std::erase_if(decks, [](const DeckSpec& other) { return !other.can_be_dealt(); });
    fail(term.deck.at, fmt::format("no deck of held cards is called '{}'. {}", term.deck.text,
                                   suggest(term.deck.text, names_of(decks))));
  }
  const std::vector<Record>& cards = all_.data.deck(term.deck.text);
  const int row = find_row(cards, term.card.text);
  if (row < 0) {
    fail(term.card.at, fmt::format("no {} card has the id '{}'. {}", term.deck.text, term.card.text,
                                   suggest(term.card.text, ids_of(cards))));
  }
  const Slot result = working();
  emit({Code::holds, result, rest.empty() ? kActor : player(holder), constant(row), deck});
  return {result};
}

RoutineCompiler::Operand RoutineCompiler::named(const Word& name) {
  const auto [owner, rest] = split_at_dot(name);
  const Variable* variable = variable_named(owner.text);
  const bool is_player = variable != nullptr ? variable->type == Variable::Type::player : owner.text == "mover";
  const bool is_row = variable != nullptr ? variable->type == Variable::Type::card
                                          : owner.text == "space" || owner.text == "card" || owner.text == "this";
  if ((is_player || is_row) && rest.empty()) {
    fail(name.at, fmt::format("'{0}' is not a number. Name one of its numbers, as in {0}.{1}.", owner.text,
                              is_player ? "cash" : "amount. To single one out, give it a column of its own"));
  }
  if (is_player) return fact_of(player(owner), rest);
  if (is_row) {
    if (rest.text == "target") fail(name.at, "a target is a space, not a number. Use it after 'go to'.");
    return column(owner, rest);
  }
  if (variable != nullptr && rest.empty()) return {variable->slot};
  return fact_of(kActor, name);
}

RoutineCompiler::Operand RoutineCompiler::fact_of(Slot player, const Word& name) {
  const auto found = all_.fact_named.find(name.text);
  if (found == all_.fact_named.end()) refuse_name(name);
  const auto [owner, rest] = split_at_dot(name);
  all_.names_read.insert(owner.text == kValues ? rest.text : name.text);
  for (int deck = 0; deck < std::ssize(all_.deck_uses); ++deck) {
    if (owner.text == "held" || owner.text == all_.own_deck(deck).name) use_column(all_.deck_uses[deck].columns, rest);
  }

  const Fact& fact = book_.facts[found->second];
  if (fact.reading == kNoReading) return {constant(fact.values.front()), fact.values.front()};
  const int counter = fact.reading - kReadCounter;
  const bool is_actor = player == kActor;
  if (counter >= 0 && is_actor) return {{Area::counters, static_cast<std::uint16_t>(counter)}};
  if (counter < 0 && fact.reading >= kReadShared)
    return {{Area::shared, static_cast<std::uint16_t>(fact.reading - kReadShared)}};
  const Slot result = working();
  const Code code = counter >= 0                                          ? Code::counter
                    : fact.reading == kReadCash                           ? Code::cash
                    : fact.name == "loans" && fact.reading < kReadRetired ? Code::loans
                                                                          : Code::fact;
  emit({.code = code, .a = result, .b = player, .number = counter >= 0 ? counter : found->second});
  return {result};
}

void RoutineCompiler::use_column(ColumnUses& uses, const Word& name) const {
  add_uses(uses, {{name.text, {mention(name.at), in_amount_}}});
}

// Whether a space, or the card in play, has the column is seen to once it is known which rows run this routine.
RoutineCompiler::Operand RoutineCompiler::column(const Word& owner, const Word& name) {
  const int index = all_.column_named(name.text);
  if (index > 2 * kMaxColumns)
    fail(name.at, fmt::format("the effects are past the limit of {} columns. Use fewer.", kMaxColumns));
  if (const Variable* variable = variable_named(owner.text)) {
    const Names columns = all_.columns_of(variable->deck);
    if (!columns.contains(name.text)) {
      fail(name.at, fmt::format("no {} card has the column '{}'. {}", all_.own_deck(variable->deck).name, name.text,
                                suggest(name.text, {columns.begin(), columns.end()})));
    }
    use_column(all_.deck_uses[variable->deck].columns, name);
    const Slot result = working();
    emit({.code = Code::column, .a = result, .b = variable->slot, .number = index});
    return {result};
  }
  const Area area = owner.text == "space" ? Area::space : owner.text == "card" ? Area::card : Area::self;
  if (area == Area::card) card(owner);
  use_column(area == Area::space ? needs_.of_space : area == Area::card ? needs_.of_card : needs_.of_self, name);
  return {{area, static_cast<std::uint16_t>(index)}};
}

void RoutineCompiler::refuse_name(const Word& name) const {
  if (name.text == "spin") fail(name.at, "'spin' needs its brackets. Write spin().");
  if (std::ranges::count(book_.space_ids, name.text) > 0)
    fail(name.at, fmt::format("'{0}' is a space. Put it in quotes: \"{0}\".", name.text));
  if (std::ranges::count(book_.columns, name.text) > 0) {
    fail(name.at, fmt::format("'{0}' is a column. Write space.{0} or card.{0}.", name.text));
  }
  if (name.text.size() > 1 && name.text.front() == 'd' &&
      name.text.find_first_not_of("0123456789", 1) == std::string::npos)
    fail(name.at, fmt::format("a die is not written as {}. Write roll({}).", name.text, name.text.substr(1)));
  if (const auto [owner, rest] = split_at_dot(name); all_.fact_named.contains(rest.text) &&
                                                     variable_named(owner.text) == nullptr &&
                                                     all_.own_deck_named(owner.text) < 0 && owner.text != "best_rival")
    player(owner);
  std::vector<std::string> known = names_of(variables_);
  for (const auto& entry : all_.fact_named) known.push_back(entry.first);
  const std::string nearest = suggest_for_player(name, known);
  fail(name.at, fmt::format("there is no counter, value or fact '{}'. {}", name.text,
                            nearest.starts_with("Did you mean")
                                ? nearest
                                : "Add it to the edition's 'counters', or see `lifesim strategy show` for the facts."));
}

// A name that follows a player's is suggested with it, or the hint would be about someone else.
std::string RoutineCompiler::suggest_for_player(const Word& name, const std::vector<std::string>& known) const {
  std::string hint = suggest_name(name.text, known);
  if (name.at == 0 || text_[name.at - 1] != '.' || !hint.starts_with("Did you mean")) return hint;
  std::size_t start = name.at - 1;
  while (start > 0 && is_plain_name(fmt::format("_{}", text_[start - 1]))) --start;
  const std::size_t first = hint.find('\'') + 1;
  return fmt::format("Did you mean '{}{}'?", text_.substr(start, name.at - start),
                     hint.substr(first, hint.find('\'', first) - first));
}

Slot RoutineCompiler::player(const Word& name) const {
  if (name.text == "mover") return kMover;
  const Variable* variable = variable_named(name.text);
  if (variable != nullptr && variable->type == Variable::Type::player) return variable->slot;
  std::vector<std::string> known{"mover"};
  for (const Variable& other : variables_) {
    if (other.type == Variable::Type::player) known.push_back(other.name);
  }
  fail(name.at, fmt::format("no player is called '{}' here. {}", name.text,
                            known.size() > 1 ? suggest(name.text, known)
                                             : "Name one first, as in: for rival in rivals { ... }"));
}

Slot RoutineCompiler::card(const Word& name) {
  const Variable* variable = variable_named(name.text);
  if (variable != nullptr && variable->type == Variable::Type::card) return variable->slot;
  if (name.text != "card") {
    fail(name.at, fmt::format("no card is called '{}' here. Name one first, as in: for house in my houses {{ ... }}",
                              name.text));
  }
  if (!needs_.card) needs_.card = mention(name.at);
  return kCardInPlay;
}

int RoutineCompiler::own_deck(const Word& name) const {
  if (const int deck = all_.own_deck_named(name.text); deck >= 0) return deck;
  if (index_by_name(book_.spec.decks, name.text) >= 0) {
    fail(name.at,
         fmt::format("the deck '{}' is the game's own. Use 'do' with a kind of space that draws from it.", name.text));
  }
  if (const auto [holder, deck] = split_at_dot(name); all_.own_deck_named(deck.text) >= 0) {
    fail(name.at,
         fmt::format("'{0}' is the cards that {1} holds, not a pile. Go through them with pick x in {0} {{ ... }}, "
                     "or let that player draw inside as {1} {{ ... }}.",
                     name.text, holder.text));
  }
  const std::vector<std::string> names = names_of(std::span(book_.spec.decks).subspan(book_.game_decks));
  fail(name.at, fmt::format("there is no deck '{}'. {}", name.text,
                            names.empty() ? "Add it under 'decks'." : suggest(name.text, names)));
}

}  // namespace lifesim::own
