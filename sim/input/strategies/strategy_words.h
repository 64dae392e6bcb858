// Strategies as they are typed in a lineup: NAME or FILE, then any :decision-or-parameter=value.
#pragma once

#include "sim/input/strategies/strategy_file.h"

namespace lifesim {

// Splits at commas outside brackets, and trims each part.
std::vector<std::string> split_list(std::string_view text);

// The name or file, and then each override.
std::vector<std::string> split_overrides(const std::string& word);

// The result's name is the word as it was typed.
StrategySource load_strategy(const std::string& word, const GameSpec& spec, const InputFolder& base = {});

// Sets a decision, a parameter or search's rollouts. `origin` names it in messages.
void override_strategy(StrategySource& source, const GameSpec& spec, const std::string& key, const std::string& value,
                       const std::string& origin);

}  // namespace lifesim
