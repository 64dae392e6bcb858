#include "sim/analysis/search/suspects.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/core/board_links.h"
#include "engine/track/own_keys.h"

namespace lifesim::search {
namespace {

constexpr std::size_t kMostForAFault = 8;
constexpr std::size_t kMostOnARoad = 3;
constexpr std::size_t kFewValues = 8;  // which are all worth trying, whatever the fault

// "house" is one of house_resale_percent's, and of houses'.
bool shares_a_word(const std::string& key, std::string name) {
  if (name.size() > 3 && name.ends_with('s')) name.pop_back();
  return !name.empty() && (("_" + key + "_").find("_" + name + "_") != std::string::npos ||
                           ("_" + key + "_").find("_" + name + "s_") != std::string::npos);
}

class SuspectList {
 public:
  explicit SuspectList(const EditionPtr& edition) : space{edition}, data_(edition->data), maker_(*edition) {
    own::for_each_statement(
        edition->data, [&](const Statement& statement, const Record& holder, const Statement* choice) {
          if (statement.verb == Verb::choose) holders_[statement.name.text].insert(&holder);
          for (const Term& term : statement.value) {
            const std::string name = term.name.starts_with("values.") ? term.name : "values." + term.name;
            values_read_[&holder].insert(name);
            if (choice != nullptr) values_of_decision_[choice->name.text].insert(name);
          }
        });
  }

  void add(const Gap& fault) {
    room_ = kMostForAFault;
    const GameSpec& spec = *space.edition->spec;
    if (fault.topic == Topic::cards) add_deck(fault.subject, fault.item);
    if (fault.topic == Topic::options) add_decision(fault.subject, fault.item);
    if (fault.topic == Topic::fork)
      add_roads({find_row(data_.board, fault.worse.way().name), find_row(data_.board, fault.better.way().name)});
    if (fault.topic == Topic::route) {
      std::vector<int> starts;
      for (const RouteSpec& route : spec.routes) {
        add_named(std::string(route.name), true);
        for (const int start : rows_of_kind(data_.board, route.start_kind)) starts.push_back(start);
      }
      add_roads(starts);
    }
    if (const std::vector<Entry> values = entries_under("values."); values.size() <= kFewValues) add_each(values);
    if (fault.topic == Topic::seats) add_each(entries_under("rules."));
  }

  Space space;

 private:
  template <class Test>
  std::vector<Entry> entries_that(Test test) const {
    std::vector<Entry> entries = maker_.every_number();
    std::erase_if(entries, [&](const Entry& entry) {
      return entry.number() == 0 || entry.path == "rules.spinner" || taken_.contains(entry.path) || !test(entry);
    });
    return entries;
  }

  std::vector<Entry> entries_under(const std::string& prefix) const {
    return entries_that([&](const Entry& entry) { return entry.path.starts_with(prefix); });
  }

  void take(const std::vector<Entry>& entries, Parameter parameter) {
    if (room_ == 0 || !space.add(std::move(parameter))) return;
    --room_;
    for (const Entry& entry : entries) taken_.insert(entry.path);
  }

  void add_each(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) take({entry}, maker_.number(entry, {kMostTimesInARemedy}));
  }

  void add_together(const std::string& name, const std::vector<Entry>& entries) {
    if (entries.size() < 2) return add_each(entries);
    take(entries, ParameterMaker::factor(name, entries, {kMostTimesInARemedy}));
  }

  std::map<std::string, std::vector<Entry>> columns_of(const std::string& deck) const {
    std::map<std::string, std::vector<Entry>> columns;
    for (const Entry& entry : entries_under("decks." + deck + ".")) columns[entry.field.name].push_back(entry);
    return columns;
  }

  // The rules and values that share a word with it, and perhaps the columns of decks.
  void add_named(const std::string& name, bool with_decks) {
    add_each(entries_that([&](const Entry& entry) {
      return (entry.path.starts_with("rules.") || entry.path.starts_with("values.")) &&
             shares_a_word(entry.field.name, name);
    }));
    for (const auto& deck : data_.decks) {
      for (const auto& [column, entries] : columns_of(deck.first)) {
        if (with_decks && (shares_a_word(deck.first, name) || shares_a_word(column, name)))
          add_together("decks." + deck.first + ".*." + column, entries);
      }
    }
  }

  void add_values(const std::set<std::string>& paths) {
    add_each(entries_that([&](const Entry& entry) { return paths.contains(entry.path); }));
  }

  const Record& kind_of(const Record& row) const { return data_.section(own::kind_section(row.text("kind"))); }

  void add_values_read_by(const Record& row) {
    for (const Record* holder : {&row, &kind_of(row)}) add_values(values_read_[holder]);
  }

  // The largest few alone, and the rest of each kind together.
  void add_spaces(const std::vector<const Record*>& spaces, std::size_t most_alone) {
    std::vector<std::pair<std::string, Entry>> found;
    for (const Record* row : spaces) {
      add_values_read_by(*row);
      for (Entry& entry : entries_under("board." + row->id() + "."))
        found.emplace_back(row->text("kind"), std::move(entry));
    }
    std::ranges::stable_sort(found, {}, [](const auto& one) { return -std::abs(one.second.number()); });
    std::map<std::string, std::vector<Entry>> rest;
    for (std::size_t index = 0; index < found.size(); ++index) {
      const auto& [kind, entry] = found[index];
      index < most_alone ? add_each({entry}) : rest[kind + "." + entry.field.name].push_back(entry);
    }
    for (const auto& [name, entries] : rest) add_together(name, entries);
  }

  void add_roads(const std::vector<int>& starts) {
    constexpr std::size_t kLongestRoad = 200;
    std::vector<const Record*> spaces;
    for (const std::vector<int>& road : separate_roads(link_rows(data_.board, false), starts)) {
      for (const int row : std::span(road).first(std::min(road.size(), kLongestRoad)))
        spaces.push_back(&data_.board[row]);
    }
    add_spaces(spaces, kMostOnARoad);
  }

  // `card` is empty for the whole deck.
  void add_deck(const std::string& deck, const std::string& card) {
    if (!card.empty()) add_each(entries_under("decks." + deck + "." + card + "."));
    for (const auto& [column, entries] : columns_of(deck))
      take(entries, ParameterMaker::narrowing(fmt::format("decks.{}.*.{}", deck, column), entries));
    for (const Record& row : data_.deck(deck)) {
      if (card.empty() || row.id() == card) add_values_read_by(row);
    }
    add_named(deck, false);
    std::vector<const Record*> paying;
    for (const Record& row : data_.board) {
      if (!row.text(deck).empty() && (card.empty() || row.text(deck) == card)) paying.push_back(&row);
    }
    add_spaces(paying, 0);
  }

  void add_decision(const std::string& decision, const std::string& option) {
    add_values(values_of_decision_[decision]);
    for (const std::string& name : {decision, option}) add_named(name, true);
    std::vector<const Record*> offering;
    for (const Record& row : data_.board) {
      if (row.text("kind") == decision || holders_[decision].contains(&row) ||
          holders_[decision].contains(&kind_of(row)))
        offering.push_back(&row);
    }
    add_spaces(offering, 0);
  }

  const EditionData& data_;
  ParameterMaker maker_;
  std::map<const Record*, std::set<std::string>> values_read_;
  std::map<std::string, std::set<std::string>> values_of_decision_;
  std::map<std::string, std::set<const Record*>> holders_;  // of each decision
  std::set<std::string> taken_;
  std::size_t room_ = 0;
};

}  // namespace

Space suspects_of(const EditionPtr& edition, const std::vector<const Gap*>& faults) {
  SuspectList list(edition);
  for (const Gap* fault : faults) list.add(*fault);
  return std::move(list.space);
}

}  // namespace lifesim::search
