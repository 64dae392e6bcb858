// What a search may change in an edition: each parameter, the levels open to it, and how large a change each one is.
#pragma once

#include <optional>

#include "sim/games/edition.h"
#include "sim/input/editions/set_path.h"

namespace lifesim::search {

struct Level {
  double value = 0;                  // the number or the factor; for words, their place in the list
  double cost = 0;                   // 0 at the start, and about 1 for a change of a half
  std::vector<std::string> changes;  // --set words
};

struct Parameter {
  std::string name;
  std::vector<Level> levels;  // rising
  int start = 0;
  bool numeric = true;

  int size() const { return static_cast<int>(levels.size()); }
};

// The level of each parameter.
using Setting = std::vector<int>;

struct Space {
  EditionPtr edition;
  std::vector<Parameter> parameters;

  Setting start() const;
  double cost(const Setting& setting) const;
  std::vector<std::string> changes(const Setting& setting) const;
  // Null when the edition's rules do not allow those values together.
  EditionPtr edition_at(const Setting& setting) const;
  // Leaves out the levels at each end that the rules refuse. False, and nothing added, if only the start is left.
  bool add(Parameter parameter);
};

// One value of an edition.
struct Entry {
  std::string path;
  FieldSpec field;
  Value value;

  bool is_whole() const { return field.type == FieldSpec::Type::number; }
  bool is_number() const { return is_whole() || field.type == FieldSpec::Type::real; }
  double number() const;
};

// The numbers that a parameter may take besides today's: those listed, or round ones within the bounds, or else round
// ones from a half of today's to `most_times` it.
struct Range {
  double most_times = 1.5;
  std::optional<std::pair<double, double>> bounds;
  std::vector<double> listed;
  bool has_decimals = false;
};

class ParameterMaker {
 public:
  explicit ParameterMaker(const Edition& edition);

  // But for the limits on a game and the counts of cards.
  const std::vector<Entry>& every_number() const { return numbers_; }
  // All that the path matches and that has a value. Refuses a path that matches none, naming `where`.
  std::vector<Entry> entries_at(const std::string& path, const std::string& where);

  Parameter number(const Entry& entry, const Range& range) const;
  // Each product is rounded, since that is what gets printed.
  static Parameter factor(std::string name, const std::vector<Entry>& entries, const Range& range);
  // Draws the entries towards their middle, each by no more than to half or double.
  static Parameter narrowing(std::string name, const std::vector<Entry>& entries);
  // For a switch or a choice.
  static Parameter words(const Entry& entry, const std::vector<std::string>& others);

 private:
  double look_of(const Entry& entry, double number) const;

  const Edition& edition_;
  PathFinder finder_;
  std::vector<Entry> numbers_;
  long long banknote_ = 0;  // the greatest that could pay every amount
};

}  // namespace lifesim::search
