#include "engine/core/board_links.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "engine/core/errors.h"
#include "engine/core/types.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostIdsCompared = 16'000;  // each spelling suggestion scans the whole board

using RowById = std::unordered_map<std::string_view, int>;

std::vector<int> named_links(const std::vector<Record>& board, int row, const RowById& rows, Faults& faults) {
  const std::vector<std::string>& next = board[row].texts("next");
  const Place place = Place::space(row, "next");
  if (next.size() > kMaxBranches) {
    faults.push_back({place, fmt::format("a fork of {} branches is past the limit of {}", next.size(), kMaxBranches),
                      "Split it into two forks."});
  }
  std::vector<int> links;
  for (std::size_t branch = 0; branch < std::min<std::size_t>(next.size(), 2 * kMaxBranches); ++branch) {
    const std::string& id = next[branch];
    const auto found = rows.find(id);
    if (found == rows.end()) {
      const bool affordable = faults.size() * board.size() < kMostIdsCompared;
      faults.push_back({place, fmt::format("no space has the id '{}'", id),
                        affordable ? suggest(id, ids_of(board)) : "Name a space of the board."});
    } else if (std::find(links.begin(), links.end(), found->second) != links.end()) {
      faults.push_back({place, fmt::format("'{}' is listed twice", id), "List each branch once."});
    } else {
      links.push_back(found->second);
    }
  }
  return links;
}

}  // namespace

Links link_rows(const std::vector<Record>& board, bool loop, Faults& faults) {
  const int size = static_cast<int>(board.size());
  RowById rows;
  for (int row = 0; row < size; ++row) rows.emplace(board[row].id(), row);

  Links links(size);
  for (int row = 0; row < size; ++row) {
    const bool has_next = !board[row].texts("next").empty();
    if (board[row].text("kind") == "retire") {
      if (has_next) faults.push_back({Place::space(row, "next"), "every route ends at 'retire'", "Remove 'next'."});
    } else if (has_next) {
      links[row] = named_links(board, row, rows, faults);
    } else if (row + 1 < size || loop) {
      links[row] = {(row + 1) % size};
    } else if (board[row].has("kind")) {
      faults.push_back({Place::space(row), "the last row leads nowhere", "Give it a 'next', or make it 'retire'."});
    }
  }
  return links;
}

Links link_rows(const std::vector<Record>& board, bool loop) {
  Faults none;
  return link_rows(board, loop, none);
}

std::vector<int> route_order(const Links& links) {
  std::vector<int> ways_in(links.size());
  for (const std::vector<int>& next : links) {
    for (const int row : next) ++ways_in[row];
  }
  std::vector<int> order;
  for (std::size_t row = 0; row < links.size(); ++row) {
    if (ways_in[row] == 0) order.push_back(static_cast<int>(row));
  }
  std::set<int> reached;  // but still waiting on another way in
  for (std::size_t done = 0; done < links.size(); ++done) {
    if (done == order.size()) {
      const auto first_left = std::ranges::find_if(ways_in, [](int ways) { return ways > 0; }) - ways_in.begin();
      order.push_back(reached.empty() ? static_cast<int>(first_left) : *reached.begin());
      ways_in[order.back()] = 0;
    }
    reached.erase(order[done]);
    for (const int row : links[order[done]]) {
      if (--ways_in[row] == 0) order.push_back(row);
      if (ways_in[row] > 0) reached.insert(row);
    }
  }
  return order;
}

Links without_loops(Links links) {
  std::vector<bool> is_passed(links.size());
  for (const int row : route_order(links)) {
    is_passed[row] = true;
    std::erase_if(links[row], [&](int next) { return is_passed[next]; });
  }
  return links;
}

std::vector<int> rows_of_kind(const std::vector<Record>& board, std::string_view kind) {
  std::vector<int> rows;
  for (std::size_t row = 0; row < board.size(); ++row) {
    if (board[row].text("kind") == kind) rows.push_back(static_cast<int>(row));
  }
  return rows;
}

std::vector<std::vector<int>> separate_roads(const Links& links, const std::vector<int>& starts) {
  constexpr int kUnreached = -1;
  constexpr int kShared = -2;
  std::vector<int> owner(links.size(), kUnreached);
  const auto reach = [&](int row, int from) {
    owner[row] = owner[row] == kUnreached || owner[row] == from ? from : kShared;
  };
  for (std::size_t index = 0; index < starts.size(); ++index) reach(starts[index], static_cast<int>(index));
  std::vector<std::vector<int>> roads(starts.size());
  for (const int row : route_order(links)) {
    if (owner[row] == kUnreached) continue;
    if (owner[row] != kShared) roads[owner[row]].push_back(row);
    for (const int next : links[row]) reach(next, owner[row]);
  }
  return roads;
}

}  // namespace lifesim
