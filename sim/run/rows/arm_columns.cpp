#include "sim/run/rows/arm_columns.h"

#include <set>

#include "engine/core/errors.h"

namespace lifesim {
namespace {

class ColumnList {
 public:
  using Type = RowColumn::Type;
  using From = ColumnSource::From;

  explicit ColumnList(const MatchSetup& arm) : arm_(arm), spec_(*arm.edition->spec) {}

  std::vector<ArmColumn> take() { return std::move(columns_); }

  void add_usual(const std::vector<ArmTag>& tags) {
    add("game", Type::amount, From::game);
    add("seat", Type::count, From::seat);
    add("strategy", Type::category, From::player).labels = names_of(arm_.lineup);
    add("score", Type::amount, From::score);
    std::vector<double>& shares = add("win_share", Type::real, From::win).reals;
    for (int sixtieths = 0; sixtieths <= kWholeWin; ++sixtieths)
      shares.push_back(static_cast<double>(sixtieths) / kWholeWin);
    for (const ArmTag& tag : tags) add_tag(tag);
    for (ArmColumn& column : columns_) column.always = true;
  }

  void add_outcome() {
    add("player", Type::count, From::player);
    add("rank", Type::count, From::rank);
    add("margin", Type::amount, From::margin).may_be_missing = arm_.lineup.size() == 1;
    add("turns", Type::count, From::turns);
    add("moves", Type::count, From::moves);
    add("unfinished", Type::count, From::unfinished);
    add("halfway.standing", Type::amount, From::halfway_standing).may_be_missing = true;
    add("halfway.rank", Type::count, From::halfway_rank).may_be_missing = true;
  }

  void add_ledger(const LedgerLayout& layout) {
    add_route(layout);
    for (std::size_t deck = 0; deck < layout.decks.size(); ++deck) {
      if (!layout.decks[deck].can_be_held) continue;
      add_card("first.", spec_.decks[deck].name, layout.decks[deck].first_held);
      add_card("last.", spec_.decks[deck].name, layout.decks[deck].last_held);
    }
    for (int count = 0; count < std::ssize(layout.counts); ++count) {
      const std::string& name = layout.counts[count].name;
      if (!name.empty())
        add(is_reserved(name) ? "counter." + name : name, Type::amount, From::cell, layout.count(count));
    }
    for (int source = 0; source < std::ssize(spec_.sources); ++source)
      add(money_column(spec_.sources[source]), Type::amount, From::cell, layout.money(source));
    for (std::size_t decision = 0; decision < layout.decisions.size(); ++decision) {
      const LedgerLayout::DecisionCells& cells = layout.decisions[decision];
      for (std::size_t group = 0; group < cells.groups.size(); ++group) {
        if (cells.taken[group] == LedgerLayout::kNoCell) continue;
        add("took." + spec_.decisions[decision].name + "." + cells.groups[group], Type::count, From::cell,
            cells.taken[group]);
      }
    }
  }

 private:
  // Names are typed in a list and used in formulas, so spaces and commas go. Two that then look alike stay apart.
  RowColumn& add(std::string name, Type type, From from, std::int64_t number = 0) {
    std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == ','; }, '_');
    while (!names_.insert(name).second) name += '_';
    return columns_.emplace_back(ArmColumn{{std::move(name), type}, {from, number}}).column;
  }

  // A card's source is named "DECK: CARD", and its deck becomes a group.
  static std::string money_column(std::string source) {
    if (const std::size_t colon = source.find(": "); colon != std::string::npos) source.replace(colon, 2, ".");
    return "money." + source;
  }

  // For the other columns, their groups, and tags.
  bool is_reserved(const std::string& name) const {
    static const std::set<std::string> words{"all",     "route",   "first", "last",  "money", "took",
                                             "halfway", "counter", "side",  "point", "board"};
    return words.contains(name) || names_.contains(name);
  }

  void add_tag(const ArmTag& tag) {
    if (const auto* number = std::get_if<std::int64_t>(&tag.value)) add(tag.name, Type::count, From::constant, *number);
    if (const auto* real = std::get_if<double>(&tag.value)) add(tag.name, Type::real, From::constant).reals = {*real};
    if (const auto* text = std::get_if<std::string>(&tag.value))
      add(tag.name, Type::category, From::constant).labels = {*text};
  }

  void add_route(const LedgerLayout& layout) {
    const int decision = index_by_name(spec_.decisions, spec_.route_decision);
    if (decision < 0) return;
    RowColumn& column = add("route", Type::category, From::route, layout.taken(decision, 0));
    column.may_be_missing = arm_.edition->has_own_rules;  // which may end a game before a player sets out
    for (const std::string& answer : layout.decisions[decision].groups)
      column.labels.emplace_back(std::ranges::find(spec_.routes, answer, &RouteSpec::rule)->name);
  }

  void add_card(const std::string& which, const std::string& deck, int cell) {
    RowColumn& column = add(which + deck, Type::category, From::card, cell);
    column.may_be_missing = true;
    column.labels = ids_of(arm_.edition->data.deck(deck));
  }

  const MatchSetup& arm_;
  const GameSpec& spec_;
  std::vector<ArmColumn> columns_;
  std::set<std::string> names_;
};

}  // namespace

std::vector<ArmColumn> columns_of(const MatchSetup& arm, const std::vector<ArmTag>& tags, const LedgerLayout* layout) {
  ColumnList list(arm);
  list.add_usual(tags);
  list.add_outcome();
  if (layout != nullptr) list.add_ledger(*layout);
  return list.take();
}

}  // namespace lifesim
