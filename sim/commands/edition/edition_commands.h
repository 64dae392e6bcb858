#pragma once

#include "sim/commands/core/command.h"

namespace lifesim {

Command edition_list_command();
Command edition_show_command();
Command edition_export_command();
Command edition_validate_command();
Command edition_diff_command();

void describe_edition(const JsonReader& setup, const JsonReader& results, report::Document& document);

}  // namespace lifesim
