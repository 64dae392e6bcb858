#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/core/errors.h"
#include "sim/analysis/balance/effects.h"
#include "sim/analysis/balance/survey.h"
#include "sim/commands/audit/audit.h"
#include "sim/commands/audit/sections.h"
#include "sim/commands/audit/words.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/sections.h"
#include "sim/commands/setup/stored_setup.h"

namespace lifesim::describe {
namespace {

const char* clear_word(const JsonReader& effect) {
  if (effect.has("no_effect") && effect["no_effect"].flag()) return "changed no game";
  return effect["clear"].flag() ? "yes" : "no";
}

// "Of 20 seats, none differs clearly from a fair share"
std::string tests_in_brief(const JsonReader& tests, std::string_view things, std::string_view from) {
  const std::vector<JsonReader> all = each(tests);
  const auto clear = std::ranges::count_if(all, [](const JsonReader& test) { return test["clear"].flag(); });
  if (all.size() == 1)
    return fmt::format("The one tested {} clearly from {}", clear == 1 ? "differs" : "does not differ", from);
  if (std::cmp_equal(clear, all.size()))
    return fmt::format("Each of {} {} differs clearly from {}", clear, things, from);
  return fmt::format("Of {} {}, {} differ{} clearly from {}", all.size(), things,
                     clear == 0 ? "none" : std::to_string(clear), clear > 1 ? "" : "s", from);
}

// An audit lists only the sections that apply, so it is the rest of the result that shows one to be missing.
void require_every_section(const JsonReader& setup, const JsonReader& results) {
  std::uint64_t tests = 0;
  bool lists_untested = setup.has("sections");
  for (const char* key : {"seats", "routes", "forks", "decisions", "options", "cards", "skill", "rules"}) {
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

Section untested_section(const JsonReader& untested, const Edition& edition) {
  Table table{"", {"Section", "Item", "Why"}, {}, 2};
  for (const JsonReader& item : each(untested)) {
    const std::string& topic = item["topic"].text();
    const std::string& name = item["name"].text();
    const std::string plain = named::words(topic == "rules" ? name.substr(name.find('.') + 1) : name);
    const int fork = topic == "forks" ? find_row(edition.data.board, name) : -1;
    table.rows.push_back({topic,
                          fork >= 0          ? named::fork(edition, fork)
                          : topic == "cards" ? name
                                             : plain,
                          item["reason"].text()});
  }
  return {"Not measured",
          {Paragraph{"The audit has no figure for these, which does not mean that they cannot matter."}, table},
          fmt::format("{} thing{} that no test could reach", table.rows.size(), table.rows.size() == 1 ? "" : "s")};
}

Section findings_section(const JsonReader& results) {
  List list{.numbered = true};
  Table sizes{"The size of each finding", {"Finding", "Size"}};
  for (const JsonReader& finding : each(results["findings"])) {
    list.items.push_back(finding["text"].text());
    const Unit unit =
        std::array{Unit::points, Unit::share, Unit::number}[finding["unit"].choice({"points", "share", "turns"})];
    sizes.rows.push_back({named::capitalised(finding["label"].text()), figure(finding["size"], unit)});
  }
  return {"Findings", {list, lengthy(sizes)}, "The largest effect of each kind, in a sentence"};
}

Section seats_section(const JsonReader& seats) {
  Table table{"", {"Table", "Seat", "Win share", "Minus a fair share", "Clear"}, {}, 2};
  for (const JsonReader& seat : seats.items()) {
    table.rows.push_back({seat["subject"].text(), seat["name"].text(), figure(seat["win_share"], Unit::share),
                          figure(seat["difference"], Unit::points), clear_word(seat)});
  }
  add_unfinished_column(table, each(seats));
  table.title = "Each seat's win share";
  Section section{"Seat advantage",
                  {Paragraph{"Everyone plays alike, so any difference comes from the order of turns."}},
                  tests_in_brief(seats, "seats", "a fair share")};
  // A chart of level seats would only enlarge their noise.
  table.charted = true;
  if (std::ranges::any_of(each(seats), [](const JsonReader& seat) { return seat["clear"].flag(); }))
    section.blocks.emplace_back(bars_of(table, 3, "Win share minus a fair share"));
  section.blocks.emplace_back(table);
  return section;
}

Section routes_section(const JsonReader& routes) {
  const std::string first = named::capitalised(routes.at(0)["name"].text());
  const std::string second = routes.at(0)["baseline"].text();
  const std::string gap = first + " minus " + second;
  Table table{gap + ", by the rivals' routes",
              {"Rivals", first + " wins", named::capitalised(second) + " wins", gap, "Clear"}};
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
  table.charted = by_seat.charted = true;
  return {first + " against " + second,
          {Paragraph{"One player takes each route in turn, on the same spins and cards."}, bars_of(table, 3, gap),
           table, by_seat},
          fmt::format("{} wins {}, and {} {}", first, value_text(std::get<Figure>(table.rows[0][1])), second,
                      value_text(std::get<Figure>(table.rows[0][2])))};
}

Section robustness_section(const JsonReader& boards) {
  Table table{"", {"Finding", "Holds on", "Unclear on", "Reversed on"}};
  std::size_t reversed = 0;
  for (const JsonReader& row : boards["findings"].items()) {
    table.rows.push_back(
        {named::capitalised(row["label"].text()), exact(row["holds"]), exact(row["unclear"]), exact(row["reversed"])});
    reversed += row["reversed"].number() > 0 ? 1 : 0;
  }
  return {
      "Which findings hold on other boards",
      {Paragraph{fmt::format(
           "The leading findings are tested again on {} boards with amounts jittered and spaces reordered, at {} each.",
           count_text(boards["boards"]), games_text(boards["games"]))},
       table, Paragraph{boards["caveat"].text(), Tone::warning}},
      fmt::format("{} tested again, of which {} reversed on some board", table.rows.size(), reversed)};
}

// The sections that need the edition, for its names and its currency.
class AuditReport {
 public:
  AuditReport(const JsonReader& setup, const JsonReader& results)
      : setup_(setup), results_(results), edition_(read_stored_edition(setup["edition"])), spec_(*edition_->spec) {
    const std::vector<std::string> chosen = has_verdict() ? texts(setup["sections"]) : audit_sections();
    chosen_ = {chosen.begin(), chosen.end()};
  }

  // Older results have none, and open with their findings.
  bool has_verdict() const { return setup_.has("sections"); }
  bool is_whole() const { return chosen_.size() == audit_sections().size(); }

  Section never_ran() const {
    return results_.has("overview") && results_["overview"].has("detail")
               ? never_ran_section(detail(), results_["overview"]["games"])
               : Section{};
  }
  Section board() const { return chosen_.contains("landings") ? landings_section(detail(), setup_) : Section{}; }

  std::vector<Section> tests() const {
    std::vector<Section> sections;
    if (results_.has("seats")) sections.push_back(seats_section(results_["seats"]));
    if (results_.has("routes")) sections.push_back(routes_section(results_["routes"]));
    if (results_.has("forks")) sections.push_back(forks());
    if (results_.has("cards")) sections.push_back(cards());
    if (results_.has("decisions")) sections.push_back(decisions());
    if (results_.has("options")) sections.push_back(options());
    if (results_.has("skill")) sections.push_back(skill());
    if (chosen_.contains("length")) sections.push_back(length());
    if (chosen_.contains("comebacks") && setup_["lineup"].items().size() > 1) sections.push_back(lead());
    if (chosen_.contains("money") && detail()["money"].json().size() > 1) sections.push_back(money());
    if (results_.has("rules")) sections.push_back(rules());
    if (results_.has("boards")) sections.push_back(robustness_section(results_["boards"]));
    if (results_.has("untested") && !results_["untested"].json().empty())
      sections.push_back(untested_section(results_["untested"], *edition_));
    return sections;
  }

  std::string players_text() const {
    if (results_.has("players")) {
      const bool differs = results_.has("baseline") &&
                           results_["baseline"]["players"]["text"].text() != results_["players"]["text"].text();
      return results_["players"]["text"].text() +
             (differs ? " In the older edition, " + named::uncapitalised(results_["baseline"]["players"]["text"].text())
                      : "");
    }
    // A stored audit may have had two kinds of player.
    const std::string ordinary = setup_["lineup"].at(0).text();
    return fmt::format(
        "Seats, routes, forks and cards are tested among players who follow the strategy {}, and the rest among good "
        "ones, who follow {}.",
        named::quoted(without_route(ordinary == "ordinary" ? std::string(spec_.base_strategy) : ordinary)),
        named::quoted(without_route(results_["overview"]["players"].at(0)["strategy"].text())));
  }

  Section method() const {
    const std::string routes = spec_.routes.empty()
                                   ? ""
                                   : fmt::format(" Unless a test says otherwise, each picks {} at random.",
                                                 fmt::join(names_of(spec_.routes), " or "));
    List list{{"The players are programs. " + players_text() + routes,
               fmt::format("± and ranges in brackets are 95% intervals. An effect is called clear only after Holm's "
                           "correction across all {} tests.",
                           count_text(results_["tests"])),
               points_note().text}};
    if (has_verdict()) {
      list.items.push_back(
          fmt::format("A clear gap is marked “watch” from {:g} points and “fix” from {:g}. A dead branch or option "
                      "counts from {:g}.",
                      100 * kNoticeableGap, 100 * kSeriousGap, 100 * kLeastCost));
    }
    return {"How this was measured", {list}, "Who played, and what counts as a fault"};
  }

 private:
  // Stored audits without `lead` counted every game, and took the richest player for the leader.
  bool counts_what_came_up() const { return results_.has("lead"); }
  JsonReader detail() const { return results_["overview"]["detail"]; }

  std::string without_route(const std::string& name) const {
    const std::string route = random_route(spec_);
    return name.ends_with(route) ? name.substr(0, name.size() - route.size()) : name;
  }

  std::string name_of(Topic topic, const JsonReader& test, const char* key = "name") const {
    return plain_name(*edition_, topic, test["subject"].text(), test[key].text());
  }

  Figure score_change(const JsonReader& test) const {
    Figure change = figure(test["score_change"], Unit::change);
    change.currency = edition_->currency;
    return change;
  }

  Section forks() const {
    Table table{"", {"Fork", "Branch", "Win share", "Minus the first branch", "Score change", "Clear"}, {}, 2};
    for (const JsonReader& branch : each(results_["forks"])) {
      const int row = find_row(edition_->data.board, branch["subject"].text());
      if (row < 0) branch["subject"].refuse("the edition has no such space", "");
      table.rows.push_back({named::capitalised(named::fork(*edition_, row)),
                            name_of(Topic::fork, branch) + " instead of " + name_of(Topic::fork, branch, "baseline"),
                            figure(branch["win_share"], Unit::share), figure(branch["difference"], Unit::points),
                            score_change(branch), clear_word(branch)});
    }
    return {"Forks",
            {Paragraph{counts_what_came_up() ? "One player takes each branch in turn, and makes every other choice as "
                                               "usual. Only the games in which they come to the fork are counted."
                                             : "One player is led to the fork and takes each branch in turn. At other "
                                               "forks they take the first branch that will do."},
             table},
            tests_in_brief(results_["forks"], "branches", "the first")};
  }

  Section cards() const {
    std::string method =
        "Each card is dealt to one player in place of their first draw, on the same spins. The verdict measures the "
        "two ends again on fresh games, so its figures may differ a little.";
    for (const RouteSpec& route : spec_.routes) {
      if (!route.card_flag.empty())
        method += fmt::format(" A card that needs a {0} goes to a {1}, and is set against a {1}'s usual draw.",
                              route.card_flag, route.player);
    }
    if (std::ranges::any_of(spec_.decks, &DeckSpec::own)) {
      method += counts_what_came_up() ? " Only the games in which the player draws from that deck are counted."
                                      : " The figures include games in which the player never draws from that deck.";
    }
    Section section{"Card strength", {Paragraph{method}}, tests_in_brief(results_["cards"], "cards", "the usual draw")};
    std::vector<Table> decks;
    for (const JsonReader& card : results_["cards"].items()) {
      const std::string title = named::deck(card["subject"].text()) + " cards";
      if (decks.empty() || decks.back().title != title)
        decks.push_back({title, {"Card", "Win share", "Minus the usual draw", "Score change", "Clear"}});
      decks.back().rows.push_back({name_of(Topic::cards, card), figure(card["win_share"], Unit::share),
                                   figure(card["difference"], Unit::points), score_change(card), clear_word(card)});
    }
    for (Table& deck : decks) {
      deck.charted = true;
      section.blocks.insert(section.blocks.end(), {bars_of(deck, 2, "Being dealt each of the " + deck.title), deck});
    }
    return section;
  }

  Section decisions() const {
    const std::vector<JsonReader> tests = each(results_["decisions"]);
    const bool has_worth = tests.at(0).has("worth");
    Table table{"Each decision",
                {"Decision", has_worth ? "Worth" : "Change in win share", "Score change at random", "Clear"}};
    for (const JsonReader& decision : tests) {
      table.rows.push_back({name_of(Topic::decisions, decision),
                            figure(decision[has_worth ? "worth" : "difference"], Unit::points), score_change(decision),
                            clear_word(decision)});
    }
    add_unfinished_column(table, tests);
    table.charted = true;
    return {"What each decision is worth",
            {Paragraph{"A good player makes only that decision at random."},
             bars_of(table, 1, has_worth ? "The win share that good judgement adds" : "Making one decision at random"),
             table},
            tests_in_brief(results_["decisions"], "decisions", "a random pick")};
  }

  Section options() const {
    Table table{"", {"Option", "Change in win share", "Score change", "Clear"}};
    for (const JsonReader& option : each(results_["options"])) {
      table.rows.push_back({name_of(Topic::options, option), figure(option["difference"], Unit::points),
                            score_change(option), clear_word(option)});
    }
    add_unfinished_column(table, each(results_["options"]));
    return {
        "Always taking one option",
        {Paragraph{"A good player takes the option whenever it is offered. Where that changed no game, it is what they "
                   "do anyway."},
         table},
        tests_in_brief(results_["options"], "habits", "good judgement")};
  }

  Section skill() const {
    const JsonReader tests = results_["skill"];
    Table table{"Each player", {"Player", "Win share", "Minus a random player's", "Clear"}};
    for (const JsonReader& player : tests.items()) {
      table.rows.push_back({table.rows.size() + 1 == tests.json().size() ? "A good player" : "An ordinary player",
                            figure(player["win_share"], Unit::share), figure(player["difference"], Unit::points),
                            clear_word(player)});
    }
    add_unfinished_column(table, each(tests));
    table.rows.insert(table.rows.begin(), {"A random player", figure(tests.at(0)["baseline_share"], Unit::share)});
    table.charted = true;
    return {"Skill against luck",
            {Paragraph{"One player against rivals who choose at random. In a game of pure luck, all would win alike."},
             bars_of(table, 1, "Win share against random rivals"), table},
            fmt::format("A good player wins {} where a random one wins {}",
                        value_text(std::get<Figure>(table.rows.back()[1])),
                        value_text(std::get<Figure>(table.rows.front()[1])))};
  }

  Section length() const {
    Section section = length_section(setup_, results_["overview"]);
    if (!has_verdict()) return section;
    const Figure each_player = figure(results_["turns_per_player"], Unit::number);
    std::vector<std::vector<Cell>>& rows = std::get<Table>(section.blocks.front()).rows;
    rows.insert(rows.begin(), {"turns a player takes before retiring or winning", each_player});
    section.gist = fmt::format(
        "About {:.0f} turn{} a player before retiring or winning; all seats together have {:.0f}, counting those of "
        "the retired",
        each_player.estimate.value.value_or(0), each_player.estimate.value < 1.5 ? "" : "s",
        figure(results_["overview"]["turns"]).estimate.value.value_or(0));
    if (!each_player.estimate.value) section.gist = "No game was played";
    return section;
  }

  Section lead() const {
    Section section = lead_section(counts_what_came_up() ? results_ : detail(), setup_["lineup"].items().size(), {});
    if (!has_verdict()) return section;
    if (counts_what_came_up())
      section.blocks.insert(section.blocks.begin(), Paragraph{"The leader is whoever is best placed to win, by money, "
                                                              "place on the board, cards and counters together."});
    const Figure wins = figure(results_["halfway_leader_wins"], Unit::share);
    section.blocks.emplace_back(lengthy({"Half way", {"Player", "Goes on to win"}, {{"the leader", wins}}}));
    section.gist = "The leader half way wins " + value_text(wins);
    return section;
  }

  // The players are all alike, so one stands for them all.
  Section money() const {
    Section section = money_section(detail(), {"one player"});
    for (report::Block& block : section.blocks) {
      if (auto* chart = std::get_if<BarChart>(&block)) {
        for (BarChart::Bar& bar : chart->bars) bar.figure.currency = edition_->currency;
      } else if (auto* table = std::get_if<Table>(&block)) {
        for (std::vector<Cell>& row : table->rows) std::get<Figure>(row.back()).currency = edition_->currency;
      }
    }
    section.gist = "One player's gains and losses, by source";
    return section;
  }

  Section rules() const {
    const JsonReader tests = results_["rules"];
    Table table{"", {"Change", "Win share", "Score", "Turns in a game", "Clear"}};
    for (const JsonReader& rule : tests.items()) {
      table.rows.push_back({name_of(Topic::rules, rule), figure(rule["difference"], Unit::points), score_change(rule),
                            figure(rule["turns_change"], Unit::change), clear_word(rule)});
    }
    add_unfinished_column(table, each(tests));
    return {
        "Which rule values matter most",
        {Paragraph{fmt::format("Each number is moved by about a quarter, and each switch thrown, among good players. "
                               "The changes are those for {}, largest relative change first. A rule that these "
                               "players never meet changes no game, and they do not learn the changed game afresh.",
                               tests.at(0)["subject"].text())},
         table},
        tests_in_brief(tests, "changed games", "the game as it stands")};
  }

  JsonReader setup_;
  JsonReader results_;
  EditionPtr edition_;
  const GameSpec& spec_;
  SectionNames chosen_;
};

}  // namespace

void audit(const JsonReader& setup, const JsonReader& results, Document& document) {
  require_every_section(setup, results);
  const AuditReport report(setup, results);
  document.subtitle =
      fmt::format("{} in all, {}{} to screen each test, {} at the table", games_text(results["games"]),
                  document.partial ? "up to " : "", count_text(setup["games"]), setup["lineup"].items().size());
  if (results.has("players") && results["players"].has("short_of_games")) {
    document.cautions.emplace_back(
        "--games cut the players' learning short. Weak play can make or hide a finding, and the intervals do not cover "
        "that. Leave --games out, or give --strategy.");
  }
  if (results.has("players"))
    document.subtitle += ", with the strategy " + named::quoted(results["players"]["strategy"].text());
  const auto add = [&](std::vector<Section> sections, bool may_fold = true) {
    for (Section& section : sections) {
      if (!may_fold || !report.has_verdict()) section.gist.clear();
      if (!section.blocks.empty()) document.sections.push_back(std::move(section));
    }
  };
  if (!report.has_verdict()) {
    add({findings_section(results)});
    add(report.tests());
    return add({report.board(), report.method()});
  }
  if (setup.has("baseline")) add(baseline_sections(setup, results["baseline"], document.partial));
  add(verdict_sections(results));
  add({report.board(), report.never_ran()});
  // Sections that were asked for by name are shown open.
  if (!report.is_whole()) add(report.tests(), false);
  if (setup.has("baseline")) add({baseline_details(results["baseline"])});
  add(fault_details(results));
  if (report.is_whole()) add(report.tests());
  if (!results["findings"].json().empty()) add({findings_section(results)});
  add({report.method()});
}

}  // namespace lifesim::describe
