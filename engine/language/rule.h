// A strategy's rule for one decision.
#pragma once

#include <optional>

#include "engine/core/game_spec.h"
#include "engine/language/program.h"

namespace lifesim {

// Nothing for the rule `first`. Throws TextError, also for a rule that would quietly tie every option.
std::optional<Program> compile_rule(std::string_view text, const DecisionSpec& decision, const Scope& scope);

// What a rule that compiles could be misread in. `decision` is null for an expression that decides nothing.
Doubts doubts_of_rule(std::string_view text, const DecisionSpec* decision, const Scope& scope);

}  // namespace lifesim
