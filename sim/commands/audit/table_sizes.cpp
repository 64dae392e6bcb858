#include "sim/commands/audit/table_sizes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "sim/commands/estimates/names.h"
#include "sim/commands/estimates/phrases.h"

namespace lifesim {
namespace {

struct TableReading {
  int players = 0;
  Estimate gap;
  bool clear = false;
};

std::vector<const Imbalance*> worth_retesting(const std::vector<Imbalance>& imbalances) {
  constexpr std::size_t kMostRetested = 8;
  std::vector<const Imbalance*> chosen;
  for (const Imbalance& imbalance : imbalances) {
    const bool is_wanted = imbalance.topic == Topic::fork || imbalance.is_fault();
    if (imbalance.topic == Topic::route ||
        (imbalance.topic != Topic::seats && is_wanted && chosen.size() < kMostRetested))
      chosen.push_back(&imbalance);
  }
  return chosen;
}

// A gap counts as gone only when its whole interval is small. One that is merely unclear says nothing.
AcrossTables judged_across(const Imbalance& imbalance, std::vector<TableReading> readings) {
  std::ranges::sort(readings, {}, &TableReading::players);
  const double tolerance = imbalance.ailment.tolerance;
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
  add(ahead, imbalance.better + " does better");
  add(behind, imbalance.worse + " does better");
  add(level, "they are level");
  std::ranges::sort(parts);  // the smallest table first
  across.turns = parts.size() > 1 || (!imbalance.is_fault() && !(ahead.empty() && behind.empty()));
  across.text =
      parts.empty() ? "These games cannot tell." : named::capitalised(fmt::format("{}.", fmt::join(parts, "; ")));
  return across;
}

}  // namespace

std::vector<AcrossTables> across_tables(const std::vector<Imbalance>& imbalances, std::uint64_t games, Runner& runner,
                                        const RunExtras& extras) {
  const std::vector<const Imbalance*> chosen = worth_retesting(imbalances);
  if (chosen.empty() || runner.stopped()) return {};
  const int own_size = chosen.front()->evidence->experiment->players();
  std::vector<int> sizes;
  for (int players = 2; players <= max_players(chosen.front()->evidence->edition()); ++players) {
    if (players != own_size) sizes.push_back(players);
  }
  if (sizes.empty()) return {};
  std::vector<ContrastTrial> trials;
  for (const Imbalance* imbalance : chosen) {
    for (const int players : sizes) trials.push_back({imbalance->ailment.contrast.at_table_of(players)});
  }
  const std::vector<GapReading> readings = read_gaps(trials, 0, games, runner, extras);
  std::vector<double> p_values;
  p_values.reserve(readings.size());
  for (const GapReading& reading : readings) p_values.push_back(p_value(reading.gap));
  const std::vector<double> adjusted = holm_adjusted(p_values);

  std::vector<AcrossTables> all;
  std::size_t trial = 0;
  for (const Imbalance* imbalance : chosen) {
    std::vector<TableReading> tables{{own_size, imbalance->ailment.size, imbalance->clear}};
    for (const int players : sizes) {
      tables.push_back({players, estimate_share_difference(readings[trial].gap), adjusted[trial] < kUsualAlpha});
      ++trial;
    }
    all.push_back(judged_across(*imbalance, std::move(tables)));
  }
  return all;
}

}  // namespace lifesim
