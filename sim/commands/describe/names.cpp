#include "sim/commands/describe/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "engine/core/board_links.h"
#include "sim/report/wording.h"

namespace lifesim::named {
namespace {

// 20,000 from salary-20k, and 0 from an id that ends in no amount, such as job-3.
double amount_in_id(const std::string& id) {
  const bool thousands = id.ends_with('k');
  const std::string stem = id.substr(0, id.size() - (thousands ? 1 : 0));
  const std::string digits = stem.substr(stem.find_last_not_of("0123456789") + 1);
  return thousands || digits.size() >= 3 ? std::strtod(digits.c_str(), nullptr) * (thousands ? 1000 : 1) : 0;
}

bool is_a_word(const std::string& id) { return id.find_first_of("0123456789") == std::string::npos; }

// An id with no number in it would read as part of the sentence.
std::string space_id(const Record& space) { return is_a_word(space.id()) ? quoted(space.id()) : space.id(); }

std::string own_name(const Record& space) { return quoted(space.label()); }

std::string stretch_words(const Edition& edition, const std::vector<int>& road) {
  const std::vector<Record>& board = edition.data.board;
  if (road.size() == 1) return "space " + space_id(board[road.front()]);
  return fmt::format("spaces {} to {}", space_id(board[road.front()]), space_id(board[road.back()]));
}

}  // namespace

std::string words(std::string_view id) {
  std::string text(id);
  std::ranges::replace_if(text, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  return text;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string uncapitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(text[0])));
  return text;
}

std::string quoted(const std::string& text) { return "“" + text + "”"; }

std::string listed(const std::vector<std::string>& items, std::string_view last) {
  std::string text;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index > 0) text += index + 1 == items.size() ? fmt::format(" {} ", last) : ", ";
    text += items[index];
  }
  return text;
}

// An edition does not say which of its own numbers are money, but counts and spins are small.
bool is_money(const FieldSpec& field, double value) {
  constexpr double kLeastMoney = 100;
  return field.money || ((field.own || field.type == FieldSpec::Type::real) && std::abs(value) >= kLeastMoney);
}

std::string amount(const Edition& edition, const FieldSpec& field, double value) {
  if (field.name.ends_with("percent")) return report::money_text(value, "") + "%";
  return report::money_text(value, is_money(field, value) ? edition.currency : "");
}

std::string deck(std::string_view name) {
  std::string text = words(name);
  if (text.ends_with("ies")) return text.replace(text.size() - 3, 3, "y");
  const bool is_plural = text.size() > 3 && text.ends_with('s') && !text.ends_with("ss") && !text.ends_with("us");
  return is_plural && text != "news" ? text.substr(0, text.size() - 1) : text;
}

std::string card(const Edition& edition, std::string_view deck, int row) {
  const Record& record = edition.data.deck(deck)[row];
  if (!record.text("name").empty()) return record.text("name");
  const double in_id = amount_in_id(record.id());
  for (const FieldSpec& field : edition.spec->decks[index_by_name(edition.spec->decks, deck)].fields) {
    if (in_id == 0 || field.type != FieldSpec::Type::number || !record.has(field.name)) continue;
    const std::string kind = record.has("kind") ? capitalised(words(record.text("kind"))) + " " : "";
    const double value = record.real(field.name);
    const auto is_twin = [&](const Record& other) {
      return &other != &record && other.real(field.name) == value && other.text("kind") == record.text("kind");
    };
    const bool needs_id = value != in_id || std::ranges::any_of(edition.data.deck(deck), is_twin);
    return kind + amount(edition, field, value) + (needs_id ? " (" + record.id() + ")" : "");
  }
  return capitalised(words(record.id()));
}

std::string space(const Edition& edition, int row) {
  const Record& record = edition.data.board[row];
  if (record.text("name").empty()) return "space " + space_id(record);
  if (is_a_word(record.id())) return own_name(record);
  return fmt::format("{} (space {})", quoted(record.text("name")), record.id());
}

std::string fork(const Edition& edition, int row) {
  constexpr std::array kOrdinals{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"};
  const auto is_fork = [](const Record& record) { return record.texts("next").size() > 1; };
  const std::vector<Record>& board = edition.data.board;
  const auto forks = static_cast<std::size_t>(std::ranges::count_if(board, is_fork));
  if (is_a_word(board[row].id())) return "the fork at " + own_name(board[row]);
  if (board[row].has("name") || forks > kOrdinals.size() || !is_fork(board[row]))
    return "the fork at " + space(edition, row);
  if (forks == 1) return "the fork";
  return fmt::format("the {} fork", kOrdinals[std::count_if(board.begin(), board.begin() + row, is_fork)]);
}

std::string branch(const Edition& edition, int fork, int first) {
  const Links links = link_rows(edition.data.board, edition.spec->loop);
  const std::vector<int>& starts = links[fork];
  const auto index = static_cast<std::size_t>(std::ranges::find(starts, first) - starts.begin());
  if (index == starts.size()) return "the road to " + space(edition, first);
  const std::vector<std::vector<int>> roads = separate_roads(links, starts);
  const std::vector<int>& road = roads[index];
  if (road.empty()) return "the short cut to " + space(edition, first);
  const bool has_length = roads.size() == 2 && roads[0].size() != roads[1].size();
  const std::string way = !has_length                             ? "the road"
                          : road.size() < roads[1 - index].size() ? "the short road"
                                                                  : "the long road";
  const Record& start = edition.data.board[first];
  if (is_a_word(start.id())) return fmt::format("{} through {}", way, own_name(start));
  if (start.has("name")) return fmt::format("{} through {} ({})", way, own_name(start), stretch_words(edition, road));
  return fmt::format(fmt::runtime(has_length ? "{} ({})" : "{} through {}"), way, stretch_words(edition, road));
}

std::string rule_change(const Edition& edition, const std::string& change) {
  const std::size_t dot = change.find('.');
  const std::size_t equals = change.find('=');
  if (equals == std::string::npos || dot > equals) return change;
  const std::string key = change.substr(dot + 1, equals - dot - 1);
  const std::string to = change.substr(equals + 1);
  const Record& record = change.starts_with("rules.") ? edition.data.rules : edition.data.section("values");
  if (!record.has(key)) return change;
  const Value& value = record.values.find(key)->second;
  const std::string name = capitalised(words(key));
  if (std::holds_alternative<bool>(value)) return name + (to == "true" ? " switched on" : " switched off");
  if (std::holds_alternative<std::string>(value))
    return fmt::format("{} from {} to {}", name, quoted(words(record.text(key))), quoted(words(to)));
  const int rule = change.starts_with("rules.") ? index_by_name(edition.spec->rules, key) : -1;
  const FieldSpec field = rule < 0 ? FieldSpec::real(key, "") : edition.spec->rules[rule];
  return fmt::format("{} from {} to {}", name, amount(edition, field, record.real(key)),
                     amount(edition, field, std::strtod(to.c_str(), nullptr)));
}

}  // namespace lifesim::named
