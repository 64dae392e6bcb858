// Money, counters, groups, cards and endings. Moving is in moving_test.cpp.
#include "tests/own/support.h"

namespace lifesim::test::statements {

Money cash_after(const std::string& effect, const Numbers& spins = {}, const std::string& patch = "{}") {
  Blank game(1, {effect}, patch);
  Numbers all = spins;
  all.push_front(1);
  game.turn(all);
  return game[0].cash - 1000;
}

TEST_CASE("amounts round with halves away from zero, and a negative one turns the payment round") {
  CHECK(cash_after("collect 2.5") == 3);
  CHECK(cash_after("collect 2.4999") == 2);
  CHECK(cash_after("collect -2.5") == -3);
  CHECK(cash_after("pay -7") == 7);
  CHECK(cash_after("collect 4.35k + $2 + 1M") == 1'004'352);
  CHECK(cash_after("collect floor(-2.5) * 100 + round(2.5) * 10 + mod(-7, 4)") == -300 + 30 + 1);
  CHECK(cash_after("n = 2.5; n *= 1.5; collect n", {}, R"({"counters": {"n": 0}})") == 5);  // 3, then 4.5
  CHECK(cash_after("collect 100 * rate + values.rate * 4", {}, R"({"values": {"rate": 0.25}})") == 26);
  Blank game(2, {"pay -30 to each rival"});
  game.turn({1});
  CHECK(game.cash() == Amounts{1030, 970});
}

TEST_CASE("only the side that is needed spins") {
  CHECK(cash_after("collect cash > 0 ? 5 : spin()") == 5);
  CHECK(cash_after("if cash < 0 and spin() > 1 { collect 1 }; if cash > 0 or spin() > 1 { collect 2 }") == 2);
  CHECK(cash_after("let n = cash > 0 ? spin() : spin() + 100; collect n", {4}) == 4);
}

TEST_CASE("loops count, filter and end early") {
  CHECK(cash_after("repeat 3 times { collect 10 }; repeat 0 { collect 1 }") == 30);
  CHECK(cash_after("for n in 2 to 6 where n != 4 { collect n }") == 16);
  CHECK(cash_after("let sum = 0; repeat 9 { sum += spin(); if sum > 10 { collect sum; done } }; collect 500",
                   {5, 5, 2}) == 12);
  CHECK(cash_after("do gift; do gift; collect 1", {},
                   R"({"kinds": {"gift": "collect 20; if cash > 0 { done }; collect 999"}})") == 41);
}

TEST_CASE("a short player follows the game's own rule, and a rival gets what was paid") {
  OwnClassic classic(2, {"pay 135 to each rival"});
  classic.declined = ~0U;
  classic.turn({1});
  CHECK(classic.cash() == Amounts{5, 235});
  CHECK(classic[0].loans == 2);

  for (const auto& [shortfall, paid] : {std::pair("pay_what_you_have", 500), std::pair("excused", 0)}) {
    OwnSpongebob sponge(2, {"collect 600 from each rival"},
                        fmt::format(R"({{"rules": {{"shortfall": "{}"}}}})", shortfall));
    sponge.turn({1});
    CHECK(sponge.cash() == Amounts{500 + paid, 500 - paid});
  }

  Blank blank(2, {"pay 1001; repay loan; collect 600; repay loan; take loan", "can_borrow = no; pay 1500"},
              R"({"rules": {"loan": 500, "loan_repayment": 600}})");
  blank.turn({1});
  blank.turn({2});
  CHECK(blank.cash() == Amounts{499 + 600 - 600 + 500, -500});
  CHECK(blank[0].loans == 1);
  CHECK(blank[1].loans == 0);
}

TEST_CASE("another player acts, decides and is changed") {
  Blank game(3,
             {"for rival in rivals { as rival { choose gift { no { } yes { pay 10 * seat to mover; kind += 1 } } }; "
              "rival.kind += 5 }",
              "pick richest in players by richest.cash { collect richest.kind from richest }"},
             R"({"counters": {"kind": 0}})");
  CHECK(game.turn({1}, {kNo, kYes}) == "gift: no, yes; gift: no, yes");
  CHECK(game.cash() == Amounts{1030, 1000, 970});
  CHECK(game.counter(1, "kind") == 5);
  CHECK(game.counter(2, "kind") == 6);
  game[2].cash = 2000;
  game.turn({2});
  CHECK(game.cash() == Amounts{1030, 1006, 1994});
}

TEST_CASE("options open and close, a lone one is taken, and none runs the else") {
  Blank game(3, {"choose deal { small if cash >= 10 { pay 10 } large if cash >= 2000 { pay 2000 } huge if cash > 5000 "
                 "{ } } else { collect 1 }"});
  game[0].cash = 2000;
  game[2].cash = 0;
  CHECK(game.turn({1}, {1}) == "deal: small, large");
  CHECK(game.turn({1}).empty());
  CHECK(game.turn({1}).empty());
  CHECK(game.cash() == Amounts{0, 990, 1});

  Blank bets(1, {"choose bet: n in 1 to 3 where n != 2 { collect n } or pass { pay 1 }",
                 "choose go { yes { collect 5 } no { } }"});
  CHECK(bets.turn({1}, {2}) == "bet: pass, 1, 3");
  CHECK(bets.turn({1}, {kYes}) == "go: no, yes");
  CHECK(bets[0].cash == 1008);
}

TEST_CASE("a strategy without a rule follows the edition's, or takes the first option") {
  const auto score = [](const std::string& strategy, const std::string& patch) {
    const Spaces spaces{
        R"({"stop": true, "amount": 7, "effect": "choose a { x { collect 1 } y { collect 2 } }; choose b { yes { collect 10 } no { } }; choose c: n in 1 to 3 { collect 100 * n + 0 * space.amount }"})"};
    return outcomes_of(setup_of(own_edition("track", spaces, patch), strategy), 1).front().scores[0] - 1000;
  };
  CHECK(score("standard", "{}") == 111);
  CHECK(score("standard", R"({"decide": {"a": "y", "b": false, "c": "n"}})") == 302);
  CHECK(score("standard:a=cash > 0 ? x : y:c=-abs(n + 5 - space.amount)", R"({"decide": {"a": "y"}})") == 211);
}

constexpr const char* kHomes =
    R"({"decks": {"homes": [{"id": "a", "price": 10}, {"id": "b", "price": 200}, {"id": "c", "price": 3000}]}})";

TEST_CASE("cards are offered, kept, added up, given and returned") {
  Blank game(2,
             {"choose buy: home in 2 from homes { keep home }",
              "take homes; collect homes.price + homes.held * 10000 + homes.left",
              "choose gift: home in my homes { for rival in rivals { give home to rival } }",
              "for rival in rivals { for home in rival.homes { collect home.price * rival.holds(homes, \"c\"); return "
              "home } }"},
             kHomes);
  game.stack("homes", "c");
  CHECK(game.turn({1}, {0}) == "buy: c (price 3,000), a (price 10)");
  CHECK(game.held(0, "homes") == "c ");
  game.turn({10});
  game.stack("homes", "b");
  game.turn({1});
  CHECK(game[0].cash == 1000 + 3200 + 20000 + 1);
  game.turn({1});
  CHECK(game.turn({1}, {0}) == "gift: c (price 3,000), b (price 200)");
  CHECK(game.held(1, "homes") == "c ");
  game.turn({1});
  game.turn({1});
  CHECK(game[0].cash == 24201 + 3000);
  CHECK(game.held(1, "homes").empty());
}

TEST_CASE("a card is kept to be played later, and a discard waits until the pile runs out") {
  Blank game(
      1, {"take tricks", "choose use: trick in my tricks { play trick } or wait { }", "draw tricks", "draw tricks"},
      R"({"decks": {"tricks": [{"id": "cash", "effect": "collect 50"}, {"id": "sticky", "effect": "collect 1; keep card"}]}})");
  game.turn({1});
  CHECK(game[0].cash == 1000);
  CHECK(game.turn({1}, {1}) == "use: wait, cash");
  game.turn({1});
  CHECK(game.held(0, "tricks") == "sticky ");
  game.turn({1});
  CHECK(game[0].cash == 1101);
}

TEST_CASE("a card that is played has left the hand before its effect runs, watched or not") {
  const Edition edition = own_edition(
      "track", {R"({"stop": true, "effect": "take tricks; take tricks; pick trick in my tricks { play trick }"})"},
      R"({"decks": {"tricks": [{"id": "a", "count": 2, "effect": "collect tricks.held"}]}})");
  Listener watcher;
  CHECK(outcomes_of(setup_of(edition, "random"), 1).front().scores[0] == 1001);
  CHECK(make_match(setup_of(edition, "random"))->watch(0, watcher).scores[0] == 1001);
}

TEST_CASE("any free card can be chosen, and a dealt one takes the place of the first draw") {
  Blank game(1, {"choose buy: home in all homes where home.price <= cash { keep home; collect homes.left }"}, kHomes);
  CHECK(game.turn({1}, {1}) == "buy: a (price 10), b (price 200)");
  CHECK(game[0].cash == 1002);

  MatchSetup dealt =
      setup_of(own_edition("track", {R"({"stop": true, "effect": "take homes; collect homes.price"})"}, kHomes),
               "random,random");
  dealt.dealt = DealtCard{0, 2};
  for (const Outcome& outcome : outcomes_of(dealt, 20)) {
    for (int seat = 0; seat < 2; ++seat) CHECK((outcome.scores[seat] == 4000) == (outcome.order[seat] == 0));
  }
}

TEST_CASE("with draws among the cards that fit, and where leaves out some of those drawn") {
  Blank game(2,
             {"choose a: home in 2 from homes with home.price > 10 { }",
              "choose b: home in 2 from homes where home.price > 10 { keep home }"},
             kHomes);
  game.luck.picks = {1};
  CHECK(game.turn({1}, {0}) == "a: c (price 3,000), b (price 200)");
  game.stack("homes", "a");
  CHECK(game.turn({2}).empty());
  CHECK(game.state.own.cards.counts.decks[0].in_pile == 2);

  const char* effect =
      "for home in 1 from homes with home.price < 99 { collect home.price }; for home in 2 from homes with home.price "
      "> 99 { collect home.price }";
  MatchSetup dealt =
      setup_of(own_edition("track", {Json{{"stop", true}, {"effect", effect}}.dump()}, kHomes), "random");
  dealt.dealt = DealtCard{0, 2};
  CHECK(outcomes_of(dealt, 1).front().scores[0] == 1000 + 10 + 3000 + 200);
}

TEST_CASE("a dealt card that a choice rules out waits for a later draw, and the choice has its usual cards") {
  // The dearest costs 3,000, and the others 10 and 200.
  const auto score_when_dealt_dearest = [](const std::string& effect) {
    MatchSetup dealt =
        setup_of(own_edition("track", {Json{{"stop", true}, {"effect", effect}}.dump()}, kHomes), "standard");
    dealt.dealt = DealtCard{0, 2};
    return outcomes_of(dealt, 1).front().scores[0] - 1000;
  };
  for (const std::string cards : {"all homes", "2 from homes", "2 from homes with h.price > 0"}) {
    INFO(cards);
    const std::string cheap = "pick h in " + cards + " where h.price < 999 by h.price { collect h.price; keep h }";
    CHECK(score_when_dealt_dearest(cheap) == 200);
    CHECK(score_when_dealt_dearest(cheap + "; for g in 1 from homes { collect g.price }") == 3200);
    CHECK(score_when_dealt_dearest("pick h in " + cards + " where h.price > 99 by -h.price { collect h.price }") ==
          3000);
  }
  CHECK(score_when_dealt_dearest("pick h in all homes where h.price < 99 { keep h; pick g in all homes where g.price < "
                                 "999 { collect g.price } }") == 200);
}

TEST_CASE("a rule may name a card or a number, and one that ties every option is refused") {
  const Edition edition = own_edition(
      "track",
      {R"({"stop": true, "effect": "choose buy: home in all homes { collect home.price } or pass { }; choose bet: n in 0 to 9 { collect 10000 * n }"})"},
      R"({"decks": {"homes": [{"id": "a", "price": 10}, {"id": "big-house", "price": 200}]}})");
  const auto gain = [&](const std::string& strategy) {
    return outcomes_of(setup_of(edition, strategy), 1).front().scores[0] - 1000;
  };
  CHECK(gain("standard:buy=big-house:bet=5") == 50200);
  CHECK(gain("standard:buy=cash > 0 ? not pass : pass") == 10);
  check_refused([&] { gain("standard:buy=cash > 0"); }, {"the same for every option", "CONDITION ? not pass : pass"});
  check_refused([&] { change_edition(edition, {"decide.bet=yes"}); }, {"decide.bet", "no answer here"});
}

TEST_CASE("players and cards can be told apart") {
  Blank game(3,
             {"for p in players where p != mover { collect 1 from p }; for a in 2 from homes { keep a; pay 0 * a.price "
              "}; for a in my "
              "homes { for b in my homes where b != a { collect 10 } }"},
             kHomes);
  game.turn({1});
  CHECK(game.cash() == Amounts{1022, 999, 999});
}

TEST_CASE("a game's own things are taken and given back") {
  OwnClassic classic(1, {"take tile; take tile; return tile; take stock; take stock; return stock; children += 2; "
                         "auto_insured = yes; do baby"});
  classic.declined = ~0U;
  classic.turn({1});
  CHECK(classic[0].tiles == 2);
  CHECK(classic.state.pile == 1);
  CHECK(classic[0].stocks == 1);
  CHECK(classic[0].children == 3);
  CHECK(classic[0].auto_insured);

  OwnSpongebob sponge(1, {"take tile; take tile; return tile; degree = yes; do expense"});
  sponge.turn({1});
  CHECK(sponge[0].tiles == 1);
  CHECK(sponge.state.bank_tiles == 49);
  CHECK(sponge[0].degree);
  CHECK(sponge[0].cash == 300);
}

TEST_CASE("a winner wins whatever the scores, and everyone is still counted") {
  const Edition edition = own_edition("track", {R"({"stop": true, "effect": "pay 900; win; collect 5000"})"},
                                      R"({"on": {"end": "collect seat"}})");
  const Outcome outcome = outcomes_of(setup_of(edition, "random,random"), 1).front();
  CHECK(outcome.scores[0] == 101);
  CHECK(outcome.scores[1] == 1002);
  CHECK(outcome.wins(2) == BySeat<int>{kWholeWin});
  CHECK(outcome.turns == 1);
}

TEST_CASE("a bankrupt scores nothing and is nobody's rival; an early end settles houses and loans") {
  Blank game(3, {"go bankrupt; collect 5", "collect 10 from each rival; retire", "end game"},
             R"({"on": {"end": "collect 1"}})");
  game.turn({1});
  game.turn({2});
  CHECK(game[1].retired);
  game.turn({3});
  CHECK(game.over);
  CHECK(game.scores() == Amounts{0, 1011, 991});

  OwnClassic classic(1, {"end game"}, R"({"rules": {"house_resale_percent": 50}})");
  classic.declined = ~0U;
  classic[0].house = 1;
  classic[0].loans = 3;
  classic.turn({1});
  CHECK(classic.scores() == Amounts{100 + 100 - 75});
}

TEST_CASE("a game that does not end is unfinished") {
  const char* circular_deck = R"({"decks": {"loop": [{"id": "again", "effect": "return card; draw loop"}]}})";
  for (const char* effect : {"go to \"1\"", "move -1; end turn", "repeat 1e9 { }", "move -1; spin again", "draw loop",
                             "move -1; move 1; move 1; move -1"}) {
    const Edition edition = own_edition("track", {Json{{"stop", true}, {"effect", effect}}.dump()}, circular_deck);
    const Outcome outcome = outcomes_of(setup_of(edition, "random,random"), 1).front();
    CHECK_MESSAGE(outcome.unfinished, effect);
    CHECK(outcome.wins(2) == BySeat<int>{});
  }
  const Edition stuck = own_edition("track", {}, R"({"rules": {"move": 0, "max_turns": 17}})");
  CHECK(outcomes_of(setup_of(stuck, "random"), 1).front().turns == 17);
}

TEST_CASE("a number past the limits stops the run, and names the effect and the game") {
  const auto play = [](const std::string& game, const std::string& effect,
                       const std::string& patch = R"({"counters": {"n": 1}})") {
    return [=] {
      outcomes_of(setup_of(own_edition(game, {Json{{"stop", true}, {"effect", effect}}.dump()}, patch), "random"), 1);
    };
  };
  check_refused(play("track", "collect cash * cash * 1001"), {"board.1.effect", "an amount of 1001000000", "--game 0"});
  check_refused(play("track", "repeat 60 { n *= 2 }"), {"board.1.effect", "n of 17592186044416"});
  check_refused(play("track", "repeat 10001 { collect 1e9 }"), {"cash of"});
  check_refused(play("track", "move n * 1e8"), {"a move of"});
  check_refused(play("track", "choose many: k in 1 to 300 { }"), {"256 options"});
  check_refused(play("classic", "pay 1e9", R"({"rules": {"loan": 1, "loan_repayment": 1000000}})"), {"a debt of"});
}

}  // namespace lifesim::test::statements
