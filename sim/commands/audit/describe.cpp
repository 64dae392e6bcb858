#include <fmt/ranges.h>
#include <set>

#include "engine/core/errors.h"
#include "sim/commands/audit/audit.h"
#include "sim/commands/metrics/experiments.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/simulate/sections.h"

namespace lifesim::describe {
namespace {

const char* clear_word(const JsonReader& effect) {
  if (effect.has("no_effect") && effect["no_effect"].flag()) return "changed no game";
  return effect["clear"].flag() ? "yes" : "no";
}

// Who played the games that length, lead, money and landings come from. Older results leave the override out of the
// name.
std::string overview_player(const GameSpec& spec, const JsonReader& results) {
  const std::string& name = results["overview"]["players"].at(0)["strategy"].text();
  return name.ends_with(random_route(spec)) ? name : name + random_route(spec);
}

Paragraph players_note(const GameSpec& spec, const JsonReader& setup) {
  std::string name = setup["lineup"].at(0).text();
  if (name == "ordinary") name = std::string(spec.base_strategy) + random_route(spec);
  std::string text = fmt::format(
      "Unless a test says otherwise, everyone is an ordinary player, which here means the strategy {}.", name);
  if (!spec.routes.empty()) {
    text += fmt::format(
        " A name ending in {} picks {} at random, so its figures can differ from those of the plain strategy.",
        random_route(spec), fmt::join(names_of(spec.routes), " or "));
  }
  return note(text);
}

std::string capitalised(std::string word) {
  word[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(word[0])));
  return word;
}

// An audit lists only the sections that apply, so it is the rest of the result that shows one to be missing.
void require_every_section(const JsonReader& setup, const JsonReader& results) {
  std::uint64_t tests = 0;
  bool lists_untested = false;
  for (const char* key : {"seats", "routes", "forks", "decisions", "cards", "skill", "rules"}) {
    if (!results.has(key)) continue;
    tests += results[key].json().size();
    lists_untested |= results[key].at(0).has("no_effect");  // the two keys came with one release
  }
  if (results["tests"].json() != tests)
    results.refuse(
        fmt::format("a section is missing: it holds {} of its {} tests", tests, count_text(results["tests"])), "");
  if (lists_untested) results["untested"];
  const auto is_retested = [](const JsonReader& finding) {
    return finding["clear"].flag() &&
           std::set<std::string>{"seats", "route", "fork", "cards"}.contains(finding["topic"].text());
  };
  if (!stand_ins(setup["edition"]["provenance"].json()).empty() &&
      std::ranges::any_of(each(results["findings"]), is_retested))
    results["boards"];
}

Section untested_section(const JsonReader& untested) {
  Table table{"", {"Section", "Item", "Why"}, {}, 2};
  for (const JsonReader& item : each(untested))
    table.rows.push_back({item["topic"].text(), item["name"].text(), item["reason"].text()});
  return {"Not measured",
          {Paragraph{"The audit has no figure for these, which does not mean that they cannot matter."}, table}};
}

Section findings_section(const GameSpec& spec, const JsonReader& setup, const JsonReader& results) {
  List list{.numbered = true};
  Table sizes{"The size of each finding", {"Finding", "Size"}};
  for (const JsonReader& finding : each(results["findings"])) {
    list.items.push_back(finding["text"].text());
    const Unit unit =
        std::array{Unit::points, Unit::share, Unit::number}[finding["unit"].choice({"points", "share", "turns"})];
    sizes.rows.push_back({finding["label"].text(), figure(finding["size"], unit)});
  }
  return {"Findings",
          {list, lengthy(sizes), players_note(spec, setup),
           note(fmt::format("± and ranges in brackets are 95% intervals. An effect is called clear only after Holm's "
                            "correction across all {} tests.",
                            count_text(results["tests"]))),
           points_note()}};
}

Section seats_section(const JsonReader& seats) {
  Table table{"", {"Table", "Seat", "Win share", "Minus a fair share", "Clear"}, {}, 2};
  for (const JsonReader& seat : seats.items()) {
    table.rows.push_back({seat["subject"].text(), seat["name"].text(), figure(seat["win_share"], Unit::share),
                          figure(seat["difference"], Unit::points), clear_word(seat)});
  }
  add_unfinished_column(table, each(seats));
  table.title = "Each seat's win share";
  table.charted = true;
  return {"Seat advantage",
          {Paragraph{"Everyone plays alike, so any difference comes from the order of turns."},
           bars_of(table, 3, "Win share minus a fair share"), table}};
}

Section routes_section(const JsonReader& routes) {
  const std::string first = capitalised(routes.at(0)["name"].text());
  const std::string second = routes.at(0)["baseline"].text();
  const std::string gap = first + " minus " + second;
  Table table{"", {"Rivals", first + " wins", capitalised(second) + " wins", gap, "Clear"}};
  Table by_seat{gap + ", by seat", {"Rivals"}};
  for (const JsonReader& route : routes.items()) {
    table.rows.push_back({route["subject"].text(), figure(route["win_share"], Unit::share),
                          figure(route["baseline_share"], Unit::share), figure(route["difference"], Unit::points),
                          clear_word(route)});
    by_seat.rows.push_back({route["subject"].text()});
    for (const JsonReader& seat : route["difference_by_seat"].items())
      by_seat.rows.back().emplace_back(figure(seat, Unit::points));
    while (by_seat.columns.size() < by_seat.rows.back().size())
      by_seat.columns.push_back(fmt::format("Seat {}", by_seat.columns.size()));
  }
  return {first + " against " + second,
          {Paragraph{"One player takes each route in turn, on the same spins and cards."}, bars_of(table, 3, gap),
           table, by_seat}};
}

Section forks_section(const JsonReader& forks) {
  Table table{"", {"Fork", "Branch", "Win share", "Minus the first branch", "Score change", "Clear"}, {}, 2};
  for (const JsonReader& branch : each(forks)) {
    table.rows.push_back({branch["subject"].text(),
                          fmt::format("{} instead of {}", branch["name"].text(), branch["baseline"].text()),
                          figure(branch["win_share"], Unit::share), figure(branch["difference"], Unit::points),
                          figure(branch["score_change"], Unit::change), clear_word(branch)});
  }
  return {"Forks",
          {Paragraph{
               "One player is led to the fork and takes each branch in turn. At other forks they take the first branch "
               "that will do, which may be poor play: compare the branches with each other, not with a fair share."},
           bars_of(table, 3, "Each branch against the first"), table}};
}

Section decisions_section(const JsonReader& decisions) {
  Table table{"", {"Decision", "Change in win share", "Score change", "Clear"}};
  for (const JsonReader& decision : decisions.items()) {
    table.rows.push_back({decision["name"].text(), figure(decision["difference"], Unit::points),
                          figure(decision["score_change"], Unit::change), clear_word(decision)});
  }
  add_unfinished_column(table, each(decisions));
  return {"What each decision is worth",
          {Paragraph{fmt::format("{} makes only that decision at random, against ordinary rivals.",
                                 decisions.at(0)["subject"].text())},
           bars_of(table, 1, "Making one decision at random"), table}};
}

Section dealt_cards_section(const GameSpec& spec, const JsonReader& cards) {
  std::string method = "Each card is dealt to one player in place of their first draw, on the same spins.";
  for (const RouteSpec& route : spec.routes) {
    if (!route.card_flag.empty())
      method += fmt::format(" A card that needs a {0} goes to a {1}, and is set against a {1}'s usual draw.",
                            route.card_flag, route.player);
  }
  if (std::ranges::any_of(spec.decks, &DeckSpec::own))
    method += " The figures include games in which the player never draws from that deck.";
  Section section{"Card strength", {Paragraph{method}}};
  std::vector<Table> decks;
  for (const JsonReader& card : cards.items()) {
    const std::string title = card["subject"].text() + " cards";
    if (decks.empty() || decks.back().title != title)
      decks.push_back({title, {"Card", "Win share", "Minus the usual draw", "Score change", "Clear"}});
    decks.back().rows.push_back({card["name"].text(), figure(card["win_share"], Unit::share),
                                 figure(card["difference"], Unit::points), figure(card["score_change"], Unit::change),
                                 clear_word(card)});
  }
  for (const Table& deck : decks)
    section.blocks.insert(section.blocks.end(), {bars_of(deck, 2, "Being dealt each of the " + deck.title), deck});
  return section;
}

Section skill_section(const JsonReader& skill) {
  Table table{"", {"Player", "Win share", "Minus a random player's", "Clear"}};
  for (const JsonReader& player : skill.items()) {
    table.rows.push_back({player["name"].text(), figure(player["win_share"], Unit::share),
                          figure(player["difference"], Unit::points), clear_word(player)});
  }
  add_unfinished_column(table, each(skill));
  table.rows.insert(table.rows.begin(), {"random", figure(skill.at(0)["baseline_share"], Unit::share)});
  return {"Skill against luck",
          {Paragraph{"One player against rivals who choose at random. In a game of pure luck, all would win alike."},
           bars_of(table, 1, "Win share against random rivals"), table}};
}

Section rules_section(const GameSpec& spec, const JsonReader& results) {
  const JsonReader rules = results["rules"];
  const std::string player = overview_player(spec, results);
  Table table{"", {"Change", "Win share", "Score", "Turns", "Clear"}};
  for (const JsonReader& rule : rules.items()) {
    table.rows.push_back({rule["name"].text(), figure(rule["difference"], Unit::points),
                          figure(rule["score_change"], Unit::change), figure(rule["turns_change"], Unit::change),
                          clear_word(rule)});
  }
  add_unfinished_column(table, each(rules));
  return {"Which rule values matter most",
          {Paragraph{fmt::format(
               "Each number is moved by about a quarter, and each switch thrown, at a table of {} players. The changes "
               "are those for {}, largest relative change first. A rule that these players never meet changes no game.",
               player.substr(0, player.size() - random_route(spec).size()), rules.at(0)["subject"].text())},
           table}};
}

Section robustness_section(const JsonReader& boards) {
  Table table{"", {"Finding", "Holds on", "Unclear on", "Reversed on"}};
  for (const JsonReader& row : boards["findings"].items())
    table.rows.push_back({row["label"].text(), exact(row["holds"]), exact(row["unclear"]), exact(row["reversed"])});
  return {
      "Which findings hold on other boards",
      {Paragraph{fmt::format(
           "The leading findings are tested again on {} boards with amounts jittered and spaces reordered, at {} each.",
           count_text(boards["boards"]), games_text(boards["games"]))},
       table, Paragraph{boards["caveat"].text(), Tone::warning}}};
}

}  // namespace

void audit(const JsonReader& setup, const JsonReader& results, Document& document) {
  require_every_section(setup, results);
  const EditionPtr edition = read_stored_edition(setup["edition"]);
  const GameSpec& spec = *edition->spec;
  const std::size_t players = setup["lineup"].items().size();
  document.subtitle = fmt::format("{} in all, {}{} for each test, {} at the table", games_text(results["games"]),
                                  document.partial ? "up to " : "", count_text(setup["games"]), players);
  std::vector<Section>& sections = document.sections = {findings_section(spec, setup, results)};
  const auto add_if_present = [&](const char* key, Section (*section_of)(const JsonReader&)) {
    if (results.has(key)) sections.push_back(section_of(results[key]));
  };
  add_if_present("seats", seats_section);
  add_if_present("routes", routes_section);
  add_if_present("forks", forks_section);
  add_if_present("decisions", decisions_section);
  if (results.has("cards")) sections.push_back(dealt_cards_section(spec, results["cards"]));
  add_if_present("skill", skill_section);

  // The players are all alike, so one stands for them all.
  const JsonReader detail = results["overview"]["detail"];
  sections.push_back(length_section(setup, results["overview"]));
  sections.back().blocks.insert(
      sections.back().blocks.begin(),
      Paragraph{fmt::format("From here to the landings, every player is {}.", overview_player(spec, results))});
  if (players > 1) sections.push_back(lead_section(detail, players, {}));
  if (detail["money"].json().size() > 1) sections.push_back(money_section(detail, {"one player"}));
  sections.push_back(landings_section(detail, setup));
  if (results.has("rules")) sections.push_back(rules_section(spec, results));
  add_if_present("boards", robustness_section);
  if (results.has("untested") && !results["untested"].json().empty())
    sections.push_back(untested_section(results["untested"]));
}

}  // namespace lifesim::describe
