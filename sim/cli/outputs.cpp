#include "sim/cli/outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "engine/core/errors.h"
#include "sim/commands/describe.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_text.h"
#include "sim/report/render.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

std::string rendered(const std::string& path, const SavedResult& result, const report::Document& document) {
  const std::string extension = extension_of(path);
  if (extension == ".json") return json_text(result.json());
  if (extension == ".csv") return report::render_csv(document);
  return extension == ".md" ? report::render_markdown(document) : report::render_html(document);
}

}  // namespace

void try_output_files(const std::vector<std::filesystem::path>& paths) {
  const std::vector<std::filesystem::path> inputs = files_read();
  for (auto path = paths.begin(); path != paths.end(); ++path) {
    const auto is_this_file = [&](const std::filesystem::path& other) { return is_same_file(*path, other); };
    if (std::ranges::any_of(inputs, is_this_file))
      refuse(path->string(), "it is an input of this command, so it is never overwritten", "Name another file.");
    if (std::any_of(paths.begin(), path, is_this_file))
      refuse(path->string(), "it is named for two outputs", "Give each its own file.");
    try_output_path(*path);
  }
}

void try_outputs(const Options& options) {
  const std::vector<std::string> formats{".json", ".csv", ".md", ".html"};
  bool keeps_json = options.has("json");
  for (const std::string& path : options.all("out")) {
    keeps_json |= extension_of(path) == ".json";
    if (std::ranges::count(formats, extension_of(path)) > 0) continue;
    refuse("--out " + in_quotes(path), "its ending names no format", "End it in .json, .csv, .md or .html.");
  }
  if (options.has("shard") && !keeps_json)
    print_to_errors("lifesim: warning: ", "merge needs this part's JSON. Add --out PART.json to keep it.");
  std::vector<std::filesystem::path> paths;
  for (const char* option : {"out", "games-out", "checkpoint", "junit", "record", "to"}) {
    for (const std::string& path : options.all(option)) paths.emplace_back(path);
  }
  try_output_files(paths);
}

void deliver(const SavedResult& result, const Options& options) {
  const report::Document document = describe_result(result);
  std::vector<std::string> failures;
  const auto attempt = [&](const std::function<void()>& write) {
    try {
      write();
    } catch (const IoError& failure) {
      failures.emplace_back(failure.what());
    }
  };
  for (const std::string& path : options.all("out"))
    attempt([&] { write_file(path, rendered(path, result, document)); });
  if (options.has("junit")) attempt([&] { write_file(options.text("junit"), junit_xml(result)); });
  for (const auto& [option, key] : {std::pair("record", "recorded"), std::pair("to", "file")}) {
    if (!options.has(option) || document.partial) continue;
    attempt(
        [&, path = options.text(option), &file = result.json()["results"][key]] { write_file(path, json_text(file)); });
  }
  attempt(
      [&] { write_standard_output(options.has("json") ? json_text(result.json()) : report::render_text(document)); });
  if (!failures.empty()) throw IoError(fmt::format("{}", fmt::join(failures, "\n")));
}

void print_to_errors(std::string_view prefix, std::string_view message) {
  std::string text(prefix);
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    text += printable(message.substr(start, end - start)) + "\n";
    start = end + 1;
  }
  std::fputs(text.c_str(), stderr);
}

}  // namespace lifesim
