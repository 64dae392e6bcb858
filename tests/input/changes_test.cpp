#include "sim/input/strategies/strategy_words.h"
#include "sim/text/number_words.h"
#include "tests/input/support.h"

namespace lifesim::input_test {
namespace {

Edition small_after(const std::vector<std::string>& changes) { return change_edition(read_small(), changes); }

std::string set_refusal(const std::string& change) {
  return refusal([&] { small_after({change}); });
}

std::string variant_text(const std::string& base, const std::string& rest = "") {
  return R"({"format": 1, "extends": ")" + base + "\"" + (rest.empty() ? "" : ", ") + rest + "}";
}

}  // namespace

TEST_SUITE("input") {
  TEST_CASE("--set takes each type of value") {
    const Edition small = small_after({"rules.start_cash=600", "board.3.amount=0", "board.2.next=4|3",
                                       "decks.salary.v1.5.tax=2e3", "rules.occupied=share"});
    CHECK(small.data.rules.number("start_cash") == 600);
    CHECK(small.data.rules.text("occupied") == "share");
    CHECK(small.data.board[4].number("amount", -1) == 0);
    CHECK(small.data.board[3].texts("next") == std::vector<std::string>{"4", "3"});
    CHECK(small.data.deck("salary")[1].number("tax") == 2000);
    CHECK(load_edition("trouble", {"rules.die=arrow|double"}).data.rules.texts("die").size() == 2);
    CHECK_FALSE(load_edition("spongebob", {"rules.retiree_spin=false"}).data.rules.flag("retiree_spin"));
  }

  TEST_CASE("an empty value removes an optional key") {
    CHECK_FALSE(small_after({"board.3.name="}).data.board[4].has("name"));
    check_says(set_refusal("rules.loan="), {"--set rules.loan=", "needs a value"});
  }

  TEST_CASE("a new kind drops the keys that it lacks, and may get its own in either order") {
    CHECK_FALSE(small_after({"board.3.kind=plain"}).data.board[4].has("amount"));
    CHECK(small_after({"board.3.kind=pay"}).data.board[4].number("amount") == 20000);
    CHECK(small_after({"board.2.kind=pay", "board.2.amount=5"}).hash ==
          small_after({"board.2.amount=5", "board.2.kind=pay"}).hash);
    check_says(set_refusal("board.2.kind=pay"), {"--set board.2.kind=pay", "'amount' is missing"});
  }

  TEST_CASE("* matches every id that has the key") {
    using Values = std::vector<std::pair<std::string, Value>>;
    CHECK(values_at(read_small(), "board.*.amount") == Values{{"board.3.amount", std::int64_t{20000}}});
    CHECK(values_at(small_after({"decks.career.*.count*=2"}), "decks.career.*.count") ==
          Values{{"decks.career.doctor.count", std::int64_t{2}}, {"decks.career.artist.count", std::int64_t{4}}});
    check_says(set_refusal("board.*.career=doctor"), {"matches nothing"});
    check_says(refusal([] { values_at(read_small(), "board.4.amount"); }), {"board.4.amount", "no value"});
  }

  TEST_CASE("*= is exact, with halves away from zero") {
    const auto scaled = [](const std::string& value, const std::string& factor) {
      const std::string path = "decks.action.back-2.amount";
      return std::get<std::int64_t>(
          values_at(load_edition("trouble", {path + "=" + value, path + "*=" + factor}), path)[0].second);
    };
    CHECK(scaled("25", "1.1") == 28);
    CHECK(scaled("-25", "1.1") == -28);
    CHECK(scaled("100", "1.005") == 101);  // 100.49999... in doubles
    CHECK(scaled("1", "0.4999999999999999999999") == 0);
    CHECK(scaled("5", "-.1") == -1);
    CHECK(scaled("7", "1e-400") == 0);
    CHECK(scaled("7", "2e3") == 14000);
    check_says(set_refusal("rules.loan*=1e400"), {"limit of 1,000,000,000"});
    check_says(set_refusal("rules.loan*=nan"), {"not a factor"});
    check_says(set_refusal("rules.occupied*=2"), {"cannot be scaled"});
  }

  TEST_CASE("a bad --set names its word and the fix") {
    check_says(set_refusal("rules.loan"), {"--set rules.loan", "PATH=VALUE"});
    check_says(set_refusal("loan=1"), {"Did you mean 'rules.loan'?"});
    check_says(set_refusal("rules.laon=1"), {"--set rules.laon=1", "Did you mean 'loan'?"});
    check_says(set_refusal("decks.carer.doctor.count=1"), {"Did you mean 'career'?"});
    check_says(set_refusal("decks.career.docter.count=1"), {"Did you mean 'doctor'?"});
    check_says(set_refusal("board.3=1"), {"board.ID.KEY"});
    check_says(set_refusal("board.3.id=x"), {"cannot be changed"});
    check_says(set_refusal("rules.loan=1.5"), {"--set rules.loan=1.5", "not a whole number"});
    check_says(set_refusal("board.4.amount=1"), {"--set board.4.amount=1", "a 'marry' space has no 'amount'"});
    check_says(set_refusal("board.5.next=ned"), {"--set board.5.next=ned", "Did you mean 'end'?"});
    check_says(set_refusal("rules.max_players=3"), {"too small", "--set rules.max_players=3"});
  }

  TEST_CASE("validation waits for the last change") {
    CHECK_NOTHROW(small_after({"rules.spinner=6", "rules.stocks=6"}));
    const Folder folder;
    const std::string path = folder.write("bad.json", edited(small_classic(), "/rules/loan", "0.5").dump());
    CHECK(load_edition(path, {"rules.loan=20000"}).hash == read_small().hash);
  }

  TEST_CASE("amounts and ranges may use K and M") {
    CHECK(small_after({"rules.start_cash=100K"}).data.rules.number("start_cash") == 100'000);
    CHECK(small_after({"rules.start_cash=1.5m"}).data.rules.number("start_cash") == 1'500'000);
    CHECK(read_real("10k") == 10'000);
    CHECK(read_real("-1.1M") == -1'100'000);
    for (const char* text : {"k", "5k%", "5kk", "5G"}) CHECK_FALSE(read_real(text));
  }

  TEST_CASE("a change that later ones wholly overwrite earns a warning") {
    check_says(small_after({"rules.loan=1", "rules.loan=2"}).warnings.at(0),
               {"--set rules.loan=1: it has no effect", "by --set rules.loan=2"});
    CHECK(small_after({"decks.salary.low.tax=1", "decks.salary.*.tax*=2", "decks.salary.*.tax=3"}).warnings.size() ==
          2);
    CHECK(small_after({"board.3.amount=1", "board.3.kind=plain"}).warnings.size() == 1);
    CHECK(small_after({"decks.salary.*.tax=3", "decks.salary.low.tax=1"}).warnings.empty());
    CHECK(small_after({"rules.loan=1", "rules.loan*=2"}).warnings.empty());
    const Folder folder;
    const std::string set = R"("set": {"decks.salary.salary-20k.tax": 1, "decks.salary.*.tax": 2})";
    CHECK(load_edition(folder.write("v.json", variant_text("classic", set))).warnings.size() == 1);
  }

  TEST_CASE("a later layer of changes overwrites without a warning") {
    const Folder folder;
    const std::string variant = folder.write("v.json", variant_text("classic", R"("set": {"rules.loan": 1})"));
    const Edition edition = load_edition(variant, {"rules.loan=2"}, {}, {"rules.loan=3"});
    CHECK(edition.data.rules.number("loan") == 3);
    CHECK(edition.warnings.empty());
  }

  TEST_CASE("a strategy's override cannot have two values") {
    const GameSpec& spec = *load_edition("spongebob").spec;
    for (const char* word : {"college:raffle=no:raffle=yes", "college:raffle=no: raffle =yes",
                             "search:base=career:base=college", "search:rollouts=5:rollouts=6"}) {
      check_says(refusal([&] { load_strategy(word, spec); }), {"is given twice", "Keep one"});
    }
    CHECK_NOTHROW(load_strategy("college:raffle=no:raffle=no", spec));
  }

  TEST_CASE("changes are appended to the provenance") {
    const Edition edition = change_edition(small_after({"decks.salary.*.tax*=2"}), {"board.3.kind=life"});
    CHECK(edition.provenance["changes"] == Json::parse(R"([
      {"path": "decks.salary.low.tax", "from": 5, "to": 10}, {"path": "decks.salary.v1.5.tax", "from": 15, "to": 30},
      {"path": "board.3.kind", "from": "collect", "to": "life"}, {"path": "board.3.amount", "from": 20000, "to": null}])"));
  }

  TEST_CASE("variants chain through files and folders, and inherit provenance") {
    const Folder folder;
    folder.write("a/edition.json", variant_text("spongebob", R"("set": {"decks.career.*.salary*": 1.1})"));
    folder.write("b/top.json", variant_text("../a", R"("provenance": {"by": "me"}, "set": {"rules.start_cash": 600})"));
    const Edition edition = load_edition("b/top.json", {"rules.start_cash*=2"}, folder.path());
    CHECK(edition.hash == load_edition("spongebob", {"decks.career.*.salary*=1.1", "rules.start_cash=1200"}).hash);
    CHECK(edition.name == "top");
    CHECK(edition.provenance["by"] == "me");
    CHECK(stand_ins(edition.provenance) == "board and cards");
    CHECK(edition.provenance["changes"].size() == edition.data.deck("career").size() + 2);
  }

  TEST_CASE("a bad variant is refused") {
    const Folder folder;
    const auto faults = [&](const std::string& text) {
      return refusal([&] { load_edition(folder.write("v.json", text)); });
    };
    folder.write("w.json", variant_text("./v.json"));
    check_says(faults(variant_text("w.json")), {"w.json: extends", "cycle"});
    check_says(faults(variant_text("gone.json")), {"v.json: extends", "gone.json", "no such file"});
    check_says(faults(variant_text("classic", R"("rules": {})")), {"v.json: rules", "'set'"});
    check_says(faults(variant_text("classic", R"("game": "trouble")")), {"v.json: game", "'classic'"});
    check_says(faults(variant_text("classic", R"("set": {"rules.loan": 0.5, "rules.stock": 1})")),
               {"v.json: set 'rules.loan'", "not a whole number", "Did you mean 'stocks'?"});
    check_says(faults(variant_text("classic", R"("set": {"board.*.name": ")" + std::string(100'000, 'x') + "\"}")),
               {"limit of 4 MiB"});
    check_says(faults_in(edited(small_classic(), "/set", "{}")), {"my.json: set", "'extends'"});
    for (int link = 0; link < 32; ++link) folder.write(std::to_string(link), variant_text(std::to_string(link + 1)));
    check_says(faults(variant_text("0")), {"limit of 32"});
  }
}

}  // namespace lifesim::input_test
