#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "sim/commands/describe/parts.h"
#include "sim/commands/studies/edition_diff.h"

namespace lifesim::describe {
namespace {

std::string changed_value_text(const Json& value) {
  if (value.is_null()) return "(none)";
  if (value.is_number_integer()) return with_commas(value.get<std::int64_t>());
  if (!value.is_array()) return value.is_string() ? value.get<std::string>() : value.dump();
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(changed_value_text(item));
  return fmt::format("{}", fmt::join(items, " | "));
}

std::vector<std::string> lines_of_value(const Json& value) {
  std::istringstream text(changed_value_text(value));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

// An effect gets a row for each line from the first that differs to the last.
void add_changed_value(Table& table, const JsonReader& change) {
  std::vector<std::string> from = lines_of_value(change["from"].json());
  std::vector<std::string> to = lines_of_value(change["to"].json());
  const auto [first_from, first_to] = std::ranges::mismatch(from, to);
  const auto skipped = first_from - from.begin();
  const bool is_long = from.size() > 1 || to.size() > 1;
  from.erase(from.begin(), first_from);
  to.erase(to.begin(), first_to);
  for (; !from.empty() && !to.empty() && from.back() == to.back(); to.pop_back()) from.pop_back();
  const std::size_t lines = std::max({from.size(), to.size(), std::size_t{1}});
  from.resize(lines);
  to.resize(lines);
  const std::string path = change["path"].text() + (is_long ? fmt::format(", from line {}", skipped + 1) : "");
  for (std::size_t line = 0; line < lines; ++line) {
    const bool is_labelled = line == 0 && !change["wording"].flag();
    table.rows.push_back({line == 0 ? path : "", from[line], to[line], is_labelled ? change["label"].text() : ""});
  }
}

Table changed_values_table(const JsonReader& values, const std::string& a, const std::string& b) {
  Table table{"Values that differ", {"Path", a, b, "Space or card"}};
  for (const JsonReader& change : each(values)) add_changed_value(table, change);
  if (std::ranges::any_of(table.rows, [](const auto& row) { return !std::get<std::string>(row.back()).empty(); }))
    return table;
  table.columns.pop_back();
  for (std::vector<Cell>& row : table.rows) row.pop_back();
  return table;
}

Table unpaired_table(std::string title, const JsonReader& entries) {
  Table table{std::move(title), {"Path", "Name", "Holds"}};
  for (const JsonReader& entry : each(entries)) {
    std::vector<std::string> holds;
    if (entry.has("cards")) {
      holds.push_back(count_text(entry["cards"]) + " cards");
    } else {
      for (const auto& [key, value] : entry["values"].entries())
        holds.push_back(key + " " + changed_value_text(value.json()));
    }
    table.rows.push_back({entry["path"].text(), entry["label"].text(), fmt::format("{}", fmt::join(holds, ", "))});
  }
  return table;
}

std::string changes_in_brief(const JsonReader& diff) {
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view thing, std::string_view how) {
    if (count > 0)
      parts.push_back(
          fmt::format("{} {}{} {}", with_commas(static_cast<std::int64_t>(count)), thing, count == 1 ? "" : "s", how));
  };
  add(diff["values"].json().size(), "value", "changed");
  for (const char* how : {"added", "removed"}) {
    const std::vector<JsonReader> entries = each(diff[how]);
    const auto count_under = [&](std::string_view start, bool whole_deck) {
      return std::ranges::count_if(entries, [&](const JsonReader& entry) {
        return entry["path"].text().starts_with(start) && entry.has("cards") == whole_deck;
      });
    };
    add(count_under("board.", false), "space", how);
    add(count_under("decks.", false), "card", how);
    add(count_under("decks.", true), "deck", how);
  }
  for (const std::string& part : texts(diff["reordered"])) parts.push_back(part + " in another order");
  if (parts.empty()) return "The two have the same rules, board and cards.";
  const bool play_alike = diff["a"]["hash"].text() == diff["b"]["hash"].text();
  return fmt::format("Differences: {}.{}", fmt::join(parts, ", "), play_alike ? " The game itself is the same." : "");
}

}  // namespace

std::vector<report::Block> edition_changes(const JsonReader& diff, const std::string& a, const std::string& b) {
  std::vector<report::Block> blocks{Paragraph{changes_in_brief(diff)}};
  for (const Table& table : {changed_values_table(diff["values"], a, b), unpaired_table("Added", diff["added"]),
                             unpaired_table("Removed", diff["removed"])}) {
    if (!table.rows.empty()) blocks.emplace_back(table);
  }
  return blocks;
}

void edition_diff(const JsonReader& /*setup*/, const JsonReader& results, Document& document) {
  const auto named = [&](const char* side) {
    return fmt::format("{} (hash {})", results[side]["name"].text(), results[side]["hash"].text());
  };
  document.title = "A is " + named("a");
  document.subtitle = "B is " + named("b");
  document.sections = {{"", edition_changes(results)}};
  List options{.bare = true};
  std::size_t left_out = 0;
  for (const JsonReader& change : each(results["values"])) {
    if (change["set"].json().is_null()) {
      ++left_out;
      continue;
    }
    if (!options.items.empty()) options.items.back() += " \\";
    options.items.push_back("--set " + shell_word(change["set"].text()));
  }
  if (options.items.empty()) return;
  const std::string lead =
      results["complete"].flag()
          ? "These options make B from A:"
          : fmt::format("These options make only part of B from A, since --set cannot add, remove or reorder{}:",
                        left_out == 0 ? "" : fmt::format(", and cannot make {} of the changes of value", left_out));
  document.sections.push_back({"", {Paragraph{lead}, std::move(options)}});
}

}  // namespace lifesim::describe
