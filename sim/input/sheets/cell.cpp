#include "sim/input/sheets/cell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "engine/language/effect.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"
#include "sim/text/utf8.h"

namespace lifesim {
namespace {

// Export writes an apostrophe before text that would pass for a formula or an error, and outside spaces that would be
// trimmed. Text that already has such an apostrophe gets another, so that reading can always remove exactly one.
bool front_needs_guard(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  return leading_space(text) > 0 || text.substr(0, 1).find_first_of("=+-@") == 0 || is_error_text(text);
}

bool back_needs_guard(std::string_view text) {
  return trailing_space(text.substr(0, text.find_last_not_of('\'') + 1)) > 0;
}

std::string guarded(const std::string& text, CellFor use) {
  const bool is_safe = use == CellFor::workbook && text.find_first_of("=+-@") == 0;
  return (front_needs_guard(text) && !is_safe ? "'" : "") + text + (back_needs_guard(text) ? "'" : "");
}

std::string_view unguarded(std::string_view text) {
  text = trim_spaces(text);
  if (text.starts_with('\'') && front_needs_guard(text)) text.remove_prefix(1);
  if (text.ends_with('\'') && back_needs_guard(text)) text.remove_suffix(1);
  return text;
}

// Takes the text up to the next bar. In an item, a bar is written \| and a backslash may be written \\.
std::string take_list_item(std::string_view& text) {
  std::string item;
  while (!text.empty() && text.front() != '|') {
    if (text.starts_with("\\|") || text.starts_with("\\\\")) text.remove_prefix(1);
    item += text.front();
    text.remove_prefix(1);
  }
  if (!text.empty()) text.remove_prefix(1);
  return item;
}

std::string list_item_of(std::int64_t number, CellFor use) { return guarded(std::to_string(number), use); }

std::string list_item_of(const std::string& text, CellFor use) {
  std::string item;
  for (const char letter : guarded(text, use)) {
    if (letter == '|' || letter == '\\') item += '\\';
    item += letter;
  }
  return item;
}

Reading read_flag_cell(std::string_view text) {
  const std::string word = loose_spelling(text);
  for (const char* yes : {"true", "yes", "y", "1", "x", "wahr", "vrai", "verdadero"}) {
    if (word == yes && !text.starts_with('-')) return {true};
  }
  for (const char* no : {"false", "no", "n", "0", "falsch", "faux", "falso"}) {
    if (word == no) return {false};
  }
  return {std::nullopt, in_quotes(text) + " is not true or false", "Use true, false, yes or no."};
}

Reading read_text_cell(std::string_view text, const FieldSpec& field) {
  if (!field.choices.empty() && std::find(field.choices.begin(), field.choices.end(), text) == field.choices.end()) {
    const std::string word = loose_spelling(text);
    for (const std::string& choice : field.choices) {
      if (loose_spelling(choice) == word) return read_value(choice, field);
    }
  }
  return read_value(text, field);
}

template <class Item, class ReadItem>
Reading read_list_cell(std::string_view text, const FieldSpec& field, const ReadItem& read_item) {
  constexpr std::size_t kMostItems = 1000;
  std::vector<Item> items;
  while (!text.empty()) {
    const std::string item = take_list_item(text);
    if (unguarded(item).empty()) continue;
    if (items.size() == kMostItems) return {std::nullopt, "the list is past the limit of 1,000 items", "Shorten it."};
    Reading reading = read_item(unguarded(item));
    if (!reading.value) return reading;
    items.push_back(std::get<Item>(std::move(*reading.value)));
  }
  return items.empty() && !field.required ? Reading{} : Reading{std::move(items)};
}

Reading read_number_cell(const GridCell& cell, const FieldSpec& field, DecimalMark mark) {
  const double number = read_real(cell.text).value_or(0);
  const bool wants_whole = field.type == FieldSpec::Type::number || field.type == FieldSpec::Type::numbers;
  if (cell.holds == GridCell::Holds::percentage && field.type != FieldSpec::Type::real) {
    const std::string percent = fmt::format("{:.15g}", number * 100);
    if (wants_whole && field.name.ends_with("percent")) return read_value(read_real(percent).value_or(number), field);
    return {std::nullopt, fmt::format("the cell holds the percentage {}%", percent),
            fmt::format("Format it as {} and type it again.", wants_whole ? "a number" : "Text")};
  }
  if (wants_whole && cell.is_formula && number != std::trunc(number))
    return {std::nullopt, fmt::format("the formula gives {}, which is not a whole number", cell.text),
            "Put ROUND(..., 0) round it."};
  return wants_whole ? read_value(number, field) : read_cell(cell.text, field, mark);
}

}  // namespace

std::string loose_spelling(std::string_view word) {
  std::string loose;
  while (!word.empty()) {
    const std::size_t space = leading_space(word);
    const auto letter = static_cast<unsigned char>(word.front());
    if (space == 0 && letter != '-' && letter != '_') loose += static_cast<char>(std::tolower(letter));
    word.remove_prefix(std::max<std::size_t>(space, 1));
  }
  return loose;
}

const FieldSpec* field_headed(const Fields& fields, std::string_view heading) {
  const std::string word = loose_spelling(heading);
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const FieldSpec& field) { return loose_spelling(field.name) == word; });
  return found == fields.end() ? nullptr : &*found;
}

bool heads_remarks(std::string_view heading) {
  std::string word = loose_spelling(heading);
  if (word.ends_with('s')) word.pop_back();
  return word == "note" || word == "comment" || word == "remark";
}

bool is_error_text(std::string_view text, bool is_computed) {
  // In English, German, French, Spanish, Italian, Portuguese, Dutch and Russian.
  constexpr std::string_view kErrors =
      "#REF! #DIV/0! #VALUE! #NAME? #NUM! #NULL! #N/A #ERROR! #SPILL! #CALC! #FIELD! #BLOCKED! #CONNECT! #BUSY! "
      "#UNKNOWN! #GETTING_DATA #BEZUG! #WERT! #ZAHL! #NV #VALEUR! #NOM? #NOMBRE! #¡REF! #¡DIV/0! #¡VALOR! #¿NOMBRE? "
      "#¡NUM! #N/D #RIF! #VALORE! #NOME? #VALOR! #NÚM! #VERW! #DEEL/0! #WAARDE! #NAAM? #GETAL! #N/B #ССЫЛКА! #ДЕЛ/0! "
      "#ЗНАЧ! #ИМЯ? #ЧИСЛО! #Н/Д ";
  if (text.starts_with("Err:")) return text.size() == 7 && read_real(text.substr(4));
  if (!text.starts_with('#') || text.find(' ') != std::string_view::npos) return false;
  const bool has_shape = text.size() > 3 && (text.ends_with('!') || text.ends_with('?'));
  return (is_computed && has_shape) || kErrors.find(std::string(text) + ' ') != std::string_view::npos;
}

bool is_effect(std::string_view text) {
  try {
    return !parse_effect(text).empty();
  } catch (const TextError&) {
    return false;
  }
}

std::vector<std::string> items_without_bars(std::string_view text) {
  const char* separators = text.find_first_of(",;/") == std::string_view::npos ? " " : ",;/";
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view item = trim_spaces(text.substr(0, end)); !item.empty()) items.emplace_back(item);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

Reading read_cell(std::string_view text, const FieldSpec& field, DecimalMark mark) {
  const auto number = [&](std::string_view item) { return read_typed_number(item, field, mark); };
  if (unguarded(text).empty()) return read_value("", field);
  switch (field.type) {
    case FieldSpec::Type::number: {
      const Reading reading = number(unguarded(text));
      const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte > 0x7f; };
      if (!reading.value && field.takes_words && std::ranges::any_of(unguarded(text), is_letter))
        return read_text_cell(unguarded(text), FieldSpec::text(field.name, field.meaning));
      const Reading flag = field.own && !reading.value ? read_flag_cell(unguarded(text)) : Reading{};
      return flag.value ? read_value(std::get<bool>(*flag.value), field) : reading;
    }
    case FieldSpec::Type::flag: return read_flag_cell(unguarded(text));
    case FieldSpec::Type::real: {
      const std::optional<double> real = read_real(unguarded(text));
      return real ? read_value(*real, field) : number(unguarded(text));
    }
    case FieldSpec::Type::script:
    case FieldSpec::Type::text: return read_text_cell(unguarded(text), field);
    case FieldSpec::Type::numbers: return read_list_cell<std::int64_t>(text, field, number);
    case FieldSpec::Type::texts: break;
  }
  const FieldSpec one_text = FieldSpec::text(field.name, field.meaning, field.choices);
  const auto is_valid = [&](const std::string& item) { return read_text_cell(item, one_text).value.has_value(); };
  return read_list_cell<std::string>(text, field, [&](std::string_view item) {
    Reading reading = read_text_cell(item, one_text);
    const std::vector<std::string> parts = reading.value ? std::vector<std::string>() : items_without_bars(item);
    if (parts.size() > 1 && std::ranges::all_of(parts, is_valid)) reading.fix = "Put | between the items of a list.";
    return reading;
  });
}

Reading read_cell(const GridCell& cell, const FieldSpec& field, DecimalMark mark) {
  const bool wants_number = field.type == FieldSpec::Type::number || field.type == FieldSpec::Type::real;
  const auto turned_into = [&](const std::string& what) {
    return Reading{std::nullopt, "the spreadsheet has turned what was typed here into " + what,
                   wants_number ? "Format the cell as a number, and type it again."
                                : "Format the column as Text, and type it again."};
  };
  // A CSV file, a pasted value and some programs keep an error only as its text.
  switch (is_error_text(cell.text, cell.is_formula) ? GridCell::Holds::error : cell.holds) {
    case GridCell::Holds::number:
    case GridCell::Holds::percentage: return read_number_cell(cell, field, mark);
    case GridCell::Holds::date: return turned_into("the date " + excerpt(cell.text));
    case GridCell::Holds::time: return turned_into("a time of day");
    case GridCell::Holds::error:
      return {std::nullopt, "the cell shows the error " + in_quotes(cell.text), "Fix its formula, or type the value."};
    case GridCell::Holds::uncalculated_formula:
      return {std::nullopt, "the formula has no stored value",
              "Open the workbook in a spreadsheet, recalculate it and save it."};
    case GridCell::Holds::text: break;
  }
  return read_cell(cell.text, field, mark);
}

std::string cell_of(const Value& value, CellFor use) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  if (const auto* real = std::get_if<double>(&value)) return Json(*real).dump();
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* text = std::get_if<std::string>(&value)) return guarded(*text, use);
  const auto joined = [&](const auto& items) {
    std::string cell;
    for (const auto& item : items) cell += (cell.empty() ? "" : "|") + list_item_of(item, use);
    return cell.empty() ? "|" : cell;  // a blank cell would be a missing key
  };
  const auto* numbers = std::get_if<std::vector<std::int64_t>>(&value);
  return numbers != nullptr ? joined(*numbers) : joined(std::get<std::vector<std::string>>(value));
}

}  // namespace lifesim
