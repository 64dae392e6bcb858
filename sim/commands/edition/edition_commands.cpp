#include "sim/commands/edition/edition_commands.h"

#include <fmt/format.h>

#include "engine/core/errors.h"
#include "sim/cli/interrupts.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/edition/describe.h"
#include "sim/games/specs.h"
#include "sim/input/editions/edition_export.h"
#include "sim/input/json/json_text.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/report/render.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

void show(const Options& options, const Json& json, const report::Document& document) {
  write_file(kStandardOutput, options.has("json") ? json_text(json) : report::render_text(document));
}

EditionPtr named_edition(Options& options) {
  if (!options.words.empty()) options.forbid({"edition"}, "when the edition is already named");
  EditionPtr edition =
      options.words.empty() ? options.edition() : options.edition(options.words.front(), options.all("set"));
  for (const std::string& warning : options.warnings) warn(warning);
  return edition;
}

Json edition_summary(const Edition& edition) {
  return {{"name", edition.name},
          {"title", edition.title},
          {"game", edition.spec->name},
          {"hash", edition.hash},
          {"stand_ins", stand_ins(edition.provenance)}};
}

void list_editions(Options& options) {
  Json editions = Json::array();
  for (const GameSpec* spec : game_specs()) editions.push_back(edition_summary(load_edition(std::string(spec->name))));
  show(options, editions, describe_editions(editions));
}

void show_edition(Options& options) {
  const EditionPtr edition = named_edition(options);
  show(options, edition_to_json(*edition), describe_edition(*edition));
}

void validate_edition(Options& options) {
  if (options.words.empty() && !options.has("edition"))
    refuse("edition validate", "it needs NAME|FILE", "Name the edition's file or folder.");
  const EditionPtr edition = named_edition(options);
  Json summary = edition_summary(*edition);
  summary["warnings"] = edition->warnings;
  show(options, summary,
       {.title = fmt::format("{} is a valid {} edition of {} spaces, with hash {}.", edition->name, edition->spec->name,
                             edition->data.board.size(), edition->hash)});
}

// A designer's edited sheets must not be lost to a repeated command, so nothing that differs is replaced.
void export_edition(Options& options) {
  options.require("to", "my-game/");
  const EditionPtr edition = named_edition(options);
  const std::filesystem::path target = options.text("to");
  std::vector<std::pair<std::string, std::string>> files{{target.string(), json_text(edition_to_json(*edition))}};
  if (target == kStandardOutput) return write_file(kStandardOutput, files.front().second);
  catch_interrupts();  // so that a folder of sheets is never left half written
  if (extension_of(target) != ".json" && !is_stream(target)) {
    files = edition_sheets(*edition);
    for (auto& file : files) file.first = target / file.first;
    std::error_code error;
    std::filesystem::create_directories(target, error);
    if (error) refuse(target.string(), "cannot make that folder: " + error.message(), "Name another.");
  }
  for (const auto& [path, text] : files) {
    try_output_files({path});
    if (!is_stream(path) && holds_other_text(path, text))
      refuse(path, "it exists and differs, so it may hold your own changes", "Remove it, or export somewhere else.");
  }
  for (const auto& [path, text] : files) write_file(path, text, &interrupt_flag());
  if (is_stream(target)) return;
  for (const auto& file : files) write_file(kStandardOutput, printable(file.first) + "\n", &interrupt_flag());
}

void list_strategies(Options& options) {
  Json strategies = Json::array();
  for (const GameSpec* spec : options.has("edition") ? std::vector{options.edition()->spec} : game_specs()) {
    for (const std::string& name : built_in_strategies(*spec)) {
      strategies.push_back(
          {{"game", spec->name}, {"name", name}, {"description", load_strategy(name, *spec).description}});
    }
  }
  show(options, strategies, describe_strategies(strategies));
}

// Without --edition: the game that the file names, or else the first that has such a strategy.
std::string game_of_strategy(const std::string& name) {
  if (const GameSpec* spec = game_of_strategy_file(name)) return std::string(spec->name);
  for (const GameSpec* spec : game_specs()) {
    if (std::ranges::count(built_in_strategies(*spec), name) > 0) return std::string(spec->name);
  }
  return std::string(game_specs().front()->name);
}

void show_strategy(Options& options) {
  const std::string& word = options.words.front();
  const EditionPtr edition = options.has("edition")
                                 ? options.edition()
                                 : options.edition(game_of_strategy(split_overrides(word).front()), options.all("set"));
  const StrategySource source = load_strategy(word, *edition->spec);
  check_table({edition, {source}}, word);
  show(options, strategy_to_json(source, *edition->spec), describe_strategy(source, *edition));
}

}  // namespace

void run_catalog_command(Invocation& invocation) {
  const std::map<std::string_view, void (*)(Options&)> commands{
      {"edition list", list_editions},        {"edition show", show_edition},     {"edition export", export_edition},
      {"edition validate", validate_edition}, {"strategy list", list_strategies}, {"strategy show", show_strategy}};
  commands.at(invocation.command->name)(invocation.options);
}

}  // namespace lifesim
