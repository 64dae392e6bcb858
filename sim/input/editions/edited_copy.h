// An exported edition keeps the built-in one's name and provenance, which stop being true once it is edited.
#pragma once

#include "sim/games/edition.h"

namespace lifesim {

// When `copy` still has the name, title or note of `built_in`, and differs from it in ways that its provenance does not
// list, this lists them and marks each borrowed label as edited. A stand-in stays a stand-in.
void mark_if_edited(Edition& copy, const Edition& built_in);

}  // namespace lifesim
