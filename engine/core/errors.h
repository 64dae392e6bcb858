#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lifesim {

// Something the user can fix. The message names the file, the place and the fix.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Stops a run: an effect has made a number that cannot be played.
struct LimitError : InputError {
  using InputError::InputError;
};

// Reading or writing failed, through no fault in the input.
struct IoError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The valid spelling nearest to `word`; empty when there is none at all.
std::string nearest_spelling(std::string_view word, const std::vector<std::string>& valid);

inline constexpr std::string_view kListOfChoices = "Use one of: ";

// A fix for a misspelt word: "Did you mean 'college'?" when one is close, or else the words to choose from.
std::string suggest(std::string_view word, const std::vector<std::string>& valid);

template <class Range>
std::vector<std::string> names_of(const Range& items) {
  std::vector<std::string> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

}  // namespace lifesim
