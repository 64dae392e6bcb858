// The paths that one of the audit's experiments answers: cards, routes, forks, decisions and skill.
#pragma once

#include "sim/commands/metrics/experiments.h"
#include "sim/commands/metrics/probe.h"

namespace lifesim {

// The topic that the path's first step names, if any.
std::optional<Topic> topic_of(std::string_view path);

std::string gain_path(const Experiment& experiment, const Variation& variation);
// All that this match has.
std::vector<std::string> gain_paths(const MatchSetup& match);

// It plays only the variations that the path needs, and has no paths when it matches none.
Probe gain_probe(std::string_view path, const MatchSetup& match);

}  // namespace lifesim
