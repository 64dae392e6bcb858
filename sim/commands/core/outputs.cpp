#include "sim/commands/core/outputs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/core/errors.h"
#include "sim/cli/interrupts.h"
#include "sim/commands/core/describe_result.h"
#include "sim/input/json/json_file.h"
#include "sim/input/json/json_text.h"
#include "sim/report/render.h"
#include "sim/run/output_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

std::vector<std::filesystem::path> output_paths(const Options& options) {
  std::vector<std::filesystem::path> paths;
  for (const char* option : {"out", "games-out", "checkpoint", "junit", "record", "to"}) {
    for (const std::string& path : options.all(option)) paths.emplace_back(path);
  }
  return paths;
}

std::string format_of(const std::string& path) { return path == kStandardOutput ? ".json" : extension_of(path); }

std::string rendered(const std::string& format, const report::Document& document) {
  if (format == ".csv") return report::render_csv(document);
  return format == ".md" ? report::render_markdown(document) : report::render_html(document);
}

constexpr std::string_view kStandardError = "/dev/fd/2";

// What `check --record` and `tune --to` write. A stopped check would record baselines from too few games.
void write_made_files(const Json& result, const Options& options, OutputFailures& failures) {
  for (const auto& [option, key] : {std::pair("record", "recorded"), std::pair("to", "file")}) {
    if (!options.has(option)) continue;
    const std::string path = options.text(option);
    const Json file = result["results"].value(key, Json());
    if (file.is_null() || (result.contains("partial") && std::string_view(option) == "record")) {
      warn(fmt::format("{} is not written, since the run ended before it had anything to put there.", path));
    } else {
      failures.attempt([&] { write_file(path, json_text(file), &interrupt_flag()); });
    }
  }
}

}  // namespace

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

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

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
    keeps_json |= format_of(path) == ".json";
    if (std::ranges::count(formats, format_of(path)) > 0) continue;
    refuse("--out " + in_quotes(path), "its ending names no format", "End it in .json, .csv, .md or .html.");
  }
  if (options.has("shard") && !keeps_json) warn("merge needs this part's JSON. Add --out PART.json to keep it.");
  try_output_files(output_paths(options));
}

void deliver(const SavedResult& result, const Options& options, OutputFailures& failures,
             std::optional<report::Document> document) {
  const auto write = [&](const std::filesystem::path& path, const std::function<std::string()>& text) {
    return failures.attempt([&] { write_file(path, text(), &interrupt_flag()); });
  };
  const auto json = [&] { return json_text(result.json()); };
  const auto described = [&]() -> const report::Document& {
    if (!document) document = describe_result(result);
    return *document;
  };
  bool json_is_kept = false;
  for (const std::string& path : options.all("out")) json_is_kept |= format_of(path) == ".json" && write(path, json);
  write_made_files(result.json(), options, failures);
  if (options.has("junit")) write(options.text("junit"), [&] { return junit_xml(result); });
  for (const std::string& path : options.all("out")) {
    if (format_of(path) != ".json") write(path, [&] { return rendered(format_of(path), described()); });
  }
  std::string summary;
  const bool summed_up =
      failures.attempt([&] { summary = options.has("json") ? json() : report::render_text(described()); });
  if (!summed_up && json_is_kept) return;
  const bool output_is_taken = std::ranges::count(output_paths(options), std::filesystem::path(kStandardOutput)) > 0;
  write(output_is_taken ? kStandardError : kStandardOutput, [&] { return summed_up ? std::move(summary) : json(); });
}

void print_to_errors(std::string_view prefix, std::string_view message) {
  std::string text(prefix);
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    text += printable(message.substr(start, end - start)) + "\n";
    start = end + 1;
  }
  OutputFailures nobody_to_tell;
  nobody_to_tell.attempt([&] { write_file(kStandardError, text, &interrupt_flag()); });
}

void warn(const std::string& message) { print_to_errors("lifesim: warning: ", message); }

}  // namespace lifesim
