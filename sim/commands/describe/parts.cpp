#include <fmt/ranges.h>

#include "sim/commands/describe/parts.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/estimates/metric.h"
#include "sim/commands/describe/phrases.h"

namespace lifesim::describe {
namespace {

std::string dotted_path(const JsonReader& reader) {
  std::string path = reader.path();
  std::erase(path, ']');
  std::replace(path.begin(), path.end(), '[', '.');
  return path;
}

const Metric& metric_of(const JsonReader& estimate) {
  constexpr std::string_view kInAudit = "results.overview.";
  const std::string path = dotted_path(estimate);
  return metric_at(path.substr(path.starts_with(kInAudit) ? kInAudit.size() : 0));
}

}  // namespace

Figure figure(const JsonReader& estimate, Unit unit) {
  constexpr double kRounding = 1e-9;
  const auto part = [&](const char* key) {
    return estimate[key].json().is_null() ? std::nullopt : std::optional(estimate[key].number());
  };
  const Estimate found{part("value"), part("se"), part("low"), part("high")};
  const double value = found.value.value_or(0);
  const double slack = kRounding * (1 + std::abs(value));
  if (found.low.has_value() != found.high.has_value() || (found.low && !found.value) ||
      found.low.value_or(value) > value + slack || found.high.value_or(value) < value - slack) {
    estimate.refuse("the value lies outside its own interval", "");
  }
  if (unit == Unit::share && (value < -slack || value > 1 + slack)) estimate.refuse("a share runs from 0 to 1", "");
  return {found, unit, dotted_path(estimate)};
}

Figure figure(const JsonReader& estimate) { return figure(estimate, metric_of(estimate).unit); }

std::vector<Cell> labelled(const JsonReader& estimate) {
  return {std::string(metric_of(estimate).label), figure(estimate)};
}

Figure exact(const JsonReader& number) { return {{number.number()}, Unit::exact, dotted_path(number)}; }

std::vector<JsonReader> each(const JsonReader& list) { return list.items(std::numeric_limits<std::size_t>::max()); }

std::string count_text(const JsonReader& count) {
  return with_commas(static_cast<std::int64_t>(count.count(0, std::uint64_t{1} << 62)));
}

std::string games_text(const JsonReader& count) {
  return count_text(count) + (count.number() == 1 ? " game" : " games");
}

std::vector<std::string> texts(const JsonReader& list) {
  std::vector<std::string> found;
  for (const JsonReader& item : each(list)) found.push_back(item.text());
  return found;
}

std::vector<std::string> player_labels(const JsonReader& setup) {
  std::vector<std::string> labels;
  for (const JsonReader& name : setup["lineup"].items())
    labels.push_back(fmt::format("{} {}", labels.size() + 1, name.text()));
  return labels;
}

Paragraph headline(std::string text) { return {std::move(text), Tone::headline}; }

Paragraph note(std::string text) { return {std::move(text), Tone::note}; }

Paragraph interval_note() { return note("± and ranges in brackets are 95% intervals."); }

Paragraph points_note() { return note("Points (pts) are percentage points: from 25% to 27% is +2 pts."); }

void add_unfinished_column(Table& table, const std::vector<JsonReader>& entries) {
  const auto has_some = [](const JsonReader& entry) {
    return entry.has("unfinished_rate") && entry["unfinished_rate"]["value"].json() > 0;
  };
  if (std::ranges::none_of(entries, has_some)) return;
  table.columns.emplace_back("Unfinished");
  for (std::size_t row = 0; row < entries.size(); ++row)
    table.rows.at(row).emplace_back(figure(entries[row]["unfinished_rate"], Unit::share));
}

void add_precision_note(Section& section, const JsonReader& setup, const JsonReader& results) {
  if (!setup.has("precision")) return;
  const std::string target = percent_phrase(results["precision"]["target"].number());
  const std::string games = games_text(results["games"]);
  section.blocks.emplace_back(
      results["precision"]["reached"].flag()
          ? note(fmt::format("The precision of ±{} was reached after {}.", target, games))
          : Paragraph{fmt::format(
                          "The precision of ±{} was not reached: play stopped at {}. A larger --games raises the cap.",
                          target, games),
                      Tone::warning});
}

ReferenceLine fair_share(double share) { return {share, "fair share"}; }

BarChart bars_of(const Table& table, std::size_t column, std::string title, std::optional<ReferenceLine> reference) {
  BarChart chart{std::move(title), {table.columns[column]}, {}, std::move(reference)};
  for (const std::vector<Cell>& row : table.rows) {
    std::vector<std::string> keys(table.key_columns);
    for (int key = 0; key < table.key_columns; ++key) keys[key] = std::get<std::string>(row[key]);
    chart.bars.push_back({fmt::format("{}", fmt::join(keys, ": ")), std::get<Figure>(row[column])});
    chart.axis.unit = chart.bars.back().figure.unit;
  }
  return chart;
}

Table lengthy(Table table) {
  table.lengthy = true;
  return table;
}

Table listing(const JsonReader& entries, const std::vector<std::pair<std::string, std::string>>& columns) {
  Table table;
  for (const auto& [heading, key] : columns) table.columns.push_back(heading);
  for (const JsonReader& entry : entries.items()) {
    table.rows.emplace_back();
    for (const auto& [heading, key] : columns) table.rows.back().emplace_back(entry[key].text());
  }
  return table;
}

}  // namespace lifesim::describe
