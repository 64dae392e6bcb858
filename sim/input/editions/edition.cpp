// Finds an edition's file and follows `extends`.
#include "sim/input/editions/edition.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/games/specs.h"
#include "sim/input/editions/changes.h"
#include "sim/input/editions/differences.h"
#include "sim/input/editions/edition_reader.h"
#include "sim/input/editions/set_path.h"
#include "sim/input/json/embedded.h"
#include "sim/input/json/given_files.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_parser.h"
#include "sim/input/sheets/cell.h"
#include "sim/input/spreadsheets/spreadsheet.h"

namespace lifesim {
namespace {

constexpr std::size_t kLongestVariantChain = 32;
constexpr std::string_view kBuiltInFolder = "engine/editions/";
constexpr std::string_view kExampleFolder = "examples/";

[[noreturn]] void refuse_unknown_edition(const std::string& source, const std::filesystem::path& path,
                                         const std::string& where) {
  if (GivenFiles::hide_the_disk() && !where.empty())
    refuse(where + in_quotes(source), "there is no such file among those that were opened",
           "Open the variant together with it.");
  if (source.find_first_of("./") != std::string::npos) {
    refuse(where + path.string(), "there is no such file or folder", "Check the name and the folder.");
  }
  if (source == "track") {
    refuse(where + in_quotes(source), "that is the blank game, which has no board",
           "Start from an edition of it, such as life-2013.");
  }
  std::vector<std::string> known = built_in_editions();
  std::ranges::copy(example_editions(), std::back_inserter(known));
  refuse(where + in_quotes(source), "there is no built-in edition, file or folder of that name",
         suggest(source, known));
}

// The file's name or, for edition.json, its folder's.
std::string default_edition_name(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::string folder = std::filesystem::absolute(path, ignored).lexically_normal().parent_path().filename();
  return excerpt(path.filename() == "edition.json" && !folder.empty() ? folder : path.stem().string(), 255);
}

class EditionLoader {
 public:
  // `where` is empty, or names the `extends` that asks for the source and ends in ": ".
  void read_source(const std::string& source, const std::optional<InputFolder>& base, const std::string& where) {
    const std::string built_in = fmt::format("{}{}.json", kBuiltInFolder, source);
    const std::string example = fmt::format("{}{}.json", kExampleFolder, source);  // which gives way to the user's own
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.path == built_in || (file.path == example && !(base && input_exists(base->path / source))))
        return read({parse_json(file.text, source), source, source, std::nullopt});
    }
    if (!base)
      refuse(where + in_quotes(source), "only a built-in edition can be named here", "Give the whole edition.");

    std::filesystem::path path = base->path / source;
    if (source.empty() || !input_exists(path)) refuse_unknown_edition(source, base->noted(path), where);
    if (is_input_folder(path)) path /= "edition.json";
    if (loose_spelling(path.extension().string()) == ".csv") {
      refuse(where + path.string(), "a sheet is only part of an edition", "Name the folder that holds edition.json.");
    }
    enter(path, where);
    const bool named_as_workbook = has_spreadsheet_extension(path);
    const std::string bytes = read_file(base->noted(path), named_as_workbook ? kMaxSpreadsheetBytes : kMaxFileBytes);
    EditionFile file = named_as_workbook || starts_like_spreadsheet(bytes)
                           ? workbook_as_file(bytes, path, draft_)
                           : EditionFile{parse_json_noting_duplicates(bytes, path, draft_.errors), path};
    file.default_name = default_edition_name(path);
    file.folder = base->of(path);
    read(std::move(file));
  }

  void read(EditionFile file) {
    check_envelope(file, draft_.errors);
    if (!file.json.contains("extends")) {
      read_contents(file, draft_);
      read_description(file, draft_);
      // Built-in editions, and those inside results, have no folder, and keep the labels that they have.
      if (file.folder && draft_.complete) {
        for (const std::string& name : built_in_editions(draft_.edition.spec))
          mark_if_edited(draft_.edition, load_edition(name));
      }
      return;
    }
    read_base_of(file);
    read_description(file, draft_);
    read_additions(file, draft_);
    if (file.json.contains("set")) apply_variant_set(draft_, file.json["set"], file.label);
  }

  void mark_as_stored() { draft_.edition.is_stored = true; }

  Edition finish(const std::vector<std::string>& changes, const std::vector<std::string>& on_top = {}) {
    apply_set_words(draft_, changes);
    apply_set_words(draft_, on_top);
    return validated(std::move(draft_));
  }

 private:
  void enter(const std::filesystem::path& path, const std::string& where) {
    std::error_code ignored;
    for (const std::filesystem::path& earlier : chain_) {
      if (earlier != path && (GivenFiles::hide_the_disk() || !std::filesystem::equivalent(earlier, path, ignored)))
        continue;
      refuse(where + path.string(), "the variants extend each other in a cycle", "End the chain at a whole edition.");
    }
    if (chain_.size() == kLongestVariantChain) {
      refuse(where + path.string(), fmt::format("the chain of variants is past the limit of {}", kLongestVariantChain),
             "Merge some of them.");
    }
    chain_.push_back(path);
  }

  void read_base_of(const EditionFile& variant) {
    const Reading base = read_value(variant.json["extends"], FieldSpec::text("extends", ""));
    if (!base.value) {
      draft_.errors.add(variant.label + ": extends", base.problem, "Name a built-in edition, a file or a folder.");
      draft_.errors.throw_if_any();
    }
    read_source(std::get<std::string>(*base.value), variant.folder, variant.label + ": extends: ");
    const std::string game = optional_text(variant, "game", draft_.errors);
    if (!game.empty() && game != draft_.edition.spec->name) {
      draft_.errors.add(
          variant.label + ": game",
          fmt::format("it extends an edition of '{}', not of {}", draft_.edition.spec->name, in_quotes(game)),
          "Remove 'game'.");
    }
  }

  Draft draft_;
  std::vector<std::filesystem::path> chain_;
};

}  // namespace

std::vector<std::string> built_in_editions(const GameSpec* of_game) {
  std::vector<std::string> names;
  for (const GameSpec* game : game_specs()) {
    if (of_game != nullptr && of_game->name != game->name) continue;
    const std::string declaration = fmt::format("\"game\": \"{}\"", game->name);
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.path.starts_with(kBuiltInFolder) && file.text.find(declaration) != std::string_view::npos) {
        names.push_back(std::filesystem::path(file.path).stem());
      }
    }
  }
  return names;
}

std::vector<std::string> example_editions() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with(kExampleFolder)) names.push_back(std::filesystem::path(file.path).stem());
  }
  return names;
}

Edition load_edition(const std::string& source, const std::vector<std::string>& changes, const InputFolder& base,
                     const std::vector<std::string>& on_top) {
  EditionLoader loader;
  loader.read_source(source, base, "");
  return loader.finish(changes, on_top);
}

Edition edition_from_json(const Json& json, const std::string& file, bool is_stored) {
  EditionLoader loader;
  loader.read({json, file, default_edition_name(file), std::nullopt});
  if (is_stored) loader.mark_as_stored();
  return loader.finish({});
}

Edition change_edition(const Edition& edition, const std::vector<std::string>& changes) {
  if (changes.empty()) return edition;
  Draft draft{edition, edition.name};
  apply_set_words(draft, changes);
  return validated(std::move(draft));
}

std::vector<std::pair<std::string, Value>> values_at(const Edition& edition, const std::string& path) {
  const PathMatch match = PathFinder(edition).find(path);
  if (match.places.empty()) refuse(in_quotes(path), match.problem, match.fix);
  std::vector<std::pair<std::string, Value>> values;
  for (const Place& place : match.places) {
    std::optional<Value> value = value_at(edition.data, place, match.field);
    if (!value) refuse(in_quotes(path), "there is no value here", "Name a key that is set.");
    values.emplace_back(path_of(edition.data, place), std::move(*value));
  }
  return values;
}

std::string stand_ins(const Json& provenance) {
  const auto stands_in = [&](const char* part) { return provenance.contains(part) && provenance[part] == "stand-in"; };
  const bool some_cards = provenance.contains("cards") && provenance["cards"] == "partly stand-in";
  if (stands_in("board"))
    return stands_in("cards") ? "board and cards" : some_cards ? "board and cards (in part)" : "board";
  return stands_in("cards") ? "cards" : some_cards ? "cards (in part)" : "";
}

}  // namespace lifesim
