#include "sim/commands/advise/advise.h"
#include "sim/commands/tune/tune.h"
#include "tests/studies/support.h"

namespace lifesim::studies_test {
namespace {

// Interrupts the task when it first shows that label with at least that much done.
Json stopped_at(const Task& task, const std::string& stage, double part) {
  std::atomic<bool> interrupted{false};
  Runner runner({.interrupted = &interrupted, .show_progress = [&](const std::string& label, double done) {
                   if (label == stage && done >= part) interrupted = true;
                 }});
  Json results = task.work(runner);
  REQUIRE(runner.stopped());
  return results;
}

}  // namespace

TEST_CASE("a stopped tuning of an edition keeps its best find, and claims nothing for it") {
  const WindfallRace race;
  for (const auto& [stage, part] : {std::pair("searching", 0.3), std::pair("measuring", 0.0)}) {
    Options options = options_of({{"edition", race.file},
                                  {"lineup", "college"},
                                  {"vary", "rules.college_cash=0..1000"},
                                  {"metric", "players.0.score"},
                                  {"target", "11000"},
                                  {"games", "2000"}});
    const Json results = stopped_at(tune_task(options), stage, part);
    CHECK(std::abs(results["file"]["rules"]["college_cash"].get<double>() - (11'000 - race.career_score())) < 30);
    CHECK(results["status"] == "undecided");
    CHECK(results["reached"] == false);
    CHECK(edition_from_json(results["file"], "tuned").provenance.contains("tuning"));
  }
}

TEST_CASE("so does a stopped tuning of a strategy") {
  const WindfallRace race;
  const char* strategy = R"({"format": 1, "game": "classic", "parameters": {"p": {"value": 0.4, "min": 0, "max": 1}},
                            "decide": {"college": "p > 0.5"}})";
  Options options = options_of({{"edition", race.file},
                                {"strategy", race.folder.write("s.json", strategy)},
                                {"against", "career"},
                                {"games", "2000"}});
  const Json results = stopped_at(tune_task(options), "searching", 0.3);
  CHECK(results["file"]["parameters"]["p"]["value"] > 0.5);
  CHECK(results["gained"] == false);
  CHECK(results["file"]["description"].get<std::string>().find("stopped") != std::string::npos);
}

TEST_CASE("advice that is stopped before its games names no best option") {
  Options options = options_of({{"decision", "4"}, {"games", "1000"}});
  const Json results = stopped_at(advise_task(options), "", 0);
  CHECK(results["clear"] == false);
  CHECK(results["verdict"].get<std::string>().find("stopped") != std::string::npos);
}

}  // namespace lifesim::studies_test
