// Going through all that an edition's effects say.
#pragma once

#include <functional>

#include "engine/language/effect.h"
#include "sim/games/edition.h"

namespace lifesim {

// `holder` is the space, card, kind or `on` that has the effect. `choice` is the `choose` around the statement, if any.
using StatementVisitor = std::function<void(const Statement&, const Record& holder, const Statement* choice)>;

void for_each_statement(const Edition& edition, const StatementVisitor& visit);

}  // namespace lifesim
