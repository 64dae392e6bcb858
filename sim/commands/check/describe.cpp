#include <set>

#include "sim/analysis/estimates/metric.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/analysis/experiments/probe.h"
#include "sim/commands/check/check.h"
#include "sim/commands/describe/checks.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/variable.h"
#include "sim/input/editions/edition.h"
#include "sim/report/html/markup.h"

namespace lifesim::describe {

namespace {

std::string check_name(const JsonReader& setup, const JsonReader& check, std::size_t index) {
  const bool stands_in = !stand_ins(setup["checks"].at(index)["edition"]["provenance"].json()).empty();
  return check["name"].text() + (stands_in ? " (stand-in)" : "");
}

// CI servers keep one test of each name, so a repeat gets a number that makes it unlike any other.
std::vector<std::string> junit_names(const JsonReader& checks) {
  std::vector<std::string> names;
  for (const JsonReader& check : checks.items()) names.push_back(html::escaped(check["name"].text()));
  std::set<std::string> taken(names.begin(), names.end());
  std::set<std::string> seen;
  for (std::string& name : names) {
    if (seen.insert(name).second) continue;
    int number = 2;
    while (!taken.insert(fmt::format("{} #{}", name, number)).second) ++number;
    name = fmt::format("{} #{}", name, number);
  }
  return names;
}

std::string junit_case(const JsonReader& check, const std::string& suite, const std::string& name) {
  std::string lines;
  for (const JsonReader& value : check["values"].items()) {
    lines += fmt::format("{}: {} is {}, allowed {}, after {}. ", value["status"].text(), value["path"].text(),
                         figure_text(checked_figure(value)), allowed_text(value), games_text(check["games"]));
  }
  lines += unfinished_text(check);
  const std::string& status = check["status"].text();
  const std::string body = status == "passed"
                               ? fmt::format("<system-out>{}</system-out>", html::escaped(lines))
                               : fmt::format(R"(<{0} type="{1}" message="{2}">{2}</{0}>)",
                                             status == "failed" ? "failure" : "error", status, html::escaped(lines));
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", suite, name, body);
}

}  // namespace

void check(const JsonReader& setup, const JsonReader& results, Document& document) {
  document.subtitle = fmt::format("{}, {}", setup["file"].text(), games_text(results["games"]));
  if (results["checks"].json().size() != setup["checks"].json().size())
    results["checks"].refuse("some are missing", "");
  for (const JsonReader& check : results["checks"].items()) {
    Table table{"", {"Metric", "Value", "Allowed", "Outcome", "Games"}};
    for (const JsonReader& value : check["values"].items()) {
      const std::string& status = value["status"].text();
      table.rows.push_back({value["path"].text(), checked_figure(value), allowed_text(value),
                            status == "failed" ? "FAILED" : status, count_text(check["games"])});
    }
    document.sections.push_back({check_name(setup, check, document.sections.size()), {std::move(table)}});
    if (std::string text = unfinished_text(check); !text.empty())
      document.sections.back().blocks.emplace_back(Paragraph{std::move(text), Tone::warning});
  }
  Section section{"",
                  {note("These intervals are wider than the usual 95% ones, so that the chance of any wrong outcome in "
                        "the whole file is at most 5%. "
                        "A score allows for rare payments in own rules; no other outcome too rare to have been seen is "
                        "allowed for.")}};
  add_players_note(section, setup);
  const auto needs_games = [](const JsonReader& check) {
    return check["status"].text() == "undecided" && unfinished_text(check).find("cannot pass") == std::string::npos;
  };
  if (std::ranges::any_of(each(results["checks"]), needs_games)) {
    section.blocks.emplace_back(Paragraph{
        "An undecided check ended without enough evidence either way. Raise its \"games\", or widen its range.",
        Tone::warning});
  }
  const auto is_in_points = [](const JsonReader& check) {
    return metric_at(check["metric"].text()).unit == Unit::points;
  };
  if (std::ranges::any_of(results["checks"].items(), is_in_points)) section.blocks.emplace_back(points_note());
  if (results.has("recorded"))
    section.blocks.emplace_back(note(results["undecided"].number() == 0
                                         ? "Each check with a tolerance took today's value as its baseline."
                                         : "Each decided check with a tolerance took today's value as its baseline. "
                                           "The undecided ones were copied as they stood."));
  section.blocks.emplace_back(
      headline(fmt::format("Checks passed: {}. Failed: {}. Undecided: {}.", count_text(results["passed"]),
                           count_text(results["failed"]), count_text(results["undecided"]))));
  document.sections.push_back(std::move(section));
}

}  // namespace lifesim::describe

namespace lifesim {

// An undecided check is an error, not a skip, so that no CI server shows it as green.
std::string junit_xml(const SavedResult& check_result) {
  const JsonReader results = check_result.reader()["results"];
  const std::string suite = report::html::escaped(check_result.reader()["setup"]["file"].text());
  std::string cases;
  const std::vector<std::string> names = describe::junit_names(results["checks"]);
  for (std::size_t index = 0; index < names.size(); ++index)
    cases += describe::junit_case(results["checks"].at(index), suite, names[index]);
  const std::string counts = fmt::format(R"(tests="{}" failures="{}" errors="{}")", results["checks"].json().size(),
                                         results["failed"].word(), results["undecided"].word());
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n{2}  "
      "</testsuite>\n</testsuites>\n",
      counts, suite, cases);
}

}  // namespace lifesim
