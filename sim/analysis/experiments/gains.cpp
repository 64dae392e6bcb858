#include "sim/analysis/experiments/gains.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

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
    if (!is_in_use(experiments, tallies, index)) continue;
    for (std::size_t arm = 1; arm <= experiment.variations.size(); ++arm) {
      const Mean gap = experiment.means(tallies[index], static_cast<int>(arm)).win_gap();
      // A decision's variation is to make it at random, so what it is worth is the other way round.
      deck.push_back(gap.scaled(experiment.topic == Topic::decisions ? -1 : 1));
      if (const Steps steps = gain_steps(experiment, experiment.variations[arm - 1]); matches_steps(pattern, steps))
        found.push_back({joined_steps(steps), estimate_share_difference(deck.back(), alpha)});
    }
    if (index + 1 < experiments.size() && experiments[index + 1].subject == experiment.subject) continue;
    if (const Steps steps = spread_steps(experiment); matches_steps(pattern, steps))
      found.push_back(spread_among(joined_steps(steps), deck, alpha));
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
  std::vector<Experiment> experiments = experiments_on(*topic_of(path), match);
  for (Experiment& experiment : experiments) {
    if (matches_steps(path, spread_steps(experiment))) continue;
    std::erase_if(experiment.variations,
                  [&](const Variation& variation) { return !matches_steps(path, gain_steps(experiment, variation)); });
  }
  std::erase_if(experiments, [](const Experiment& experiment) { return experiment.variations.empty(); });
  return probe_of(std::move(experiments), std::bind_front(measure_gains, std::string(path)));
}

Probe probe_of(std::vector<Experiment> experiments, const MeasureExperiments& measure) {
  const auto kept = std::make_shared<const std::vector<Experiment>>(std::move(experiments));
  std::vector<Job> jobs;
  for (const Experiment& experiment : *kept) {
    Job& job = jobs.emplace_back(experiment.job(0));
    job.arms = [kept, arms = job.arms] { return arms(); };  // which keeps the experiment alive
  }
  return {std::move(jobs),
          [kept, measure](Probe::Tallies tallies, double alpha) { return measure(*kept, tallies, alpha); }, false};
}

Measured spread_among(std::string path, const std::vector<Mean>& gains, double alpha) {
  std::vector<Mean> known = gains;
  std::erase_if(known, [](const Mean& gain) { return std::isnan(gain.value); });
  Measured spread{std::move(path), estimate_spread(known, alpha)};
  for (const Mean& gain : gains)
    spread.parts.push_back(std::isnan(gain.value) && !known.empty() ? known.front().value : gain.value);
  return spread;
}

}  // namespace lifesim
