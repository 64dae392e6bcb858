#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/text/json.h"
#include "sim/text/messages.h"

namespace lifesim {

// As parse_json, but a duplicate key only adds a line, so that the caller can list its own faults beside it.
Json parse_json_noting_duplicates(std::string_view bytes, const std::string& file, FaultLines& duplicates);

using JsonMembers = std::vector<std::pair<std::string, Json>>;

// Json's own insertion searches every key and copies every value as it grows. The keys must be distinct.
Json object_of(JsonMembers members);

// Adds the members of the object `more` to `object`, in place of any with the same key.
void merge_members(Json& object, Json more);

}  // namespace lifesim
