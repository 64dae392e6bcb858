#include "sim/commands/edition/edition_commands.h"

#include <fmt/ranges.h>

#include "sim/commands/core/common_options.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/studies/edition_diff.h"
#include "sim/input/editions/edition_export.h"
#include "sim/input/json/json_text.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

constexpr Operands kNamedEdition{"[NAME|FILE]", 0, 1};

EditionPtr named_edition(Options& options) {
  if (options.operands.empty()) return options.edition();
  options.forbid({"edition"}, "when the edition is already named");
  return options.edition(options.operands.front(), options.all("set"));
}

Json edition_summary(const Edition& edition) {
  return {{"name", edition.name},
          {"title", edition.title},
          {"game", edition.spec->name},
          {"hash", edition.hash},
          {"stand_ins", stand_ins(edition.provenance)}};
}

Task list_editions(Options& /*options*/) {
  Json editions = Json::array();
  for (const std::string& name : built_in_editions()) editions.push_back(edition_summary(load_edition(name)));
  return finished_task(editions);
}

void describe_editions(const JsonReader& /*setup*/, const JsonReader& results, report::Document& document) {
  document.title = "Built-in editions";
  document.sections = {{"",
                        {describe::listing(results, {{"Name", "name"}, {"Title", "title"}, {"Stand-ins", "stand_ins"}}),
                         report::Paragraph{fmt::format("Games to copy with edition export: {}.",
                                                       fmt::join(example_editions(), ", "))}}}};
}

Task show_edition(Options& options) {
  const Json stored = stored_edition(*named_edition(options));
  return finished_task(stored["content"], {{"edition", stored}});
}

Task validate_edition(Options& options) {
  if (options.operands.empty() && !options.has("edition"))
    refuse("edition validate", "it needs NAME|FILE", "Name the edition's file or folder.");
  const EditionPtr edition = named_edition(options);
  Json summary = edition_summary(*edition);
  summary["warnings"] = edition->warnings;
  return finished_task(summary, {{"spaces", edition->data.board.size()}});
}

void describe_validity(const JsonReader& setup, const JsonReader& results, report::Document& document) {
  const std::string spaces = setup["spaces"].word();
  document.title = fmt::format("{} is a valid {} edition of {} space{}, with hash {}.", results["name"].text(),
                               results["game"].text(), spaces, spaces == "1" ? "" : "s", results["hash"].text());
}

// A designer's edited sheets must not be lost to a repeated command, so nothing that differs is replaced.
Json write_edition(const Edition& edition, const std::filesystem::path& target, const FilesRead& inputs,
                   const Runner& runner) {
  std::vector<std::pair<std::string, std::string>> files{{target.string(), json_text(edition_to_json(edition))}};
  const std::string extension = extension_of(target);
  if (extension == "xlsx") {
    files.front().second = edition_workbook(edition);
  } else if (extension == "ods" || extension == "xls" || extension == "xlsm") {
    refuse(target.string(), "a workbook is written only as .xlsx",
           "Export to book.xlsx, which every spreadsheet opens.");
  } else if (extension != "json" && !is_stream(target)) {
    files = edition_sheets(edition);
    for (auto& file : files) file.first = target / file.first;
    std::error_code error;
    std::filesystem::create_directories(target, error);
    if (error) refuse(target.string(), "cannot make that folder: " + error.message(), "Name another.");
  }
  Json written = Json::array();
  for (const auto& [path, text] : files) {
    try_output_files({path}, inputs);
    if (is_stream(path)) continue;
    if (holds_other_text(path, text))
      refuse(path, "it exists and differs, so it may hold your own changes", "Remove it, or export somewhere else.");
    written.push_back(path);
  }
  for (const auto& [path, text] : files) write_output(path, text, &runner.interrupted());
  return written;
}

Task export_edition(Options& options) {
  options.require("to", "my-game/");
  return {Json::object(),
          [edition = named_edition(options), target = options.text("to"), inputs = options.folder.files_read](
              Runner& runner) { return write_edition(*edition, target, *inputs, runner); }};
}

void describe_export(const JsonReader& /*setup*/, const JsonReader& results, report::Document& document) {
  document.sections = {{"", {report::List{.items = describe::texts(results), .bare = true}}}};
}

Task diff_task(Options& options) {
  const EditionPtr a = options.edition(options.operands.at(0), {});
  const EditionPtr b = options.edition(options.operands.at(1), {});
  return finished_task(edition_diff(*a, *b));
}

}  // namespace

Command edition_list_command() {
  return {.name = "edition list",
          .summary = "The built-in editions",
          .options = {option::kJson},
          .examples = {"edition list"},
          .task = list_editions,
          .describe = describe_editions};
}

Command edition_show_command() {
  return {.name = "edition show",
          .summary = "An edition's rules, board and cards",
          .operands = kNamedEdition,
          .options = {option::kEdition,
                      option::kSet,
                      option::kJson,
                      {"out", "FILE", "Also draw the board, as .html or .svg; or write it as .json, .csv or .md", true,
                       true}},
          .examples = {"edition show classic", "edition show my-game/ --out board.html"},
          .draws_board = true,
          .task = show_edition,
          .describe = describe_edition};
}

Command edition_export_command() {
  return {.name = "edition export",
          .summary = "Write an edition as a workbook, a folder of sheets or one JSON file",
          .operands = kNamedEdition,
          .options = {{"to", "PATH", "A file that ends in .xlsx or .json, or else a folder"},
                      option::kEdition,
                      option::kSet},
          .examples = {"edition export classic --to book.xlsx", "edition export classic --to my-game/"},
          .task = export_edition,
          .describe = describe_export};
}

Command edition_validate_command() {
  return {.name = "edition validate",
          .summary = "Is my edition right? Lists every fault",
          .operands = kNamedEdition,
          .options = {option::kEdition, option::kSet, option::kJson},
          .examples = {"edition validate my-game/"},
          .task = validate_edition,
          .describe = describe_validity};
}

Command edition_diff_command() {
  return {.name = "edition diff",
          .summary = "What changed from edition A to edition B?",
          .operands = {"A B", 2, 2},
          .options = {option::kJson},
          .examples = {"edition diff classic my-game/"},
          .task = diff_task,
          .describe = describe::edition_diff};
}

}  // namespace lifesim
