#include "sim/commands/tune/goals/dials.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/core/errors.h"
#include "sim/commands/setup/variable.h"
#include "sim/commands/tune/goals/round_numbers.h"
#include "sim/input/editions/set_path.h"
#include "sim/input/sheets/cell.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostDials = 300;
constexpr std::size_t kMostRungsListed = 1'000;
constexpr std::size_t kMostWordsListed = 12;
constexpr double kCostOfAnyChange = 0.5;
constexpr double kCostOfRoughness = 0.06;
constexpr double kCostOfNewBanknote = 0.12;

struct Held {
  std::string path;
  FieldSpec field;
  Value value;

  bool is_whole() const { return field.type == FieldSpec::Type::number; }
  bool is_number() const { return is_whole() || field.type == FieldSpec::Type::real; }
  double number() const { return json_of(value).get<double>(); }
};

// All that the path matches and that has a value.
std::vector<Held> held_at(PathFinder& finder, const Edition& edition, const std::string& path) {
  const PathMatch match = finder.find(path);
  if (match.places.empty()) refuse("--vary " + in_quotes(path), match.problem, match.fix);
  std::vector<Held> held;
  for (const Place& place : match.places) {
    if (const std::optional<Value> value = value_at(edition.data, place, match.field))
      held.push_back({path_of(edition.data, place), match.field, *value});
  }
  if (held.empty()) refuse("--vary " + in_quotes(path), "there is no value here", "Give it one with --set.");
  return held;
}

// But for the limits on a game and the counts of cards.
std::vector<Held> every_number(PathFinder& finder, const Edition& edition) {
  std::vector<Held> held;
  const auto add = [&](const std::string& prefix, const Record& record) {
    for (const auto& [key, value] : record.values) {
      if (!json_of(value).is_number() || key == "max_players" || key == "max_turns" || key == "count") continue;
      const std::string path = fmt::format("{}.{}", prefix, key);
      if (const PathMatch match = finder.find(path); match.places.size() == 1)
        held.push_back({path, match.field, value});
    }
  };
  add("rules", edition.data.rules);
  add("values", edition.data.section(own::kValues));
  for (const Record& space : edition.data.board) add("board." + space.id(), space);
  for (const auto& [deck, cards] : edition.data.decks) {
    for (const Record& card : cards) add(fmt::format("decks.{}.{}", deck, card.id()), card);
  }
  return held;
}

class DialMaker {
 public:
  explicit DialMaker(const EditionPtr& edition)
      : edition_(edition), finder_(*edition), numbers_(every_number(finder_, *edition)) {
    for (const Held& held : numbers_) {
      if (held.field.money && held.is_whole()) banknote_ = std::gcd(banknote_, std::llround(held.number()));
    }
  }

  std::vector<Dial> of_every_number() const {
    std::vector<Dial> dials;
    dials.reserve(numbers_.size());
    for (const Held& held : numbers_) dials.push_back(number_dial(held, std::nullopt));
    return dials;
  }

  // Leaves alone the values that an earlier call has taken.
  std::vector<Dial> of_word(const std::string& word) {
    const bool has_values = word.find('=') != std::string::npos;
    const std::optional<Variable> variable = has_values ? std::optional(Variable(word)) : std::nullopt;
    const std::string path = word.substr(0, word.find('='));
    const std::string where = "--vary " + in_quotes(word);
    if (path == "players" || path.starts_with("players."))
      refuse(where, "that is not an edition value", "Name the players in the goals, and give a --set path here.");
    const bool scales = path.ends_with('*') && !path.ends_with(".*");
    std::vector<Held> held = held_at(finder_, *edition_, scales ? path.substr(0, path.size() - 1) : path);
    std::erase_if(held, [&](const Held& each) { return !taken_.insert(each.path).second; });
    if (held.empty()) {
      refuse(where, "a later --vary takes all of its values, so it would have no effect",
             "Put the one with the wider path first, or leave one out.");
    }
    if (scales && !held.front().is_number()) refuse(where, "that value is not a number", "Leave out the *.");
    if (scales) return {factor_dial(path, held, variable)};
    std::vector<Dial> dials;
    dials.reserve(held.size());
    for (const Held& each : held)
      dials.push_back(each.is_number() ? number_dial(each, variable) : word_dial(each, variable, where));
    return dials;
  }

 private:
  // With no range, a value may move by half.
  static std::vector<double> numbers_for(const std::optional<Variable>& variable, double start, bool whole,
                                         double least, double most) {
    std::vector<double> numbers;
    if (!variable) {
      numbers = round_numbers(start - std::abs(start) / 2, start + std::abs(start) / 2, start, whole);
    } else if (variable->values.find("..") != std::string::npos && variable->values.find(':') == std::string::npos) {
      const double low = std::max(variable->bounds().first, least);
      const double high = std::min(variable->bounds().second, most);
      numbers = round_numbers(low, high, start, whole);
      numbers.insert(numbers.end(), {whole ? std::ceil(low) : low, whole ? std::floor(high) : high});
      std::erase_if(numbers, [&](double number) { return number < low || number > high; });
    } else {
      for (const std::string& point : variable->points()) {
        numbers.push_back(parse_real(point, "--vary " + in_quotes(variable->word)));
        if (whole && numbers.back() != std::round(numbers.back()))
          variable->refuse(in_quotes(point) + " is not a whole number", "List whole numbers, or take a whole step.");
      }
      if (numbers.size() > kMostRungsListed) variable->refuse("that is past the limit of 1,000 steps", "Take fewer.");
    }
    std::erase_if(numbers, [&](double number) { return number < least || number > most; });
    numbers.push_back(start);
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
  }

  // An amount that the edition's notes cannot pay costs more, and more again if it needs a further digit.
  double look_of(const Held& held, double number) const {
    double cost = kCostOfRoughness * roughness_of(number);
    if (!held.field.money || banknote_ == 0) return cost;
    std::int64_t tens = 1;
    while (banknote_ % (tens * 10) == 0) tens *= 10;
    if (std::llround(number) % banknote_ != 0) cost += kCostOfNewBanknote;
    return std::llround(number) % tens != 0 ? cost + 3 * kCostOfNewBanknote : cost;
  }

  Dial number_dial(const Held& held, const std::optional<Variable>& variable) const {
    const double start = held.number();
    const bool whole = held.is_whole() || (start == std::round(start) && (!variable || variable->is_whole()));
    const std::vector<double> numbers =
        numbers_for(variable, start, whole,
                    held.is_whole() ? static_cast<double>(held.field.min) : -static_cast<double>(kMaxAmount),
                    static_cast<double>(held.field.max));
    const double scale = std::max(std::abs(start), (numbers.back() - numbers.front()) / 2);
    Dial dial{held.path, {held.path}};
    for (const double number : numbers) {
      if (number == start) dial.start = dial.size();
      const double cost = kCostOfAnyChange + std::abs(number - start) / scale + look_of(held, number);
      dial.rungs.push_back({number, number == start ? 0 : cost, {plain_number(number)}});
    }
    return dial;
  }

  // Each product is rounded, since that is what gets printed.
  static Dial factor_dial(const std::string& name, const std::vector<Held>& held,
                          const std::optional<Variable>& variable) {
    Dial dial{name};
    for (const Held& each : held) dial.paths.push_back(each.path);
    if (std::ranges::all_of(held, [](const Held& each) { return each.number() == 0; }))
      refuse("--vary " + in_quotes(name), "it scales only values that are 0", "Vary the value itself, with a range.");
    for (const double factor : numbers_for(variable, 1, false, -kMaxAmount, kMaxAmount)) {
      if (factor == 1) dial.start = dial.size();
      const double cost = kCostOfAnyChange + std::abs(factor - 1) + kCostOfRoughness * roughness_of(factor);
      Rung& rung = dial.rungs.emplace_back(Rung{factor, factor == 1 ? 0 : cost});
      for (const Held& each : held)
        rung.values.push_back(
            plain_number(factor == 1 ? each.number() : nearest_round_number(each.number() * factor, each.is_whole())));
    }
    return dial;
  }

  Dial word_dial(const Held& held, const std::optional<Variable>& variable, const std::string& where) const {
    std::vector<std::string> words = variable ? variable->points() : held.field.choices;
    if (!variable && held.field.type == FieldSpec::Type::flag) words = {"false", "true"};
    if (words.empty() || words.size() > kMostWordsListed || (!variable && held.field.type == FieldSpec::Type::texts))
      refuse(where, "that value is not a number",
             "List from 1 to 12 settings to try, as in rules.occupied=bump,share.");
    Dial dial{held.path, {held.path}, {{0, 0, {cell_of(held.value)}}}, 0, false};
    for (const std::string& word : words) {
      if (varied_edition(*edition_, {held.path + "=" + word})->hash != edition_->hash)
        dial.rungs.push_back({static_cast<double>(dial.size()), 2 * kCostOfAnyChange, {word}});
    }
    return dial;
  }

  EditionPtr edition_;
  PathFinder finder_;
  std::vector<Held> numbers_;
  long long banknote_ = 0;  // the greatest that could pay every amount
  std::set<std::string> taken_;
};

// Drops the rungs at each end that the rules refuse, as classic does a spinner with fewer numbers than stocks.
void keep_valid_rungs(const EditionPtr& edition, Dial& dial) {
  if (!dial.numeric) return;
  const Dials alone{edition, {dial}};
  const auto furthest = [&](int refused) {
    if (alone.edition_at({refused})) return refused;
    int valid = dial.start;
    while (std::abs(refused - valid) > 1) {
      const int middle = (valid + refused) / 2;
      (alone.edition_at({middle}) ? valid : refused) = middle;
    }
    return valid;
  };
  const int first = furthest(0);
  dial.rungs.resize(furthest(dial.size() - 1) + 1);
  dial.rungs.erase(dial.rungs.begin(), dial.rungs.begin() + first);
  dial.start -= first;
}

}  // namespace

Setting Dials::start() const {
  Setting setting;
  for (const Dial& dial : all) setting.push_back(dial.start);
  return setting;
}

double Dials::cost(const Setting& setting) const {
  double total = 0;
  for (std::size_t dial = 0; dial < all.size(); ++dial) total += all[dial].rungs[setting[dial]].cost;
  return total;
}

EditionPtr Dials::edition_at(const Setting& setting) const {
  std::vector<std::string> changes;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Dial& dial = all[index];
    for (std::size_t path = 0; path < dial.paths.size(); ++path) {
      const std::string& value = dial.rungs[setting[index]].values[path];
      if (value != dial.rungs[dial.start].values[path]) changes.push_back(dial.paths[path] + "=" + value);
    }
  }
  try {
    return changes.empty() ? edition : varied_edition(*edition, changes);
  } catch (const InputError&) {
    return nullptr;
  }
}

Dials read_dials(const EditionPtr& edition, Options& options) {
  DialMaker maker(edition);
  Dials dials{edition};
  const auto admit = [&](std::vector<Dial> more, const std::string& where) {
    if (dials.all.size() + more.size() > kMostDials)
      refuse(where, "that is past the limit of 300 values", "Name fewer with --vary.");
    for (Dial& dial : more) keep_valid_rungs(edition, dial);
    std::erase_if(more, [](const Dial& dial) { return dial.size() == 1; });
    if (more.empty()) {
      refuse(where, "the edition allows it no other value, in its range or, with none, within a half of today's",
             "Give a range that the rules allow, as in rules.start_cash=0..1000.");
    }
    dials.all.insert(dials.all.begin(), more.begin(), more.end());
  };
  const std::vector<std::string> words = options.all("vary");
  if (words.empty()) admit(maker.of_every_number(), "--goals");
  for (auto word = words.rbegin(); word != words.rend(); ++word)
    admit(maker.of_word(*word), "--vary " + in_quotes(*word));
  return dials;
}

}  // namespace lifesim
