// The ways to get a validated edition. Each throws one InputError that lists every fault.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/core/errors.h"
#include "sim/games/edition.h"
#include "sim/input/json/json_file.h"

namespace lifesim {

struct PlacedFault {
  std::string part;  // as a --set path begins: board, decks.career, rules
  std::string id;    // of the space or card, if there is one
  std::string key;
  std::string text;
};

// With those of its faults that lie in one value or row.
struct EditionError : InputError {
  EditionError(const InputError& error, std::vector<PlacedFault> placed)
      : InputError(error), faults(std::move(placed)) {}
  std::vector<PlacedFault> faults;
};

// In the order shown to users; all of them, or those of one game.
std::vector<std::string> built_in_editions(const GameSpec* of_game = nullptr);
// Games to copy, which are named like built-in editions but are played and learned as a user's own.
std::vector<std::string> example_editions();

// `source` is a built-in name, a JSON file, a workbook or a folder of sheets, relative to `base`. Each change is a
// --set word. Those `on_top` come last, and may overwrite the others without a warning.
Edition load_edition(const std::string& source, const std::vector<std::string>& changes = {},
                     const InputFolder& base = {}, const std::vector<std::string>& on_top = {});

Edition change_edition(const Edition& edition, const std::vector<std::string>& changes);

// The paths that a --set path matches, with `*` spelt out, each with its present value.
std::vector<std::pair<std::string, Value>> values_at(const Edition& edition, const std::string& path);

// A whole edition file, and back. `file` names it in messages; it may not refer to other files.
Json edition_to_json(const Edition& edition);
Edition edition_from_json(const Json& json, const std::string& file, bool is_stored = false);

// The parts that the provenance calls stand-ins, as in "board and cards" or "cards (in part)"; empty when none is.
std::string stand_ins(const Json& provenance);

}  // namespace lifesim
