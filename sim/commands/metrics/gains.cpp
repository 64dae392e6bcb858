#include "sim/commands/metrics/gains.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace lifesim {
namespace {

using Steps = std::vector<std::string>;

constexpr auto kTopicRoots = std::to_array<std::pair<std::string_view, Topic>>({{"cards.", Topic::cards},
                                                                                {"routes.", Topic::route},
                                                                                {"forks.", Topic::fork},
                                                                                {"decisions.", Topic::decisions},
                                                                                {"skill.", Topic::skill}});

std::string joined_steps(const Steps& steps) { return fmt::format("{}", fmt::join(steps, ".")); }

Steps gain_steps(const Experiment& experiment, const Variation& variation) {
  switch (experiment.topic) {
    case Topic::cards:
      return {"cards", experiment.subject,
              variation.match.edition->data.deck(experiment.subject)[variation.match.dealt->row].id(), "gain"};
    case Topic::route: return {"routes", "difference"};
    case Topic::fork: return {"forks", experiment.subject, variation.name, "gain"};
    case Topic::decisions: return {"decisions", variation.name, "gain"};
    default: return {"skill", "gain"};
  }
}

// Empty unless the experiment deals cards.
Steps spread_steps(const Experiment& experiment) {
  return experiment.topic == Topic::cards ? Steps{"cards", experiment.subject, "spread"} : Steps{};
}

bool matches_steps(std::string_view pattern, const Steps& steps) {
  return !steps.empty() &&
         std::ranges::all_of(steps, [&](const std::string& step) { return take_key(pattern, step); }) &&
         pattern.empty();
}

std::vector<Measured> measure_gains(const std::string& pattern, const std::vector<Experiment>& experiments,
                                    Probe::Tallies tallies, double alpha) {
  std::vector<Measured> found;
  std::vector<Mean> deck;  // its cards may be dealt in several experiments, which come together
  for (std::size_t index = 0; index < experiments.size(); ++index) {
    const Experiment& experiment = experiments[index];
    for (std::size_t arm = 1; arm <= experiment.variations.size(); ++arm) {
      const Mean gap = ArmMeans(tallies[index], static_cast<int>(arm), experiment.baseline.match.seating).win_gap();
      // A decision's variation is to make it at random, so what it is worth is the other way round.
      deck.push_back(gap.scaled(experiment.topic == Topic::decisions ? -1 : 1));
      if (const Steps steps = gain_steps(experiment, experiment.variations[arm - 1]); matches_steps(pattern, steps))
        found.push_back({joined_steps(steps), estimate_share_difference(deck.back(), alpha)});
    }
    if (index + 1 < experiments.size() && experiments[index + 1].subject == experiment.subject) continue;
    if (const Steps steps = spread_steps(experiment); matches_steps(pattern, steps)) {
      found.push_back({joined_steps(steps), estimate_spread(deck, alpha)});
      for (const Mean& gain : deck) found.back().parts.push_back(gain.value);
    }
    deck.clear();
  }
  return found;
}

}  // namespace

std::optional<Topic> topic_of(std::string_view path) {
  for (const auto& [root, topic] : kTopicRoots) {
    if (path.starts_with(root)) return topic;
  }
  return std::nullopt;
}

std::string gain_path(const Experiment& experiment, const Variation& variation) {
  return joined_steps(gain_steps(experiment, variation));
}

std::vector<std::string> gain_paths(const MatchSetup& match) {
  std::vector<std::string> paths;
  for (const auto& root : kTopicRoots) {
    for (const Experiment& experiment : experiments_on(root.second, match)) {
      if (const Steps spread = spread_steps(experiment); !spread.empty()) paths.push_back(joined_steps(spread));
      for (const Variation& variation : experiment.variations) paths.push_back(gain_path(experiment, variation));
    }
  }
  return paths;
}

Probe gain_probe(std::string_view path, const MatchSetup& match) {
  const auto experiments = std::make_shared<std::vector<Experiment>>(experiments_on(*topic_of(path), match));
  for (Experiment& experiment : *experiments) {
    if (matches_steps(path, spread_steps(experiment))) continue;
    std::erase_if(experiment.variations,
                  [&](const Variation& variation) { return !matches_steps(path, gain_steps(experiment, variation)); });
  }
  std::erase_if(*experiments, [](const Experiment& experiment) { return experiment.variations.empty(); });
  std::vector<Job> jobs;
  for (const Experiment& experiment : *experiments) {
    Job& job = jobs.emplace_back(experiment.job(0));
    job.arms = [experiments, arms = job.arms] { return arms(); };  // which keeps the experiment alive
  }
  const auto measure = [experiments, pattern = std::string(path)](Probe::Tallies tallies, double alpha) {
    return measure_gains(pattern, *experiments, tallies, alpha);
  };
  return {std::move(jobs), measure, false};
}

}  // namespace lifesim
