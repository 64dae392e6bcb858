#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/commands/audit/sections.h"
#include "sim/commands/studies/edition_diff.h"

namespace lifesim::describe {
namespace {

// Before, after and the change.
std::array<Figure, 3> figures_of_move(const JsonReader& move) {
  const int unit = move["unit"].choice({"points", "share", "turns"});
  const Unit level = std::array{Unit::points, Unit::share, Unit::number}[unit];
  return {figure(move["before"], level), figure(move["after"], level),
          figure(move["change"], level == Unit::number ? Unit::change : Unit::points)};
}

Table moves_table(const std::vector<JsonReader>& moves) {
  Table table{"", {"Figure", "Before", "Now", "Change", "Verdict"}};
  for (const JsonReader& move : moves) {
    const auto [before, after, change] = figures_of_move(move);
    const char* judgement =
        std::array{"moved", "better", "worse"}[move["judgement"].choice({"none", "better", "worse"})];
    table.rows.push_back(
        {move["label"].text(), before, after, change, move["clear"].flag() ? judgement : "no clear change"});
  }
  return table;
}

std::string figures_counted(std::size_t count) { return fmt::format("{} figure{}", count, count == 1 ? "" : "s"); }

std::string moves_in_brief(const std::vector<JsonReader>& moved, const std::string& name, bool is_partial) {
  if (moved.empty() && is_partial) return fmt::format("The audit was stopped before it could be set against {}.", name);
  if (moved.empty()) return fmt::format("Against {}, nothing clearly moved.", name);
  const auto judged = [&](const char* judgement) {
    const auto count =
        std::ranges::count_if(moved, [&](const JsonReader& move) { return move["judgement"].text() == judgement; });
    return count == 0 ? std::string("none") : std::to_string(count);
  };
  return fmt::format("Against {}, {} moved: {} for the better and {} for the worse.", name,
                     figures_counted(moved.size()), judged("better"), judged("worse"));
}

Section worse_section(const std::vector<JsonReader>& moved) {
  List list;
  for (const JsonReader& move : moved) {
    if (move["judgement"].text() != "worse") continue;
    const auto [before, after, change] = figures_of_move(move);
    list.items.push_back(
        fmt::format("{}: from {} to {}.", move["label"].text(), figure_text(before), figure_text(after)));
  }
  if (list.items.empty()) return {"What got worse", {Paragraph{"Nothing that was measured got clearly worse."}}};
  return {"What got worse", {list}};
}

}  // namespace

std::vector<Section> baseline_sections(const JsonReader& setup, const JsonReader& baseline, bool is_partial) {
  constexpr std::size_t kMostChangesShown = 12;
  std::vector<JsonReader> moved = each(baseline["figures"]);
  std::erase_if(moved, [](const JsonReader& move) { return !move["clear"].flag(); });
  // Single cards, seats and decisions are shown only when nothing else moved.
  const auto is_detail = [](const JsonReader& move) { return move["detail"].flag(); };
  if (!std::ranges::all_of(moved, is_detail)) std::erase_if(moved, is_detail);

  Section changed{"What changed", edition_changes(baseline["changes"], "Before", "Now")};
  for (report::Block& block : changed.blocks) {
    if (auto* table = std::get_if<Table>(&block)) table->lengthy = table->rows.size() > kMostChangesShown;
  }
  changed.blocks.insert(changed.blocks.begin(),
                        headline(moves_in_brief(moved, setup["baseline"]["edition"]["name"].text(), is_partial)));
  if (moved.empty()) return {changed};
  return {
      changed,
      {"What moved", {moves_table(moved), note("Both editions played the same spins. The largest move comes first.")}},
      worse_section(moved)};
}

Section baseline_details(const JsonReader& baseline) {
  const std::vector<JsonReader> moves = each(baseline["figures"]);
  return {"Before and now", {moves_table(moves)}, figures_counted(moves.size()) + " that both editions have"};
}

}  // namespace lifesim::describe
