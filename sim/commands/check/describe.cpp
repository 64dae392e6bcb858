#include "sim/commands/describe.h"
#include "sim/commands/estimates/metric.h"
#include "sim/commands/estimates/parts.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/setup/variable.h"
#include "sim/input/editions/edition.h"
#include "sim/report/html/markup.h"

namespace lifesim::describe {
namespace {

Figure checked_figure(const JsonReader& value) {
  const std::string& path = value["path"].text();
  const bool is_difference = path.starts_with("difference.");
  if (is_share_metric(path)) return figure(value["estimate"], is_difference ? Unit::points : Unit::share);
  return figure(value["estimate"], is_difference ? Unit::change : Unit::number);
}

std::string allowed_text(const JsonReader& value) {
  const auto end = [&](std::size_t index) {
    const double number = value["within"].at(index).number();
    return is_share_metric(value["path"].text()) ? plain_number(number * 100) + "%" : plain_number(number);
  };
  return end(0) + " to " + end(1);
}

std::string check_name(const JsonReader& setup, const JsonReader& check, std::size_t index) {
  const bool stands_in = !stand_ins(setup["checks"].at(index)["edition"]["provenance"].json()).empty();
  return check["name"].text() + (stands_in ? " (stand-in)" : "");
}

std::string junit_case(const JsonReader& check, const std::string& suite) {
  std::string lines;
  for (const JsonReader& value : check["values"].items()) {
    lines += fmt::format("{}: {} is {}, allowed {}, after {}. ", value["status"].text(), value["path"].text(),
                         figure_text(checked_figure(value)), allowed_text(value), games_text(check["games"]));
  }
  const std::string& status = check["status"].text();
  const std::string body = status == "passed"
                               ? fmt::format("<system-out>{}</system-out>", html::escaped(lines))
                               : fmt::format(R"(<{0} type="{1}" message="{2}">{2}</{0}>)",
                                             status == "failed" ? "failure" : "error", status, html::escaped(lines));
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", suite,
                     html::escaped(check["name"].text()), body);
}

}  // namespace

void check(const JsonReader& setup, const JsonReader& results, Document& document) {
  document.subtitle = fmt::format("{}, {}", setup["file"].text(), games_text(results["games"]));
  for (const JsonReader& check : results["checks"].items()) {
    Table table{"", {"Metric", "Value", "Allowed", "Outcome", "Games"}};
    for (const JsonReader& value : check["values"].items()) {
      const std::string& status = value["status"].text();
      table.rows.push_back({value["path"].text(), checked_figure(value), allowed_text(value),
                            status == "failed" ? "FAILED" : status, count_text(check["games"])});
    }
    document.sections.push_back({check_name(setup, check, document.sections.size()), {std::move(table)}});
  }
  Section section{"",
                  {note("The intervals are widened to hold the chance of any wrong outcome in the whole file to 5%. "
                        "For a score or a length, that assumes no huge outcome too rare to have been seen.")}};
  if (results["undecided"].number() > 0) {
    section.blocks.emplace_back(Paragraph{
        "An undecided check reached its cap with its interval across a bound. Raise its \"games\", or widen its range.",
        Tone::warning});
  }
  if (results.has("recorded"))
    section.blocks.emplace_back(note("Each check with a tolerance took today's value as its baseline."));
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
  for (const JsonReader& check : results["checks"].items()) cases += describe::junit_case(check, suite);
  const std::string counts = fmt::format(R"(tests="{}" failures="{}" errors="{}")", results["checks"].json().size(),
                                         results["failed"].word(), results["undecided"].word());
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n{2}  "
      "</testsuite>\n</testsuites>\n",
      counts, suite, cases);
}

}  // namespace lifesim
