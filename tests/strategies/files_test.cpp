#include "sim/games/specs.h"
#include "tests/input/support.h"
#include "tests/strategies/choices.h"
#include "tests/support/matches.h"
#include "tests/support/refusals.h"

namespace lifesim::test::files {

constexpr const char* kThrifty = R"json({
  "format": 1, "game": "spongebob", "name": "thrifty", "extends": "college",
  "parameters": {"margin": {"value": 15, "min": -100, "max": 200}},
  "decide": {
    "raffle": "ticket.chance * ticket.prize > ticket.price + margin",
    "home": "card.value - card.rent * (1 + rents_ahead / 5.5)"
  }
})json";

std::vector<Outcome> games_of(const std::string& game, const std::string& strategy) {
  return outcomes_of(setup_of(load_edition(game), strategy + ",career,random"), 200, Engine::scalar);
}

std::string rule_of(const StrategySource& source, const std::string& decision) {
  return source.rules.at(index_by_name(spongebob::spec().decisions, decision)).text;
}

TEST_CASE("strategy files: thrifty wants a margin on a ticket, and weighs a home's value against its rent") {
  const input_test::Folder folder;
  const std::string thrifty = folder.write("thrifty.json", kThrifty);
  const SpongebobChoice raffle("raffle", R"({"space": "5", "cash": 100, "career": "cook"})", R"("ticket": "ace")");
  CHECK(raffle.by(thrifty) == 0);
  CHECK(raffle.by(thrifty + ":margin=0.1") == 1);
  const SpongebobChoice home("home", R"({"space": "7", "cash": 0, "career": "cook", "pet": "worm"})",
                             R"("offer": ["cave", "ship"])");
  CHECK(home.by(thrifty) == 1);
  CHECK(SpongebobChoice("college", "{}").by(thrifty) == 1);
  CHECK(games_of("spongebob", thrifty) != games_of("spongebob", "college"));
}

TEST_CASE("strategy files: college written out from the rules plays the very same games as the built-in one") {
  const input_test::Folder folder;
  const std::string spongebob =
      folder.write("a.json", R"({"format": 1, "game": "spongebob", "extends": "random", "decide": {
    "college": true, "fork": 0, "career": "card.salary", "job_swap": "card.salary - salary", "pet": "0 - card.fee",
    "home": "0 - card.rent", "raffle": "ticket.chance * spinner * ticket.prize > ticket.price * spinner + 0.5"}})");
  CHECK(games_of("spongebob", spongebob) == games_of("spongebob", "college"));
  const std::string classic =
      folder.write("b.json", R"json({"format": 1, "game": "classic", "extends": "random", "decide": {
    "college": "yes", "fork": "first", "career": "first", "auto_insurance": "cash < 0", "home_insurance": "no", "stock": false,
    "night_school": "no", "change_career": "no", "salary": "card.salary", "job_swap": "card.salary",
    "trade_salary": "card.salary - salary", "steal_tile": "rival.tiles + 1", "estates": "not (best_rival.net_cash > cash)"}})json");
  CHECK(games_of("classic", classic) == games_of("classic", "college"));
}

TEST_CASE("strategy files: extends is relative to the file, and each layer replaces only what it names") {
  const input_test::Folder folder;
  folder.write("base/thrifty.json", kThrifty);
  const std::string file =
      folder.write("mine.json", R"({"format": 1, "game": "spongebob", "extends": "base/thrifty.json",
      "parameters": {"margin": 40}, "decide": {"home": "card.value"}})");
  const StrategySource mine =
      load_strategy(file + ":pet=cash > 0 ? card.fee : min(1, 2):margin=300", spongebob::spec());
  CHECK(rule_of(mine, "college") == "yes");
  CHECK(rule_of(mine, "raffle").ends_with("+ margin"));
  CHECK(rule_of(mine, "home") == "card.value");
  CHECK(rule_of(mine, "pet") == "cash > 0 ? card.fee : min(1, 2)");
  CHECK(mine.parameters.at(0).value == 300);
  const StrategySource plain = load_named_strategy(file, spongebob::spec(), {});
  CHECK(plain.name == "mine");
  CHECK(plain.parameters.at(0).value == 40);
  CHECK(plain.parameters.at(0).min == -100);
}

TEST_CASE("strategy files: overrides in a lineup") {
  CHECK(split_list("a:home=min(1, 2), b") == std::vector<std::string>{"a:home=min(1, 2)", "b"});
  CHECK(games_of("spongebob", "college:college=no") == games_of("spongebob", "career"));
  CHECK(games_of("spongebob", "career:raffle=no") == games_of("spongebob", "cautious"));
  const StrategySource search = load_strategy("search:rollouts=7:raffle=no:base=career", spongebob::spec());
  CHECK(search.rollouts == 7);
  CHECK(rule_of(search, "college") == "no");
  CHECK(rule_of(search, "raffle") == "no");
}

TEST_CASE("strategy files: every built-in strategy plays the same games after being stored") {
  for (const std::string& edition_name : built_in_editions()) {
    const Edition edition = load_edition(edition_name);
    const GameSpec* spec = edition.spec;
    for (const std::string& name : built_in_strategies(*spec)) {
      INFO(name);
      MatchSetup setup = setup_of(edition, name == "search" ? std::string(spec->strong_strategy) : name);
      const std::vector<Outcome> before = outcomes_of(setup, 20, Engine::scalar);
      const Json stored = strategy_to_json(setup.lineup[0], *spec);
      setup.lineup[0] = strategy_from_json({stored, "stored"}, *spec);
      CHECK(outcomes_of(setup, 20, Engine::scalar) == before);
    }
  }
}

TEST_CASE("strategy files: a faulty word in a lineup is refused with the fix") {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"colege", "Did you mean 'college'?"},
      {"greedy", "spongebob has no strategy 'greedy'"},
      {"college:rafle=no", "Did you mean 'raffle'?"},
      {"college:raffle", "an override has no value"},
      {"college:raffle=", "a value is missing"},
      {"college:home=yes", "no answer here"},
      {"college:pet=no", "no answer here"},
      {"college:home=ticket.prize", "a fact of other decisions"},
      {"college:rollouts=5", "no decision or parameter 'rollouts'"},
      {"search:rollouts=0", "rollouts=0"},
      {"search:base=search", "its own base"},
      {"expert:margin=abc", "abc"}};
  const Edition edition = load_edition("spongebob");
  for (const auto& mistake : mistakes)
    check_refused([&] { make_match(setup_of(edition, mistake.first)); }, {mistake.second});
}

TEST_CASE("strategy files: a faulty file is refused with its name, the place and the fix") {
  const input_test::Folder folder;
  const Edition edition = load_edition("spongebob");
  const std::vector<std::array<const char*, 3>> mistakes{
      {R"({"game": "classic"})", "game", "Add --edition classic."},
      {R"({"decides": {}})", "decides", "Did you mean 'decide'?"},
      {R"({"decide": {"hom": "1"}})", "hom", "Did you mean 'home'?"},
      {R"({"decide": {"home": "card.valu"}})", "decide.home", "Did you mean 'card.value'?"},
      {R"({"extends": "wrong.json"})", "extends", "without end"},
      {R"({"extends": "carer"})", "extends", "Did you mean 'career'?"},
      {R"({"parameters": {"min": 1}})", "parameters.min", "something else"},
      {R"({"parameters": {"a-b": 1}})", "a-b", "Use letters"},
      {R"({"parameters": {"margin": {"value": 500}}})", "parameters.margin", "outside min and max"}};
  for (const auto& mistake : mistakes) {
    Json json = Json::parse(kThrifty);
    json.merge_patch(Json::parse(mistake[0]));
    const std::string file = folder.write("wrong.json", json.dump());
    check_refused([&] { make_match(setup_of(edition, file)); }, {"wrong.json", mistake[1], mistake[2]});
  }
}

TEST_CASE("strategy files: each example in the docs compiles") {
  const input_test::Folder folder;
  const std::vector<std::string> examples = json_blocks(source_text("docs/strategies.md"));
  CHECK(!examples.empty());
  for (const std::string& example : examples) {
    const Edition edition = load_edition(Json::parse(example).at("game"));
    CHECK_NOTHROW(make_match(setup_of(edition, folder.write("example.json", example))));
  }
}

}  // namespace lifesim::test::files
