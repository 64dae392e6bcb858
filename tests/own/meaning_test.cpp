// A rule gives what its author meant, or is refused with a fix that keeps the meaning.
#include "tests/own/support.h"

namespace lifesim::test::own_meaning {

constexpr const char* kParts = R"({"rules": {"move": "1", "start_cash": 100}, "counters": {"pot": 0},
    "values": {"low": 1, "high": 6, "rate": 1.15, "house_rule": 1},
    "decks": {"d": [{"id": "a", "v": 1, "effect": "collect 1"}, {"id": "b", "v": 10, "effect": "collect 10"}]},
    "on": {"end": "collect 0 * d.v * pot"}})";

Edition edition_with(const std::string& effect, const std::string& patch = "{}") {
  Json parts = Json::parse(kParts);
  parts.merge_patch(Json::parse(patch));
  return own_edition("track", {effect}, parts.dump());
}

// Both engines must agree on them.
std::vector<Outcome> games_of(const Edition& edition, const std::string& lineup = "standard", int games = 64) {
  const MatchSetup setup = setup_of(edition, lineup);
  const std::vector<Outcome> scalar = outcomes_of(setup, games, Engine::scalar);
  CHECK(scalar == outcomes_of(setup, games));
  return scalar;
}

// What a player alone gains from the effect, in every game.
void check_gain(const std::string& effect, Money gain, const std::string& patch = "{}",
                const std::string& lineup = "standard") {
  INFO(effect, " ", patch, " ", lineup);
  for (const Outcome& outcome : games_of(edition_with(effect, patch), lineup)) REQUIRE(outcome.scores[0] == 100 + gain);
}

void check_refusal(const std::string& effect, std::initializer_list<std::string> parts,
                   const std::string& patch = "{}") {
  INFO(effect, " ", patch);
  check_refused([&] { edition_with(effect, patch); }, parts);
}

TEST_CASE("a comma or a point that could be part of a number is refused with both fixes") {
  check_refusal("pay min(cash, 10,000)", {"10000", "as in 10, 0"});
  check_refusal("pay max(1,500)", {"1500", "as in 1, 500"});
  check_refusal("pay min(cash, $1,000,000)", {"1000000"});
  check_refusal("pay min(cash, 12,50,000)", {"1250000"});
  check_refusal("pay min(cash * 1,5, 900)", {"Write 1.5", "as in 1, 5"});
  check_refusal("pay min(cash, 10, 000)", {"000 looks like"});
  check_refusal("pay 10.000", {"Write 10000 or 10"});
  check_refusal("pay cash * 1,5", {"as in 1.5"});
  check_refusal("pay if(pot, 1,000, 5)", {"1000"});
  check_refusal("pay roll(1,000)", {"as in 1000"});
  check_refusal(R"j({"only_if": "cash > max(1,000)"})j", {"1000"});
  check_refusal("choose c { no { } yes { } }", {"2500"}, R"j({"decide": {"c": "cash > min(worth, 2,500)"}})j");
  check_gain("collect min(1, 500) + min(2,3) + max(0,100) + min(3,1,2) + if(cash,1,0) + min(cash,500)", 205);
}

TEST_CASE("a list, a sum or a score that lacks a part is refused") {
  check_refusal("let a = 5; let b = 6; if pot == a or b { pay 1 }", {"in full"});
  check_refusal("let a = 5; if pot == a or a + 1 { pay 1 }", {"in full"});
  check_refusal(R"({"effect": "if pot == space.a or space.b { pay 1 }", "a": 5, "b": 6})", {"in full"});
  check_refusal("if roll(6) == 5 or 6 { pay 1 }", {"let n = spin()"});
  check_gain("let a = 5; let rich = cash > 5; if pot == a or rich { collect 1 }", 1);
  check_refusal("collect pot and cash", {"write +"});
  check_refusal("pot += 0.25", {"only whole numbers"});
  check_gain("pot = 10; pot *= 1.5; collect pot", 15);
  check_refusal("pick p in players by cash { pay 1 to p }", {"p.cash"});
  check_refusal("collect 5 000", {"5000"});
  check_refusal(R"({"effect": "collect fee", "fee": 5})", {"space.NAME"});
}

TEST_CASE("a rule that would always decline is refused, and its fixes take a card") {
  const std::string effect = "choose buy: x in all d { collect x.v } or pass { }";
  const auto deciding = [](const std::string& rule) { return Json{{"decide", {{"buy", rule}}}}.dump(); };
  for (const char* rule : {"x.v <= cash", "x.v <= cash ? yes : no", "-x.v", "cash - x.v > 50"})
    check_refusal(effect, {"always take 'pass'"}, deciding(rule));
  check_refusal(effect, {"Did you mean 'x.v'"}, deciding("x.vv * 3 - x.v"));
  check_gain(effect, 1, deciding("not pass and (x.v <= 5)"));
  check_gain(effect, 1, deciding("pass ? -100 : -x.v"));
  check_gain("for x in all d { x.v -= 3 }; " + effect, -2, deciding("-x.v"));
  check_gain("choose buy: x in -4 to 1 { collect x } or pass { }", -4, deciding("-x"));
  check_gain(effect, 10, deciding("x.v == 10"));
  check_gain(effect, 10, deciding("x.v > 5 and x.v <= cash"));
}

TEST_CASE("a condition that cannot mean what it says is refused") {
  for (const char* condition : {"roll(6) == 5 or 6",
                                "pot == 1 or 0",
                                "pot == (5 or 6)",
                                "5 or pot == 6",
                                "pot > 1 and 5",
                                "not 5",
                                "3",
                                "pot != 5 or pot != 6",
                                "not pot == 5 or (cash < 0 or not pot == 6)",
                                "pot == 5 and cash > 0 and pot == 6",
                                "pot < 1 and pot > 5",
                                "pot > 1 or 5 > pot",
                                "pot == low or high",
                                "pot == high or low",
                                "pot == (low or high)",
                                "pot != low or pot != high",
                                "(1 < pot) < 5",
                                "(pot or cash) == 6",
                                "roll(2)",
                                "seat == 1 or rank",
                                "n or pot == 6",
                                "(2 ? pot : 0) > 1"}) {
    check_refusal(fmt::format("let n = roll(6); if {} {{ pay n }}", condition), {"^"});
  }
  check_refusal("if 1 < pot < 5 { }", {"do not chain"});
  check_refusal("if pot > 1 and < 5 { }", {"each comparison in full"});
  check_refusal("for p in players where p.seat == 1 or 2 { }", {"always true"});
  check_refusal("pot =- 5", {"'-='"});
  for (const char* condition : {"yes", "high", "cash > 5 and house_rule", "pot == 1 or house_rule", "pot == 0 or cash",
                                "pot >= 0 and pot < 5", "pot != 5 and pot != 6", "roll(1) != 5 or roll(1) != 6"}) {
    check_gain(fmt::format("if {} {{ collect 7 }}", condition), 7);
  }
}

TEST_CASE("a strategy's rules are held to the same") {
  const Edition edition = edition_with("choose c { no { } yes { } }");
  for (const char* rule : {"seat == 1 or 2", "cash > min(worth, 10,000)", "cash != 5 or cash != 6"})
    check_refused([&] { make_match(setup_of(edition, fmt::format("standard:c={}", rule))); }, {"^"});
}

TEST_CASE("decimals give what they do on paper") {
  check_gain("collect 50 * 1.15", 58);
  check_gain("collect cash / 2 * rate", 58);
  check_gain("pay cash / 2 * rate", -58);
  check_gain("pot = 50; pot *= rate; collect pot", 58);
  check_gain("let x = 50; repeat 2 { collect x * 50; x = rate }", 2500 + 58);
  check_gain("collect floor(cash * 900 * 0.7 / 1000)", 63);
  check_gain("collect round((cash + 0.05 - cash) * 10)", 1);
  check_gain("collect floor(cash / 49 * 49) + floor(1 / 49 * 49)", 101);
  check_gain("collect (0.1 + 0.2 == 0.3) + (cash * 1.1 <= 110) + (mod(cash * 0.003, 0.1) == 0)", 3);
  check_gain("repeat cash * 0.145 { collect 1 }", 15);
  check_gain("pot = 9999999999999; pot -= 0.1 * 10; collect pot - 9999999999990", 8);
  check_gain("collect 57.4999999", 57);
  check_gain("for n in 1 to 2000 { collect round(n * rate) != floor((n * 115 + 50) / 100) }", 0);
  check_gain("for n in 1 to 2000 { collect floor(n * 0.07 * 100) != n * 7 }", 0);
  check_gain("collect worth", 158, R"({"rules": {"assets": "cash / 2 * rate"}})");

  const std::string asks = "choose c { no { } yes { collect 7 } }";
  check_gain(asks, 7, R"({"decide": {"c": "cash * 1.1 <= 110"}})");
  check_gain(asks, 7, "{}", "standard:c=floor(cash * 900 * 0.7 / 1000) == 63 and mod(cash * 0.003, 0.1) == 0");
}

TEST_CASE("only an edition that could meet a corrected rule is marked so") {
  CHECK(edition_with("collect floor(cash / 3) + cash / 2 * 0.75; pay cash / 7; draw d").spec->corrections == 0);
  CHECK(edition_with("for x in all d { keep x }").spec->corrections == 0);
  CHECK(edition_with("collect cash * rate").spec->corrections == kDecimalsCorrected);
  CHECK(edition_with("draw d; for x in all d { }").spec->corrections == kDiscardsCorrected);
  CHECK(load_edition("life-2013").spec->corrections == 0);
  CHECK(load_edition("life-1977").spec->corrections == kBankruptsCorrected);
}

TEST_CASE("looking through a deck leaves its discards where they are") {
  for (const char* look : {"for x in all d { }", "for x in 1 from d with x.v > 99 { }", "pick x in all d { }",
                           "for x in 1 from d with x.v > 0 { }", "for x in all d { if x.v > 99 { done } }"}) {
    check_gain(fmt::format("draw d; {}; draw d", look), 11);
  }
  check_gain("draw d; for x in 1 from d with x.v > 0 { play x }", 11);
  check_gain("draw d; draw d; for x in 1 from d with x.v == 10 { collect x.v }", 21);
  check_gain("draw d; for x in all d { collect x.v }; draw d", 22);
}

TEST_CASE("a bankrupt ranks below everyone in debt, and is nobody's best rival") {
  const Edition edition = edition_with("if seat == 1 { go bankrupt } else { pay 100 + 100 * seat }");
  for (const Outcome& outcome : games_of(edition, "standard,standard,standard")) {
    REQUIRE(outcome.wins(3) == BySeat<int>{0, kWholeWin, 0});
    REQUIRE(outcome.scores == BySeat<Money>{0, -200, -300});
    REQUIRE(outcome.halfway[0] == kOutOfGame);
  }
  CHECK(games_of(edition_with("go bankrupt"), "standard,standard").front().wins(2) == BySeat<int>{30, 30});

  // The last to act sees seat 2's debt, or with no rival left their own.
  const Edition seeing = edition_with(
      "if seat == 1 { go bankrupt } else { pay 100 + 100 * seat; if seat == players { pay rank * 1000 - "
      "best_rival.worth } }");
  CHECK(games_of(seeing, "standard,standard,standard").front().scores[2] == -300 - 2000 - 200);
  CHECK(games_of(seeing, "standard,standard").front().scores[1] == -200 - 1000 - 200);

  OwnClassic classic(3, {"go bankrupt", "seen = best_rival.net_cash"}, R"({"counters": {"seen": 0}})");
  classic.declined = ~0U;
  classic[2].cash = 7;
  classic.turn({1});
  classic.turn({2});
  CHECK(classic.counter(1, "seen") == 7);
}

TEST_CASE("a rule that could mean an option or a fact is refused") {
  const std::string gift = "choose gift { peg { } cash { collect 20 } }";
  check_refusal(gift, {"'cash' could mean the option or the fact"},
                R"({"decide": {"gift": "cash > 5 ? peg : not peg"}})");
  check_refusal("choose c: x in all d { } or a { }", {"could mean"}, R"({"decide": {"c": "a"}})");
  check_refusal("let n = 1; choose c { m { } n { } }", {"could mean"}, R"({"decide": {"c": "n"}})");
  check_refusal("choose c: x in all e { }", {"could mean"},
                R"({"decks": {"e": [{"id": "pot"}, {"id": "pan"}]}, "decide": {"c": "pan ? 1 : pot"}})");
  check_gain(gift, 20, R"({"decide": {"gift": "cash"}})");
  check_gain(gift, 20, R"({"decide": {"gift": "worth > 500 ? peg : not peg"}})");
}

TEST_CASE("a hint keeps the author's meaning") {
  check_refusal(R"(for p in rivals where holds(p.d, "a") { })", {R"(p.holds(d, "a"))"});
  check_refusal("for p in rivals { pay p.cahs }", {"'p.cash'"});
  check_refusal("for p in rivals { draw p.d }", {"the cards that p holds"});
  check_refusal("pay p.cash", {"no player is called 'p'"});
  check_refusal("move d6", {"1d6"});
  check_refusal("move rand(6)", {"roll(6)"});
  check_refusal("pay (2 ** pot)", {"Write '^'"});
  check_refusal("if pot => 2 { }", {"'>='"});
  check_refusal("miss 2 turns", {"repeat 2 times"});
  check_refusal("space.owner = mover", {"claim space"});
  check_refusal("let pot = 1", {"taken by counters.pot"});
  check_refusal("colect 5; pay 1", {"taken by the fact 'cash'", "Did you mean 'collect'?"},
                R"({"counters": {"cash": 0}})");
  check_refusal("colect 5", {"Did you mean 'pay_day'?", "Did you mean 'collect'?"}, R"({"on": {"payday": "pay 1"}})");
  check_refused([] { own_edition("classic", {"tiles -= 1"}); }, {"'return tile'"});
}

TEST_CASE("a kind may do itself, when something can stop it") {
  check_gain("do a", 5, R"({"kinds": {"a": "collect 1; pot += 1; if pot < 5 { do a }"}})");
  check_gain("do a", 33,
             R"({"kinds": {"a": "collect 1; do b", "b": "collect 10; pot += 1; if pot == 3 { done }; do a"}})");
  // An exploding die never comes to a multiple of 6.
  const Edition edition = edition_with("do a", R"({"kinds": {"a": "let n = roll(6); collect n; if n == 6 { do a }"}})");
  const std::vector<Outcome> games = games_of(edition, "standard", 256);
  CHECK(std::ranges::none_of(games, [](const Outcome& game) { return (game.scores[0] - 100) % 6 == 0; }));
  CHECK(std::ranges::any_of(games, [](const Outcome& game) { return game.scores[0] > 112; }));
}

}  // namespace lifesim::test::own_meaning
