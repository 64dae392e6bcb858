// An edition as typed values, free of any file format, and the faults that can be found in one.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace lifesim {

// A double is never a whole number.
using Value =
    std::variant<std::int64_t, bool, std::string, std::vector<std::int64_t>, std::vector<std::string>, double>;

// The rules, a board row or a card. A key that is absent reads as zero or empty.
struct Record {
  std::map<std::string, Value, std::less<>> values;

  bool operator==(const Record&) const = default;
  bool has(std::string_view key) const { return values.contains(key); }
  std::int64_t number(std::string_view key, std::int64_t absent = 0) const;
  int small(std::string_view key, int absent = 0) const { return static_cast<int>(number(key, absent)); }
  double real(std::string_view key) const;
  bool flag(std::string_view key) const;
  const std::string& text(std::string_view key) const;
  const std::vector<std::int64_t>& numbers(std::string_view key) const;
  const std::vector<std::string>& texts(std::string_view key) const;

  const std::string& id() const { return text("id"); }
  const std::string& label() const { return text("name").empty() ? id() : text("name"); }
};

struct EditionData {
  Record rules;
  std::vector<Record> board;
  std::map<std::string, std::vector<Record>, std::less<>> decks;
  std::map<std::string, Record, std::less<>> sections;  // of own rules, by their path: `on`, `kinds.lottery` and so on

  bool operator==(const EditionData&) const = default;
  const std::vector<Record>& deck(std::string_view name) const;
  const Record& section(std::string_view name) const;
  // The row of each card in a deck, repeated by its `count`.
  std::vector<int> cards(std::string_view name) const;
};

std::vector<std::string> ids_of(const std::vector<Record>& rows);
// The row with that id, or -1.
int find_row(const std::vector<Record>& rows, std::string_view id);

struct Place {
  enum class Part { whole, rules, section, board, deck, player };
  Part part = Part::whole;
  std::string deck;  // or section
  int row = -1;      // from 0; -1 for the part as a whole
  std::string key;   // empty for the row as a whole

  static Place rule(std::string key) { return {Part::rules, "", -1, std::move(key)}; }
  static Place in_section(std::string name, std::string key = "") {
    return {Part::section, std::move(name), -1, std::move(key)};
  }
  static Place space(int row = -1, std::string key = "") { return {Part::board, "", row, std::move(key)}; }
  static Place card(std::string deck, int row = -1, std::string key = "") {
    return {Part::deck, std::move(deck), row, std::move(key)};
  }
};

struct Fault {
  Place place;
  std::string problem;  // lower case, no full stop
  std::string fix;      // a sentence
  bool warning = false;
  std::string excerpt;    // of an effect, with a caret under the place
  bool is_doubt = false;  // the text can be played, but perhaps not as meant: an error, unless a result stored it
};

using Faults = std::vector<Fault>;

bool has_errors(const Faults& faults);

}  // namespace lifesim
