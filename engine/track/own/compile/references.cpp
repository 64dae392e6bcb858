// What the names in an effect stand for: facts, columns, words, players, cards and spaces.
#include <fmt/format.h>

#include <algorithm>

#include "engine/track/own/compile/routine_compiler.h"
#include "engine/track/view.h"

namespace lifesim::own {
namespace {

// `rival.cash` as `rival` and `cash`. With no dot, the second is empty.
std::pair<Word, Word> split_at_dot(const Word& name) {
  const std::size_t dot = name.text.find('.');
  if (dot == std::string::npos) return {name, {}};
  return {{name.text.substr(0, dot), name.at}, {name.text.substr(dot + 1), name.at + dot + 1}};
}

}  // namespace

RoutineCompiler::Operand RoutineCompiler::holds(const Term& term) {
  const auto [holder, rest] = split({term.name, term.at});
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
  if (deck >= book_.game_decks && book_.decks[deck - book_.game_decks].is_secret)
    note_secret(rest.empty() ? actor_ : identity_of(holder));
  const auto copies = [&](Slot whose) {
    const Slot result = working();
    emit({Code::holds, result, whose, constant(row), deck});
    return Operand{result};
  };
  return rest.empty() ? copies(kActor) : about(holder, copies);
}

// As split_at_dot, but space.owner is one name.
std::pair<Word, Word> RoutineCompiler::split(const Word& name) const {
  const auto [first, rest] = split_at_dot(name);
  const auto [second, last] = split_at_dot(rest);
  if (second.text != "owner" || !is_a(first, Variable::Type::space) || all_.survey.board_columns.contains("owner"))
    return {first, rest};
  return {{first.text + ".owner", first.at}, last};
}

bool RoutineCompiler::is_a(const Word& name, Variable::Type type) const {
  if (const Variable* variable = variable_named(name.text)) return variable->type == type;
  if (type == Variable::Type::player)
    return name.text == "mover" || (name.text.ends_with(".owner") && split(name).second.empty());
  return name.text == (type == Variable::Type::card ? "card" : "space") && type >= Variable::Type::card;
}

RoutineCompiler::Operand RoutineCompiler::named(const Word& name) {
  using Type = Variable::Type;
  const auto [owner, rest] = split(name);
  const bool is_player = is_a(owner, Type::player);
  const bool is_row = is_a(owner, Type::card) || is_a(owner, Type::space) || owner.text == "this";
  if ((is_player || is_row) && rest.empty()) {
    fail(name.at, fmt::format("'{0}' is not a number. Name one of its numbers, as in {0}.{1}.", owner.text,
                              is_player ? "cash" : "amount. To single one out, give it a column of its own"));
  }
  if (is_player)
    return about(owner, [&, &of = owner, &fact = rest](Slot whose) { return fact_of(whose, identity_of(of), fact); });
  if (is_row) {
    if (rest.text == "target") fail(name.at, "a target is a space, not a number. Use it after 'go to'.");
    return column(owner, rest);
  }
  const Variable* variable = variable_named(name.text);
  return variable == nullptr ? fact_of(kActor, actor_, name) : Operand{read(*variable, name.at)};
}

Slot RoutineCompiler::read(const Variable& variable, std::size_t at) {
  if (variable.is_stale) {
    fail(at, fmt::format("'{}' was worked out from secret cards, and a player who cannot see them has decided since. "
                         "Work it out after that decision, or put what all are told in a counter.",
                         variable.name));
  }
  note_secret(variable.known_to);
  return variable.slot;
}

// Playing on from a decision knows its place in the effect, which the player cannot tell from another of that name.
void RoutineCompiler::note_question(const Word& name) {
  const auto [entry, fresh] = asked_.try_emplace(name.text, false);
  entry->second |= !may_know(block_known_to_);
  if (fresh || !entry->second) return;
  fail(name.at,
       fmt::format("secret cards settle at which place '{}' is asked, and the player cannot see them. Ask once "
                   "and look at the cards after, or give each its own name if the player is told.",
                   name.text));
}

// All of the numbers of an owner who is not there are 0.
RoutineCompiler::Operand RoutineCompiler::about(const Word& who, const std::function<Operand(Slot)>& read) {
  if (!who.text.ends_with(".owner")) return read(player(who));
  const Slot result = working();
  const Jumps outer = std::exchange(without_owner_, {});
  emit({Code::copy, result, constant(0)});
  emit({Code::copy, result, read(player(who)).slot});
  land(std::exchange(without_owner_, outer));
  return {result};
}

RoutineCompiler::Operand RoutineCompiler::fact_of(Slot player, int identity, const Word& name) {
  const auto found = all_.fact_named.find(name.text);
  if (found == all_.fact_named.end()) refuse_name(name);
  const auto [owner, rest] = split_at_dot(name);
  all_.names_read.insert(owner.text == kValues ? rest.text : name.text);
  for (int deck = 0; deck < std::ssize(all_.deck_uses); ++deck) {
    if (owner.text == "held" || owner.text == all_.own_deck(deck).name) use_column(all_.deck_uses[deck].columns, rest);
  }
  if (owner.text == "spaces") all_.read_of_any_space.insert(rest.text);

  const Fact& fact = book_.facts[found->second];
  if (fact.secrecy != Secrecy::none) note_secret(fact.secrecy == Secrecy::own ? identity : kNoOne);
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
int RoutineCompiler::column_of(const Word& owner, const Word& name) {
  const int index = all_.column_named(name.text);
  if (index >= kColumnSlots)
    fail(name.at, fmt::format("the effects are past the limit of {} columns. Use fewer.", kMaxColumns));
  const Variable* variable = variable_named(owner.text);
  if (variable == nullptr) {
    if (owner.text == "card") card(owner);
    use_column(owner.text == "space" ? needs_.of_space : owner.text == "card" ? needs_.of_card : needs_.of_self, name);
    return index;
  }
  const bool is_card = variable->type == Variable::Type::card;
  const Names columns = is_card ? all_.columns_of(variable->deck) : all_.survey.board_columns;
  if (!columns.contains(name.text) && !(is_label(name.text) && book_.holds_words[index])) {
    fail(name.at,
         fmt::format("no {} has the column '{}'. {}", is_card ? all_.own_deck(variable->deck).name + " card" : "space",
                     name.text, suggest(name.text, {columns.begin(), columns.end()})));
  }
  is_card ? use_column(all_.deck_uses[variable->deck].columns, name) : void(all_.read_of_any_space.insert(name.text));
  read(*variable, owner.at);
  return index;
}

// `this` is only known to be a card or a space as the effect runs.
void RoutineCompiler::for_row(const Word& owner, const std::function<void(Area, Slot)>& use) {
  if (is_a(owner, Variable::Type::card)) return use(Area::card, card(owner));
  if (is_a(owner, Variable::Type::space)) return use(Area::space, space(owner, false));
  const int to_card = emit({.code = Code::jump_unless_equal, .b = kCardInPlay, .c = constant(book_.no_card())});
  use(Area::space, {Area::space, kRowColumn});
  const int to_end = emit({Code::jump});
  land({to_card});
  use(Area::card, kCardInPlay);
  land({to_end});
}

RoutineCompiler::Operand RoutineCompiler::column(const Word& owner, const Word& name) {
  if ((name.text == "owned" || name.text == "mine") && is_a(owner, Variable::Type::space) &&
      !all_.survey.board_columns.contains(name.text)) {
    const Slot seat = owner_of(owner);
    return name.text == "mine" ? compute(Op::equal, {seat}, {seat_of(kActor)}, true)
                               : compute(Op::not_equal, {seat}, {constant(0)}, true);
  }
  const int index = column_of(owner, name);
  const bool changes = std::max(book_.first_changing(Area::space, index), book_.first_changing(Area::card, index)) >= 0;
  if (variable_named(owner.text) == nullptr && !changes) {
    const Area area = owner.text == "space" ? Area::space : owner.text == "card" ? Area::card : Area::self;
    return {{area, static_cast<std::uint16_t>(index)}};
  }
  const Slot result = working();
  for_row(owner, [&](Area area, Slot row) {
    emit({.code = Code::column, .a = result, .b = row, .number = index, .counter = static_cast<std::uint8_t>(area)});
  });
  return {result};
}

// A seat from 1, or 0.
Slot RoutineCompiler::owner_of(const Word& space) {
  if (!book_.has_owners()) fail(space.at, "no space ever has an owner. Write 'claim space' where one is won.");
  const Slot seat = working();
  emit({.code = Code::column,
        .a = seat,
        .b = RoutineCompiler::space(space, false),
        .number = kOwnerColumn,
        .counter = static_cast<std::uint8_t>(Area::space)});
  return seat;
}

Slot RoutineCompiler::seat_of(Slot player) { return fact_of(player, kEveryone, {"seat"}).slot; }

Slot RoutineCompiler::seat_of(const Word& name) {
  return name.text.ends_with(".owner") ? owner_of(split_at_dot(name).first) : seat_of(player(name));
}

bool RoutineCompiler::is_word(const Term& term) const {
  if (term.op != Op::name) return term.op == Op::word;
  const auto [owner, rest] = split_at_dot({term.name, term.at});
  if (rest.empty()) return is_a(owner, Variable::Type::word);
  return all_.survey.word_columns.contains(rest.text) &&
         (is_a(owner, Variable::Type::card) || is_a(owner, Variable::Type::space) || owner.text == "this");
}

// A word that is compared with the `other` term, or is given to it.
Slot RoutineCompiler::word(const Term& term, const Term& other) {
  if (!is_word(term)) {
    fail(term.at,
         fmt::format("{} is a word, and this is not. Use a word in quotes, or a column that holds words.", other.name));
  }
  if (term.op == Op::name) return named({term.name, term.at}).slot;
  const std::string text = term.name.substr(1, term.name.size() - 2);
  const std::string column = split_at_dot({other.name}).second.text;
  Names known{""};
  const auto add_words_of = [&](const std::vector<Record>& rows) {
    for (const Record& row : rows) {
      if (row.has(column))
        known.insert(row.text(column).empty() ? std::to_string(row.number(column)) : row.text(column));
    }
  };
  add_words_of(all_.data.board);
  for (const auto& deck : all_.data.decks) add_words_of(deck.second);
  if (column.empty()) known.insert(book_.words.begin(), book_.words.end());
  if (!known.contains(text) || all_.word_numbered(text) < 0) {
    known.erase("");
    fail(term.at,
         fmt::format("no row has the word {}. {}", term.name,
                     known.empty() ? "Put it in a column of words." : suggest(text, {known.begin(), known.end()})));
  }
  return constant(all_.word_numbered(text));
}

void RoutineCompiler::refuse_name(const Word& name) {
  if (name.text == "space" && name.at > 0 && text_[name.at - 1] == '.')
    fail(name.at, "a rival's space has no name. Keep it in a counter on landing, as in square = space.square.");
  if (name.text == "spin") fail(name.at, "'spin' needs its brackets. Write spin().");
  if (std::ranges::count(book_.space_ids, name.text) > 0)
    fail(name.at, fmt::format("'{0}' is a space. Put it in quotes: \"{0}\".", name.text));
  if (std::ranges::count(book_.columns, name.text) > 0) {
    fail(name.at, fmt::format("'{0}' is a column. Write space.{0} or card.{0}.", name.text));
  }
  if (name.text.size() > 1 && name.text.front() == 'd' &&
      name.text.find_first_not_of("0123456789", 1) == std::string::npos)
    fail(name.at, fmt::format("a die is not written as {}. Write 1{}.", name.text, name.text));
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

void RoutineCompiler::note_secret(int known_to) {
  if (known_to != kEveryone) known_to_ = known_to_ == kEveryone || known_to_ == known_to ? known_to : kNoOne;
}

int RoutineCompiler::identity_of(const Word& player) const {
  const Variable* variable = variable_named(player.text);
  return variable != nullptr ? variable->identity : player.text == "mover" ? kTheMover : kNoOne;
}

Slot RoutineCompiler::player(const Word& name) {
  if (name.text == "mover") return kMover;
  if (name.text.ends_with(".owner") && is_a(name, Variable::Type::player)) {
    const Slot owner = seat_of(name);
    without_owner_.push_back(emit({.code = Code::jump_unless, .b = owner}));
    emit({Code::seated, owner, owner});
    return owner;
  }
  const Variable* variable = variable_named(name.text);
  if (variable != nullptr && variable->type == Variable::Type::player) return read(*variable, name.at);
  if (name.text == "owner" && book_.has_owners()) fail(name.at, "no player is called 'owner'. Write space.owner.");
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

Slot RoutineCompiler::space(const Word& name, bool quoted) {
  if (quoted) {
    const int row = find_row(all_.data.board, name.text);
    if (row < 0)
      fail(name.at, fmt::format("no space has the id '{}'. {}", name.text, suggest(name.text, book_.space_ids)));
    return constant(row);
  }
  if (is_a(name, Variable::Type::space))
    return name.text == "space" ? Slot{Area::space, kRowColumn} : read(*variable_named(name.text), name.at);
  const auto [owner, rest] = split_at_dot(name);
  if (rest.text == "space") refuse_name(rest);
  if (rest.text != "target") {
    fail(name.at,
         fmt::format("this is not a space. Put an id in quotes, as in \"{}\", or write space.target.", name.text));
  }
  if (!is_a(owner, Variable::Type::space) && owner.text != "this") card(owner);
  return column(owner, rest).slot;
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
