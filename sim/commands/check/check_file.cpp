#include "sim/commands/check/check_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/commands/compare/compare.h"
#include "sim/commands/estimates/metric.h"
#include "sim/commands/simulate/simulate.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostChecks = 1'000;

// A list stands for a repeated --set, or for the items of a lineup; an object for --set words.
std::vector<std::string> option_words(const std::string& name, const JsonReader& value) {
  const bool repeats = name.starts_with("set");
  std::vector<std::string> words;
  if (repeats && value.json().is_object()) {
    for (const auto& [path, setting] : value.entries()) words.push_back(path + "=" + setting.word());
    return words;
  }
  if (!value.json().is_array() || !(repeats || name == "lineup" || name == "against")) return {value.word()};
  for (const JsonReader& item : value.items()) words.push_back(item.word());
  return repeats ? words : std::vector{fmt::format("{}", fmt::join(words, ","))};
}

Study study_of_check(const JsonReader& check, Options& outer) {
  const bool compares = check.has("compare");
  if (compares == check.has("simulate"))
    check.refuse("a check plays one command", "Give either 'simulate' or 'compare'.");
  const JsonReader given = check[compares ? "compare" : "simulate"];
  std::vector<std::string> keys{"edition", "set", "seating", "games", "precision", "seed", "threads", "engine"};
  const std::vector<std::string> own = compares ? std::vector<std::string>{"a", "b", "against", "set-b", "edition-b"}
                                                : std::vector<std::string>{"lineup", "detail"};
  keys.insert(keys.end(), own.begin(), own.end());
  given.allow_keys(keys);

  Options options{.values = {{"games", {"10M"}}}, .folder = outer.folder, .coded = outer.coded};
  for (const auto& [name, value] : given.entries()) {
    if (name == "threads" || name == "engine") {
      outer.warnings.push_back(
          fmt::format("{}: it changes no result, and is set for the whole file with --{}.", value.where(), name));
    } else if (name == "precision") {
      outer.warnings.push_back(value.where() + ": it is not used, since a check plays until it is decided.");
    } else if (name != "detail" || value.flag()) {
      options.values[name] = option_words(name, value);
    }
  }
  try {
    Study study = compares ? compare_study(options) : simulate_study(options);
    outer.warnings.insert(outer.warnings.end(), options.warnings.begin(), options.warnings.end());
    return study;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", given.where(), error.what()));
  }
}

// Check files may hold any range for a share under `detail`, and must go on opening.
bool has_checked_range(const Check& check) { return !check.metric.starts_with("detail."); }

void allow_within(const JsonReader& within, Check& check) {
  const std::vector<JsonReader> ends = within.items();
  if (ends.size() != 2 || ends[0].number() > ends[1].number())
    within.refuse("that is not a range", "Write [low, high], the smaller first.");
  for (const JsonReader& end : ends) {
    if (has_checked_range(check)) check_level(check.metric, end.number(), within.where());
  }
  for (Allowed& allowed : check.allowed) {
    allowed.low = ends[0].number();
    allowed.high = ends[1].number();
  }
}

void allow_around(const JsonReader& baseline, Check& check) {
  const bool listed = baseline.json().is_array();
  const std::vector<JsonReader> values =
      listed ? baseline.items() : std::vector<JsonReader>(check.allowed.size(), baseline);
  if (values.size() != check.allowed.size()) {
    baseline.refuse(fmt::format("there are {} baselines for {} estimates", values.size(), check.allowed.size()),
                    "Record them again with --record.");
  }
  for (std::size_t index = 0; index < values.size(); ++index) {
    check_level(check.metric, values[index].number(), baseline.where());
    check.allowed[index].low = values[index].number() - *check.tolerance;
    check.allowed[index].high = values[index].number() + *check.tolerance;
  }
}

Check read_check(const JsonReader& entry, Options& options, bool recording) {
  entry.allow_keys({"name", "simulate", "compare", "metric", "within", "baseline", "tolerance"});
  Check check{entry.has("name") ? entry["name"].text() : entry["metric"].text(), entry["metric"].text(),
              study_of_check(entry, options)};
  for (const Measured& matched : measure(blank_results(check.study), check.metric, entry["metric"].where())) {
    check.allowed.push_back({matched.path});
  }
  if (entry.has("within") == (entry.has("baseline") || entry.has("tolerance"))) {
    entry.refuse("a check has one allowed range", "Give either 'within', or 'baseline' and 'tolerance'.");
  }
  if (entry.has("within")) {
    allow_within(entry["within"], check);
    return check;
  }
  check.tolerance = entry["tolerance"].number();
  if (*check.tolerance <= 0) entry["tolerance"].refuse("it is not above 0", "Say how far the value may drift.");
  if (has_checked_range(check) && metric_at(check.metric).is_share() && *check.tolerance >= 1)
    entry["tolerance"].refuse("no share could drift that far", "Write 1 point as 0.01.");
  if (recording) return check;
  if (!entry.has("baseline")) entry.refuse("'baseline' is missing", "Add it, or record it with --record NEW.json.");
  allow_around(entry["baseline"], check);
  return check;
}

}  // namespace

std::vector<Check> read_checks(const JsonReader& file, Options& options, bool recording) {
  file.require_format();
  file.allow_keys({"format", "checks"});
  const std::vector<JsonReader> entries = file["checks"].items();
  if (entries.empty() || entries.size() > kMostChecks) {
    file["checks"].refuse(fmt::format("there are {} checks", entries.size()), "List from 1 to the limit of 1,000.");
  }
  std::vector<Check> checks;
  checks.reserve(entries.size());
  for (const JsonReader& entry : entries) checks.push_back(read_check(entry, options, recording));
  return checks;
}

}  // namespace lifesim
