// `learned`, the good player of any edition.
#pragma once

#include "sim/input/json/json_file.h"
#include "sim/run/runner.h"

namespace lifesim {

inline constexpr const char* kLearned = "learned";

// Gives an edition's `learned` as the content of a strategy file.
using Learner = std::function<Json(const Edition&)>;

// `master` on its own edition. On any other it is learned on a fixed seed and budget, and kept in the user's cache,
// which saves time and changes no result. `runner` is called only if there is learning to do, for a fresh one.
Json learned_strategy(const Edition& edition, const std::function<Runner&()>& runner);

// Where the cache keeps it, if it has been learned. Empty when there is no cache.
std::filesystem::path learned_file(const Edition& edition);

// What learning starts from, which stands in where nobody may learn.
Json unlearned_strategy(const Edition& edition);

// NAME or FILE and its overrides, where the name may be `learned`.
StrategySource load_strategy(const std::string& word, const Edition& edition, InputFolder folder,
                             const Learner& learner);

bool has_learned_player(const MatchSetup& match);
// The same table at another edition. Whoever plays `learned` plays that edition's.
MatchSetup moved_to(EditionPtr edition, MatchSetup match, const Learner& learner);

}  // namespace lifesim
