#include "sim/commands/setup/variant.h"

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/input/editions/changes.h"
#include "sim/input/json/given_files.h"

namespace lifesim {
namespace {

bool is_built_in_name(const std::string& word) { return std::ranges::count(built_in_editions(), word) > 0; }

Json listed_changes(const Edition& edition) {
  return edition.provenance.contains("changes") ? edition.provenance["changes"] : Json::array();
}

bool set_gives(const Edition& base, const Json& set, const Edition& changed) {
  try {
    Draft draft{base, base.name};
    apply_variant_set(draft, set, base.name);
    return validated(std::move(draft)).hash == changed.hash;
  } catch (const InputError&) {
    return false;
  }
}

// What leads from the folder of --to, or else from here, to --edition. Empty if that is no file.
std::string extends_word(const Options& options) {
  std::string source = options.text("edition", kDefaultEdition);
  if (is_built_in_name(source)) return source;
  if (GivenFiles::is_literal(source)) return "";
  const std::filesystem::path folder = std::filesystem::path(options.text("to")).parent_path();
  const std::filesystem::path base = options.folder.path / source;
  std::error_code error;
  std::string word = std::filesystem::relative(base, "." / folder, error).generic_string();
  if (word.empty()) return std::filesystem::absolute(base).generic_string();
  return is_built_in_name(word) ? "./" + word : word;
}

}  // namespace

Json changes_since(const Edition& base, const Edition& changed) {
  Json changes = listed_changes(changed);
  changes.erase(changes.begin(), changes.begin() + static_cast<std::ptrdiff_t>(listed_changes(base).size()));
  return changes;
}

VariantWriter::VariantWriter(Options& options, const EditionPtr& edition, std::string name)
    : base_(options.has("set") ? options.edition(options.text("edition", kDefaultEdition), {}) : edition),
      extends_(extends_word(options)),
      name_(std::move(name)) {}

Json VariantWriter::file(const Edition& changed) const {
  Json set = Json::object();
  for (const Json& change : changes_since(*base_, changed)) set[change["path"].get<std::string>()] = change["to"];
  if (!extends_.empty() && set_gives(*base_, set, changed)) {
    Json variant{{"format", 1}, {"extends", extends_}, {"name", name_}, {"set", set}};
    if (changed.intended != base_->intended) variant["intended"] = changed.intended;
    return variant;
  }
  Edition whole = changed;
  whole.name = name_;
  return edition_to_json(whole);
}

}  // namespace lifesim
