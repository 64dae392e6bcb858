#include "sim/commands/play/sight.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/core/option_names.h"
#include "engine/language/rule.h"
#include "engine/track/own_keys.h"
#include "sim/games/game_entry.h"

namespace lifesim {
namespace {

bool is_of_people(const Json& event, unsigned people) { return (people >> (event["seat"].get<int>() - 1) & 1U) != 0; }

bool is_of_secret_deck(const Edition& edition, const Json& event) {
  return std::ranges::count(edition.data.rules.texts("secret"), event.value("deck", "")) > 0;
}

void add_decisions(const Statements& statements, std::set<std::string>& names) {
  for (const Statement& statement : statements) {
    if (statement.verb == Verb::choose) names.insert(statement.name.text);
    add_decisions(statement.body, names);
    add_decisions(statement.otherwise, names);
    for (const Option& option : statement.options) add_decisions(option.body, names);
  }
}

std::set<std::string> sealed_decisions(const Edition& edition) {
  std::set<std::string> names;
  own::for_each_statement(edition.data,
                          [&](const Statement& statement, const Record& /*holder*/, const Statement* /*choice*/) {
                            if (statement.verb == Verb::together) add_decisions(statement.body, names);
                          });
  return names;
}

// Until all have decided, nothing is told from the first sealed answer on.
std::size_t events_unsealed(const Json& events, const std::set<std::string>& sealed) {
  std::size_t told = events.size();
  for (std::size_t index = told; index-- > 0;) {
    const Json& event = events[index];
    if (event["event"] == "spin") continue;
    if (!sealed.contains(event.value("decision", ""))) break;
    told = index;
  }
  return told;
}

// A decision's number would tell how many were left out.
Json without_number(Json event) {
  std::string text = event["text"];
  const std::string mark = fmt::format(" (#{})", event["number"].get<int>());
  if (const std::size_t at = text.find(mark); at != std::string::npos) event["text"] = text.erase(at, mark.size());
  event.erase("number");
  return event;
}

Json card_seen(Json event) {
  const char* const verb = event["event"] == "draw" ? "draws" : event["event"] == "hold" ? "keeps" : "gives up";
  event["text"] = fmt::format("{} a secret {} card", verb, event["deck"].get<std::string>());
  event.erase("card");
  return event;
}

// A card's effect pays under the card's name.
Json payment_seen(const Edition& edition, Json event) {
  const std::string source = event["source"];
  for (const std::string& deck : edition.data.rules.texts("secret")) {
    if (!source.starts_with(deck + ": ")) continue;
    const std::string text = event["text"];
    event.update({{"source", deck}, {"text", fmt::format("{} ({})", text.substr(0, text.find(" (")), deck)}});
  }
  return event;
}

std::vector<std::string> numbers_to_show(const Edition& edition, const std::vector<Fact>& facts) {
  std::vector<std::string> names{"cash", "salary", "loans"};
  for (const auto& counter : edition.data.section(own::kCounters).values) {
    if (std::ranges::count(names, counter.first) == 0) names.push_back(counter.first);
  }
  for (const auto& number : edition.data.section(own::kShared).values) names.push_back(number.first);
  std::erase_if(names, [&](const std::string& name) {
    const int fact = index_by_name(facts, name);
    return fact < 0 || facts[fact].decisions != kEveryDecision || facts[fact].secrecy != Secrecy::none;
  });
  return names;
}

void follow_card(const Edition& edition, const Json& event, unsigned people, Json& cards) {
  const DeckSpec& deck = edition.spec->decks[index_by_name(edition.spec->decks, event["deck"].get<std::string>())];
  if (!deck.own && !deck.held) return;
  // A player has one card of such a deck.
  for (std::size_t index = cards.size(); !deck.own && index-- > 0;) {
    if (cards[index]["deck"] == deck.name) cards.erase(index);
  }
  Json card{{"deck", deck.name}};
  if (is_of_people(event, people) || !is_of_secret_deck(edition, event)) {
    card["card"] = event["card"];
    card["text"] =
        card_label(edition.data, deck, find_row(edition.data.deck(deck.name), event["card"].get<std::string>()));
  }
  if (event["event"] == "hold") return cards.push_back(std::move(card));
  // The last like it goes, so that the order of the rest says nothing of which secret card it was.
  for (std::size_t index = cards.size(); index-- > 0;) {
    if (cards[index] == card) return cards.erase(index);
  }
}

// Only leaving the track is told of a car as a note.
void follow_car(const Json& event, Json& cars) {
  const auto number = event["car"].get<std::size_t>();
  while (cars.size() < number) cars.push_back({{"car", cars.size() + 1}, {"pegs", 0}, {"home", false}});
  Json& car = cars[number - 1];
  if (event.contains("space")) car["space"] = event["space"];
  if (event["event"] == "gain") car["pegs"] = car["pegs"].get<Money>() + event["amount"].get<Money>();
  if (event["event"] != "note") return;
  car.erase("space");
  car["home"] = event["text"].get_ref<const std::string&>().ends_with("goes home");
}

}  // namespace

Json events_seen(const Edition& edition, const Json& events, unsigned people, const std::string& asked) {
  const std::set<std::string> sealed = sealed_decisions(edition);
  const bool has_secrets = !edition.data.rules.texts("secret").empty();
  const std::size_t told = sealed.contains(asked) ? events_unsealed(events, sealed) : events.size();
  Json seen = Json::array();
  for (std::size_t index = 0; index < told; ++index) {
    Json event = events[index];
    const bool is_rivals = !is_of_people(event, people);
    if (has_secrets && event["event"] == "decision") {
      if (is_rivals) continue;  // that they had a choice at all may tell what they hold
      event = without_number(std::move(event));
    } else if (event["event"] == "money") {
      event = payment_seen(edition, std::move(event));
    } else if (is_of_secret_deck(edition, event)) {
      if (event["event"] == "change") continue;
      if (is_rivals && !event.contains("face_up")) event = card_seen(std::move(event));
    } else if (has_secrets && event["text"].get_ref<const std::string&>().starts_with("says:")) {
      continue;  // the designer's own trace, which may name anything
    }
    seen.push_back(std::move(event));
  }
  return seen;
}

Json players_seen(const Edition& edition, const Situation* situation, std::size_t seats, const Json& events,
                  unsigned people) {
  const std::vector<Fact> facts = game_of(edition).facts(edition);
  const std::vector<std::string> names = numbers_to_show(edition, facts);
  const auto label_of = [&](const std::string& name) {
    return edition.data.section(own::kShared).has(name) ? name + " (shared)" : name;
  };
  std::vector<Program> programs;
  programs.reserve(names.size());
  for (const std::string& name : names) programs.push_back(compile_expression(name, {facts, 0, {}}));
  Json players(seats, {{"numbers", Json::object()}, {"spaces", Json::array()}, {"cards", Json::array()}});
  if (situation != nullptr) {
    for (std::size_t seat = 0; const std::vector<double>& row : situation->standings(programs)) {
      for (std::size_t index = 0; index < names.size(); ++index)
        players[seat]["numbers"][label_of(names[index])] = static_cast<Money>(row[index]);
      ++seat;
    }
  }
  for (const Json& event : events) {
    Json& player = players[event["seat"].get<std::size_t>() - 1];
    if (event["event"] == "hold" || event["event"] == "release") follow_card(edition, event, people, player["cards"]);
    if (event.contains("car")) {
      follow_car(event, player["cars"]);
    } else if (event["event"] == "land" || event["event"] == "pass") {
      player["space"] = event["space"];
    }
    if (event["event"] != "change" || !event.contains("owns")) continue;
    for (Json& other : players) {
      Json& owned = other["spaces"];
      owned.erase(std::remove(owned.begin(), owned.end(), event["space"]), owned.end());
    }
    if (event["owns"] == true) player["spaces"].push_back(event["space"]);
  }
  return players;
}

}  // namespace lifesim
