#include <fmt/ranges.h>

#include <algorithm>

#include "sim/commands/audit/sections.h"
#include "sim/commands/audit/verdict.h"
#include "sim/commands/describe/names.h"
#include "sim/text/printable.h"

namespace lifesim::describe {
namespace {

constexpr std::size_t kMostChangesInline = 4;

std::vector<std::string> set_options(const JsonReader& remedy) {
  std::vector<std::string> options = texts(remedy["set"]);
  for (std::string& option : options) option = "--set " + shell_word(option);
  return options;
}

FaultList::Entry fault_entry(const JsonReader& fault) {
  FaultList::Entry entry{fault["title"].text(), fault["text"].text()};
  const JsonReader remedy = fault["remedy"];
  if (remedy.json().is_null()) {
    if (fault.has("searched") && fault["searched"].flag())
      entry.remedy =
          "No number lies near this for a remedy to change. Put those of its effects in `values`, or name others with "
          "--vary.";
    if (fault["changes_tried"].number() > 0)
      entry.remedy =
          fault.has("path")
              ? "No change within the limits was shown to mend this. --vary can name other values, or wider ranges. "
                "Numbers inside effects are tried only once they are in `values`."
              : fmt::format("None of the {} simple changes tried was shown to fix this.",
                            count_text(fault["changes_tried"]));
    if (fault.has("trade_off")) entry.remedy = fault["trade_off"]["text"].text();
    return entry;
  }
  entry.remedy = remedy["text"].text();
  entry.is_remedied = true;
  const std::vector<std::string> options = set_options(remedy);
  if (options.size() <= kMostChangesInline) {
    entry.command = fmt::format("{}", fmt::join(options, " "));
  } else {
    entry.remedy += " The options that apply it are under “Faults and remedies”.";
  }
  return entry;
}

Section faults_section(const std::vector<JsonReader>& faults, bool are_joint) {
  FaultList list;
  std::vector<std::string> lesser;
  for (const JsonReader& fault : faults) {
    if (list.entries.size() < search::kLeadingFaults) {
      list.entries.push_back(fault_entry(fault));
    } else if (lesser.size() < search::kLeadingFaults) {
      lesser.push_back(fault["title"].text() + ".");
    }
  }
  Section section{"Worth fixing", {list}};
  if (faults.size() > 2 * search::kLeadingFaults)
    lesser.push_back(fmt::format("And {} more.", faults.size() - 2 * search::kLeadingFaults));
  if (!lesser.empty()) section.blocks.emplace_back(note(fmt::format("Lesser faults: {}", fmt::join(lesser, " "))));
  const auto traded = std::ranges::find_if(faults, [](const JsonReader& fault) { return fault.has("trade_off"); });
  if (traded != faults.end())
    section.blocks.emplace_back(
        note(fmt::format("To try the changes under fault {} anyway: {}", traded - faults.begin() + 1,
                         fmt::join(set_options((*traded)["trade_off"]), " "))));
  if (std::ranges::any_of(list.entries, &FaultList::Entry::is_remedied))
    section.blocks.emplace_back(note(are_joint
                                         ? "The remedies were judged all together, on fresh games, with the players "
                                           "chosen for the changed edition. --to FILE.json writes them as a variant."
                                         : "Each remedy was tested alone, on fresh games. One may disturb another."));
  return section;
}

Section described_section(const JsonReader& results) {
  if (!results.has("described")) return {};
  List list;
  for (const JsonReader& gap : each(results["described"])) {
    list.items.push_back(fmt::format("{}{}. {}", gap["title"].text(),
                                     gap["why"].text() == "intended" ? ", as intended" : "", gap["text"].text()));
  }
  for (const JsonReader& part : each(results["rarely_right"]))
    list.items.push_back(part["label"].text() + ". " + part["text"].text());
  return list.items.empty() ? Section{} : Section{"Worth knowing, but no fault", {list}};
}

Section dead_section(const std::vector<JsonReader>& parts) {
  constexpr std::size_t kMostListed = 12;
  List list;
  Table table{"How often good players take each when it is offered", {"Branch, option or card", "Taken"}};
  for (const JsonReader& part : parts) {
    if (list.items.size() < kMostListed) list.items.push_back(part["label"].text() + ". " + part["text"].text());
    table.rows.push_back({part["label"].text(), figure(part["taken"], Unit::share)});
  }
  if (parts.size() > kMostListed) list.items.push_back(fmt::format("And {} more.", parts.size() - kMostListed));
  return {"What is dead", {list, lengthy(table)}};
}

Section remedies_section(const std::vector<JsonReader>& faults) {
  Table table{"", {"Fault", "Size", "With the remedy"}};
  std::vector<report::Block> changes;
  for (const JsonReader& fault : faults) {
    const Unit unit = fault["topic"].text() == "unfinished" || fault.has("unit") ? Unit::share : Unit::points;
    table.rows.push_back({fault["title"].text(), figure(fault["size"], unit), ""});
    const JsonReader remedy = fault["remedy"];
    if (remedy.json().is_null()) continue;
    table.rows.back().back() = figure(remedy["after"], unit);
    changes.emplace_back(Paragraph{remedy["change"].text() + ":"});
    changes.emplace_back(Paragraph{fmt::format("{}", fmt::join(set_options(remedy), " ")), Tone::code});
  }
  Section section{"Faults and remedies", {table}, "The size of every fault, and the options that apply each remedy"};
  section.blocks.insert(section.blocks.end(), changes.begin(), changes.end());
  return section;
}

Section player_counts_section(const std::vector<JsonReader>& findings) {
  Table table{"", {"Finding"}};
  List turning;
  std::vector<std::string> labels;
  for (const JsonReader& finding : findings) {
    table.rows.push_back(
        {fmt::format("{}: {} minus {}", finding["label"].text(), finding["better"].text(), finding["worse"].text())});
    for (const JsonReader& size : finding["gaps"].items()) {
      table.rows.back().emplace_back(figure(size["gap"], Unit::points));
      if (table.columns.size() < table.rows.back().size())
        table.columns.push_back(count_text(size["players"]) + " players");
    }
    if (!finding["turns"].flag()) continue;
    labels.push_back(named::uncapitalised(finding["label"].text()));
    turning.items.push_back(finding["label"].text() + ". " + finding["text"].text());
  }
  return {"By the number of players",
          {Paragraph{"The leading faults, the routes and the forks are measured again at each size of table."}, turning,
           table},
          labels.empty() ? "Seats aside, no finding was seen to depend on it"
                         : "It changes the finding on " + named::listed(labels)};
}

}  // namespace

std::vector<Section> verdict_sections(const JsonReader& results) {
  results["status"].choice({"clean", "faults", "undecided"});
  Scorecard card;
  for (const JsonReader& mark : results["scorecard"].items()) {
    card.entries.push_back({mark["subject"].text(), static_cast<Grade>(mark["grade"].choice(grade_names())),
                            mark["verdict"].text(), mark["reason"].text()});
  }
  std::vector<Section> sections{
      {"Verdict",
       {headline(results["verdict"].text()), card,
        note("Points (pts) are percentage points of a player's chance of winning. ± marks a 95% interval.")}}};
  if (const auto faults = each(results["faults"]); !faults.empty())
    sections.push_back(faults_section(faults, results.has("file")));
  if (Section section = described_section(results); !section.blocks.empty()) sections.push_back(std::move(section));
  if (const auto parts = each(results["dead"]); !parts.empty()) sections.push_back(dead_section(parts));
  return sections;
}

std::vector<Section> fault_details(const JsonReader& results) {
  std::vector<Section> sections;
  if (const auto faults = each(results["faults"]); !faults.empty()) sections.push_back(remedies_section(faults));
  if (const auto findings = each(results["player_counts"]); !findings.empty())
    sections.push_back(player_counts_section(findings));
  return sections;
}

}  // namespace lifesim::describe
