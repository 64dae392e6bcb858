#pragma once

#include "sim/commands/core/common_options.h"

namespace lifesim {

inline Command report_command() {
  return {.name = "report",
          .summary = "A saved result as a table, HTML, Markdown or CSV",
          .operands = {"RESULT.json", 1, 1},
          .options = {option::kJson, option::kOut},
          .examples = {"report run.json --out run.html"},
          .other_result = [](Options& options, const Json& /*run*/) { return SavedResult(options.input_file()); }};
}

}  // namespace lifesim
