#include <fmt/ranges.h>

#include "sim/commands/core/describe_result.h"

#include "engine/core/errors.h"
#include "sim/commands/core/command.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/setup/corrections.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/input/editions/edition.h"

namespace lifesim {
namespace {

std::string plain_text(const Json& json) {
  if (json.is_null()) return "(none)";
  return json.is_string() ? json.get<std::string>() : json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string changes_text(const JsonReader& changes) {
  constexpr std::size_t kMostListed = 40;
  std::vector<std::string> listed;
  for (std::size_t index = 0; index < std::min(changes.json().size(), kMostListed); ++index) {
    const JsonReader change = changes.at(index);
    listed.push_back(change.has("path") && change.has("from") && change.has("to")
                         ? fmt::format("{} from {} to {}", plain_text(change["path"].json()),
                                       plain_text(change["from"].json()), plain_text(change["to"].json()))
                         : plain_text(change.json()));
  }
  if (changes.json().size() > kMostListed)
    listed.push_back(fmt::format("and {} more", changes.json().size() - kMostListed));
  return fmt::format("{}", fmt::join(listed, "; "));
}

std::string rules_text(const JsonReader& edition) {
  const JsonReader provenance = edition["provenance"];
  const bool changed = provenance.has("changes") && !provenance["changes"].json().empty();
  return edition["name"].text() + (changed ? ", with " + changes_text(provenance["changes"]) : "");
}

// An edited file can keep its name and list no changes, and then only the hash tells it from the original.
std::string both_rules_text(const JsonReader& a, const JsonReader& b) {
  const bool needs_hash = a["hash"].text() != b["hash"].text() && rules_text(a) == rules_text(b);
  const auto words = [&](const JsonReader& edition) {
    return rules_text(edition) + (needs_hash ? fmt::format(" (hash {})", edition["hash"].text()) : "");
  };
  return fmt::format("A plays {}. B plays {}.{}", words(a), words(b),
                     needs_hash ? " They share a name, but their rules, boards or cards differ." : "");
}

void add_provenance(const JsonReader& edition, const std::string& label, report::Document& document) {
  const std::string name =
      fmt::format("{} ({}, hash {})", edition["name"].text(), edition["game"].text(), edition["hash"].text());
  const auto is_listed = [&](const auto& entry) { return entry.second == name; };
  if (std::ranges::any_of(document.provenance, is_listed)) return;
  document.provenance.emplace_back(label, name);
  const JsonReader provenance = edition["provenance"];
  for (const auto& entry : provenance.json().items()) {
    const bool lists_changes = entry.key() == "changes" && entry.value().is_array();
    document.provenance.emplace_back(entry.key(),
                                     lists_changes ? changes_text(provenance["changes"]) : plain_text(entry.value()));
  }
  const Json guessed = provenance.json().value("guessed", Json());
  document.editions.push_back(
      {edition["name"].text(), stand_ins(provenance.json()), guessed.is_string() ? guessed.get<std::string>() : ""});
}

// For each decision with no rule and the option taken there, the strategies that do so.
using UnruledDecisions = std::map<std::pair<std::string, std::string>, std::vector<std::string>>;

void find_unruled(const JsonReader& part, UnruledDecisions& found) {
  if (part.json().is_array()) {
    for (const JsonReader& item : part.items()) find_unruled(item, found);
  }
  if (!part.json().is_object()) return;
  if (!part.has("content")) {
    for (const auto& [key, value] : part.entries()) find_unruled(value, found);
  } else if (part.has("no_rule")) {
    const std::string& strategy = part["content"]["name"].text();
    for (const auto& [decision, option] : part["no_rule"].entries()) {
      std::vector<std::string>& strategies = found[{decision, option.text()}];
      if (std::ranges::count(strategies, strategy) == 0) strategies.push_back(strategy);
    }
  }
}

void add_unruled(const JsonReader& setup, report::Document& document) {
  UnruledDecisions found;
  find_unruled(setup, found);
  for (const auto& [taken, strategies] : found) {
    document.cautions.push_back(fmt::format("No rule for '{}': {} {} the first option that is open ({}).", taken.first,
                                            fmt::join(strategies, " and "), strategies.size() == 1 ? "takes" : "take",
                                            taken.second));
  }
}

void add_editions(const JsonReader& setup, report::Document& document) {
  if (setup.has("edition")) add_provenance(setup["edition"], "edition", document);
  if (setup.has("b") && setup["b"].has("edition")) add_provenance(setup["b"]["edition"], "edition B", document);
  if (setup.has("baseline") && setup["baseline"].has("edition"))
    add_provenance(setup["baseline"]["edition"], "baseline", document);
  for (const char* list : {"checks", "tables"}) {
    if (!setup.has(list)) continue;
    for (const JsonReader& part : setup[list].items()) add_editions(part, document);
  }
}

// What a reader must know of games or verdicts that a run would no longer give.
void add_cautions(const SavedResult& result, report::Document& document) {
  if (std::string warning = old_seating_warning(result); !warning.empty())
    document.cautions.push_back(std::move(warning));
  if (std::string warning = corrections_warning(result.reader()["setup"], command_of(result).stored_study);
      !warning.empty())
    document.cautions.push_back(std::move(warning));
  const bool is_of_release_1 = result.reader()["run"]["version"].text() == "1.0.0";
  if (is_of_release_1 && (result.json()["results"].contains("verdict") || result.json()["results"].contains("status") ||
                          result.json()["results"].contains("findings"))) {
    document.cautions.emplace_back(
        "Made by lifesim 1.0.0, whose verdicts could overlook unfinished games, too few games and uneven seating. Run "
        "it "
        "again to be sure.");
  }
}

report::Document describe_sound_result(const Command& command, const JsonReader& result) {
  const JsonReader setup = result["setup"];
  report::Document document{.kind = std::string(command.name), .title = std::string(command.title)};
  if (command.is_listing()) {
    command.describe(setup, result["results"], document);
    return document;
  }
  if (setup.has("edition")) {
    document.edition = setup["edition"]["name"].text();
    document.title += ": " + setup["edition"]["title"].text();
  }
  add_editions(setup, document);
  add_unruled(setup, document);
  document.partial = result.has("partial") && result["partial"].flag();
  document.command = result["run"]["command"].text();
  command.describe(setup, result["results"], document);
  if (setup.has("b") && setup["b"].has("edition")) {
    document.sections.front().blocks.emplace_back(
        describe::note(both_rules_text(setup["edition"], setup["b"]["edition"])));
  }
  if (setup.has("edition") && setup["edition"]["provenance"].has("changes")) {
    const std::size_t changes = setup["edition"]["provenance"]["changes"].json().size();
    if (changes > 0) document.subtitle += fmt::format(", {} edition value{} changed", changes, changes == 1 ? "" : "s");
  }
  if (setup.has("seed")) document.subtitle += ", seed " + setup["seed"].text();
  document.provenance.emplace_back("made by", "lifesim " + result["run"]["version"].text());
  return document;
}

}  // namespace

std::string old_seating_warning(const SavedResult& result) {
  if (command_of(result).study == nullptr) return "";
  const Json& setup = result.json()["setup"];
  const Json games = (setup.contains("precision") ? result.json()["results"] : setup).value("games", Json());
  return games.is_number() ? old_seating_warning(setup, games) : "";
}

report::Document describe_result(const SavedResult& result) {
  try {
    const Command& command = command_of(result);
    report::Document document = describe_sound_result(command, result.reader());
    if (!command.is_listing()) add_cautions(result, document);
    for (const std::string& warning : command.is_listing() ? std::vector<std::string>() : result.warnings())
      document.warnings.push_back(warning.substr(0, warning.find('\n')));  // without any text that it quotes beneath
    return document;
  } catch (const InputError& error) {
    // Nobody should fix a result by hand, so the reader's own advice gives way.
    const std::string_view message = error.what();
    throw InputError(
        fmt::format("{}. The result is damaged, or from a newer release. Run its command afresh, or upgrade lifesim.",
                    message.substr(0, message.find(". ", std::min(result.file().size(), message.size())))));
  }
}

}  // namespace lifesim
