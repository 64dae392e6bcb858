// An edition written out, as JSON, as sheets or as a workbook.
#include "sim/input/editions/edition_export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/games/specs.h"
#include "sim/input/editions/edition_reader.h"
#include "sim/input/json/json_parser.h"
#include "sim/input/json/json_text.h"
#include "sim/input/sheets/cell.h"
#include "sim/input/sheets/footers.h"
#include "sim/input/workbooks/book_writer.h"

namespace lifesim {
namespace {

Json lines_of(const std::string& script) {
  if (script.find('\n') == std::string::npos) return script;
  Json lines = Json::array();
  for (std::size_t start = 0, end = 0; start <= script.size(); start = end + 1) {
    end = std::min(script.find('\n', start), script.size());
    lines.push_back(script.substr(start, end - start));
  }
  return lines;
}

Json record_to_json(const Record& record, const Fields& fields) {
  JsonMembers members;
  for (const FieldSpec& field : fields) {
    const auto found = record.values.find(field.name);
    if (found == record.values.end()) continue;
    members.emplace_back(
        field.name, field.type == FieldSpec::Type::script ? lines_of(record.text(field.name)) : json_of(found->second));
  }
  return object_of(std::move(members));
}

void add_sections(JsonMembers& file, const EditionData& data) {
  const auto json_of_section = [&](const std::string& name) {
    return record_to_json(data.section(name), own::section_fields(name, data.section(name)));
  };
  for (const std::string_view name : own::kSections) {
    if (!data.section(name).values.empty()) file.emplace_back(name, json_of_section(std::string(name)));
  }
  JsonMembers kinds;
  for (const std::string& kind : own::own_kind_names(data))
    kinds.emplace_back(kind, json_of_section(own::kind_section(kind)));
  if (!kinds.empty()) file.emplace_back("kinds", object_of(std::move(kinds)));
}

// Own rules have many keys, so a sheet gets a column only for those in use.
Fields without_unused_keys(Fields fields, const std::vector<Record>& rows, const Fields& of_game) {
  std::erase_if(fields, [&](const FieldSpec& field) {
    return find_field(of_game, field.name) == nullptr &&
           std::ranges::none_of(rows, [&](const Record& row) { return row.has(field.name); });
  });
  return fields;
}

// `write_part` gives the JSON that stands for the board or a deck.
template <class WritePart>
Json edition_file_json(const Edition& edition, const WritePart& write_part) {
  const GameSpec& spec = *edition.spec;
  JsonMembers file = {{"format", kEditionFormat}, {"game", spec.name}, {"name", edition.name}};
  if (edition.title != edition.name) file.emplace_back("title", edition.title);
  if (!edition.currency.empty()) file.emplace_back("currency", edition.currency);
  if (!edition.provenance.empty()) file.emplace_back("provenance", edition.provenance);
  if (!edition.lineup.empty()) file.emplace_back("lineup", edition.lineup);
  if (!edition.intended.empty()) file.emplace_back("intended", edition.intended);
  file.emplace_back("rules", record_to_json(edition.data.rules, spec.rules));
  add_sections(file, edition.data);
  file.emplace_back("board", write_part("board", edition.data.board,
                                        without_unused_keys(board_fields(spec), edition.data.board,
                                                            board_fields(game_named(spec.name)))));
  JsonMembers decks;
  for (const DeckSpec& deck : spec.decks) {
    const std::vector<Record>& cards = edition.data.deck(deck.name);
    decks.emplace_back(deck.name, write_part(deck.name, cards,
                                             without_unused_keys(card_fields(deck), cards,
                                                                 card_fields(deck.own ? DeckSpec{} : deck))));
  }
  file.emplace_back("decks", object_of(std::move(decks)));
  return object_of(std::move(file));
}

// A workbook keeps it among its rules.
Json with_secret_on_top(Json file) {
  if (!file["rules"].contains("secret")) return file;
  file["secret"] = Json(file["rules"]["secret"]);
  file["rules"].erase("secret");
  return file;
}

// Some spreadsheets also split at semicolons and tabs.
std::string quoted_for_sheet(const std::string& cell) {
  if (cell.find_first_of(",;\t\"\n") == std::string::npos) return cell;
  std::string field = "\"";
  for (const char letter : cell) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

// A count of 1 tells the reader that a row which looks like a footer is a card after all.
std::vector<Record> unlike_footers(const std::vector<Record>& rows) {
  std::vector<Record> marked = rows;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (footer_in(rows[index], {std::span(marked).first(index), std::span(rows).subspan(index + 1)}))
      marked[index].values.emplace("count", std::int64_t{1});
  }
  return marked;
}

std::string sheet_text(const std::vector<Record>& rows, const Fields& fields) {
  std::string text = fmt::format("{}\n", fmt::join(names_of(fields), ","));
  for (const Record& row : unlike_footers(rows)) {
    for (const FieldSpec& field : fields) {
      const auto found = row.values.find(field.name);
      if (found != row.values.end()) text += quoted_for_sheet(cell_of(found->second));
      text += &field == &fields.back() ? '\n' : ',';
    }
  }
  // Excel takes a file without a byte-order mark for Windows-1252.
  const bool ascii = std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; });
  return ascii ? text : "\xef\xbb\xbf" + text;
}

}  // namespace

Json edition_to_json(const Edition& edition) {
  return with_secret_on_top(edition_file_json(edition, [](std::string_view, const auto& rows, const Fields& fields) {
    Json list = Json::array();
    for (const Record& row : rows) list.push_back(record_to_json(row, fields));
    return list;
  }));
}

std::vector<std::pair<std::string, std::string>> edition_sheets(const Edition& edition) {
  std::vector<std::pair<std::string, std::string>> files = {{"edition.json", ""}};
  const Json json = edition_file_json(edition, [&](std::string_view name, const auto& rows, const Fields& fields) {
    files.emplace_back(fmt::format("{}.csv", name), sheet_text(rows, fields));
    return Json(files.back().first);
  });
  files.front().second = json_text(with_secret_on_top(json));
  return files;
}

std::string edition_workbook(const Edition& edition) {
  std::vector<BookTable> tables;
  const Json json = edition_file_json(edition, [&](std::string_view name, const auto& rows, const Fields& fields) {
    tables.push_back({std::string(name), unlike_footers(rows), fields});
    return Json();
  });
  return xlsx_of_edition(edition, json, tables);
}

}  // namespace lifesim
