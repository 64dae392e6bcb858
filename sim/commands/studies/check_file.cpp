#include "sim/commands/studies/check_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/metric.h"
#include "sim/analysis/experiments/rare_payments.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/studies/compare_study.h"
#include "sim/commands/studies/compared_metrics.h"

namespace lifesim {
namespace {

constexpr std::size_t kMostChecks = 1'000;
constexpr const char* kServedEdition = "--edition";  // the name that stands for it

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

Options options_of_check(const JsonReader& given, bool compares, Options& outer) {
  std::vector<std::string> keys{"edition", "set", "seating", "games", "precision", "seed", "threads", "engine"};
  const std::vector<std::string> own = compares ? std::vector<std::string>{"a", "b", "against", "set-b", "edition-b"}
                                                : std::vector<std::string>{"lineup", "detail"};
  keys.insert(keys.end(), own.begin(), own.end());
  given.allow_keys(keys);

  Options options{
      .values = {{"games", {"10M"}}}, .folder = outer.folder, .coded = outer.coded, .learner = outer.learner};
  if (outer.has("seed")) options.values["seed"] = outer.all("seed");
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
  return options;
}

struct PlannedCheck {
  Json setup;
  std::function<Probe()> probe;
};

PlannedCheck plan_check(Options& options, bool compares, const std::string& metric, const std::string& where) {
  if (!compares) {
    const MatchSetup match = match_for(metric, options);
    const bool detail = options.has("detail");
    Json setup = stored_match(match, options.run_length());
    if (detail) setup["detail"] = true;
    return {std::move(setup), [=] { return probe_of(metric, match, where, detail); }};
  }
  const Study study = compare_study(options);
  Json setup = study.setup;
  if (names_no_player(options) && is_of_audit(metric.substr(metric.find('.') + 1))) {
    for (const MatchSetup& side : study.jobs.front().arms())
      setup["learned"][side.edition->hash] = options.learner(*side.edition);
  }
  return {std::move(setup), [=, learner = names_no_player(options) ? options.learner : nullptr] {
            if (!estimates_at(blank_results(study), metric).empty())
              return probe_of(metric, study.jobs, study.conclude, where);
            const std::vector<MatchSetup> sides = study.jobs.front().arms();
            return probe_of(metric, sides.at(0), sides.at(1), learner, where);
          }};
}

bool is_served(Options& options, const CheckReading& reading) {
  if (!reading.served) return false;
  return !options.has("edition") ||
         (!reading.served_hash.empty() && options.edition(options.text("edition"), {})->hash == reading.served_hash);
}

// All but its range.
Check games_of_check(const JsonReader& entry, Options& outer, const CheckReading& reading) {
  const bool compares = entry.has("compare");
  if (compares == entry.has("simulate"))
    entry.refuse("a check plays one command", "Give either 'simulate' or 'compare'.");
  const JsonReader given = entry[compares ? "compare" : "simulate"];
  const std::string metric = entry["metric"].text();
  const std::string where = entry["metric"].where();
  Options options = options_of_check(given, compares, outer);
  PlannedCheck planned;
  try {
    if (is_served(options, reading)) {
      options.values["edition"] = {kServedEdition};
      options.editions[kServedEdition] = reading.served;
    }
    planned = plan_check(options, compares, metric, where);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", given.where(), error.what()));
  }
  outer.warnings.insert(outer.warnings.end(), options.warnings.begin(), options.warnings.end());
  Check check{entry.has("name") ? entry["name"].text() : metric, metric, planned.setup, options.games(),
              allowing_for_rare_payments(planned.probe())};
  if (options.editions.empty()) return check;
  check.probe_on = [=](const EditionPtr& edition, const Learner& learner) {
    Options changed = options;
    changed.learner = learner;
    changed.editions[kServedEdition] = edition;
    return allowing_for_rare_payments(plan_check(changed, compares, metric, where).probe());
  };
  return check;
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

Check read_check(const JsonReader& entry, Options& options, const CheckReading& reading) {
  entry.allow_keys({"name", "simulate", "compare", "metric", "within", "baseline", "tolerance"});
  Check check = games_of_check(entry, options, reading);
  for (const std::string& path : check.probe.paths()) check.allowed.push_back({path});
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
  if (reading.recording) return check;
  if (!entry.has("baseline")) entry.refuse("'baseline' is missing", "Add it, or record it with --record NEW.json.");
  allow_around(entry["baseline"], check);
  return check;
}

}  // namespace

std::vector<Check> read_checks(const JsonReader& file, Options& options, const CheckReading& reading) {
  file.require_format();
  file.allow_keys({"format", "checks"});
  const std::vector<JsonReader> entries = file["checks"].items();
  if (entries.empty() || entries.size() > kMostChecks) {
    file["checks"].refuse(fmt::format("there are {} checks", entries.size()), "List from 1 to the limit of 1,000.");
  }
  std::vector<Check> checks;
  checks.reserve(entries.size());
  for (const JsonReader& entry : entries) checks.push_back(read_check(entry, options, reading));
  return checks;
}

}  // namespace lifesim
