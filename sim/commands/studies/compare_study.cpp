#include "sim/commands/studies/compare_study.h"

#include "sim/commands/describe/parts.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/studies/compared_metrics.h"
#include "sim/commands/studies/comparison.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// `sides` is A, and then each B. The Bs share an edition.
Study compare_matches(const std::vector<MatchSetup>& sides, const RunLength& length) {
  const MatchSetup& a = sides.front();
  check_lineup(a, "A");
  Study study{stored_match(a, length), {job_of(sides, length.games)}};
  std::vector<Comparison> comparisons;
  for (int arm = 1; arm < std::ssize(sides); ++arm) {
    const MatchSetup& b = sides[arm];
    check_lineup(b, "B");
    comparisons.emplace_back(a, b, arm, static_cast<int>(sides.size()) - 1);
    Json strategy = stored_strategy(b.lineup.front(), *b.edition);
    (arm == 1 ? study.setup["b"]["strategy"] : study.setup["b"]["more"][arm - 2]) = std::move(strategy);
  }
  if (a.edition != sides[1].edition) study.setup["b"]["edition"] = stored_edition(*sides[1].edition);
  const auto widest = [comparisons](const Tally& tally) {
    double reach = 0;
    for (const Comparison& comparison : comparisons)
      reach = std::max(reach, reach_of(comparison.win_difference(tally, kUsualAlpha)));
    return reach;
  };
  stop_at_precision(study.jobs.front(), length, widest);
  study.conclude = [comparisons, widest, length](const std::vector<Tally>& tallies, double alpha) {
    const Tally& tally = tallies.front();
    Json results =
        comparisons.size() == 1 ? comparisons.front().results(tally, alpha) : ranked_results(comparisons, tally, alpha);
    note_precision(results, length, widest(tally));
    return results;
  };
  return study;
}

std::vector<std::string> challengers_of(const Options& options, const std::string& a) {
  constexpr std::size_t kMostChallengers = 50;
  if (!options.has("b")) return {a};
  const std::vector<std::string> names = options.all("b");
  if (names.size() > kMostChallengers) refuse("--b", "it is past the limit of 50 strategies", "Give fewer.");
  if (names.size() > 1) options.forbid({"metric"}, "with several --b");
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) refuse("--b", in_quotes(name) + " is given twice", "Give it once.");
  }
  return names;
}

void require_one_game(const MatchSetup& a, const MatchSetup& b, const std::string& where) {
  if (a.edition->spec->name == b.edition->spec->name) return;
  refuse(where, fmt::format("A is an edition of {} and B of {}", a.edition->spec->name, b.edition->spec->name),
         "Compare two editions of one game.");
}

}  // namespace

bool plays_alike(const MatchSetup& a, const MatchSetup& b) {
  const auto same_strategy = [](const StrategySource& x, const StrategySource& y) { return plays_alike(x, y); };
  return a.edition->hash == b.edition->hash && std::ranges::equal(a.lineup, b.lineup, same_strategy);
}

Study compare_study(Options& options) {
  const RunLength length = options.run_length();
  const bool two_rule_sets = options.has("set-b") || options.has("edition-b");
  if (!two_rule_sets) {
    options.require("a", "mine.json");
    options.require("b", "random");
  }
  MatchSetup a = options.unseated_match();
  std::vector<std::string> names = rivals_of(options, *a.edition);
  if (options.all("b").size() > 1) options.require("a", "college");
  names.insert(names.begin(), options.text("a", options.text("b", default_lineup(*a.edition).front())));
  a.lineup = options.strategies(names, *a.edition);

  MatchSetup b = a;
  const auto learned = std::make_shared<Json>();
  if (two_rule_sets) {
    b.edition = options.edition(options.text("edition-b", options.text("edition", kDefaultEdition)), options.all("set"),
                                options.all("set-b"));
    require_one_game(a, b, "--edition-b");
    b = moved_to(b.edition, b, recording_learner(options.learner, learned));
  }
  std::vector<MatchSetup> sides{a};
  for (const std::string& name : challengers_of(options, names.front()))
    sides.emplace_back(b).lineup.front() = options.strategies({name}, *b.edition).front();
  Study study = compare_matches(sides, length);
  study.jobs.front().tags = {{{"side", "A"}}};
  for (std::size_t arm = 1; arm < sides.size(); ++arm)
    study.jobs.front().tags.push_back({{"side", sides.size() == 2 ? std::string("B") : "B" + std::to_string(arm)}});
  add_compared_metrics(study, options.all("metric"),
                       names_no_player(options) ? recording_learner(options.learner, learned) : nullptr);
  if (!learned->is_null()) study.setup["learned"] = *learned;
  return study;
}

Study stored_compare_study(const JsonReader& setup) {
  const MatchSetup a = read_stored_match(setup);
  check_lineup(a, setup["lineup"].where());
  MatchSetup b = a;
  if (setup["b"].has("edition")) b.edition = read_stored_edition(setup["b"]["edition"]);
  require_one_game(a, b, setup["b"].where());
  if (b.edition != a.edition) b = moved_to(b.edition, b, stored_learner(setup));
  b.lineup.front() = read_stored_strategy(setup["b"]["strategy"], *b.edition->spec);
  std::vector<MatchSetup> sides{a, b};
  if (setup["b"].has("more")) {
    for (const JsonReader& strategy : setup["b"]["more"].items())
      sides.emplace_back(b).lineup.front() = read_stored_strategy(strategy, *b.edition->spec);
  }
  Study study = compare_matches(sides, read_stored_length(setup));
  if (setup.has("metrics"))
    add_compared_metrics(study, describe::texts(setup["metrics"]),
                         setup["as_audited"].flag() ? stored_learner(setup) : nullptr);
  if (setup.has("learned")) study.setup["learned"] = setup["learned"].json();
  return study;
}

}  // namespace lifesim
