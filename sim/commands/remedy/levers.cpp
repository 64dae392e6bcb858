#include "sim/commands/remedy/levers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <sstream>

#include "sim/commands/estimates/names.h"
#include "sim/commands/setup/amounts.h"
#include "sim/commands/setup/variable.h"

namespace lifesim {
namespace {

constexpr double kOtherRule = 1;
constexpr double kSeveralValues = 1.5;
constexpr double kOtherKind = 3;

// Numbers of an edition that move together.
struct LinkedValues {
  std::string what;  // as in "the price of Tudor"
  FieldSpec field;
  std::vector<std::pair<std::string, double>> values;  // by --set path

  double largest() const {
    return std::ranges::max(values, {}, [](const auto& value) { return std::abs(value.second); }).second;
  }
};

double to_two_digits(double number) {
  if (number == 0) return 0;
  const double unit = std::pow(10.0, std::floor(std::log10(std::abs(number))) - 1);
  return std::round(number / unit) * unit;
}

// Those strictly between two positive numbers, rising. `leading` has their first two digits.
std::vector<double> ladder_between(double low, double high, const std::vector<int>& leading, bool whole) {
  std::vector<double> numbers;
  for (int power = static_cast<int>(std::floor(std::log10(low))) - 1; std::pow(10.0, power) < high; ++power) {
    for (const int digits : leading) {
      const double number = power < 0 ? digits / std::pow(10.0, -power) : digits * std::pow(10.0, power);
      if (number > low && number < high && (!whole || number == std::round(number))) numbers.push_back(number);
    }
  }
  return numbers;
}

std::set<std::string> stems_of(const std::string& name) {
  std::istringstream text(named::words(name));
  std::set<std::string> stems;
  for (std::string word; text >> word;) stems.insert(named::deck(word));
  return stems;
}

bool holds_numbers(const FieldSpec& field) {
  return field.type == FieldSpec::Type::number || field.type == FieldSpec::Type::real;
}

bool mentions(const Record& record, const std::string& word) {
  return !word.empty() &&
         std::ranges::any_of(std::array{"effect", "pass_effect", "leave_effect"},
                             [&](const char* key) { return record.text(key).find(word) != std::string::npos; });
}

Tweak tweak_of(const Edition& edition, const LinkedValues& linked, const char* verb,
               const std::function<double(double)>& move) {
  Tweak tweak;
  std::vector<double> before;
  std::vector<double> after;
  for (const auto& [path, value] : linked.values) {
    before.push_back(value);
    after.push_back(linked.field.type == FieldSpec::Type::real ? move(value) : std::round(move(value)));
    if (after.back() != value) tweak.changes.push_back(path + "=" + plain_number(after.back()));
  }
  FieldSpec field = linked.field;
  field.money |= named::is_money(field, linked.largest()) || named::is_money(field, std::ranges::max(after));
  const auto range = [&](const std::vector<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    return named::amount(edition, field, least) + (least == most ? "" : "–" + named::amount(edition, field, most));
  };
  tweak.words = fmt::format("{} {} from {} to {}", verb, linked.what, range(before), range(after));
  return tweak;
}

class LeverList {
 public:
  LeverList(const Edition& edition, const Suspects& suspects)
      : edition_(edition), spec_(*edition.spec), suspects_(suspects) {
    for (const std::string& name : suspects.names) stems_.merge(stems_of(name));
    EditionData data = edition.data;
    for_each_printed_amount(spec_, data, [&](Money& printed) {
      const auto amount = static_cast<double>(printed);
      largest_amount_ = std::max(largest_amount_, amount);
      if (amount > 0 && (smallest_amount_ == 0 || amount < smallest_amount_)) smallest_amount_ = amount;
    });
  }

  void add_rules() {
    for (const FieldSpec& field : spec_.rules) {
      const bool shapes_the_game = field.name == "max_players" || field.name == "max_turns" || field.name == "spinner";
      if (!shapes_the_game && edition_.data.rules.has(field.name)) add_rule("rules.", field, edition_.data.rules);
    }
    const Record& values = edition_.data.section("values");
    for (const auto& value : values.values) add_rule("values.", FieldSpec::real(value.first, ""), values);
  }

  void add_decks() {
    for (const DeckSpec& deck : spec_.decks) {
      for (const FieldSpec& field : deck.fields) {
        if (!holds_numbers(field)) continue;
        const LinkedValues column = column_of(deck, field, "");
        if (deck.name == suspects_.deck) {
          add_own_deck(deck, column);
        } else if (suspects_.deck.empty() && (is_named(deck.name) || is_named(field.name))) {
          const LinkedValues flagged = column_of(deck, field, suspects_.card_flag);
          add_amount(flagged.values.empty() ? column : flagged, true);
        }
      }
    }
  }

  void add_spaces() {
    for (const std::vector<int>& road : suspects_.roads) {
      if (road.empty()) continue;
      add_amounts_on(road, fmt::format("from {} to {}", space(road.front()).id(), space(road.back()).id()));
      add_other_kinds(road);
    }
    std::vector<int> deciding;
    std::vector<int> paying;
    const std::string card = suspects_.card < 0 ? "" : edition_.data.deck(suspects_.deck)[suspects_.card].id();
    for (int row = 0; row < static_cast<int>(edition_.data.board.size()); ++row) {
      const std::string& kind = space(row).text("kind");
      if (kind == suspects_.decision || mentions(space(row), suspects_.decision) ||
          mentions(edition_.data.section("kinds." + kind), suspects_.decision))
        deciding.push_back(row);
      const std::string& payee = space(row).text(suspects_.deck);
      if (!payee.empty() && space(row).has("amount") && (card.empty() || payee == card)) paying.push_back(row);
    }
    add_amounts_on(deciding, "where it is offered");
    const std::string payees =
        card.empty() ? "a " + named::deck(suspects_.deck) : named::card(edition_, suspects_.deck, suspects_.card);
    add_amount(amounts_on(paying, fmt::format("the amounts on the {} spaces that pay {}", paying.size(), payees)),
               true);
  }

  std::vector<Lever> in_order() {
    constexpr std::size_t kMostLevers = 48;
    std::ranges::stable_sort(levers_, {},
                             [](const Lever& lever) { return std::pair(!lever.is_suspect, lever.reluctance); });
    levers_.resize(std::min(levers_.size(), kMostLevers));
    return levers_;
  }

 private:
  const Record& space(int row) const { return edition_.data.board[row]; }
  const KindSpec& kind_of(int row) const { return spec_.kinds[index_by_name(spec_.kinds, space(row).text("kind"))]; }

  bool is_named(const std::string& name) const {
    return std::ranges::any_of(stems_of(name), [&](const std::string& stem) { return stems_.contains(stem); });
  }

  // An own value is suspect, too, when the effect that holds the decision reads it.
  bool is_read_at_decision(const std::string& name) const {
    const auto reads = [&](const Record& record) {
      return mentions(record, suspects_.decision) && mentions(record, name);
    };
    return std::ranges::any_of(edition_.data.board, reads) ||
           std::ranges::any_of(edition_.data.sections, [&](const auto& section) { return reads(section.second); });
  }

  void add_rule(const std::string& part, const FieldSpec& field, const Record& record) {
    const std::string path = part + field.name;
    const bool is_suspect = is_named(field.name) || (part == "values." && is_read_at_decision(field.name));
    if (holds_numbers(field)) {
      std::string what = named::words(field.name);
      if (what.ends_with(" percent")) what.erase(what.rfind(' '));
      return add_amount({what, field, {{path, record.real(field.name)}}}, is_suspect);
    }
    std::vector<std::string> others = field.type == FieldSpec::Type::text ? field.choices : std::vector<std::string>{};
    if (!others.empty()) std::erase(others, record.text(field.name));
    if (field.type == FieldSpec::Type::flag) others = {record.flag(field.name) ? "false" : "true"};
    for (const std::string& other : others) {
      const std::string change = fmt::format("{}={}", path, other);
      Tweak tweak{{change}, "Changing one rule (" + named::rule_change(edition_, change) + ")"};
      levers_.push_back({0, {1}, [kept = std::move(tweak)](double /*step*/) { return kept; }, kOtherRule, is_suspect});
    }
  }

  // Adds a lever down and a lever up. Several values keep their proportions, and the steps are those of the largest.
  void add_amount(const LinkedValues& linked, bool is_suspect, const std::vector<double>& also_round = {}) {
    if (linked.values.empty()) return;
    const double from = linked.largest();
    const bool is_alone = linked.values.size() == 1;
    for (const bool outward : {false, true}) {
      Lever lever{.from = from,
                  .reluctance = (is_suspect ? 0 : kOtherRule) + (is_alone ? 0 : kSeveralValues),
                  .is_suspect = is_suspect,
                  .is_amount = true,
                  .is_whole = linked.field.type != FieldSpec::Type::real};
      lever.steps = steps_of(lever, linked.field, outward, also_round);
      lever.at = [&edition = edition_, linked, from](double to) {
        return tweak_of(edition, linked, to < from ? "Lowering" : "Raising",
                        [&](double value) { return value == from ? to : to_two_digits(value * to / from); });
      };
      if (!lever.steps.empty() && (from != 0 || is_alone)) levers_.push_back(std::move(lever));
    }
  }

  std::vector<double> steps_of(const Lever& lever, const FieldSpec& field, bool outward,
                               const std::vector<double>& also_round) const {
    constexpr double kFinest = 1e-4;
    constexpr double kSmallCount = 12;
    const double size = std::abs(lever.from);
    double far = size * (lever.is_suspect ? 20 : 4);
    if (size == 0 && lever.is_suspect) far = field.money || field.own ? largest_amount_ : kSmallCount;
    if (field.name.ends_with("percent") && size <= 100) far = 100;
    for (const double other : also_round) far = std::max(far, std::abs(other));
    const double high = outward ? far * (1 + kFinest) : size;
    // Nobody would print $2 in a game of thousands.
    const bool is_money = named::is_money(field, high) && high >= smallest_amount_;
    const double low = outward && size > 0 ? size : std::max(high * kFinest, is_money ? smallest_amount_ / 11 : 0);
    if (high <= 0 || (outward && far <= size)) return {};
    std::vector<double> steps = ladder_between(low, high, {10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90}, lever.is_whole);
    for (const double other : also_round) {
      if (std::abs(other) > low && std::abs(other) < high) steps.push_back(std::abs(other));
    }
    if (!outward) steps.push_back(0);
    std::ranges::sort(steps, {}, [&](double step) { return std::abs(step - size); });
    steps.erase(std::ranges::unique(steps).begin(), steps.end());
    // A count that has nothing to do with the fault makes another game if it moves far.
    if (!lever.is_suspect && lever.is_whole && size <= kSmallCount && !steps.empty()) steps.resize(1);
    for (double& step : steps) step = lever.from < 0 ? 0 - step : step;
    return steps;
  }

  // Of the cards that have `flag`, or of all.
  LinkedValues column_of(const DeckSpec& deck, const FieldSpec& field, const std::string& flag) const {
    LinkedValues linked{
        fmt::format("the {} on the {} cards{}", field.name == deck.name ? "amounts" : named::words(field.name),
                    named::deck(deck.name), flag.empty() ? "" : " that need a " + flag),
        field};
    for (const Record& card : edition_.data.deck(deck.name)) {
      if (card.has(field.name) && (flag.empty() || card.flag(flag)))
        linked.values.emplace_back(fmt::format("decks.{}.{}.{}", deck.name, card.id(), field.name),
                                   card.real(field.name));
    }
    return linked;
  }

  void add_own_deck(const DeckSpec& deck, const LinkedValues& column) {
    std::vector<double> values;
    values.reserve(column.values.size());
    for (const auto& value : column.values) values.push_back(value.second);
    if (suspects_.card < 0) return add_narrowing(column, values);
    const Record& card = edition_.data.deck(deck.name)[suspects_.card];
    const std::string& key = column.field.name;
    if (!card.has(key)) return;
    add_amount({"its " + named::words(key),
                column.field,
                {{fmt::format("decks.{}.{}.{}", deck.name, card.id(), key), card.real(key)}}},
               true, values);
  }

  // A deck keeps some of its variety, unless all but two of its cards are alike already.
  void add_narrowing(const LinkedValues& column, std::vector<double> values) {
    std::ranges::sort(values);
    if (values.empty() || values.front() == values.back()) return;
    const double middle = values[values.size() / 2];
    Lever lever{.from = 1, .steps = {0.75, 0.5, 0.25}, .reluctance = kSeveralValues};
    if (std::ranges::count(values, middle) + 2 >= std::ssize(values)) lever.steps.push_back(0);
    lever.at = [&edition = edition_, column, middle](double part) {
      return tweak_of(edition, column, "Narrowing", [&](double value) {
        return part == 0 || value == middle ? middle : to_two_digits(std::lerp(middle, value, part));
      });
    };
    levers_.push_back(std::move(lever));
  }

  LinkedValues amounts_on(const std::vector<int>& rows, std::string what) const {
    if (rows.empty()) return {};
    LinkedValues linked{rows.size() == 1 ? "the amount on " + named::space(edition_, rows.front()) : std::move(what),
                        FieldSpec::amount("amount", "")};
    for (const int row : rows)
      linked.values.emplace_back("board." + space(row).id() + ".amount", space(row).real("amount"));
    return linked;
  }

  // The largest few alone, and then those of each kind together.
  void add_amounts_on(std::vector<int> rows, const std::string& where) {
    constexpr std::size_t kMostAlone = 3;
    std::erase_if(rows, [&](int row) { return !space(row).has("amount"); });
    std::ranges::stable_sort(rows, {}, [&](int row) { return -std::abs(space(row).real("amount")); });
    std::map<std::string, std::vector<int>> by_kind;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      if (index < kMostAlone) add_amount(amounts_on({rows[index]}, ""), true);
      by_kind[space(rows[index]).text("kind")].push_back(rows[index]);
    }
    for (const auto& [kind, alike] : by_kind) {
      const std::string what =
          fmt::format("the amounts on the {} {} spaces {}", alike.size(), named::quoted(named::words(kind)), where);
      if (alike.size() > 1) add_amount(amounts_on(alike, what), true);
    }
  }

  // Blanks more and more spaces of one kind, makes pay days of blank ones, or makes them pay out.
  void add_other_kinds(const std::vector<int>& road) {
    std::map<std::string, std::vector<int>> by_kind;
    for (const int row : road) {
      if (!kind_of(row).landmark) by_kind[kind_of(row).name].push_back(row);
    }
    for (const auto& [kind, rows] : by_kind) {
      if (kind == "pay") add_windfall(rows);
      if (kind == "plain") {
        add_windfall({rows.back()});
        add_change_of_kind(rows, "pay_day");
      } else if (!space(rows.front()).has("amount")) {
        add_change_of_kind(rows, "plain");
      }
    }
  }

  static Tweak change_of_kind(const Edition& edition, std::span<const int> rows, const std::string& kind) {
    const std::vector<Record>& board = edition.data.board;
    Tweak tweak;
    std::vector<std::string> ids;
    for (const int row : rows) {
      ids.push_back(board[row].id());
      tweak.changes.push_back(fmt::format("board.{}.kind={}", ids.back(), kind));
    }
    tweak.words =
        fmt::format("Turning {} from {} to {}",
                    ids.size() == 1 ? named::space(edition, rows.front()) : "spaces " + named::listed(ids),
                    named::quoted(named::words(board[rows.front()].text("kind"))), named::quoted(named::words(kind)));
    return tweak;
  }

  void add_change_of_kind(const std::vector<int>& rows, const std::string& kind) {
    Lever lever{.steps = std::vector<double>(rows.size()), .reluctance = kOtherKind};
    std::iota(lever.steps.begin(), lever.steps.end(), 1);
    lever.at = [&edition = edition_, rows, kind](double count) {
      return change_of_kind(edition, std::span(rows).first(static_cast<std::size_t>(count)), kind);
    };
    levers_.push_back(std::move(lever));
  }

  void add_windfall(const std::vector<int>& rows) {
    const FieldSpec field = FieldSpec::amount("amount", "");
    Lever lever{.reluctance = kOtherKind + 1, .is_amount = true};
    lever.steps = steps_of(lever, field, true, {});
    lever.at = [&edition = edition_, rows, field](double amount) {
      Tweak tweak = change_of_kind(edition, rows, "collect");
      for (const int row : rows)
        tweak.changes.push_back(fmt::format("board.{}.amount={}", edition.data.board[row].id(), plain_number(amount)));
      tweak.words += fmt::format(" ({})", named::amount(edition, field, amount));
      return tweak;
    };
    if (index_by_name(spec_.kinds, "collect") >= 0 && !lever.steps.empty()) levers_.push_back(std::move(lever));
  }

  const Edition& edition_;
  const GameSpec& spec_;
  const Suspects& suspects_;
  std::set<std::string> stems_;
  double smallest_amount_ = 0;
  double largest_amount_ = 0;
  std::vector<Lever> levers_;
};

}  // namespace

std::vector<double> Lever::finer_steps(double near, double far) const {
  constexpr double kFinest = 0.1;
  const auto [low, high] = std::ranges::minmax({std::abs(near), std::abs(far)});
  std::vector<int> leading(90);
  std::iota(leading.begin(), leading.end(), 10);
  std::vector<double> finer;
  if (is_amount) finer = ladder_between(std::max(low, high * kFinest), high, leading, is_whole);
  if (std::abs(far) < std::abs(near)) std::ranges::reverse(finer);
  for (double& step : finer) step = from < 0 ? -step : step;
  finer.push_back(far);
  return finer;
}

std::vector<Lever> levers_for(const Edition& edition, const Suspects& suspects) {
  LeverList list(edition, suspects);
  list.add_decks();
  list.add_spaces();
  list.add_rules();
  return list.in_order();
}

}  // namespace lifesim
