#pragma once

#include <algorithm>

#include "sim/input/editions/edition.h"

namespace lifesim::test {

// A track edition with `times` as many spaces: its ordinary spaces are repeated before the last row, which is `retire`.
inline Edition with_longer_board(const Edition& edition, std::size_t times) {
  Json json = edition_to_json(edition);
  Json ordinary = Json::array();
  for (Json row : json["board"]) {
    row.erase("next");
    const std::vector<KindSpec>& kinds = edition.spec->kinds;
    if (!kinds[index_by_name(kinds, row["kind"].get<std::string>())].landmark) ordinary.push_back(row);
  }
  Json& board = json["board"];
  const std::size_t wanted = board.size() * times;
  for (std::size_t added = 0; board.size() < wanted; ++added) {
    Json row = ordinary[added % ordinary.size()];
    row["id"] = "added-" + std::to_string(added);
    board.insert(board.end() - 1, row);
  }
  return edition_from_json(json, "a longer board");
}

}  // namespace lifesim::test
