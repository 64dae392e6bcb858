#include "sim/commands/describe/checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/experiments/probe.h"
#include "sim/text/number_words.h"

namespace lifesim::describe {

Figure checked_figure(const JsonReader& value) {
  return figure(value["estimate"], metric_at(value["path"].text()).unit);
}

std::string allowed_text(const JsonReader& value) {
  const Metric& metric = metric_at(value["path"].text());
  const auto end = [&](std::size_t index) {
    const double number = value["within"].at(index).number();
    return plain_number(metric.is_share() ? number * 100 : number) + (metric.unit == Unit::share ? "%" : "");
  };
  return end(0) + " to " + end(1) + (metric.unit == Unit::points ? " pts" : "");
}

std::string unfinished_text(const JsonReader& check) {
  if (!check.has("unfinished_rate")) return "";
  const Figure unfinished = figure(check["unfinished_rate"], Unit::share);
  const double share = unfinished.estimate.value.value_or(0);
  if (share == 0) return "";
  return fmt::format("{} of the games reached the turn limit unfinished, and nobody wins those.{}",
                     figure_text(unfinished),
                     is_mostly_unfinished(check["metric"].text(), share)
                         ? " A check cannot pass while most games are unfinished: raise rules.max_turns."
                         : "");
}

void add_players_note(Section& section, const JsonReader& setup) {
  if (!setup.has("content")) return;
  for (std::size_t index = 0; const JsonReader& check : each(setup["content"]["checks"])) {
    const JsonReader played = setup["checks"].at(index++);
    if (!check.has("simulate") || check["simulate"].has("lineup") || !is_of_audit(check["metric"].text())) continue;
    section.blocks.emplace_back(
        note(played["lineup"].at(0).text().starts_with(kLearned)
                 ? "The audit's metrics are played by the strategy “learned” where a check names no lineup, and all "
                   "others by the edition's default lineup."
                 : "Where a check names no lineup, fixed strategies played. An audit's figures can differ."));
    return;
  }
}

}  // namespace lifesim::describe
