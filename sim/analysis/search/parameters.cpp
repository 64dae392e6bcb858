#include "sim/analysis/search/parameters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/core/errors.h"
#include "engine/track/own_keys.h"
#include "sim/analysis/search/round_numbers.h"
#include "sim/input/editions/edition.h"
#include "sim/text/number_words.h"

namespace lifesim::search {
namespace {

constexpr double kCostOfAnyChange = 0.5;
constexpr double kCostOfRoughness = 0.06;
constexpr double kCostOfNewBanknote = 0.12;

std::vector<double> numbers_in(const Range& range, double start, bool whole, double least, double most) {
  std::vector<double> numbers = range.listed;
  if (numbers.empty()) {
    auto [low, high] = range.bounds.value_or(std::minmax({start / 2, start * range.most_times}));
    low = std::max(low, least);
    high = std::min(high, most);
    numbers = round_numbers(low, high, start, whole);
    if (range.bounds) numbers.insert(numbers.end(), {whole ? std::ceil(low) : low, whole ? std::floor(high) : high});
    least = low;
    most = high;
  }
  std::erase_if(numbers, [&](double number) { return number < least || number > most; });
  numbers.push_back(start);
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

// A level for each factor, of which 1 changes nothing.
template <class Move>
Parameter linked(std::string name, const std::vector<Entry>& entries, const std::vector<double>& factors, Move move) {
  Parameter parameter{std::move(name)};
  for (const double factor : factors) {
    if (factor == 1) parameter.start = parameter.size();
    Level& level = parameter.levels.emplace_back(Level{factor});
    if (factor == 1) continue;
    level.cost = kCostOfAnyChange + std::abs(factor - 1) + kCostOfRoughness * roughness_of(factor);
    for (const Entry& entry : entries) {
      const double moved = move(entry, factor);
      if (moved != entry.number()) level.changes.push_back(entry.path + "=" + plain_number(moved));
    }
  }
  return parameter;
}

bool stays_whole(const Entry& entry) { return entry.is_whole() || entry.number() == std::round(entry.number()); }

// Rounding must not take a number past a half or double, if it was within them.
double rounded_within_double(const Entry& entry, double number) {
  const auto [low, high] = std::minmax({entry.number() / 2, entry.number() * 2});
  const double round = nearest_round_number(number, stays_whole(entry));
  if (number < low || number > high || (round >= low && round <= high)) return round;
  return !stays_whole(entry) ? number : round < low ? std::ceil(low) : std::floor(high);
}

}  // namespace

double Entry::number() const { return json_of(value).get<double>(); }

Setting Space::start() const {
  Setting setting;
  for (const Parameter& parameter : parameters) setting.push_back(parameter.start);
  return setting;
}

double Space::cost(const Setting& setting) const {
  double total = 0;
  for (std::size_t index = 0; index < parameters.size(); ++index)
    total += parameters[index].levels[setting[index]].cost;
  return total;
}

std::vector<std::string> Space::changes(const Setting& setting) const {
  std::vector<std::string> all;
  for (std::size_t index = 0; index < parameters.size(); ++index)
    std::ranges::copy(parameters[index].levels[setting[index]].changes, std::back_inserter(all));
  return all;
}

EditionPtr Space::edition_at(const Setting& setting) const {
  const std::vector<std::string> words = changes(setting);
  try {
    return words.empty() ? edition : std::make_shared<const Edition>(change_edition(*edition, words));
  } catch (const InputError&) {
    return nullptr;
  }
}

bool Space::add(Parameter parameter) {
  const Space alone{edition, {parameter}};
  const auto furthest = [&](int refused) {
    if (!parameter.numeric || alone.edition_at({refused})) return refused;
    int valid = parameter.start;
    while (std::abs(refused - valid) > 1) {
      const int middle = (valid + refused) / 2;
      (alone.edition_at({middle}) ? valid : refused) = middle;
    }
    return valid;
  };
  const int first = furthest(0);
  parameter.levels.resize(furthest(parameter.size() - 1) + 1);
  parameter.levels.erase(parameter.levels.begin(), parameter.levels.begin() + first);
  parameter.start -= first;
  if (std::ranges::all_of(parameter.levels, [](const Level& level) { return level.changes.empty(); })) return false;
  parameters.push_back(std::move(parameter));
  return true;
}

ParameterMaker::ParameterMaker(const Edition& edition) : edition_(edition), finder_(edition) {
  const auto add = [&](const std::string& prefix, const Record& record) {
    for (const auto& [key, value] : record.values) {
      if (!json_of(value).is_number() || key == "max_players" || key == "max_turns" || key == "count") continue;
      const std::string path = fmt::format("{}.{}", prefix, key);
      if (const PathMatch match = finder_.find(path); match.places.size() == 1)
        numbers_.push_back({path, match.field, value});
    }
  };
  add("rules", edition.data.rules);
  add("values", edition.data.section(own::kValues));
  for (const Record& space : edition.data.board) add("board." + space.id(), space);
  for (const auto& [deck, cards] : edition.data.decks) {
    for (const Record& card : cards) add(fmt::format("decks.{}.{}", deck, card.id()), card);
  }
  for (const Entry& entry : numbers_) {
    if (entry.field.money && entry.is_whole()) banknote_ = std::gcd(banknote_, std::llround(entry.number()));
  }
}

std::vector<Entry> ParameterMaker::entries_at(const std::string& path, const std::string& where) {
  const PathMatch match = finder_.find(path);
  if (match.places.empty()) refuse(where, match.problem, match.fix);
  std::vector<Entry> entries;
  for (const Place& place : match.places) {
    if (const std::optional<Value> value = value_at(edition_.data, place, match.field))
      entries.push_back({path_of(edition_.data, place), match.field, *value});
  }
  if (entries.empty()) refuse(where, "there is no value here", "Give it one with --set.");
  return entries;
}

// An amount that the edition's notes cannot pay costs more, and more again if it needs a further digit.
double ParameterMaker::look_of(const Entry& entry, double number) const {
  double cost = kCostOfRoughness * roughness_of(number);
  if (!entry.field.money || banknote_ == 0) return cost;
  std::int64_t tens = 1;
  while (banknote_ % (tens * 10) == 0) tens *= 10;
  if (std::llround(number) % banknote_ != 0) cost += kCostOfNewBanknote;
  return std::llround(number) % tens != 0 ? cost + 3 * kCostOfNewBanknote : cost;
}

Parameter ParameterMaker::number(const Entry& entry, const Range& range) const {
  const double start = entry.number();
  const std::vector<double> numbers = numbers_in(
      range, start, entry.is_whole() || (stays_whole(entry) && !range.has_decimals),
      static_cast<double>(entry.is_whole() ? entry.field.min : -kMaxAmount), static_cast<double>(entry.field.max));
  const double scale = std::max(std::abs(start), (numbers.back() - numbers.front()) / 2);
  Parameter parameter{entry.path};
  for (const double number : numbers) {
    if (number == start) parameter.start = parameter.size();
    const double cost = kCostOfAnyChange + std::abs(number - start) / scale + look_of(entry, number);
    parameter.levels.push_back(number == start ? Level{number}
                                               : Level{number, cost, {entry.path + "=" + plain_number(number)}});
  }
  return parameter;
}

Parameter ParameterMaker::factor(std::string name, const std::vector<Entry>& entries, const Range& range) {
  return linked(std::move(name), entries, numbers_in(range, 1, false, -kMaxAmount, kMaxAmount),
                [](const Entry& entry, double times) { return rounded_within_double(entry, entry.number() * times); });
}

Parameter ParameterMaker::narrowing(std::string name, const std::vector<Entry>& entries) {
  std::vector<double> numbers;
  numbers.reserve(entries.size());
  for (const Entry& entry : entries) numbers.push_back(entry.number());
  std::ranges::sort(numbers);
  const double middle = std::midpoint(numbers[numbers.size() / 2], numbers[(numbers.size() - 1) / 2]);
  const auto narrowed = [middle](const Entry& entry, double part) {
    const auto [low, high] = std::minmax({entry.number() / 2, entry.number() * 2});
    if (entry.number() == middle) return middle;
    return rounded_within_double(entry, std::clamp(std::lerp(middle, entry.number(), part), low, high));
  };
  // A deck keeps some of its variety.
  std::vector<double> parts{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8};
  std::erase_if(parts, [&](double part) {
    const auto is_like_the_first = [&](const Entry& entry) {
      return narrowed(entry, part) == narrowed(entries[0], part);
    };
    return std::ranges::all_of(entries, is_like_the_first);
  });
  parts.push_back(1);
  return linked(std::move(name), entries, parts, narrowed);
}

Parameter ParameterMaker::words(const Entry& entry, const std::vector<std::string>& others) {
  Parameter parameter{entry.path, {{}}, 0, false};
  for (const std::string& word : others)
    parameter.levels.push_back(
        {static_cast<double>(parameter.size()), 2 * kCostOfAnyChange, {entry.path + "=" + word}});
  return parameter;
}

}  // namespace lifesim::search
