// `for`, `pick` and `choose`, and the decisions that they make.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/track/own/compile/routine_compiler.h"

namespace lifesim::own {
namespace {

using Of = Group::Of;
using Shape = DecisionSpec::Shape;

constexpr int kMostPlayersNamed = 8;  // in one decision, since each has every fact

bool is_offer(const Group& group) { return group.of == Of::drawn_cards || group.of == Of::pile; }

bool is_yes_or_no(const Statement& choice) {
  const auto has = [&](std::string_view name) {
    return std::ranges::any_of(choice.options, [&](const Option& option) { return option.name.text == name; });
  };
  return choice.group.of == Of::nothing && choice.options.size() == 2 && has("no") && has("yes");
}

// As strategies number them: no before yes, and otherwise as written.
std::vector<const Option*> options_in_order(const Statement& choice) {
  std::vector<const Option*> options;
  options.reserve(choice.options.size());
  for (const Option& option : choice.options) options.push_back(&option);
  if (is_yes_or_no(choice) && options.front()->name.text == "yes") std::swap(options[0], options[1]);
  return options;
}

std::string options_in_words(const Statement& choice) {
  constexpr std::array<std::string_view, 7> kMembers{"",          "rival",        "player", "number",
                                                     "card held", "card offered", "card"};
  std::vector<std::string> names;
  for (const Option* option : options_in_order(choice)) {
    if (!option->name.empty() && !option->outside_group) names.push_back(option->name.text);
  }
  if (choice.group.of == Of::nothing) return fmt::format("{}", fmt::join(names, ", "));
  const std::string member =
      fmt::format("each {} ({})", kMembers[static_cast<int>(choice.group.of)], choice.group.variable.text);
  const Option& first = choice.options.front();
  return (first.outside_group ? first.name.text + ", then " : "") +
         (names.empty() ? member : fmt::format("for {}: {}", member, fmt::join(names, ", ")));
}

int first_group_of(DecisionDraft& decision, const std::string& key, const std::vector<std::string>& labels) {
  const auto [entry, fresh] = decision.first_groups.try_emplace(key, static_cast<int>(decision.groups.size()));
  if (fresh) decision.groups.insert(decision.groups.end(), labels.begin(), labels.end());
  return entry->second;
}

void add_fact(DecisionDraft& decision, Choice& choice, DecisionDraft::FactName name, QuestionFact fact) {
  const auto is_same = [&](const DecisionDraft::FactName& other) {
    return other.name == name.name && other.player == name.player;
  };
  const auto slot = static_cast<std::size_t>(std::ranges::find_if(decision.facts, is_same) - decision.facts.begin());
  if (slot == decision.facts.size()) decision.facts.push_back(std::move(name));
  const bool is_of_item = fact.variable == QuestionFact::kItem && fact.from != QuestionFact::From::column_of_row;
  decision.facts[slot].of_option |= is_of_item;
  choice.facts.resize(decision.facts.size());
  choice.facts[slot] = fact;
}

}  // namespace

// The group's variable stays declared, and an offer stays open, for the caller to end.
void RoutineCompiler::each_member(const Group& group, const std::function<void(Slot member)>& body, bool is_choice) {
  const Slot member = hidden_variables();
  const Slot cursor = hidden_variables(group.of >= Of::held_cards ? kWalkVariables : 2);
  const int deck = group.of >= Of::held_cards ? own_deck(group.deck) : -1;
  Instruction next{Code::next_card, member, cursor};
  if (group.of == Of::numbers) {
    const Slot last{Area::variables, static_cast<std::uint16_t>(cursor.index + 1)};
    for (const auto& [slot, bound] : {std::pair(cursor, &group.first), std::pair(last, &group.last)}) {
      const Slot number = value(*bound);
      emit(number.area == Area::constants
               ? Instruction{Code::copy, slot, constant(rounded(book_.constants[number.index]))}
               : Instruction{Code::compute, slot, number, number, 0, Op::round});
    }
    next = {.code = Code::jump_unless_less_equal, .b = cursor, .c = last};
  } else if (group.of == Of::held_cards) {
    book_.decks[deck].lists_hands = true;
    emit({.code = Code::walk_hand,
          .a = cursor,
          .b = group.holder.empty() ? kActor : player(group.holder),
          .number = deck});
  } else if (is_offer(group)) {
    all_.deck_uses[deck].drawn = true;
    all_.deck_uses[deck].searched |= group.of == Of::pile || !group.with.empty();
    emit({.code = !group.with.empty()    ? Code::offer_for_sifting
                  : group.of == Of::pile ? Code::offer_all
                                         : Code::offer,
          .a = cursor,
          .b = group.of == Of::pile || !group.with.empty() ? constant(1) : value(group.first),
          .number = deck,
          .counter = is_choice});
  } else {
    emit({Code::copy, cursor, constant(group.of == Of::rivals ? 1 : 0)});
    next.code = Code::next_player;
  }
  const auto type = deck >= 0                 ? Variable::Type::card
                    : group.of == Of::numbers ? Variable::Type::number
                                              : Variable::Type::player;
  if (!group.variable.empty()) declare(group.variable, type, member, deck);

  if (!group.with.empty()) sift_offer(group, next, deck, is_choice);

  const int top = emit(next);
  if (group.of == Of::numbers) {
    if (!group.variable.empty()) emit({Code::copy, member, cursor});
    emit({Code::add, cursor, cursor, constant(1)});
  }
  const Jumps passed_over = unless_member_matches(group.where, top);
  body(member);
  // Only numbers can go on for long, so the others go straight back.
  for (const int jump : passed_over) routine_.code[jump].number = group.of == Of::numbers ? here() : top;
  emit({.code = Code::loop, .number = top});
  land({top});
}

// `next` is the step that walks over the offer.
void RoutineCompiler::sift_offer(const Group& group, const Instruction& next, int deck, bool is_choice) {
  const int top = emit(next);
  const Jumps unwanted = unless(group.with);
  emit({.code = Code::jump, .number = top});
  land(unwanted);
  emit({.code = Code::move_card, .a = next.a, .b = constant(kInPile), .number = 1});
  emit({.code = Code::jump, .number = top});
  land({top});
  emit({.code = Code::draw_from_offer, .a = next.b, .b = value(group.first), .number = deck, .counter = is_choice});
}

// `where player.counter == number` is common enough to be part of the step at `top`, which finds the next player.
RoutineCompiler::Jumps RoutineCompiler::unless_member_matches(const Expression& where, int top) {
  Jumps jumps = unless(where);
  if (routine_.code[top].code != Code::next_player || here() != top + 3) return jumps;
  Instruction& next = routine_.code[top];
  const Instruction read = routine_.code[top + 1];
  const Instruction test = routine_.code[top + 2];
  if (read.code != Code::counter || read.b != next.a || test.code != Code::jump_unless_equal || test.b != read.a)
    return jumps;
  next = {.code = Code::next_player_with,
          .a = next.a,
          .b = next.b,
          .c = test.c,
          .counter = static_cast<std::uint8_t>(read.number)};
  routine_.code.resize(top + 1);
  return {};
}

void RoutineCompiler::for_each(const Statement& statement) {
  each_member(statement.group, [&](Slot /*member*/) { block(statement.body); });
  variables_.pop_back();
  if (is_offer(statement.group)) emit({Code::withdraw});
}

void RoutineCompiler::list_options(const Statement& statement, const std::vector<const Option*>& options) {
  const Slot best = hidden_variables();
  const auto list = [&](bool of_group, Slot item) {
    for (int index = 0; index < std::ssize(options); ++index) {
      if ((statement.group.of != Of::nothing && !options[index]->outside_group) != of_group) continue;
      const Jumps closed = unless(options[index]->condition);
      if (statement.value.empty()) {
        emit({.code = Code::add_option, .b = item, .number = index});
      } else {
        emit({Code::rank_option, best, item, value(statement.value), index});
      }
      land(closed);
    }
  };
  emit({Code::clear_options});
  list(false, constant(book_.no_card()));
  if (statement.group.of != Of::nothing) each_member(statement.group, [&](Slot member) { list(true, member); }, true);
}

void RoutineCompiler::choose(const Statement& statement) {
  const std::vector<const Option*> options = options_in_order(statement);
  const bool has_group = statement.group.of != Of::nothing;
  list_options(statement, options);
  const std::string& each = statement.group.variable.text;
  const auto tells_apart = [&](const Term& term) {
    return term.op == Op::spin || term.op == Op::roll || term.name.substr(0, term.name.find('.')) == each;
  };
  if (!statement.value.empty() && std::ranges::none_of(statement.value, tells_apart)) {
    all_.report(place_, text_,
                Doubts{{statement.value.front().at,
                        fmt::format("this is the same for every {0}. Name it, as in {0}.cash, or leave out 'by' to "
                                    "pick at random.",
                                    each)}});
  }
  const Variable member = has_group ? variables_.back() : Variable{};
  const auto index = static_cast<int>(book_.choices.size());
  book_.choices.push_back({.items = statement.group.of, .variable = member.slot.index});
  for (const Option* option : options) {
    book_.choices[index].options.push_back(
        {.name = option->name.text, .has_item = has_group && !option->outside_group});
  }
  if (statement.verb == Verb::choose) describe_choice(statement, index);
  if (has_group) variables_.pop_back();
  emit({.code = statement.verb == Verb::choose ? Code::ask : Code::pick, .number = index});

  Jumps to_end;
  for (std::size_t option = 0; option < options.size(); ++option) {
    book_.choices[index].options[option].step = here();
    const bool has_item = book_.choices[index].options[option].has_item;
    if (is_offer(statement.group)) emit({Code::withdraw_others, member.slot});
    if (has_item) variables_.push_back(member);
    block(options[option]->body);
    if (has_item) variables_.pop_back();
    to_end.push_back(emit({Code::jump}));
  }
  book_.choices[index].step_if_none = here();
  block(statement.otherwise);
  land(to_end);
  if (is_offer(statement.group)) emit({Code::withdraw});
}

void RoutineCompiler::describe_choice(const Statement& statement, int index) {
  const Word& name = statement.name;
  if (!is_plain_name(name.text)) fail(name.at, "this cannot name a decision. Use letters, digits and _.");
  if (const bool of_search = name.text == "base" || name.text == "rollouts";
      of_search || index_by_name(all_.game.decisions, name.text) >= 0) {
    fail(name.at, fmt::format("the name '{}' is taken by {}. Call this decision something else.", name.text,
                              of_search ? "a setting of search" : "the game's own decision"));
  }
  const bool yes_no = is_yes_or_no(statement);
  const Option& first = statement.options.front();
  const Shape shape = yes_no                                           ? Shape::yes_no
                      : first.outside_group || first.name.text == "no" ? Shape::keep_or_pick
                                                                       : Shape::pick;
  const auto [entry, fresh] = all_.decisions.try_emplace(name.text);
  DecisionDraft& decision = entry->second;
  if (fresh)
    decision.spec = {name.text, options_in_words(statement), shape, first.name.text == "yes" ? "yes" : "first", true};
  if (all_.decisions.size() > kMaxOwnDecisions) {
    fail(name.at,
         fmt::format("the edition is past the limit of {} decisions. Give like ones the same name.", kMaxOwnDecisions));
  }
  if (yes_no != (decision.spec.shape == Shape::yes_no)) {
    fail(name.at, fmt::format("'{}' is a yes-or-no decision in one place and not in another. Give each its own name.",
                              name.text));
  }

  Names seen;
  for (const Option& option : statement.options) {
    const std::string& word = option.name.text;
    const bool answers =
        yes_no || (word == "no" && &option == &first && !book_.choices[index].options.front().has_item);
    if (!word.empty() && !answers && (!is_plain_name(word) || std::ranges::count(reserved_words(), word) > 0)) {
      fail(option.name.at,
           fmt::format("'{}' cannot name this option. Call it something else, or give just the two options no and yes.",
                       word));
    }
    if (!seen.insert(word).second) fail(option.name.at, fmt::format("the option '{}' stands twice. Rename one.", word));
  }
  Choice& choice = book_.choices[index];
  group_options(statement, decision, choice);
  decision.choices.push_back(index);
  add_question_facts(decision, choice);
  if (decision.facts.size() > kMaxQuestionFacts ||
      std::ranges::count(decision.facts, true, &DecisionDraft::FactName::player) > kMostPlayersNamed) {
    fail(name.at,
         fmt::format("the decision '{}' has too many options and variables about it. Split it in two.", name.text));
  }
}

// In tallies an option goes by its name, its card or its number, or else by whether it comes first.
void RoutineCompiler::group_options(const Statement& statement, DecisionDraft& decision, Choice& choice) {
  const Group& group = statement.group;
  const auto is_literal = [](const Expression& bound) {
    return bound.size() == 1 && bound[0].op == Op::constant && bound[0].number <= kMaxAmount;
  };
  std::vector<std::string> labels{"first option", "a later option"};
  if (choice.offers_cards()) {
    labels = ids_of(all_.data.deck(group.deck.text));
  } else if (group.of == Of::numbers && is_literal(group.first) && is_literal(group.last) &&
             group.last[0].number - group.first[0].number < kMaxOptions) {
    choice.first_number = static_cast<int>(rounded(group.first[0].number));
    labels.clear();
    for (int number = *choice.first_number; number <= rounded(group.last[0].number); ++number)
      labels.push_back(std::to_string(number));
  }
  const std::string key = fmt::format("{} {}", group.deck.text, fmt::join(labels, " "));
  for (Choice::Branch& option : choice.options) {
    option.group = option.name.empty() ? first_group_of(decision, key, labels)
                                       : first_group_of(decision, option.name, {option.name});
  }
  if (group.of == Of::numbers) decision.spec.number = group.variable.text;
  if (statement.options.front().outside_group && statement.options.front().name.text != "no")
    decision.spec.decline = statement.options.front().name.text;
  if (choice.offers_cards()) decision.decks_offered.insert(own_deck(group.deck));
}

void RoutineCompiler::add_question_facts(DecisionDraft& decision, Choice& choice) const {
  using From = QuestionFact::From;
  for (int option = 0; option < std::ssize(choice.options); ++option) {
    const std::string& name = choice.options[option].name;
    if (name.empty() || name == "yes" || name == "no") continue;
    decision.option_names.insert(name);
    add_fact(decision, choice, {name, "1 for this option"}, {.from = From::option_name, .number = option});
  }
  if (choice.offers_cards()) add_fact(decision, choice, {std::string(kCardOfOption)}, {.from = From::card_number});
  for (const Variable& variable : variables_) {
    const bool is_item = choice.items != Of::nothing && &variable == &variables_.back();
    const int slot = is_item ? QuestionFact::kItem : variable.slot.index;
    const std::string which = is_item ? "behind the option" : "that the effect names so";
    if (variable.type != Variable::Type::card) {
      const bool is_player = variable.type == Variable::Type::player;
      if (!is_player) decision.variable_names.insert(variable.name);
      add_fact(decision, choice, {variable.name, (is_player ? "the player " : "the number ") + which, is_player},
               {From::value, slot});
      continue;
    }
    for (const std::string& column : all_.columns_of(variable.deck)) {
      if (column == "target") continue;
      add_fact(decision, choice, {variable.name + "." + column, "of the card " + which},
               {From::column_of_card, slot, all_.column_named(column)});
    }
  }
  for (const std::string& name : outline_of(text_).names) {
    const std::string owner = name.substr(0, name.find('.'));
    const Area row = owner == "space" ? Area::space : owner == "card" ? Area::card : Area::self;
    const bool is_row = (row != Area::self || owner == "this") && variable_named(owner) == nullptr;
    if (!is_row || owner == name || name.ends_with(".target")) continue;
    add_fact(decision, choice, {name, "as the effect reads it"},
             {.from = From::column_of_row, .number = all_.column_named(name.substr(owner.size() + 1)), .row = row});
  }
}

}  // namespace lifesim::own
