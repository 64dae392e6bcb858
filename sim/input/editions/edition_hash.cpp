#include "sim/input/editions/edition_hash.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/language/scanner.h"
#include "engine/track/own_keys.h"
#include "sim/input/records/fields.h"

namespace lifesim {
namespace {

void append_canonical(std::string& out, std::int64_t number) { out += std::to_string(number); }
void append_canonical(std::string& out, double number) { out += fmt::format("{}", number); }
void append_canonical(std::string& out, bool flag) { out += flag ? "true" : "false"; }

// With its length in front, text needs no escapes.
void append_canonical(std::string& out, const std::string& text) {
  out.append(std::to_string(text.size())).append(":").append(text);
}

template <class Item>
void append_canonical(std::string& out, const std::vector<Item>& items) {
  for (const Item& item : items) {
    if (&item != items.data()) out += '|';
    append_canonical(out, item);
  }
}

void append_canonical_line(std::string& out, std::string_view part, const Record& record, const Fields& fields,
                           const Record* row_below = nullptr) {
  out += part;
  for (const auto& [key, value] : record.values) {
    const FieldSpec* field = find_field(fields, key);
    // An own value, counter or decision may be called `name` too, and none of those is plain text.
    const bool is_label = key == "name" && (field == nullptr || field->type == FieldSpec::Type::text);
    if (is_label || (field != nullptr && default_value(*field) == value)) continue;
    if (key == "next" && row_below != nullptr && record.texts(key) == std::vector{row_below->id()}) continue;
    out.append(" ").append(key).append("=");
    if (field != nullptr && field->type == FieldSpec::Type::script) {
      append_canonical(out, outline_of(record.text(key)).canonical);
    } else {
      std::visit([&](const auto& held) { append_canonical(out, held); }, value);
    }
  }
  out += '\n';
}

// A `count` of 1 can go unsaid here too, since an edition that reads it is not valid without it.
Record hashed_keys(Record section, bool as_first_hashed) {
  if (as_first_hashed) section.values.erase("name");
  if (section.number("count") == 1) section.values.erase("count");
  return section;
}

}  // namespace

std::string canonical_form(const GameSpec& spec, const EditionData& data, bool as_first_hashed) {
  std::string out = fmt::format("{}\n", spec.name);
  append_canonical_line(out, "rules", data.rules, spec.rules);
  const Fields space_fields = board_fields(spec);
  for (std::size_t row = 0; row < data.board.size(); ++row) {
    const std::size_t below = (row + 1) % data.board.size();
    append_canonical_line(out, "board", data.board[row], space_fields,
                          below > 0 || spec.loop ? &data.board[below] : nullptr);
  }
  for (const auto& [name, deck] : data.decks) {
    const Fields fields = card_fields(spec.decks[index_by_name(spec.decks, name)]);
    for (const Record& card : deck) append_canonical_line(out, "decks." + name, card, fields);
  }
  for (const auto& [name, section] : data.sections) {
    if (section.values.empty()) continue;
    append_canonical_line(out, name, hashed_keys(section, as_first_hashed), own::section_fields(name, section));
  }
  return out;
}

std::string edition_hash(const GameSpec& spec, const EditionData& data, bool as_first_hashed) {
  const std::string form = canonical_form(spec, data, as_first_hashed);
  return fmt::format("{:016x}", XXH64(form.data(), form.size(), 0));
}

}  // namespace lifesim
