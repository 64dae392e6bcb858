// The named numbers that a strategy may use. A view supplies a few whole-number readings of the public state; a fact
// is a reading, a constant of the edition, or a table over one or two readings.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lifesim {

inline constexpr int kNoReading = -1;

using DecisionSet = std::uint64_t;
inline constexpr int kMaxDecisions = 64;
inline constexpr DecisionSet kEveryDecision = ~DecisionSet{0};

template <class... Decisions>
constexpr DecisionSet decisions(Decisions... decision) {
  return ((DecisionSet{1} << static_cast<unsigned>(decision)) | ...);
}

// Who may see a fact that is worked out from secret cards.
enum class Secrecy : std::uint8_t { none, own, hidden };

struct Fact {
  std::string name;
  std::string meaning;
  DecisionSet decisions = kEveryDecision;
  int reading = kNoReading;
  std::vector<double> values;  // empty: the reading itself
  int column_reading = kNoReading;
  int columns = 1;
  bool of_option = false;     // known to differ between the options of an own decision
  bool listed = true;         // false for one of many that a single line describes
  bool names_option = false;  // it is 1 for the option, or the card, of that name
  Secrecy secrecy = Secrecy::none;
  bool may_be_negative = false;  // said only of an own decision's options
};

// Collects the facts of one group of decisions.
class FactList {
 public:
  FactList(std::vector<Fact>& facts, DecisionSet decisions) : facts_(facts), decisions_(decisions) {}

  void constant(std::string_view name, std::string_view meaning, double value) {
    table(name, meaning, kNoReading, {value});
  }

  void reading(std::string_view name, std::string_view meaning, int reading) { table(name, meaning, reading, {}); }

  void table(std::string_view name, std::string_view meaning, int reading, std::vector<double> values) {
    facts_.push_back({std::string(name), std::string(meaning), decisions_, reading, std::move(values)});
  }

  template <class Item, class Member>
  void column(std::string_view name, std::string_view meaning, int reading, const std::vector<Item>& items,
              Member member) {
    std::vector<double> values;
    values.reserve(items.size());
    for (const Item& item : items) values.push_back(static_cast<double>(item.*member));
    table(name, meaning, reading, std::move(values));
  }

  // `by_column[c][r]` is the value when `column_reading` is c and `reading` is r.
  void grid(std::string_view name, std::string_view meaning, int reading, int column_reading,
            const std::vector<std::vector<double>>& by_column) {
    std::vector<double> values;
    for (std::size_t row = 0; row < by_column.front().size(); ++row) {
      for (const std::vector<double>& column : by_column) values.push_back(column[row]);
    }
    facts_.push_back({std::string(name), std::string(meaning), decisions_, reading, std::move(values), column_reading,
                      static_cast<int>(by_column.size())});
  }

 private:
  std::vector<Fact>& facts_;
  DecisionSet decisions_;
};

}  // namespace lifesim
