#include "sim/commands/compare/compare.h"

#include "sim/commands/compare/compared_metrics.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

class Comparison {
 public:
  Comparison(MatchSetup a, MatchSetup b, RunLength length)
      : a_(std::move(a)), b_(std::move(b)), length_(length), identical_(plays_alike(a_, b_)) {}

  // A tally holds B minus A, so each gap is turned round.
  Estimate win_difference(const Tally& tally, double alpha) const {
    return share_gap(ArmMeans(tally, 1, a_.seating).win_gap(), alpha);
  }

  Json results(const Tally& tally, double alpha) const {
    const ArmMeans a(tally, 0, a_.seating);
    const ArmMeans b(tally, 1, a_.seating);
    const Estimate difference = win_difference(tally, alpha);
    Json results{{"games", tally.games},
                 {"verdict", verdict(difference) + unfinished_warning(unfinished_share(tally, 0), "A's games") +
                                 unfinished_warning(unfinished_share(tally, 1), "B's games")},
                 {"a", side(a_, a, alpha)},
                 {"b", side(b_, b, alpha)},
                 {"difference", differences(b, alpha)},
                 {"pairing", pairing(a, b, tally.games)}};
    note_precision(results, length_, reach_of(difference));
    return results;
  }

 private:
  Estimate share_gap(const Mean& gap, double alpha) const {
    return identical_ && gap.games > 0 ? known_exactly(0) : estimate_share_difference(gap.scaled(-1), alpha);
  }

  static Json side(const MatchSetup& match, const ArmMeans& means, double alpha) {
    const Estimator estimate{alpha};
    return {{"strategy", match.lineup.front().name},
            {"win_share", estimate.share(means.player_win(0))},
            {"score", estimate.mean(means.player_score(0))},
            {"moves", estimate.mean(means.per_game(means.tally().moves))},
            {"turns", estimate.mean(means.per_game(means.tally().turns))},
            {"unfinished_rate", estimate.share(means.per_game(means.tally().unfinished))}};
  }

  Json differences(const ArmMeans& b, double alpha) const {
    const auto turned = [&](const Mean& gap) { return Estimator{alpha}.mean(gap.scaled(-1)); };
    Json seats = Json::array();
    for (int seat = 0; seat < (a_.seating == Seating::fixed ? 1 : b.players()); ++seat) {
      seats.push_back(
          {{"win_share", estimate_json(share_gap(b.win_gap(seat), alpha))}, {"score", turned(b.score_gap(seat))}});
    }
    return {{"win_share", estimate_json(share_gap(b.win_gap(), alpha))},
            {"score", turned(b.score_gap())},
            {"moves", turned(b.per_game(b.tally().moves_gap))},
            {"turns", turned(b.per_game(b.tally().turns_gap))},
            {"seats", std::move(seats)}};
  }

  // The games that each of two separate runs would need for the same error.
  static Json pairing(const ArmMeans& a, const ArmMeans& b, std::uint64_t games) {
    const double ratio = (a.player_win(0).variance + b.player_win(0).variance) / b.win_gap().variance;
    const double needed = std::round(ratio * static_cast<double>(games));
    if (!(needed < 1e18)) return {{"games_needed_unpaired", nullptr}, {"games_saved", nullptr}};
    return {{"games_needed_unpaired", std::llround(needed)},
            {"games_saved", std::llround(needed) - static_cast<std::int64_t>(games)}};
  }

  std::string name_of(const MatchSetup& match, const char* letter) const {
    if (a_.edition->hash == b_.edition->hash) return fmt::format("{} ({})", letter, match.lineup.front().name);
    return fmt::format("{} under rules {}", match.lineup.front().name, letter);
  }

  std::string verdict(const Estimate& difference) const {
    if (identical_) return "A and B play the very same games, so they differ by exactly 0.";
    if (!difference.low) return "There are too few games to compare A and B.";
    const int side = side_of(difference, 0);
    const std::string size = "A minus B is " + points_phrase(difference);
    if (side == 0)
      return fmt::format("These games cannot tell {} from {}: {}.", name_of(a_, "A"), name_of(b_, "B"), size);
    return fmt::format("{} wins {} often than {}: {}.", name_of(a_, "A"), side > 0 ? "more" : "less", name_of(b_, "B"),
                       size);
  }

  MatchSetup a_;
  MatchSetup b_;
  RunLength length_;
  bool identical_;
};

Study compare_matches(const MatchSetup& a, const MatchSetup& b, const RunLength& length) {
  check_lineup(a, "A");
  check_lineup(b, "B");
  const auto comparison = std::make_shared<Comparison>(a, b, length);
  Study study{stored_match(a, length), {job_of({a, b}, length.games)}};
  study.setup["b"] = {{"strategy", stored_strategy(b.lineup.front(), *b.edition->spec)}};
  if (a.edition != b.edition) study.setup["b"]["edition"] = stored_edition(*b.edition);
  stop_at_precision(study.jobs.front(), length, [comparison](const Tally& tally) {
    return reach_of(comparison->win_difference(tally, kUsualAlpha));
  });
  study.conclude = [comparison](const std::vector<Tally>& tallies, double alpha) {
    return comparison->results(tallies.front(), alpha);
  };
  return study;
}

void require_one_game(const MatchSetup& a, const MatchSetup& b, const std::string& where) {
  if (a.edition->spec->name == b.edition->spec->name) return;
  refuse(where, fmt::format("A is an edition of {} and B of {}", a.edition->spec->name, b.edition->spec->name),
         "Compare two editions of one game.");
}

}  // namespace

bool plays_alike(const MatchSetup& a, const MatchSetup& b) {
  const auto same_parameter = [](const Parameter& x, const Parameter& y) {
    return x.name == y.name && x.value == y.value;
  };
  const auto same_rule = [](const RuleSource& x, const RuleSource& y) {
    return x.text == y.text && !x.callback && !y.callback;
  };
  const auto same_strategy = [&](const StrategySource& x, const StrategySource& y) {
    return x.rollouts == y.rollouts && std::ranges::equal(x.rules, y.rules, same_rule) &&
           std::ranges::equal(x.parameters, y.parameters, same_parameter);
  };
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
  names.insert(names.begin(), options.text("a", options.text("b", default_lineup(*a.edition).front())));
  a.lineup = options.strategies(names, *a.edition);

  MatchSetup b = a;
  if (two_rule_sets) {
    b.edition = options.edition(options.text("edition-b", options.text("edition", kDefaultEdition)), options.all("set"),
                                options.all("set-b"));
    require_one_game(a, b, "--edition-b");
  }
  b.lineup.front() = options.strategies({options.text("b", names.front())}, *b.edition).front();
  Study study = compare_matches(a, b, length);
  study.jobs.front().tags = {{{"side", "A"}}, {{"side", "B"}}};
  add_compared_metrics(study, options.all("metric"), names_no_player(options));
  return study;
}

Study stored_compare_study(const JsonReader& setup) {
  const MatchSetup a = read_stored_match(setup);
  check_lineup(a, setup["lineup"].where());
  MatchSetup b = a;
  if (setup["b"].has("edition")) b.edition = read_stored_edition(setup["b"]["edition"]);
  require_one_game(a, b, setup["b"].where());
  b.lineup.front() = read_stored_strategy(setup["b"]["strategy"], *b.edition->spec);
  Study study = compare_matches(a, b, read_stored_length(setup));
  add_stored_metrics(study, setup);
  return study;
}

Command compare_command() {
  using namespace option;
  return {.name = "compare",
          .summary = "Is A better than B, or what does this rule change do?",
          .options = resumable({{"a", "STRATEGY", "The first strategy"},
                                {"b", "STRATEGY", "The second; with other rules, A by default"},
                                kAgainst,
                                {"edition-b", "NAME|FILE", "The edition that B plays"},
                                {"set-b", "PATH=VALUE", "Change a value for B only, after any --set", true},
                                {"metric", "PATH", "Also give this metric for A and B", true},
                                kSeating,
                                kGames,
                                {"precision", "P",
                                 "Play until the difference in win share is within ±P; --games is then the cap (100M)"},
                                kGamesOut,
                                kColumns}),
          .examples = {"compare --edition classic --a college --b career --against career,career,career",
                       "compare --a college --b college --against career --set-b rules.start_cash=800"},
          .featured = true,
          .takes_metrics = true,
          .study = compare_study,
          .stored_study = stored_compare_study,
          .title = "Comparison",
          .describe = describe::compare};
}

}  // namespace lifesim
