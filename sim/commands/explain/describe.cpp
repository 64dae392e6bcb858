#include <fmt/ranges.h>

#include "sim/commands/describe/names.h"
#include "sim/commands/describe/parts.h"
#include "sim/commands/explain/explain.h"
#include "sim/commands/studies/learning_tables.h"

namespace lifesim::describe {

void explain(const JsonReader& setup, const JsonReader& results, Document& document) {
  const std::string original = setup["lineup"].at(0).text();
  document.subtitle = fmt::format("{} in a few rules, {}", original, tables_text(setup));
  List rules{.numbered = true};
  BarChart worths{"What each rule is worth", {"Win share", Unit::points}};
  for (const JsonReader& rule : results["rules"].items()) {
    const Figure worth = figure(rule["worth"], Unit::points);
    rules.items.push_back(fmt::format("{} Worth {}.", rule["text"].text(), figure_text(worth)));
    worths.bars.push_back({fmt::format("{}. {}", rules.items.size(), named::words(rule["decision"].text())), worth});
  }
  std::vector<std::string> at_random;
  for (const auto& [decision, rule] : results["file"]["decide"].entries()) {
    if (rule.text() == "random") at_random.push_back(named::words(decision));
  }
  Section section{"", {headline(results["verdict"].text())}};
  if (!rules.items.empty()) section.blocks.emplace_back(rules);
  if (!at_random.empty())
    section.blocks.emplace_back(Paragraph{fmt::format("It leaves these to chance: {}.", fmt::join(at_random, ", "))});
  if (at_random.size() < results["file"]["decide"].json().size())
    section.blocks.emplace_back(Paragraph{
        "Follow the first rule that fits. Where none does, say no, keep what you have, or take the first option."});
  if (std::ranges::any_of(rules.items,
                          [](const std::string& rule) { return rule.find("outlook") != std::string::npos; }))
    section.blocks.emplace_back(
        note("An outlook is what a player is worth now, plus the salary that is sure to come. A cash outlook leaves "
             "out tiles."));
  if (!rules.items.empty()) section.blocks.emplace_back(worths);
  section.blocks.insert(
      section.blocks.end(),
      {before_and_after(results, original, "The rules"),
       note(fmt::format("A rule's worth is the win share lost by forgetting that one rule.{}",
                        setup["lineup"].items().size() > 1 ? "" : fmt::format(" Every rival plays {}.", original))),
       interval_note(), points_note()});
  document.sections = {section};
}

}  // namespace lifesim::describe
