#include "sim/commands/audit/table_sizes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "sim/commands/describe/names.h"
#include "sim/commands/describe/phrases.h"
#include "sim/input/strategies/lineup.h"

namespace lifesim {
namespace {

struct TableReading {
  int players = 0;
  Estimate gap;
  bool clear = false;
};

std::vector<const Gap*> worth_retesting(const std::vector<Gap>& gaps) {
  constexpr std::size_t kMostRetested = 8;
  std::vector<const Gap*> chosen;
  for (const Gap& gap : gaps) {
    const bool is_wanted = gap.topic == Topic::fork || gap.is_fault();
    if (gap.topic == Topic::route || (gap.topic != Topic::seats && is_wanted && chosen.size() < kMostRetested))
      chosen.push_back(&gap);
  }
  return chosen;
}

// A gap counts as gone only when its whole interval is small. One that is merely unclear says nothing.
AcrossTables judged_across(const Gap& imbalance, const GapWords& words, std::vector<TableReading> readings) {
  std::ranges::sort(readings, {}, &TableReading::players);
  const double tolerance = imbalance.tolerance;
  AcrossTables across{&imbalance};
  std::vector<std::string> ahead;
  std::vector<std::string> behind;
  std::vector<std::string> level;
  for (const TableReading& reading : readings) {
    across.gaps.emplace_back(reading.players, reading.gap);
    const double gap = reading.gap.value.value_or(0);
    const bool is_reversal = imbalance.is_fault() && gap <= -kLeastCost;
    if (reading.clear && (std::abs(gap) >= tolerance || is_reversal)) {
      (gap > 0 ? ahead : behind).push_back(std::to_string(reading.players));
    } else if (std::abs(gap) < tolerance / 2 && side_of(reading.gap, tolerance) < 0 &&
               side_of(reading.gap, -tolerance) > 0) {
      level.push_back(std::to_string(reading.players));
    }
  }
  std::vector<std::string> parts;
  const auto add = [&](const std::vector<std::string>& sizes, const std::string& state) {
    if (!sizes.empty()) parts.push_back(fmt::format("with {} players, {}", named::listed(sizes, "or"), state));
  };
  add(ahead, words.better + " does better");
  add(behind, words.worse + " does better");
  add(level, "they are level");
  std::ranges::sort(parts);  // the smallest table first
  across.turns = parts.size() > 1 || (!imbalance.is_wide() && !(ahead.empty() && behind.empty()));
  across.text =
      parts.empty() ? "These games cannot tell." : named::capitalised(fmt::format("{}.", fmt::join(parts, "; ")));
  return across;
}

}  // namespace

std::vector<AcrossTables> across_tables(const Balance& balance, std::uint64_t games, Runner& runner,
                                        const RunExtras& extras) {
  const MatchSetup& match = balance.survey.match();
  const auto own_size = static_cast<int>(match.lineup.size());
  const int most = max_players(*match.edition);
  const std::vector<const Gap*> chosen =
      most > 2 && !runner.stopped() ? worth_retesting(balance.gaps) : std::vector<const Gap*>();
  std::vector<std::vector<TableReading>> readings;
  std::vector<double> p_values;
  for (const Gap* gap : chosen) {
    const double done = std::lerp(extras.progress_from, extras.progress_to,
                                  static_cast<double>(readings.size()) / static_cast<double>(chosen.size()));
    readings.push_back({{own_size, gap->size, gap->clear}});
    for (int players = 2; players <= most; ++players) {
      if (players == own_size) continue;
      const Contrast contrast = gap->contrast().at_table_of(players);
      const Mean mean = contrast.gap(play_experiments(contrast.parts(), 0, games, runner, {extras.label, done, done}));
      readings.back().push_back({players, estimate_share_difference(mean)});
      p_values.push_back(p_value(mean));
    }
  }
  const std::vector<double> adjusted = holm_adjusted(p_values);
  std::vector<AcrossTables> all;
  for (auto next = adjusted.begin(); std::vector<TableReading> & tables : readings) {
    for (TableReading& reading : std::span(tables).subspan(1)) reading.clear = *next++ < kUsualAlpha;
    const Gap& gap = *chosen[all.size()];
    all.push_back(judged_across(gap, words_for(gap, balance), std::move(tables)));
  }
  return all;
}

}  // namespace lifesim
