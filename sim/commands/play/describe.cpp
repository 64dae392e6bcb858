#include <fmt/ranges.h>

#include <map>

#include "sim/commands/describe/sections.h"
#include "sim/commands/play/play.h"

namespace lifesim::describe {
namespace {

std::string seat_name(const JsonReader& results, std::size_t seat) {
  return fmt::format("{} ({})", seat + 1, results["players"].at(seat)["strategy"].text());
}

// A row for each event, so that a terminal can leave out those that it has told.
Section story_of_play(const JsonReader& results) {
  Table table{"", {"Turn", "Seat", "What happens"}, {}, 3};
  for (const JsonReader& event : each(results["events"])) {
    if (event["event"].text() == "turn") continue;
    table.rows.push_back(
        {count_text(event["turn"]), seat_name(results, event["seat"].count(1, kMaxPlayers) - 1), event["text"].text()});
  }
  return {"The game", {std::move(table)}};
}

std::string holdings(const JsonReader& player) {
  std::vector<std::string> things;
  std::map<std::string, int> secret;
  for (const JsonReader& card : player["cards"].items()) {
    if (!card.has("text")) ++secret[card["deck"].text()];
    if (card.has("text")) things.push_back(card["deck"].text() + " " + card["text"].text());
  }
  for (const auto& [deck, count] : secret)
    things.push_back(fmt::format("{} secret {} card{}", count, deck, count == 1 ? "" : "s"));
  for (const JsonReader& space : player["spaces"].items()) things.push_back("space " + space.text());
  for (const JsonReader& car : player.has("cars") ? player["cars"].items() : std::vector<JsonReader>()) {
    const std::string place = car.has("space") ? "on " + car["space"].text() : car["home"].flag() ? "home" : "at start";
    things.push_back(fmt::format("car {} {} (pegs: {})", count_text(car["car"]), place, count_text(car["pegs"])));
  }
  return fmt::format("{}", fmt::join(things, "; "));
}

Section players_section(const JsonReader& results) {
  Table table{"", {"Seat"}};
  List held;
  const std::vector<JsonReader> players = results["players"].items();
  const bool has_spaces = std::ranges::any_of(players, [](const JsonReader& player) { return player.has("space"); });
  if (has_spaces) table.columns.emplace_back("Space");
  for (const auto& [name, number] : players.at(0)["numbers"].entries()) table.columns.push_back(name);
  for (const JsonReader& player : players) {
    const std::string seat = seat_name(results, table.rows.size());
    table.rows.push_back({seat});
    if (has_spaces) table.rows.back().emplace_back(player.has("space") ? player["space"].text() : "the start");
    for (const auto& [name, number] : player["numbers"].entries()) table.rows.back().emplace_back(exact(number));
    if (const std::string things = holdings(player); !things.empty())
      held.items.push_back(fmt::format("Seat {} has: {}", seat, things));
  }
  Section section{"The players"};
  if (table.columns.size() > 1) section.blocks.emplace_back(std::move(table));
  if (!held.items.empty()) section.blocks.emplace_back(std::move(held));
  return section;
}

Section question_section(const JsonReader& question) {
  Table table{"", {"Answer", "Option"}, {}, 2};
  if (question.has("hint")) table.columns.insert(table.columns.end(), {"Win chance", "Clearly worse"});
  for (const JsonReader& option : question["options"].items()) {
    const std::size_t number = table.rows.size();
    table.rows.push_back({std::to_string(number), option.text()});
    if (!question.has("hint")) continue;
    const JsonReader hint = question["hint"]["options"].at(number);
    table.rows.back().emplace_back(figure(hint["win_share"], Unit::share));
    table.rows.back().emplace_back(hint["clearly_worse"].flag() ? Cell(figure(hint["against_best"], Unit::points))
                                                                : Cell());
  }
  const std::string what = question.has("pause") ? "is to spin" : "decides " + question["decision"].text();
  Section section{fmt::format("Seat {} {}", count_text(question["seat"]), what), {table}};
  if (question.has("hint")) {
    section.blocks.emplace_back(
        note(fmt::format("Each chance comes from {} in which learned plays on for you. ± is a 95% interval. Options "
                         "meet the same luck, so a gap is known better than either chance.",
                         games_text(question["hint"]["games"]))));
  }
  return section;
}

Section final_count(const JsonReader& results) {
  Table table{"", {"Seat", "Score"}};
  std::vector<std::string> winners;
  for (const JsonReader& score : results["scores"].items()) {
    const std::size_t seat = table.rows.size();
    table.rows.push_back({seat_name(results, seat), exact(score)});
    if (results["win_shares"].at(seat).number() > 0) winners.push_back("seat " + seat_name(results, seat));
  }
  const std::string ending = winners.empty()
                                 ? "Nobody wins."
                                 : fmt::format("The {} {}.", winners.size() == 1 ? "winner is" : "win is shared by",
                                               fmt::join(winners, " and "));
  return {"The final count", {table, headline(results["unfinished"].flag() ? "The game is unfinished." : ending)}};
}

Section costliest_section(const JsonReader& results) {
  Table table{"", {"Turn", "Seat", "Decision", "Taken", "Better", "Chance of winning"}, {}, 2};
  for (const JsonReader& choice : results["costliest"].items()) {
    table.rows.push_back({count_text(choice["turn"]), count_text(choice["seat"]), choice["decision"].text(),
                          choice["taken"].text(), choice["best"].text(), figure(choice["against_best"], Unit::points)});
  }
  if (table.rows.empty()) return {"Your costliest choices", {Paragraph{"No choice was clearly worse than another."}}};
  return {"Your costliest choices",
          {table, note("Each is set against the best option, with fresh luck and with learned playing on for you."),
           points_note()}};
}

}  // namespace

void play(const JsonReader& setup, const JsonReader& results, Document& document) {
  document.subtitle = fmt::format("Game {}", results["game"].word());
  document.sections = {story_of_play(results)};
  if (!results.has("question")) {
    document.sections.push_back(final_count(results));
    if (!results.has("costliest")) return;
    document.sections.push_back(chances_section(setup, results, results["players"], each(results["events"])));
    return document.sections.push_back(costliest_section(results));
  }
  if (Section players = players_section(results); !players.blocks.empty())
    document.sections.push_back(std::move(players));
  document.sections.push_back(question_section(results["question"]));
}

}  // namespace lifesim::describe
