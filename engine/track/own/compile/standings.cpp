// The edition's expressions in the manner of strategies: `decide`, and the `score` and `assets` that say who leads.
#include "engine/language/rule.h"
#include "engine/track/own/compile/compilation.h"

namespace lifesim::own {
namespace {

Fact known(double value) { return {.values = {value}}; }

Member player_at(const Compilation& all, int place) {
  const auto fact = [&all, place](const std::string& name) -> std::optional<Fact> {
    const auto found = all.fact_named.find(name);
    if (found == all.fact_named.end()) return std::nullopt;
    Fact theirs = all.book.facts[found->second];
    if (theirs.reading != kNoReading) theirs.reading += place * kReadingsOfPlace;
    return theirs;
  };
  return {{.reading = kReadIsPlaying + place * kReadingsOfPlace}, fact, place};
}

Member row_member(const Compilation& all, Area area, int row, Fact is_in) {
  const auto fact = [&all, area, row](const std::string& name) -> std::optional<Fact> {
    const std::vector<std::string>& columns = all.book.columns;
    auto column = static_cast<int>(std::ranges::find(columns, name) - columns.begin());
    if (column == std::ssize(columns) && name == "owned" && all.book.has_owners()) column = kOwnedColumn;
    if (column == std::ssize(columns) || column == kTargetColumn) return std::nullopt;
    const int first = all.book.first_changing(area, column);
    return first < 0 ? known(all.book.cell(nullptr, area, row, column)) : Fact{.reading = kReadChanging + first + row};
  };
  return {std::move(is_in), fact};
}

std::vector<Member> members_of(Compilation& all, std::string_view text, const Group& written, int place) {
  using Of = Group::Of;
  const Group group = all.resolved(written);
  const int deck = all.own_deck_named(group.deck.text);
  const int holder = place * kReadingsOfPlace;
  std::vector<Member> members;
  if (group.of == Of::players || group.of == Of::rivals) {
    for (int after = group.of == Of::rivals; after < all.data.rules.small("max_players"); ++after)
      members.push_back(player_at(all, after));
  } else if (group.of == Of::all_spaces || (group.of == Of::owned_spaces && all.book.has_owners())) {
    for (int row = 0; row < all.track.size(); ++row)
      members.push_back(row_member(all, Area::space, row,
                                   group.of == Of::all_spaces ? known(1) : Fact{.reading = kReadOwns + row + holder}));
  } else if (group.of == Of::held_cards && deck >= 0) {
    for (int card = all.book.decks[deck].first_card, end = card + all.book.decks[deck].cards; card < end; ++card)
      members.push_back(row_member(all, Area::card, card, {.reading = kReadHasCard + card + holder}));
  } else {
    throw TextError(text, group.variable.at,
                    "this group cannot be counted here. Use players, rivals, all spaces, or the cards or spaces that a "
                    "player holds.");
  }
  return members;
}

}  // namespace

std::optional<Program> strategy_expression(Compilation& all, const Place& place, const std::string& text,
                                           int decision) {
  for (const std::string& name : outline_of(text).names) {
    const std::string last = name.substr(name.rfind('.') + 1);
    all.names_read.insert(last);
    if (last == name) continue;
    if (decision == kNoDecision || all.survey.claims) all.read_of_any_space.insert(last);
    for (DeckUse& deck : all.deck_uses) deck.columns.try_emplace(last);
  }
  try {
    const std::map<std::string, double> no_parameters;
    Scope scope{all.book.facts_of_strategies, decision, no_parameters, true};
    const DecisionSpec* spec = decision == kNoDecision ? nullptr : &all.book.spec.decisions[decision];
    if (spec == nullptr) scope.members = [&](const Group& group, int at) { return members_of(all, text, group, at); };
    all.report(place, text, doubts_of_rule(text, spec, scope));
    std::optional<Program> program = spec != nullptr ? compile_rule(text, *spec, scope) : compile_amount(text, scope);
    if (program && program->corrects_decimals) all.book.spec.corrections |= kDecimalsCorrected;
    return program;
  } catch (const TextError& error) {
    all.report({place, text, error.at}, error.message);
    return std::nullopt;
  }
}

void compile_standings(Compilation& compilation) {
  Rulebook& book = compilation.book;
  const Record& rules = compilation.data.rules;
  if (rules.has("assets"))
    book.assets = strategy_expression(compilation, Place::rule("assets"), rules.text("assets"), kNoDecision);
  if (!rules.has("score")) return;
  book.score = strategy_expression(compilation, Place::rule("score"), rules.text("score"), kNoDecision);
  book.score_source = compilation.source_named("score in place of money");
  book.spec.score = "score";
}

}  // namespace lifesim::own
