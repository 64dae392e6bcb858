#include "sim/analysis/balance/survey.h"

#include <array>
#include <cmath>

#include "sim/analysis/estimates/simulation.h"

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
  lead += other.lead;
  for (std::size_t index = 0; index < experiments.size(); ++index) experiments[index] += other.experiments[index];
  return *this;
}

Survey::Survey(const MatchSetup& match, const StrategySource& player, const SectionNames& sections)
    : match_(match),
      sections_(sections),
      plan_(plan_experiments(match, player)),
      overview_(counting_turns(simulation_job(match, 0, false))),
      lead_(lead_job(match, true)) {
  for (const Experiment& experiment : plan_.experiments) usual_arms_ += 1 + experiment.variations.size();
  // The games of the seats also show whether a game ends at every size of table.
  const auto is_left_out = [&](const auto& test) {
    return !sections.contains(results_key(test.topic == Topic::options ? Topic::decisions : test.topic)) &&
           !(test.topic == Topic::seats && sections.contains("length"));
  };
  std::erase_if(plan_.experiments, is_left_out);
  std::erase_if(plan_.untested, is_left_out);
}

std::vector<Survey::Tallies> Survey::play(std::uint64_t first_game, std::uint64_t games, std::uint64_t batches,
                                          Runner& runner, const RunExtras& extras) const {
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
    std::vector<Job> jobs{overview_, lead_};
    for (Job& job : jobs) {
      job.first_game = first_game + start_of(batch);
      job.games = start_of(batch + 1) - start_of(batch);
    }
    if (!sections_.contains("comebacks")) jobs.back().games = 0;
    std::vector<Tally> whole = runner.run(jobs, {extras.label, progress_at(0), progress_at(kOverviewPart)});
    played.push_back({std::move(whole.front()), std::move(whole.back()),
                      play_experiments(plan_.experiments, jobs.front().first_game, jobs.front().games, runner,
                                       {extras.label, progress_at(kOverviewPart), progress_at(1)})});
  }
  return played;
}

Json Survey::overview(const Tallies& tallies) const {
  return simulation_results(match_, overview_, tallies.overview, kUsualAlpha);
}

Estimate Survey::turns_each(const Tallies& tallies) const {
  return turns_per_player(*overview_.detail, tallies.overview, kUsualAlpha);
}

Survey::Tallies sum_of(const std::vector<Survey::Tallies>& batches) {
  Survey::Tallies sum = batches.front();
  for (const Survey::Tallies& batch : std::span(batches).subspan(1)) sum += batch;
  return sum;
}

}  // namespace lifesim
