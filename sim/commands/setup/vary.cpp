#include "sim/commands/setup/vary.h"

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/commands/setup/variable.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

using search::Entry;
using search::ParameterMaker;

constexpr std::size_t kMostParameters = 300;
constexpr std::size_t kMostNumbersListed = 1'000;
constexpr std::size_t kMostWordsListed = 12;

search::Range range_of(const std::optional<Variable>& variable, bool whole, double most_times) {
  search::Range range{most_times};
  if (!variable) return range;
  range.has_decimals = !variable->is_whole();
  if (variable->values.find("..") != std::string::npos && variable->values.find(':') == std::string::npos) {
    range.bounds = variable->bounds();
    return range;
  }
  for (const std::string& point : variable->points()) {
    const double number = range.listed.emplace_back(parse_real(point, "--vary " + in_quotes(variable->word)));
    if (whole && number != std::round(number))
      variable->refuse(in_quotes(point) + " is not a whole number", "List whole numbers, or take a whole step.");
  }
  if (range.listed.size() > kMostNumbersListed)
    variable->refuse("that is past the limit of 1,000 steps", "Take fewer.");
  return range;
}

std::vector<std::string> other_words(const Edition& edition, const Entry& entry,
                                     const std::optional<Variable>& variable, const std::string& where) {
  std::vector<std::string> words = variable ? variable->points() : entry.field.choices;
  if (!variable && entry.field.type == FieldSpec::Type::flag) words = {"false", "true"};
  if (words.empty() || words.size() > kMostWordsListed || (!variable && entry.field.type == FieldSpec::Type::texts))
    refuse(where, "that value is not a number", "List from 1 to 12 settings to try, as in rules.occupied=bump,share.");
  std::erase_if(words, [&](const std::string& word) {
    return varied_edition(edition, {entry.path + "=" + word})->hash == edition.hash;
  });
  return words;
}

// Leaves alone the values that are `taken`, and adds its own to them.
std::vector<search::Parameter> parameters_of(const std::string& word, const Edition& edition, ParameterMaker& maker,
                                             double most_times, std::set<std::string>& taken) {
  const std::optional<Variable> variable =
      word.find('=') != std::string::npos ? std::optional(Variable(word)) : std::nullopt;
  const std::string path = word.substr(0, word.find('='));
  const std::string where = "--vary " + in_quotes(word);
  if (path == "players" || path.starts_with("players."))
    refuse(where, "that is not an edition value", "Give a --set path, such as rules.start_cash.");
  const bool scales = path.ends_with('*') && !path.ends_with(".*");
  std::vector<Entry> entries = maker.entries_at(scales ? path.substr(0, path.size() - 1) : path, where);
  std::erase_if(entries, [&](const Entry& entry) { return !taken.insert(entry.path).second; });
  if (entries.empty()) {
    refuse(where, "a later --vary takes all of its values, so it would have no effect",
           "Put the one with the wider path first, or leave one out.");
  }
  if (scales) {
    if (!entries.front().is_number()) refuse(where, "that value is not a number", "Leave out the *.");
    if (std::ranges::all_of(entries, [](const Entry& entry) { return entry.number() == 0; }))
      refuse(where, "it scales only values that are 0", "Vary the value itself, with a range.");
    return {ParameterMaker::factor(path, entries, range_of(variable, false, most_times))};
  }
  std::vector<search::Parameter> parameters;
  parameters.reserve(entries.size());
  for (const Entry& entry : entries) {
    parameters.push_back(entry.is_number()
                             ? maker.number(entry, range_of(variable, entry.is_whole(), most_times))
                             : ParameterMaker::words(entry, other_words(edition, entry, variable, where)));
  }
  return parameters;
}

}  // namespace

search::Space read_parameters(const EditionPtr& edition, const std::vector<std::string>& words, double most_times) {
  ParameterMaker maker(*edition);
  search::Space space{edition};
  const auto admit = [&](const std::vector<search::Parameter>& more, const std::string& where) {
    if (space.parameters.size() + more.size() > kMostParameters)
      refuse(where, "that is past the limit of 300 values", "Name fewer with --vary.");
    search::Space added{edition};
    for (const search::Parameter& parameter : more) added.add(parameter);
    if (added.parameters.empty()) {
      refuse(where, "the edition allows it no other value, in its range or, with none, near today's",
             "Give a range that the rules allow, as in rules.start_cash=0..1000.");
    }
    space.parameters.insert(space.parameters.begin(), added.parameters.begin(), added.parameters.end());
  };
  if (words.empty()) {
    std::vector<search::Parameter> all;
    for (const Entry& entry : maker.every_number()) all.push_back(maker.number(entry, {most_times}));
    admit(all, "--goals");
  }
  std::set<std::string> taken;
  for (auto word = words.rbegin(); word != words.rend(); ++word)
    admit(parameters_of(*word, *edition, maker, most_times, taken), "--vary " + in_quotes(*word));
  return space;
}

}  // namespace lifesim
