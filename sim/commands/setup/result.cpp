#include "sim/commands/setup/result.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "engine/core/errors.h"
#include "sim/input/json/given_files.h"
#include "sim/input/json/json_file.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// A result holds its edition, and may hold fifty thousand boards, so one that begins as ours do may pass the usual
// limit.
std::size_t result_size_limit(const std::filesystem::path& path) {
  constexpr std::size_t kMaxResultBytes = std::size_t{256} << 20;
  constexpr std::string_view kOpening = "{\n  \"format\": 1,\n  \"kind\": \"";
  std::string opening(kOpening.size(), ' ');
  if (const std::string* given = GivenFiles::find(path)) {
    opening = given->substr(0, opening.size());
  } else if (is_input_file(path)) {
    std::ifstream(path).read(opening.data(), static_cast<std::streamsize>(opening.size()));
  }
  return opening == kOpening ? kMaxResultBytes : kMaxFileBytes;
}

[[noreturn]] void refuse_as_no_result(const std::string& file) {
  refuse(file, "this is not a lifesim result", "Save one with --out FILE.json.");
}

}  // namespace

Json make_result(std::string_view kind, Answer answer, Json run) {
  Json result{{"format", kResultFormat}, {"kind", kind}};
  if (answer.partial) result["partial"] = true;
  // Adding a key copies the earlier values, so all the keys are added while the values are still empty.
  for (const char* key : {"setup", "results", "shard", "run"}) result[key] = nullptr;
  result["setup"] = std::move(answer.setup);
  result["results"] = std::move(answer.results);
  result["run"] = std::move(run);
  result["shard"] = std::move(answer.shard);
  if (result["shard"].is_null()) result.erase("shard");
  return result;
}

void add_warnings(Json& run, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    if (std::count(run["warnings"].begin(), run["warnings"].end(), warning) == 0) run["warnings"].push_back(warning);
  }
}

Json read_result_or_json(const std::filesystem::path& path) {
  try {
    return read_json(path, result_size_limit(path));
  } catch (const InputError&) {
    constexpr std::array kOtherOutputs{".csv", ".md", ".html"};
    if (std::ranges::count(kOtherOutputs, path.extension()) > 0 && input_exists(path))
      refuse_as_no_result(path.string());
    throw;
  }
}

SavedResult::SavedResult(Json json, std::string file) : json_(std::move(json)), file_(std::move(file)) {
  const JsonReader result = reader();
  if (!result.has("kind")) refuse_as_no_result(file_);
  result.require_format();
  result["kind"].text();
}

SavedResult::SavedResult(const std::filesystem::path& path) : SavedResult(read_result_or_json(path), path.string()) {}

std::vector<std::string> SavedResult::warnings() const {
  std::vector<std::string> warnings;
  if (!reader().has("run") || !reader()["run"].has("warnings")) return warnings;
  for (const JsonReader& warning : reader()["run"]["warnings"].items()) warnings.push_back(warning.text());
  return warnings;
}

}  // namespace lifesim
