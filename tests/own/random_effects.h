// Valid editions whose effects are random programs, for property tests.
#pragma once

#include <random>

#include "tests/own/support.h"

namespace lifesim::test {

class RandomEffects {
 public:
  // With `closed`, money only ever passes between players.
  RandomEffects(std::string game, std::uint64_t seed, bool closed)
      : game_(std::move(game)), random_(seed), closed_(closed) {}

  Json edition() {
    Spaces spaces(kSpaces);
    for (int space = 0; space < kSpaces; ++space) spaces[space] = keys_of_space(space).dump();
    Json file = own_json(game_, spaces, R"({"counters": {"luck": 1}, "shared": {"pot": 0}, "values": {"rate": 0.5},
        "rules": {"max_turns": 200}})");
    file["rules"]["occupied"] = one_of({"bump", "share"});
    if (below(4) == 0) file["rules"]["move"] = one_of({"roll(6) + roll(6)", "spin() - 3", "max(1, luck)"});
    for (const char* occasion : {"start", "turn", "spin", "pay_day", "retire", "end"}) {
      const std::string effect = statements(1);
      if (below(3) == 0 && effect.find("do pay_day") == std::string::npos) file["on"][occasion] = effect;
    }
    for (int card = 0; card < 5; ++card) {
      const std::string keeps = one_of({"", "; keep card", "; return card"});
      file["decks"]["events"].push_back({{"id", std::to_string(card)},
                                         {"worth", 10 * card},
                                         {"count", 1 + below(2)},
                                         {"effect", statements(1) + keeps}});
    }
    file["rules"]["assets"] = "events.worth";
    return file;
  }

 private:
  static constexpr int kSpaces = 14;

  int below(int count) { return static_cast<int>(random_() % count); }
  std::string one_of(const std::vector<std::string>& words) { return words[below(static_cast<int>(words.size()))]; }
  std::string fresh_name() { return "v" + std::to_string(++names_); }

  Json keys_of_space(int space) {
    Json keys = Json::object();
    for (const char* key : {"effect", "effect", "effect", "pass_effect", "leave_effect"}) {
      if (below(3) == 0) keys[key] = statements(2);
    }
    if (!closed_ && below(3) == 0) keys[one_of({"effect", "pass_effect"})] = plain_payment();
    if (below(8) == 0) keys["stop"] = true;
    if (below(8) == 0) keys["only_if"] = condition();
    if (below(4) == 0) keys["next"] = {std::to_string(space + 2), std::to_string(space + 3 + below(3))};
    if (below(5) == 0) keys["open_if"] = condition();
    if (!closed_ && below(3) == 0)
      keys["kind"] =
          game_ == "track" ? "pay_day" : one_of({"pay_day", "life", game_ == "classic" ? "change_career" : "raffle"});
    return keys;
  }

  std::string number() {
    const std::string simple =
        one_of({"3", "0", "-2", "spin()", "roll(3)", "luck", "pot", "number", "rank", "events.held", "seat"});
    return below(3) == 0 ? fmt::format("min(9, max(-9, {} {} {}))", simple, one_of({"+", "-", "*", "/"}),
                                       one_of({"rate", "cash", "worth", "2"}))
                         : simple;
  }
  std::string condition() {
    const std::string right = number();
    const std::string sign = one_of({"<", ">=", "==", "!=", "!= 0 and 0 !=", "!= 0 or 0 !="});
    return fmt::format("{} {} {}", number(), sign, right);
  }

  // Of the sort that is quicker when nobody watches.
  std::string plain_payment() {
    const auto payment = [&] {
      return one_of({"pay ", "collect "}) +
             one_of({"700", "-40", "luck", "luck * 90 + 3", "rate * luck", "number + luck"});
    };
    const std::string payments = payment() + (below(2) == 0 ? "; " + payment() : "");
    return below(2) == 0
               ? payments
               : one_of({"if luck { ", "if not luck { "}) + payments + one_of({" }", " }; pay 1", " } else { pay 1 }"});
  }

  std::string statements(int depth) {
    std::string text = statement(depth);
    while (below(3) == 0) text += one_of({"; ", "\n"}) + statement(depth);
    return text;
  }

  std::string statement(int depth) {
    if (depth > 0 && below(2) == 0) return compound(depth - 1);
    switch (below(8)) {
      case 0: return one_of({"pay ", "collect "}) + number() + (closed_ ? " * 0" : "");
      case 1: return below(2) == 0 ? "pay " + number() + " to each rival" : "collect " + number() + " from mover";
      case 2: return one_of({"luck = ", "pot = ", "mover.luck = "}) + number();
      case 3:
        return one_of(
            {"draw events", "draw events and keep it", "take events", "discard my events", "return my events"});
      case 4: return one_of({"move ", "move ", "go back "}) + number();
      case 5: return fmt::format("{} \"{}\"", one_of({"go to", "go back to"}), 1 + below(kSpaces));
      case 6:
        return one_of({"miss turn", "choose branch", "take branch 2", "done",
                       closed_ || game_ == "track" ? "luck = 2" : one_of({"take tile", "do life", "do pay_day"})});
      default:
        return below(4) > 0 ? one_of({"spin again", "end turn"})
                            : one_of({"retire", "win", "end game", closed_ ? "retire" : "go bankrupt"});
    }
  }

  std::string compound(int depth) {
    const std::string name = fresh_name();
    const std::string body = statements(depth);
    const std::string head = one_of({"for ", "pick ", "choose d" + std::to_string(below(3)) + ": "}) + name + " in ";
    switch (below(7)) {
      case 0: return fmt::format("if {} {{ {} }} else {{ {} }}", condition(), body, statements(depth));
      case 1: return fmt::format("repeat {} {{ {} }}", number(), body);
      case 2:
        return fmt::format("choose e{} {{ a if {} {{ {} }} b {{ }} c {{ {} }} }}", below(3), condition(), body,
                           statements(depth));
      case 3:
        return fmt::format("{}{} {{ as {} {{ {} }} }}", head,
                           one_of({"rivals", "players", "players where " + name + ".luck == 1"}), name, body);
      case 4: return fmt::format("{}1 to {} {{ luck = {}; {} }}", head, number(), name, body);
      default:
        return fmt::format("{}{} {{ {} {}; {} }}", head,
                           one_of({"my events", "2 from events", "all events",
                                   "2 from events with " + name + ".worth > 10", "mover.events"}),
                           one_of({"keep", "play", "discard", "return"}), name, body);
    }
  }

  std::string game_;
  std::mt19937_64 random_;
  bool closed_;
  int names_ = 0;
};

}  // namespace lifesim::test
