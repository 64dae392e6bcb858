// Mistakes in own rules are caught before any game, with their place.
#include <fmt/ranges.h>

#include "tests/own/support.h"

namespace lifesim::test::own_faults {

constexpr const char* kParts =
    R"({"counters": {"raise": 0}, "values": {"rate": 2}, "on": {"end": "collect raise * rate; take homes; pay homes.price"},
    "decks": {"homes": [{"id": "hut", "price": 5}]}})";

void check_effect(const std::string& effect, std::initializer_list<std::string> parts,
                  const std::string& game = "track") {
  INFO(effect);
  check_refused([&] { own_edition(game, {effect}, kParts); }, parts);
}

void check_patch(const std::string& patch, std::initializer_list<std::string> parts, const Spaces& spaces = {},
                 const std::string& game = "track") {
  INFO(patch);
  check_refused([&] { own_edition(game, spaces, patch); }, parts);
}

void check_warned(const Spaces& spaces, const std::string& patch, const std::string& part) {
  const std::vector<std::string> warnings = own_edition("track", spaces, patch).warnings;
  REQUIRE_MESSAGE(warnings.size() == 1, part);
  CHECK_MESSAGE(warnings.front().find(part) != std::string::npos, warnings.front());
}

TEST_CASE("a misspelling gets its place, a caret and the nearest name") {
  check_effect("if cash > 0 { colect 5 }", {"small.json: board[1].effect (id '1')", "Did you mean 'collect'?",
                                            "\n    if cash > 0 { colect 5 }\n                  ^"});
  check_effect("pay 1\ngo to “1”; collect rais",
               {"line 2", "Did you mean 'raise'?", "\n    go to “1”; collect rais\n                       ^"});
  check_effect("rasie += 1", {"no counter 'rasie'", "Did you mean 'raise'?"});
  check_effect("draw home", {"no deck 'home'", "Did you mean 'homes'?"});
  check_effect("go to \"edn\"", {"no space has the id 'edn'", "Did you mean 'end'?"});
  check_effect("for h in my homes { pay h.prise }", {"no homes card has the column 'prise'", "Did you mean 'price'?"});
  check_effect("collect holds(career, \"docter\")", {"Did you mean 'doctor'?"}, "classic");
  check_effect(R"({"amount": 5, "effect": "collect space.amout"})",
               {"An effect reads 'amout', and none reads 'amount'"});
  check_effect(R"({"amount": 5, "effect": "collect space.amount + space.amout"})",
               {"no space has the column 'amout'", "Did you mean 'amount'?"});
  check_effect("miss a turn", {"Did you mean 'miss turn'?"});
}

TEST_CASE("what other languages would take gets a fix") {
  check_effect("if cash = 5 { }", {"Write '=='"});
  check_effect("pay 5,000", {"Write numbers without one"});
  check_effect("pay 10%", {"0.1 for 10%"});
  check_effect("pay 5 collect 6", {"Put ';' or a line break"});
  check_effect("if cash > 0 pay 5", {"'{' is missing"});
  check_effect("if cash > 0 { pay 5", {"not closed"});
  check_effect("pay 30K.", {"a full stop"});
  check_effect("collect 100 x spin()", {"Write '*'"});
  check_effect("if spin() is odd { }", {"mod(n, 2)"});
  check_effect("take 5 loans", {"repeat 3 times"});
  check_effect("take branch end", {"'end' is a space"});
  check_effect("pay 5 }", {"closes nothing"});
  check_effect("collect 5 to rival", {"'collect' goes with 'from'"});
  check_effect("pay 5 to rivals", {"each rival"});
  check_effect("pay 5 to rival", {"for rival in rivals"});
  check_effect("cash += 5", {"Use 'collect' or 'pay'"});
  check_effect("tiles += 1", {"Use 'take tile'"}, "classic");
  check_effect("rate = 3", {"'rate' cannot be set"});
  check_effect("collect spin", {"Write spin()"});
  check_effect("go to end", {"Put an id in quotes"});
  check_effect("go to 5", {"id in quotes"});
  check_effect("take branch \"3\"", {"no fork leads to '3'"});
  check_effect("collect card.price", {"no card is in play"});
  check_effect("let raise = 1", {"the name 'raise' is taken"});
  check_effect("choose stock { a { } b { } }", {"'stock' is taken by the game"}, "classic");
  check_effect("choose d { a { } a { } }", {"stands twice"});
  check_effect("choose d { no { } yes { } }; choose d { a { } b { } }", {"yes-or-no"});
  check_effect("do collect", {"needs a row of its own"}, "classic");
}

TEST_CASE("names and keys are checked") {
  check_patch(R"({"counters": {"cash": 0}})", {"counters.cash", "is taken"});
  check_patch(R"({"counters": {"a b": 0}})", {"letters, digits and _"});
  check_patch(R"({"counters": {"a": 0}, "shared": {"a": 0}})", {"is taken"});
  check_patch(R"({"counters": {"a": 0.5}})", {"not a whole number"});
  check_patch(R"({"on": {"payday": "pay 1"}})", {"Did you mean 'pay_day'?"});
  check_patch(R"({"kinds": {"a": "do b", "b": "do a"}})", {"set itself off without end"});
  check_patch(R"({"kinds": {"baby": "pay 1"}})", {"classic has a kind 'baby' already"}, {}, "classic");
  check_patch(R"({"decide": {"lotery": "a"}})", {"Did you mean 'lottery'?"}, {"choose lottery { a { } b { } }"});
  check_patch(R"({"decide": {"lottery": "cahs > 0"}})", {"decide.lottery", "Did you mean 'cash'?"},
              {"choose lottery { a { } b { } }"});
  check_patch(R"({"decide": {"stock": "yes"}})", {"has a rule for 'stock' already"}, {}, "classic");
  check_patch("{}", {"no effect reads 'extra' here"},
              {R"({"extra": 1, "effect": "pay space.extra"})", R"({"extra": 1})"});
  check_patch("{}", {"unknown key 'bonsu'", "An effect reads 'bonus'"},
              {R"({"bonsu": 1, "effect": "pay space.bonus"})"});
  check_patch("{}", {"no space has the id 'nowhere'"}, {R"({"target": "nowhere", "effect": "go to space.target"})"});
  check_refused([] { small_edition("trouble", "entry entry", R"({"on": {"turn": "pay 1"}})"); },
                {"takes no rules of your own"});
  check_refused([] { make_match(setup_of(own_edition("track", {}), "standard:fork=spin()")); },
                {"spin() belongs to effects"});
}

TEST_CASE("what can never run, or is never read, earns a warning") {
  check_warned({"raise += 1"}, R"({"counters": {"raise": 0}})", "counters.raise: nothing reads it");
  check_warned({}, R"({"values": {"rate": 1}})", "values.rate: nothing reads it");
  check_warned({}, R"({"kinds": {"gift": "collect 1"}})", "no space or card is of this kind");
  check_warned({}, R"({"on": {"pay_day": "collect 1"}})", "no 'pay_day' space");
  check_warned({}, R"({"on": {"end": "move 1"}})", "no pawn moves");
  check_warned({}, R"({"decks": {"event": [{"id": "a"}]}})", "no effect draws from this deck");
  check_warned({"choose aim: rival in rivals { pay 1 to rival } or decline { } else { pay 2 }"}, "{}",
               "since 'decline' is always an option");
  check_warned({"take event"}, R"({"decks": {"event": [{"id": "a", "effect": "pay 1"}]}})", "can never run");
  check_warned({R"({"stop": true, "pass_effect": "pay 1"})"}, "{}", "no move goes past a stop");
  check_warned({R"({"open_if": "cash > 0"})"}, "{}", "no fork leads here");
  check_warned({"done; pay 1"}, "{}", "follows 'done'");
  check_warned({"if 1 > 2 { pay 1 }"}, "{}", "never true");
  check_warned({R"({"kind": "gift", "amount": 1})", R"({"kind": "gift"})"},
               R"({"kinds": {"gift": "collect space.amount"}})", "'amount' is missing");
}

TEST_CASE("each limit is reached, and refused just past") {
  const auto numbered = [](int count, const std::string& form, const char* between) {
    std::vector<std::string> items(count);
    for (int item = 0; item < count; ++item) items[item] = fmt::format(fmt::runtime(form), item);
    return fmt::format("{}", fmt::join(items, between));
  };
  using Make = std::function<Edition(int)>;
  const auto section = [&](const char* key, const char* form) -> Make {
    return [=](int count) {
      return own_edition("track", {}, fmt::format(R"({{"{}": {{{}}}}})", key, numbered(count, form, ",")));
    };
  };
  const auto effect = [&](const char* form) -> Make {
    return [=](int count) { return own_edition("track", {numbered(count, form, ";")}); };
  };
  const std::vector<std::pair<int, Make>> limits{
      {64, section("counters", R"("c{}": 0)")},
      {64, section("shared", R"("c{}": 0)")},
      {256, section("values", R"("c{}": 0)")},
      {255, section("kinds", R"("k{}": "pay 1")")},
      {16, section("decks", R"("d{}": [{{"id": "a", "count": 32}}])")},
      {2, section("decks", R"("d{}": [{{"id": "a", "count": 255}}])")},
      {48, effect("choose d{} {{ a {{ }} b {{ }} }}")},
      {64, effect("let v{} = 1")},
      {16'384, [](int length) { return own_edition("track", {"pay 1" + std::string(length - 5, ' ')}); }},
      {32, [](int depth) { return own_edition("track", {repeated("if cash {", depth) + repeated("}", depth)}); }}};
  for (const auto& limit : limits) {
    CHECK(outcomes_of(setup_of(limit.second(limit.first), "random"), 1).front().moves > 0);
    check_refused([&] { limit.second(limit.first + 1); }, {"past the limit"});
  }
}

}  // namespace lifesim::test::own_faults
