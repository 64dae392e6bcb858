#include "sim/commands/audit/survey.h"

#include <array>
#include <cmath>

#include "sim/commands/simulate/simulate.h"

namespace lifesim {

const std::vector<std::string>& audit_sections() {
  static const std::vector<std::string> names{"seats",  "routes",    "forks", "cards",    "decisions", "skill",
                                              "length", "comebacks", "money", "landings", "rules"};
  return names;
}

const char* results_key(Topic topic) {
  constexpr std::array kKeys{"seats", "routes", "forks", "cards", "routes", "decisions", "skill", "rules", "options"};
  return kKeys[static_cast<std::size_t>(topic)];
}

Survey::Tallies& Survey::Tallies::operator+=(const Tallies& other) {
  overview += other.overview;
  for (std::size_t index = 0; index < experiments.size(); ++index) experiments[index] += other.experiments[index];
  return *this;
}

Survey::Survey(const AuditPlayers& players, const SectionNames& sections)
    : players_(players),
      plan_(plan_experiments(players)),
      overview_(simulate_study(players.expert_match(), {0}, true)) {
  for (const Experiment& experiment : plan_.experiments)
    usual_arms_ += experiment.topic == Topic::options ? 0 : 1 + experiment.variations.size();
  const auto is_left_out = [&](const auto& test) {
    return !sections.contains(results_key(test.topic == Topic::options ? Topic::decisions : test.topic));
  };
  std::erase_if(plan_.experiments, is_left_out);
  std::erase_if(plan_.untested, is_left_out);

  // This layout only adds a counter to the end of the study's own.
  Job& job = overview_.jobs.front();
  job.detail = course_job(players.expert_match(), 0).detail;
  job.shape.detail_counters = job.detail->size();
}

std::vector<Survey::Tallies> Survey::play(std::uint64_t games, std::uint64_t batches, Runner& runner,
                                          const RunExtras& extras) const {
  constexpr double kOverviewPart = 0.05;  // of the progress bar
  constexpr std::uint64_t kSeatOrders = 24;
  const std::uint64_t round = games >= batches * kSeatOrders ? kSeatOrders : 1;
  const auto start_of = [&](std::uint64_t batch) {
    return batch == batches ? games : Shard{0, batches}.games_before(batch, games / round) * round;
  };
  std::vector<Tallies> played;
  for (std::uint64_t batch = 0; batch < batches && (batch == 0 || !runner.stopped()); ++batch) {
    const auto progress_at = [&](double done) {
      return std::lerp(extras.progress_from, extras.progress_to,
                       (static_cast<double>(batch) + done) / static_cast<double>(batches));
    };
    Job job = overview_.jobs.front();
    job.first_game = start_of(batch);
    job.games = start_of(batch + 1) - job.first_game;
    Tally overview = runner.run({job}, {extras.label, progress_at(0), progress_at(kOverviewPart)}).front();
    played.push_back(
        {std::move(overview), play_experiments(plan_.experiments, job.first_game, job.games, runner,
                                               {extras.label, progress_at(kOverviewPart), progress_at(1)})});
  }
  return played;
}

Estimate Survey::turns_each(const Tallies& tallies) const {
  return turns_per_player(*overview_.jobs.front().detail, tallies.overview, kUsualAlpha);
}

HalfwayLead Survey::lead(const Tallies& tallies) const {
  return halfway_lead(*overview_.jobs.front().detail, tallies.overview, kUsualAlpha);
}

Survey::Tallies sum_of(const std::vector<Survey::Tallies>& batches) {
  Survey::Tallies sum = batches.front();
  for (const Survey::Tallies& batch : std::span(batches).subspan(1)) sum += batch;
  return sum;
}

}  // namespace lifesim
