// The paths that one of the audit's experiments answers: cards, routes, forks, decisions and skill.
#pragma once

#include "sim/analysis/experiments/experiments.h"
#include "sim/analysis/experiments/probe.h"

namespace lifesim {

// The topic that the path's first step names, if any.
std::optional<Topic> topic_of(std::string_view path);

std::string gain_path(const Experiment& experiment, const Variation& variation);
// All that this match has.
std::vector<std::string> gain_paths(const MatchSetup& match);

// It plays only the variations that the path needs, and has no paths when it matches none.
Probe gain_probe(std::string_view path, const MatchSetup& match);

using MeasureExperiments =
    std::function<std::vector<Measured>(const std::vector<Experiment>&, Probe::Tallies, double alpha)>;
Probe probe_of(std::vector<Experiment> experiments, const MeasureExperiments& measure);

// Of those that have a figure.
Measured spread_among(std::string path, const std::vector<Mean>& gains, double alpha);

}  // namespace lifesim
