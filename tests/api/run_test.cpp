#include <doctest/doctest.h>
#include <lifesim/lifesim.h>

#include <future>

#include "sim/commands/core/command.h"
#include "tests/input/support.h"

namespace {

using lifesim::Json;
using Words = std::vector<std::pair<std::string, std::string>>;

Json results_in(const lifesim::Result& result) { return Json::parse(result.json())["results"]; }

bool has_text(const std::string& whole, const std::string& part) { return whole.find(part) != std::string::npos; }

Words words_with(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace

TEST_CASE("the library runs every command, and renders each result in every format") {
  const lifesim::input_test::Folder folder;
  const std::string part = folder.path() / "part.json";
  const std::string checks = folder.write("checks.json", R"({"format": 1, "checks": [
    {"simulate": {"games": 2000}, "metric": "seats.0.win_share", "within": [0.9, 1]}]})");
  const std::vector<std::pair<std::string, Words>> runs{
      {"simulate", {{"games", "24"}, {"detail", ""}, {"shard", "1/1"}, {"out", part}}},
      {"compare", {{"a", "college"}, {"b", "career"}, {"games", "24"}}},
      {"tournament", {{"strategies", "college,career"}, {"players", "2"}, {"games", "24"}}},
      {"sweep", {{"vary", "rules.start_cash=0,100"}, {"games", "24"}}},
      {"audit", {{"games", "4"}}},
      {"tune", {{"vary", "rules.start_cash=0..100"}, {"games", "4"}}},
      {"learn", {{"games", "400"}}},
      {"explain", {{"", "college"}, {"games", "400"}}},
      {"check", {{"", checks}}},
      {"advise", {{"decision", "0"}, {"games", "24"}}},
      {"replay", {{"", part}, {"game", "3"}}},
      {"overview", {{"games", "24"}, {"only", "seats"}}},
      {"play", {{"lineup", "you,college"}, {"answers", "1"}}},
      {"report", {{"", part}}},
      {"merge", {{"", part}}},
      {"bench", {{"edition", "spongebob"}, {"threads", "1"}}},
      {"edition list", {}},
      {"edition show", {{"", "trouble"}}},
      {"edition export", {{"to", folder.path() / "sheets"}}},
      {"edition validate", {{"", folder.path() / "sheets"}}},
      {"edition diff", {{"", "life-1977"}, {"", "life-2013"}}},
      {"strategy list", {}},
      {"strategy show", {{"", "college"}}}};
  CHECK(runs.size() == lifesim::all_commands().size());
  for (const auto& [command, words] : runs) {
    const std::atomic<bool> cancel{command == "bench"};  // which takes seconds
    const lifesim::Result result = lifesim::run(command, words, {.cancel = &cancel});
    INFO(result.render("text"));
    CHECK(result.partial() == cancel);
    CHECK(result.status() == (words == Words{{"", checks}} ? 1 : 0));
    CHECK(Json::parse(result.render("json")).is_structured());
    CHECK(has_text(result.render("html"), "</html>"));
    for (const char* format : {"text", "md", "csv"}) CHECK(!result.render(format).empty());
  }
}

TEST_CASE("a C++ strategy stands wherever a strategy is named") {
  const lifesim::Rule study{"college", {}, [](const lifesim::Choice& /*choice*/) { return 1; }};
  const lifesim::Controls controls{.strategies = {{"career", "student", {study}}}};
  const auto difference = [&](const std::string& a) {
    return lifesim::run("compare", {{"a", a}, {"b", "career"}, {"games", "480"}}, controls)
        .at("difference.score")
        .value;
  };
  CHECK(difference("student") == difference("career:college=yes"));
  CHECK(difference("student") != 0);
}

TEST_CASE("the library passes warnings on, and refuses what the command line refuses") {
  std::string warnings;
  lifesim::run("simulate", {{"games", "24"}, {"shard", "1/2"}},
               {.warn = [&](const std::string& text) { warnings += text; }});
  CHECK(has_text(warnings, "merge needs this part's JSON"));
  CHECK_THROWS_AS(lifesim::run("simulat"), lifesim::Error);
  CHECK_THROWS_AS(lifesim::run("check"), lifesim::Error);
  for (const Words& words : std::vector<Words>{
           {{"gam", "1"}}, {{"detail", "no"}}, {{"", "x"}}, {{"seed", "1"}, {"seed", "2"}}, {{"out", "/"}}})
    CHECK_THROWS_AS(lifesim::run("simulate", words), lifesim::Error);
  CHECK_THROWS_AS(lifesim::run("edition list").render("pdf"), lifesim::Error);
}

TEST_CASE("a run may not overwrite its own input, but may overwrite an earlier run's") {
  const lifesim::input_test::Folder folder;
  const std::string file = folder.write("mine.json", R"({"format": 1, "extends": "spongebob"})");
  CHECK_THROWS_AS(lifesim::run("simulate", {{"edition", file}, {"games", "24"}, {"out", file}}), lifesim::Error);
  lifesim::run("simulate", {{"games", "24"}, {"out", file}});
  CHECK(results_in(lifesim::run("report", {{"", file}}))["games"] == 24);
}

TEST_CASE("a run that is stopped before it has found anything writes nothing") {
  const lifesim::input_test::Folder folder;
  const std::string goals =
      folder.write("goals.json", R"({"format": 1, "checks": [{"simulate": {}, "metric": "turns", "within": [1, 2]}]})");
  const std::string out = folder.write("out.json", "earlier");
  const std::string other = folder.write("other.csv", "earlier");
  for (const auto& [command, words] : std::vector<std::pair<std::string, Words>>{
           {"simulate", {{"games-out", other}}},
           {"tune", {{"goals", goals}, {"vary", "rules.spinner=8..14"}, {"to", other}}},
           {"tune", {{"strategy", "expert"}, {"to", other}}},
           {"tune", {{"vary", "rules.start_cash=0..900"}, {"to", other}}},
           {"learn", {{"to", other}}},
           {"check", {{"", goals}, {"junit", other}}},
           {"audit", {}},
           {"replay", {}}}) {
    CAPTURE(command);
    const std::atomic<bool> cancel{true};
    CHECK(lifesim::run(command, words_with(words, {{"out", out}}), {.cancel = &cancel}).partial());
    CHECK(std::filesystem::file_size(out) + std::filesystem::file_size(other) == 2 * std::string("earlier").size());
  }
}

TEST_CASE("two runs at once, with different threads and one cancelled, give what each gives alone") {
  const Words finite{{"edition", "classic"}, {"a", "college"}, {"b", "career"}, {"games", "4800"}, {"threads", "1"}};
  const Words endless{{"lineup", "college,career"}, {"threads", "3"}};
  // The endless run is under way before the other starts, and is cancelled from the middle of it.
  std::promise<void> started;
  std::once_flag once;
  std::atomic<bool> cancel{false};
  std::future<lifesim::Result> background = std::async(std::launch::async, [&] {
    const auto announce = [&](const std::string& /*stage*/, double /*done*/) {
      std::call_once(once, [&] { started.set_value(); });
    };
    return lifesim::run("simulate", words_with(endless, {{"games", "1e10"}}),
                        {.progress = announce, .cancel = &cancel});
  });
  REQUIRE(started.get_future().wait_for(std::chrono::minutes(5)) == std::future_status::ready);
  int rounds = 0;
  const lifesim::Result beside = lifesim::run(
      "compare", finite, {.progress = [&](const std::string& /*stage*/, double /*done*/) { cancel = ++rounds > 1; }});
  CHECK(cancel.exchange(true));
  const lifesim::Result cancelled = background.get();

  CHECK(!beside.partial());
  CHECK(results_in(beside) == results_in(lifesim::run("compare", finite)));
  CHECK(cancelled.partial());
  const Json kept = results_in(cancelled);
  CHECK(kept == results_in(lifesim::run("simulate", words_with(endless, {{"games", kept["games"].dump()}}))));
  CHECK(Json::parse(beside.json())["run"]["threads"] == 1);
  CHECK(Json::parse(cancelled.json())["run"]["threads"] == 3);
}
