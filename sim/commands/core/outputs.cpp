#include "sim/commands/core/outputs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/core/errors.h"
#include "sim/commands/core/describe_result.h"
#include "sim/input/json/json_text.h"
#include "sim/report/render.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

std::string format_of(const std::string& path) { return path == kStandardOutput ? "json" : extension_of(path); }

bool names_another_format_than_csv(const std::string& path) {
  constexpr std::array kEndings{"xlsx",  "xls", "ods", "parquet", "feather", "json",
                                "jsonl", "tsv", "gz",  "zip",     "html",    "md"};
  return std::ranges::count(kEndings, extension_of(path)) > 0;
}

}  // namespace

bool write_while_read(OutputFile& file, std::string_view text) {
  try {
    file.write(text);
  } catch (const IoError&) {
    if (!file.reader_has_left()) throw;
  }
  return !file.reader_has_left();
}

void write_output(const std::filesystem::path& path, std::string_view text, const std::atomic<bool>* cancelled) {
  OutputFile file(path, cancelled);
  if (write_while_read(file, text)) file.commit();
}

bool OutputFailures::attempt(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const WriteAbandoned& failure) {
    messages_.emplace_back(failure.what());
  } catch (const std::bad_alloc&) {
    add("there is not enough memory for one of the outputs.");
  } catch (const std::exception& failure) {
    add(failure.what());
  }
  return false;
}

void OutputFailures::add(std::string message) {
  only_abandoned_ = false;
  if (std::ranges::count(messages_, message) == 0) messages_.push_back(std::move(message));
}

void OutputFailures::throw_if_any() const {
  if (messages_.empty()) return;
  const std::string all = fmt::format("{}", fmt::join(messages_, "\n"));
  if (only_abandoned_) throw WriteAbandoned(all);
  throw IoError(all);
}

const report::Document& Deliverable::document() {
  if (!document_) document_ = describe_result(result_);
  return *document_;
}

std::string Deliverable::render(const std::string& format) {
  if (format == "json")
    return json_text(command_of(result_).is_listing() ? result_.reader()["results"].json() : result_.json());
  if (format == "text") return report::render_text(document());
  if (format == "csv") return report::render_csv(document());
  if (format == "md") return report::render_markdown(document());
  if (format == "html") return report::render_html(document());
  if (format == "svg" && command_of(result_).draws_board) return report::render_svg(document());
  refuse(in_quotes(format), "there is no such format", "Use text, json, csv, md or html.");
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension.erase(0, 1);
}

std::string name_for_made_file(const Options& options, const std::string& without_file) {
  return options.has("to") ? std::filesystem::path(options.text("to")).stem().string() : without_file;
}

std::string made_file(const SavedResult& result) {
  const Json& results = result.json()["results"];
  const bool is_made = results.contains("file") && (results.value("reached", true) || has_made_a_change(results));
  return is_made ? json_text(results["file"]) : "";
}

bool has_made_a_change(const Json& results) {
  return results.contains("faults") ||  // an audit has a file only when it has remedies
         std::ranges::any_of(results.value("values", Json::array()),
                             [](const Json& value) { return value["from"] != value["to"]; }) ||
         std::ranges::any_of(results.value("rounds", Json::array()),
                             [](const Json& round) { return round["kept"] == true; });
}

std::vector<std::filesystem::path> output_paths(const Command& command, const Options& options) {
  std::vector<std::filesystem::path> paths;
  for (const OptionSyntax& option : command.options) {
    if (option.is_output) std::ranges::copy(options.all(std::string(option.name)), std::back_inserter(paths));
  }
  return paths;
}

void try_output_files(const std::vector<std::filesystem::path>& paths, const FilesRead& inputs) {
  for (auto path = paths.begin(); path != paths.end(); ++path) {
    const auto is_this_file = [&](const std::filesystem::path& other) { return is_same_file(*path, other); };
    if (std::ranges::any_of(inputs, is_this_file))
      refuse(path->string(), "it is an input of this command, so it is never overwritten", "Name another file.");
    if (std::any_of(paths.begin(), path, is_this_file))
      refuse(path->string(), "it is named for two outputs", "Give each its own file.");
    try_output_path(*path);
  }
}

void try_outputs(const Command& command, const Options& options, Context& context) {
  const std::vector<std::string> formats{"json", "csv", "md", "html"};
  bool keeps_json = options.has("json");
  for (const std::string& path : options.all("out")) {
    keeps_json |= format_of(path) == "json";
    if (std::ranges::count(formats, format_of(path)) > 0 || (format_of(path) == "svg" && command.draws_board)) continue;
    refuse("--out " + in_quotes(path), "its ending names no format", "End it in .json, .csv, .md or .html.");
  }
  if (const std::string games = options.text("games-out"); names_another_format_than_csv(games))
    context.warn(fmt::format("--games-out {} is CSV, whatever its ending. End it in .csv.", in_quotes(games)));
  if (options.has("shard") && !keeps_json)
    context.warn("merge needs this part's JSON. Add --out PART.json to keep it.");
  try_output_files(output_paths(command, options), context.files_read);
}

void write_outputs(const Command& command, const Options& options, Context& context, Deliverable& result,
                   OutputFailures& failures) {
  const auto write = [&](const std::string& path, const std::function<std::string()>& content) {
    return failures.attempt([&] {
      const std::string text = result.is_empty && !is_stream(path) ? "" : content();
      if (text.empty()) return context.warn(path + " is not written, since the run found nothing to put there.");
      write_output(path, text, context.cancelled);
      context.files_written.push_back(path);
    });
  };
  const auto write_result = [&](const std::string& path) {
    return write(path, [&] { return result.render(format_of(path)); });
  };
  for (const std::string& path : options.all("out"))
    result.is_kept |= format_of(path) == "json" && write_result(path) && !result.is_empty;
  for (const OptionSyntax& option : command.options) {
    if (option.content == nullptr || !options.has(std::string(option.name))) continue;
    write(options.text(std::string(option.name)),
          [&] { return result.is_empty ? "" : option.content(result.saved()); });
  }
  for (const std::string& path : options.all("out")) {
    if (format_of(path) != "json") write_result(path);
  }
}

}  // namespace lifesim
