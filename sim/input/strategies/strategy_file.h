// Strategy files, built in or the user's own.
#pragma once

#include <filesystem>

#include "engine/core/game_spec.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_reader.h"
#include "strategies/source.h"

namespace lifesim {

// `random` and `search` included.
std::vector<std::string> built_in_strategies(const GameSpec& spec);

// A built-in name or a file relative to `base`, with whatever it extends. Not `search`.
StrategySource load_named_strategy(const std::string& name, const GameSpec& spec, const InputFolder& base);

// The game that a strategy file is for, or null when `name` is no file.
const GameSpec* game_of_strategy_file(const std::string& name);

// A file that extends nothing, and back.
Json strategy_to_json(const StrategySource& written, const GameSpec& spec);
StrategySource strategy_from_json(const JsonReader& file, const GameSpec& spec);

}  // namespace lifesim
