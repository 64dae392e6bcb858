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
  constexpr std::array<std::string_view, 10> kMembers{
      "", "rival", "player", "number", "space ahead", "space owned", "space", "card held", "card offered", "card"};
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

void add_fact(DecisionDraft& decision, Choice& choice, const DecisionDraft::FactName& name, QuestionFact fact) {
  const auto is_same = [&](const DecisionDraft::FactName& other) {
    return other.name == name.name && other.player == name.player;
  };
  const auto slot = static_cast<std::size_t>(std::ranges::find_if(decision.facts, is_same) - decision.facts.begin());
  if (slot == decision.facts.size()) decision.facts.push_back(name);
  decision.facts[slot].is_secret |= name.is_secret;
  decision.facts[slot].may_be_negative |= name.may_be_negative;
  const bool is_of_item = fact.variable == QuestionFact::kItem && fact.from != QuestionFact::From::column_of_row;
  decision.facts[slot].of_option |= is_of_item;
  choice.facts.resize(decision.facts.size());
  choice.facts[slot] = fact;
}

}  // namespace

// Gives the step that finds the next member.
Instruction RoutineCompiler::begin_group(const Group& group, Slot member, Slot cursor, bool is_choice) {
  const Slot last{Area::variables, static_cast<std::uint16_t>(cursor.index + 1)};
  const int deck = group.of >= Of::held_cards ? own_deck(group.deck) : -1;
  const auto holder = [&] { return group.holder.empty() ? kActor : player(group.holder); };
  if (group.of == Of::numbers) {
    for (const auto& [slot, bound] : {std::pair(cursor, &group.first), std::pair(last, &group.last)}) {
      const Slot number = value(*bound);
      emit(number.area == Area::constants
               ? Instruction{Code::copy, slot, constant(rounded(book_.constants[number.index]))}
               : Instruction{Code::compute, slot, number, number, 0, Op::round});
    }
    return {.code = Code::jump_unless_less_equal, .b = cursor, .c = last};
  }
  if (are_spaces(group.of)) {
    if (group.of == Of::owned_spaces && !book_.has_owners())
      fail(group.deck.at, "no space ever has an owner. Write 'claim space' where one is won.");
    emit({Code::copy, last, group.of == Of::owned_spaces ? seat_of(holder()) : constant(all_.track.size() - 1)});
    emit({Code::copy, cursor, constant(0)});
    if (group.of == Of::all_spaces) return {.code = Code::jump_unless_less_equal, .b = cursor, .c = last};
    return {group.of == Of::owned_spaces ? Code::owned : Code::ahead, member, cursor, last};
  }
  if (deck < 0) {
    emit({Code::copy, cursor, constant(group.of == Of::rivals ? 1 : 0)});
    return {Code::next_player, member, cursor};
  }
  if (group.of == Of::held_cards) {
    book_.decks[deck].lists_hands = true;
    emit({.code = Code::walk_hand, .a = cursor, .b = holder(), .number = deck});
  } else {
    all_.deck_uses[deck].drawn = true;
    all_.deck_uses[deck].searched |= group.of == Of::pile || !group.with.empty();
    emit({.code = !group.with.empty()    ? Code::offer_for_sifting
                  : group.of == Of::pile ? Code::offer_all
                                         : Code::offer,
          .a = cursor,
          .b = group.of == Of::pile || !group.with.empty() ? constant(1) : value(group.first),
          .number = deck,
          .counter = is_choice});
  }
  return {Code::next_card, member, cursor};
}

void RoutineCompiler::declare_member(const Group& group, Slot member, bool is_choice) {
  using Type = Variable::Type;
  const int deck = group.of >= Of::held_cards ? own_deck(group.deck) : -1;
  const Type type = deck >= 0                 ? Type::card
                    : are_spaces(group.of)    ? Type::space
                    : group.of == Of::numbers ? Type::number
                                              : Type::player;
  // What a pile lacks, the rivals hold.
  const int holder = group.of == Of::pile && !is_choice ? kNoOne
                     : group.holder.empty()             ? actor_
                                                        : identity_of(group.holder);
  declare(group.variable, type, member, deck).known_to = deck >= 0 && book_.decks[deck].is_secret ? holder : kEveryone;
}

// The group's variable stays declared, and an offer stays open, for the caller to end.
void RoutineCompiler::each_member(const Group& group, const std::function<void(Slot member)>& body, bool is_choice) {
  const Slot member = hidden_variables();
  const Slot cursor = hidden_variables(group.of >= Of::held_cards ? kWalkVariables : 2);
  if (is_choice && is_offer(group) && !group.where.empty()) try_dealt_card(group, member, cursor);
  const Instruction next = begin_group(group, member, cursor, is_choice);
  if (!group.variable.empty()) declare_member(group, member, is_choice);
  if (!group.with.empty()) sift_offer(group, next, own_deck(group.deck), is_choice);

  const int top = emit(next);
  const bool counts = group.of == Of::numbers || are_spaces(group.of);
  const int to_end =
      next.jumps() ? top : emit({.code = Code::jump_unless_less, .b = member, .c = constant(all_.track.size())});
  if (counts) {
    if (next.jumps() && !group.variable.empty()) emit({Code::copy, member, cursor});
    emit({Code::add, cursor, group.of == Of::owned_spaces ? member : cursor, constant(1)});
  }
  open_loops_ += is_choice ? 0 : 1;
  const Jumps passed_over = unless_member_matches(group.where, top);
  body(member);
  open_loops_ -= is_choice ? 0 : 1;
  // Only numbers and spaces can go on for long, so the others go straight back.
  for (const int jump : passed_over) routine_.code[jump].number = counts ? here() : top;
  emit({.code = Code::loop, .number = top});
  land({to_end});
}

// A card that an experiment deals is the only one offered, so it waits for a later draw if the choice would rule it
// out.
void RoutineCompiler::try_dealt_card(const Group& group, Slot member, Slot cursor) {
  emit({.code = Code::offer_for_sifting, .a = cursor, .b = constant(0), .number = own_deck(group.deck)});
  declare_member(group, member, true);
  const int none = emit({Code::next_card, member, cursor});
  const Jumps ruled_out = unless(group.where);
  emit({Code::move_card, member, constant(kHeldBack)});
  land(ruled_out);
  land({none});
  variables_.pop_back();
  emit({Code::withdraw});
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
  each_member(statement.group,
              [&](Slot /*member*/) { counted_block(statement.body, statement.at, heading_of(statement)); });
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
  emit({Code::clear_options, best});
  list(false, constant(are_spaces(statement.group.of) ? 0 : book_.no_card()));
  if (statement.group.of != Of::nothing) each_member(statement.group, [&](Slot member) { list(true, member); }, true);
}

void RoutineCompiler::review_choice(const Statement& statement) {
  const std::string& each = statement.group.variable.text;
  const auto tells_apart = [&](const Term& term) {
    return is_luck(term.op) || term.aggregate || term.name.substr(0, term.name.find('.')) == each;
  };
  if (!statement.value.empty() && std::ranges::none_of(statement.value, tells_apart)) {
    all_.report(place_, text_,
                Doubts{{statement.value.front().at,
                        fmt::format("this is the same for every {0}. Name it, as in {0}.cash, or leave out 'by' to "
                                    "pick at random.",
                                    each)}});
  }
  const auto always_open = std::ranges::find_if(statement.options, [&](const Option& option) {
    return option.condition.empty() && (statement.group.of == Of::nothing || option.outside_group);
  });
  if (!statement.otherwise.empty() && always_open != statement.options.end()) {
    all_.report(mention(statement.otherwise.front().at),
                fmt::format("this can never run, since '{0}' is always an option. Move it into '{0}', or give that a "
                            "condition with 'if'.",
                            always_open->name.text),
                true);
  }
}

void RoutineCompiler::choose(const Statement& statement) {
  const std::vector<const Option*> options = options_in_order(statement);
  const bool has_group = statement.group.of != Of::nothing;
  const bool is_sealed = pass_ != Pass::plain && statement.verb == Verb::choose;
  if (is_sealed && pass_ == Pass::revealing) return reveal_choice(statement, options);
  if (is_sealed) remember(statement.at, constant(0));
  list_options(statement, options);
  if (statement.verb == Verb::pick && has_group && variables_.back().type != Variable::Type::card)
    variables_.back().known_to = known_to_;
  known_to_ = kEveryone;
  review_choice(statement);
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
    if (is_sealed) remember(statement.at, constant(static_cast<double>(option + 1)));
    if (is_sealed && has_item)
      remember(statement.name.at, member.type == Variable::Type::player ? seat_of(member.slot) : member.slot);
    const Word& name = options[option]->name;
    counted_block(options[option]->body, name.empty() ? statement.at : name.at,
                  heading_of(statement) + (name.empty() ? "" : ": " + name.text));
    if (has_item) variables_.pop_back();
    to_end.push_back(emit({Code::jump}));
  }
  book_.choices[index].step_if_none = here();
  if (!statement.otherwise.empty()) counted_block(statement.otherwise, statement.at, heading_of(statement) + ": else");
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
  needs_.asks = true;
  note_question(name);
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
  } else if (choice.offers_spaces()) {
    labels = book_.space_ids;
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

bool RoutineCompiler::may_be_negative(Area area, int deck, const std::string& column) const {
  const std::vector<Record>& rows =
      area == Area::card ? all_.data.deck(book_.spec.decks[book_.game_decks + deck].name) : all_.data.board;
  return all_.survey.changing.contains({area, column}) ||
         std::ranges::any_of(rows, [&](const Record& row) { return row.number(column) < 0; });
}

void RoutineCompiler::add_question_facts(DecisionDraft& decision, Choice& choice) {
  using From = QuestionFact::From;
  using Type = Variable::Type;
  for (int option = 0; option < std::ssize(choice.options); ++option) {
    const std::string& name = choice.options[option].name;
    if (name.empty() || name == "yes" || name == "no") continue;
    decision.option_names.insert(name);
    add_fact(decision, choice, {name, "1 for this option"}, {.from = From::option_name, .number = option});
  }
  for (Variable& variable : variables_) {
    if (variable.type == Type::player && variable.identity == actor_) variable.known_to = kEveryone;  // by deciding
  }
  const auto is_secret = [&](const Variable& variable) { return !may_know(variable.known_to); };
  if (choice.offers_cards())
    add_fact(decision, choice, {.name = std::string(kCardOfOption), .is_secret = is_secret(variables_.back())},
             {.from = From::card_number});
  const auto column_for = [&](const std::string& name) {
    return name == "owned" && !all_.survey.board_columns.contains(name) && book_.has_owners() ? kOwnedColumn
                                                                                              : all_.column_named(name);
  };
  for (Variable& variable : variables_) {
    const bool is_item = choice.items != Of::nothing && &variable == &variables_.back();
    const int slot = is_item ? QuestionFact::kItem : variable.slot.index;
    const std::string which = is_item ? "behind the option" : "that the effect names so";
    const bool secret = is_secret(variable);
    variable.is_stale |= secret && variable.type != Type::card;
    if (variable.type < Type::card) {
      const bool is_player = variable.type == Type::player;
      if (!is_player) decision.variable_names.insert(variable.name);
      add_fact(decision, choice,
               {variable.name, (is_player ? "the player " : "the number ") + which, is_player, false, secret,
                is_item && choice.items == Of::numbers && choice.first_number.value_or(-1) < 0},
               {From::value, slot});
      continue;
    }
    const bool is_card = variable.type == Type::card;
    Names columns = is_card ? all_.columns_of(variable.deck) : all_.survey.board_columns;
    if (!is_card && book_.has_owners()) columns.insert("owned");
    columns.erase("target");
    for (const std::string& column : columns) {
      add_fact(decision, choice,
               {variable.name + "." + column, (is_card ? "of the card " : "of the space ") + which, false, false,
                secret, is_item && may_be_negative(is_card ? Area::card : Area::space, variable.deck, column)},
               {From::column_of_named, slot, is_card ? all_.column_named(column) : column_for(column),
                is_card ? Area::card : Area::space});
    }
  }
  for (const std::string& name : outline_of(text_).names) {
    const std::string owner = name.substr(0, name.find('.'));
    const Area row = owner == "space" ? Area::space : owner == "card" ? Area::card : Area::self;
    const bool is_row = (row != Area::self || owner == "this") && variable_named(owner) == nullptr;
    const bool is_mine = name == "space.mine" && !all_.survey.board_columns.contains("mine");
    if (!is_row || owner == name || name.ends_with(".target") || is_mine || split({name}).first.text != owner) continue;
    const int column = row == Area::space ? column_for(name.substr(owner.size() + 1))
                                          : all_.column_named(name.substr(owner.size() + 1));
    add_fact(decision, choice, {name, "as the effect reads it"},
             {.from = From::column_of_row, .number = std::min(column, kColumnSlots - 1), .row = row});
  }
}

}  // namespace lifesim::own
