// Valid editions whose effects are random programs, for property tests.
#pragma once

#include <random>

#include "tests/own/support.h"

namespace lifesim::test {

class RandomEffects {
 public:
  // With `closed`, money only ever passes between players. Half of the seeds have rings, rounds, owners and secrets.
  RandomEffects(std::string game, std::uint64_t seed, bool closed)
      : game_(std::move(game)), random_(seed), closed_(closed), owns_(seed % 4 >= 2) {}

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
    if (owns_) add_spaces_and_secrets(file);
    try {
      if (file.contains("secret")) edition_from_json(file, "random");
    } catch (const InputError& error) {
      // Effects that would give a secret away are refused, and are played face up.
      if (std::string_view(error.what()).find("secret cards") == std::string_view::npos) throw;
      file.erase("secret");
    }
    return file;
  }

 private:
  static constexpr int kSpaces = 14;

  int below(int count) { return static_cast<int>(random_() % count); }
  std::string one_of(const std::vector<std::string>& words) { return words[below(static_cast<int>(words.size()))]; }
  std::string fresh_name() { return "v" + std::to_string(++names_); }

  void add_spaces_and_secrets(Json& file) {
    Json& board = file["board"];
    for (Json& space : board) space.update({{"level", below(4)}, {"colour", one_of({"red", "blue"})}});
    board[1]["colour"] = "red";
    board[2]["colour"] = "blue";
    board[0]["pass_effect"] =
        R"(for s in all spaces where s.colour == "red" and s.level == 3 { claim s }; for c in my events { c.worth += 1 })";
    board[0]["only_if"] = R"(count(c in my events where c.colour == space.colour) < 3)";
    for (Json& card : file["decks"]["events"]) card["colour"] = one_of({"red", "blue"});
    if (below(2) == 0) file["secret"] = {"events"};
    if (below(2) == 0) file["rules"]["rounds"] = 1 + below(9);
    if (!closed_ && below(2) == 0) {
      file["rules"]["score"] = one_of({"cash + spaces.level", "sum(s.level ^ 2 for s in my spaces) + ceil(cash / 3)",
                                       "max(c.worth for c in my events) - count(p in rivals where p.luck > luck)"});
    }
    if (game_ != "track" || below(4) == 0) return;
    board[board.size() - 2]["next"] = {board[0]["id"], board.back()["id"]};
    if (below(2) == 0) board[board.size() - 2]["next"].erase(1);
    file["on"]["turn"] = "if round > 12 { retire }";
  }

  std::string about_spaces() {
    const std::string name = fresh_name();
    const std::string amount = number();
    return one_of(
        {"claim space", "release space", "release my spaces", "space.level = " + amount,
         "pay " + amount + R"( to space.owner for "rent")", "luck = space.owner.luck + space.mine",
         "as space.owner { luck = space.level }", R"(say "luck", luck, space.colour)", R"(space.colour = "red")",
         fmt::format("move to \"{}\"", 1 + below(kSpaces)),
         fmt::format(R"(move to next {0} where {0}.colour == "blue" and not {0}.owned)", name),
         fmt::format("let {0} = 0; while {0} < 1d3 {{ {0} += 1; pot = {0} ^ 2 }}", name),
         fmt::format("for {0} in my events {{ {0}.worth = min({0}.worth * 1.5, 99) }}", name),
         fmt::format("choose s: {0} in my spaces {{ {0}.level = 2; give {0} to mover }} or no {{ }}", name),
         fmt::format("pick {0} in all spaces by {0}.level {{ claim {0} }}", name),
         fmt::format("luck = max({0}.level for {0} in my spaces) + count({0} in rivals where {0}.luck > 0)", name),
         fmt::format("together {0} in players where {0}.luck != 2 {{ let {0}n = 1d2; if luck > 0 {{ choose t: "
                     "{0}k in 0 to {0}n {{ luck = {0}k; pot += 1 }} }} }}",
                     name),
         fmt::format("together {0} in rivals {{ choose u: {0}c in my events {{ discard {0}c }} else {{ choose w{0}: "
                     "{0}r in rivals {{ pay 1 to {0}r }} }} }}",
                     name)});
  }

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
    if (owns_ && below(3) == 0) return about_spaces();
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
        return fmt::format(
            "{}{} {{ {} {}; {} }}", head,
            one_of({"my events", "2 from events", "all events", "2 from events with " + name + ".worth > 10",
                    "mover.events", "2 from events where " + name + ".worth > 10"}),
            one_of({"keep", "play", "discard", "return"}), name, body);
    }
  }

  std::string game_;
  std::mt19937_64 random_;
  bool closed_;
  bool owns_;
  int names_ = 0;
};

}  // namespace lifesim::test
