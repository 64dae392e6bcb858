#include "engine/core/errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>

namespace lifesim {
namespace {

constexpr std::size_t kLongestCompared = 48;  // keeps a page-long "word" cheap
constexpr std::size_t kMostListed = 12;

std::string folded(std::string_view word) {
  std::string text(word.substr(0, kLongestCompared));
  for (char& letter : text) {
    letter = letter == '-' || letter == ' ' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, kLongestCompared + 1>, kLongestCompared + 1> cost;
  for (std::size_t i = 0; i <= a.size(); ++i) cost[i][0] = i;
  for (std::size_t j = 0; j <= b.size(); ++j) cost[0][j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

// An abbreviation, or a name without its prefix, counts as one slip.
std::size_t spelling_distance(std::string_view word, std::string_view valid) {
  const std::string a = folded(word);
  const std::string b = folded(valid);
  const std::size_t distance = edit_distance(a, b);
  const bool part = a.size() >= 3 && (b.starts_with(a) || b.ends_with("." + a));
  return part ? std::min<std::size_t>(distance, 1) : distance;
}

}  // namespace

std::string nearest_spelling(std::string_view word, const std::vector<std::string>& valid) {
  std::string nearest;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const std::string& candidate : valid) {
    const std::size_t distance = spelling_distance(word, candidate);
    if (distance < least || (distance == least && candidate.size() < nearest.size())) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggest(std::string_view word, const std::vector<std::string>& valid) {
  if (valid.empty()) return "There is none to choose from.";
  const std::string nearest = nearest_spelling(word, valid);
  if (spelling_distance(word, nearest) <= 1 + word.size() / 4) return fmt::format("Did you mean '{}'?", nearest);
  if (valid.size() > kMostListed) return fmt::format("The nearest valid one is '{}'.", nearest);
  return fmt::format("Use one of: {}.", fmt::join(valid, ", "));
}

}  // namespace lifesim
