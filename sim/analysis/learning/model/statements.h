// Going through all that an edition's effects say.
#pragma once

#include <functional>

#include "engine/core/edition_data.h"
#include "engine/language/effect.h"

namespace lifesim {

// `holder` is the space, card, kind or `on` that has the effect. `choice` is the `choose` around the statement, if any.
using StatementVisitor = std::function<void(const Statement&, const Record& holder, const Statement* choice)>;

void for_each_statement(const EditionData& data, const StatementVisitor& visit);

}  // namespace lifesim
