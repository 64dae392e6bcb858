#include "engine/core/errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>

namespace lifesim {
namespace {

constexpr std::size_t kLongestCompared = 48;  // only so much of a word is compared, to bound the time
constexpr std::size_t kLongestList = 340;     // in bytes: a message has room for this much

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

// The start of a valid word, or what follows its dot, counts as one typing error.
std::size_t spelling_distance(std::string_view word, std::string_view valid) {
  const std::string a = folded(word);
  const std::string b = folded(valid);
  const std::size_t distance = edit_distance(a, b);
  const bool part = a.size() >= 3 && (b.starts_with(a) || b.ends_with("." + a));
  return part ? std::min<std::size_t>(distance, 1) : distance;
}

// A number, or a word that would have to change by more than a third, is not a misspelling of another.
bool is_misspelling(std::string_view word, std::string_view valid) {
  if (word.find_first_not_of("0123456789.,-") == std::string_view::npos) return false;
  const std::size_t distance = spelling_distance(word, valid);
  return distance <= 1 + word.size() / 4 && 3 * distance <= std::max(word.size(), valid.size());
}

// The valid names that have `word` as one of their words, as buy_house has house.
std::vector<std::string> names_with_word(std::string_view word, const std::vector<std::string>& valid) {
  const std::string wanted = "_" + folded(word) + "_";
  std::vector<std::string> names;
  for (const std::string& name : valid) {
    if (("_" + folded(name) + "_").find(wanted) != std::string::npos) names.push_back(name);
  }
  return names;
}

std::string list_of_choices(const std::vector<std::string>& valid) {
  std::string list = valid.front();
  std::size_t listed = 1;
  for (; listed < valid.size() && list.size() + valid[listed].size() < kLongestList; ++listed) {
    list += ", " + valid[listed];
  }
  if (listed < valid.size()) list += fmt::format(" and {} more", valid.size() - listed);
  return fmt::format("{}{}.", kListOfChoices, list);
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
  if (is_misspelling(word, nearest)) return fmt::format("Did you mean '{}'?", nearest);
  const std::vector<std::string> related = names_with_word(word, valid);
  if (related.empty() || related.size() > 3) return list_of_choices(valid);
  return fmt::format("Did you mean '{}'?", fmt::join(related, "' or '"));
}

}  // namespace lifesim
