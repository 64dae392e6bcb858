#include "sim/commands/setup/study.h"

#include <fmt/format.h>

#include "sim/commands/setup/stored_setup.h"
#include "sim/stats/intervals.h"

namespace lifesim {

void use_first_games_version(Study& study) {
  study.setup["games_version"] = 1;
  for (Job& job : study.jobs) {
    job.arms = [current = std::move(job.arms)] {
      std::vector<MatchSetup> arms = current();
      for (MatchSetup& arm : arms) {
        if (arm.seating == Seating::balanced) arm.seating = Seating::lexicographic;
      }
      return arms;
    };
  }
}

std::string old_seating_warning(const Json& setup, std::uint64_t games) {
  // A tournament, which has `players`, gave each table whole cycles of orders.
  if (!has_lexicographic_seating(setup) || setup.contains("players")) return "";
  const std::size_t players = std::min<std::size_t>(setup.value("lineup", Json()).size(), kMaxPlayers);
  std::uint64_t orders = 1;
  for (std::size_t count = 2; count <= players; ++count) orders *= count;
  // One cycle cut short moves a share by at most orders / games, which a long run's error of 1 / sqrt(games) hides.
  constexpr std::uint64_t kTimesSmaller = 10;
  if (games % orders == 0 || games > orders * orders * kTimesSmaller * kTimesSmaller) return "";
  return fmt::format(
      "These games are seated as in games_version 1, which can bias the figures unless the games are a multiple of {}. "
      "A new run has no such bias.",
      orders);
}

Json blank_results(const Study& study) {
  std::vector<Tally> tallies;
  tallies.reserve(study.jobs.size());
  for (const Job& job : study.jobs) tallies.emplace_back(job.shape);
  return study.conclude(tallies, kUsualAlpha);
}

void stop_at_precision(Job& job, const RunLength& length, std::function<double(const Tally&)> reach) {
  constexpr double kGrowthBetweenLooks = 1.15;
  if (length.precision == 0) return;
  job.looks = looks_up_to(length.games, kGrowthBetweenLooks);
  job.enough = [length, measure = std::move(reach)](const Tally& tally) { return measure(tally) <= length.precision; };
}

void note_precision(Json& results, const RunLength& length, double reach) {
  if (length.precision == 0) return;
  results["precision"] = {{"target", length.precision}, {"reached", reach <= length.precision}};
}

}  // namespace lifesim
