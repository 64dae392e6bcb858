#include "sim/commands/audit/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "engine/core/errors.h"
#include "sim/analysis/estimates/cost.h"
#include "sim/analysis/search/suspects.h"
#include "sim/commands/audit/baseline.h"
#include "sim/commands/audit/robustness.h"
#include "sim/commands/audit/verdict.h"
#include "sim/commands/core/common_options.h"
#include "sim/commands/core/outputs.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variant.h"
#include "sim/commands/setup/vary.h"
#include "sim/commands/studies/edition_diff.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// The work of each stage, for each game of the screening.
constexpr double kBaselinePart = 0.5;
constexpr double kBoardsPart = 0.5;
constexpr double kTablesPart = 0.1;
constexpr double kRemediesPart = 0.7;

Json effect_json(const Effect& effect, const Tally& tally) {
  const Estimator estimate;
  Json json{{"subject", effect.experiment().subject},
            {"name", effect.name()},
            {"win_share", estimate.share(effect.share)},
            {"difference", estimate.gap(effect.difference)}};
  if (effect.topic() != Topic::seats) {
    json.update({{"baseline", effect.experiment().baseline.name},
                 {"baseline_share", estimate.share(effect.baseline)},
                 {"score_change", estimate.mean(effect.score_change)},
                 {"turns_change", estimate.mean(effect.turns_change)}});
  }
  if (effect.topic() == Topic::fork)
    json["approach"] = std::array{"asked", "sent", "led"}[static_cast<int>(effect.experiment().approach)];
  if (effect.topic() == Topic::decisions) json["worth"] = estimate.gap(effect.difference.scaled(-1));
  if (effect.topic() != Topic::seats) json["frequency"] = estimate.share(effect.frequency);
  json.update({{"p_adjusted", effect.p_adjusted},
               {"clear", effect.clear},
               {"no_effect", !effect.changed_a_game},
               {"unfinished_rate", estimate.share(effect.unfinished)}});
  for (int seat = 0; results_key(effect.topic()) == std::string_view("routes") && seat < effect.experiment().players();
       ++seat) {
    json["difference_by_seat"].push_back(estimate.gap(ArmMeans(tally, 1, Seating::balanced).win_gap(seat)));
  }
  return json;
}

Json untested_json(std::vector<Untested> untested) {
  std::ranges::stable_sort(untested, {}, &Untested::topic);
  Json list = Json::array();
  for (const Untested& item : untested)
    list.push_back({{"topic", results_key(item.topic)}, {"name", item.name}, {"reason", item.reason}});
  return list;
}

// Cards from strongest to weakest within each deck, decisions and rules from the weightiest down.
std::vector<Effect> in_report_order(std::vector<Effect> effects) {
  const auto key = [](const Effect& effect) {
    const bool is_card = effect.topic() == Topic::cards;
    const double rank = is_card                              ? -effect.difference.value
                        : effect.topic() == Topic::decisions ? effect.difference.value
                        : effect.topic() == Topic::rules     ? -effect.weight
                                                             : 0;
    return std::tuple(effect.topic(), is_card ? effect.experiment().subject : "", rank);
  };
  std::stable_sort(effects.begin(), effects.end(), [&](const Effect& a, const Effect& b) { return key(a) < key(b); });
  return effects;
}

Json findings_json(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"topic", finding.topic},
                    {"label", finding.label},
                    {"text", finding.text},
                    {"size", estimate_json(finding.size)},
                    {"unit", finding.unit},
                    {"clear", finding.clear}});
  }
  return list;
}

std::map<const Experiment*, std::string> sentences_on_boards(const std::vector<Finding>& findings, const Json& boards) {
  std::map<const Experiment*, std::string> sentences;
  if (boards.is_null()) return sentences;
  for (const Json& row : boards["findings"]) {
    const int reversed = row["reversed"];
    sentences[findings[row["finding"].get<std::size_t>()].effect->side.experiment] =
        fmt::format("It holds on {} of {} made-up boards like this one{}.", row["holds"].get<int>(),
                    boards["boards"].get<int>(), reversed == 0 ? "" : fmt::format(", and reverses on {}", reversed));
  }
  return sentences;
}

// Hands out the progress bar, a stretch at a time.
class AuditProgress {
 public:
  explicit AuditProgress(double whole) : whole_(whole) {}

  RunExtras next(double part) {
    const double from = std::exchange(done_, std::min(done_ + part, whole_));
    return {"auditing", from / whole_, done_ / whole_};
  }

 private:
  double whole_;
  double done_ = 0;
};

// The players of one edition's audit.
struct Players {
  Players(Options& options, const EditionPtr& edition, int count)
      : is_given(options.has("strategy")),
        player(options.strategies({options.text("strategy", kLearned)}, *edition).front()) {
    check_lineup({edition, {player}}, "--strategy");
    if (!is_given && master_of(*edition)) player.name = "master";
    match = table_of(player, count, {.edition = edition, .seed = options.seed()});
  }

  Survey survey(const SectionNames& sections) const { return {match, player, sections}; }

  Json json() const {
    const std::string name = named::quoted(player.name);
    const bool is_master = !is_given && player.name == "master";
    std::string text =
        is_given    ? fmt::format("Everyone plays the strategy {}.", name)
        : is_master ? fmt::format("Everyone plays {}, the strongest strategy for this edition.", name)
                    : fmt::format("Everyone plays {}, the best strategy that lifesim found for this edition.", name);
    if (match.lineup.size() == 1) text = fmt::format("The player follows the strategy {}.", name);
    return {{"strategy", player.name},
            {"source", is_given                                    ? "given"
                       : is_master                                 ? "built_in"
                       : player.description.starts_with("Learned") ? "learned"
                                                                   : "unimproved"},
            {"text", text}};
  }

  bool is_given;
  StrategySource player;
  MatchSetup match;
};

struct AuditInput {
  Players players;
  SectionNames sections;
  Budget budget;
  std::optional<search::Space> allowed;  // by --vary
  Learner learner;
  VariantWriter variant;
  std::optional<Players> older;
};

Json lead_json(const Tally& tally) {
  Json stages = Json::array();
  for (int stage = 1, last = 0; stage < kTenths; ++stage) {
    const Lead lead = lead_at(stage, tally, kUsualAlpha);
    if (lead.round <= last) continue;
    stages.push_back({{"round", last = lead.round},
                      {"reached", estimate_json(lead.reached)},
                      {"leader_wins", estimate_json(lead.wins)}});
  }
  return stages;
}

search::Remedies remedies_for(const AuditInput& input, const Balance& balance, Runner& runner,
                              const RunExtras& extras) {
  constexpr std::uint64_t kFewestGames = 240;  // with fewer, no change could be told from noise
  constexpr double kPartForATrial = 0.2;       // of one gap's effort
  if (input.budget.games < kFewestGames || runner.stopped()) return {};
  SectionNames sections = input.sections;
  sections.erase("comebacks");
  const auto judge = [&](const EditionPtr& edition, std::uint64_t first_game) {
    const MatchSetup alone =
        moved_to(edition, {.lineup = {input.players.player}, .seed = input.players.match.seed}, input.learner);
    Survey survey(table_of(alone.lineup.front(), static_cast<int>(input.players.match.lineup.size()), alone),
                  alone.lineup.front(), sections);
    survey.drop_experiments(
        [](const Experiment& test) { return test.topic > Topic::cards && test.topic != Topic::options; });
    const Budget budget{first_game, in_whole_rounds(static_cast<double>(input.budget.games) / 2), input.budget.effort,
                        input.budget.precision};
    return std::make_shared<const Balance>(std::move(survey), budget, runner,
                                           RunExtras{"judging the remedies", extras.progress_to, extras.progress_to});
  };
  const double most =
      static_cast<double>(std::min(input.budget.effort, input.budget.games * balance.survey.usual_arms()));
  return search::find_remedies(balance, input.allowed, judge, kPartForATrial * most, runner,
                               {"seeking remedies", extras.progress_from, extras.progress_to});
}

Json run_audit(const AuditInput& input, Runner& runner) {
  const Edition& edition = *input.players.match.edition;
  const bool has_stand_ins = !stand_ins(edition.provenance).empty();
  const std::uint64_t games = input.budget.games;
  AuditProgress progress(1 + (input.older ? kBaselinePart : 0) + (has_stand_ins ? kBoardsPart : 0) + kTablesPart +
                         kRemediesPart);
  const Balance balance(input.players.survey(input.sections), input.budget, runner, progress.next(1));
  Json baseline;
  if (input.older) {
    const Survey before = baseline_survey(input.older->survey(input.sections));
    const std::vector<Survey::Tallies> played =
        before.play(0, games, input.budget.batches, runner, progress.next(kBaselinePart));
    baseline = {{"changes", edition_diff(*before.match().edition, edition)},
                {"figures", what_moved({before, played}, {balance.survey, balance.batches}, input.sections)},
                {"players", input.older->json()}};
  }
  Evidence evidence{balance, Course(balance)};
  const std::vector<Finding> findings = findings_of(balance, evidence.course);
  const auto board_games =
      static_cast<std::uint64_t>(kBoardsPart * static_cast<double>(balance.survey.usual_arms() * games));
  const Json boards =
      has_stand_ins ? findings_across_boards(findings, board_games, runner, progress.next(kBoardsPart)) : Json();
  evidence.on_other_boards = sentences_on_boards(findings, boards);
  evidence.tables = across_tables(balance, std::max<std::uint64_t>(1, games / 4), runner, progress.next(kTablesPart));
  evidence.remedies = remedies_for(input, balance, runner, progress.next(kRemediesPart));
  evidence.is_partial = runner.stopped();

  Json results{{"games", runner.games_played()}, {"tests", balance.effects.size()}};
  results.update(verdict_json(evidence));
  if (input.older) results["baseline"] = std::move(baseline);
  results["findings"] = findings_json(findings);
  for (const Effect& effect : in_report_order(balance.effects)) {
    results[results_key(effect.topic())].push_back(
        effect_json(effect, balance.pooled[effect.side.experiment - balance.survey.experiments().data()]));
  }
  results["untested"] = untested_json(balance.untested);
  if (!boards.is_null()) results["boards"] = boards;
  results["turns_per_player"] = estimate_json(balance.survey.turns_each(balance.screened));
  results["halfway_leader_wins"] = estimate_json(evidence.course.lead.wins);
  results["lead"] = lead_json(balance.screened.lead);
  results["overview"] = balance.overview;
  for (const Json& rule : balance.overview.value(Json::json_pointer("/detail/rules"), Json::array())) {
    if (rule["ran"]["value"] == 0) results["never_ran"].push_back(rule["place"]);
  }
  results["players"] = input.players.json();
  if (const search::Remedies& found = evidence.remedies; !found.by_fault.empty())
    results["file"] = input.variant.file(*found.space.edition_at(found.setting));
  return results;
}

// From a count of moves and not from a clock, so that an audit repeats exactly on any machine.
Budget budget_of(const Options& options, const Players& players) {
  constexpr double kSecondsToScreen = 8;  // on one core
  constexpr double kSecondsForAGap = 2.5;
  constexpr double kMostGames = 216'000;
  constexpr std::uint64_t kEffortForEachGame = 16;
  const RunLength length = options.run_length();
  if (options.has("games") && !options.has("precision")) return {0, length.games, kEffortForEachGame * length.games};
  const double in_a_second = games_in_seconds(players.match, 1);
  const double work = static_cast<double>(players.survey({}).usual_arms()) *
                      (stand_ins(players.match.edition->provenance).empty() ? 1 : 1 + kBoardsPart);
  const std::uint64_t games = in_whole_rounds(std::min(kMostGames, kSecondsToScreen * in_a_second / work));
  if (options.has("precision")) return {0, std::min(games, length.games), 2 * length.games, length.precision};
  return {0, games, static_cast<std::uint64_t>(kSecondsForAGap * in_a_second)};
}

SectionNames chosen_sections(const Options& options) {
  const std::vector<std::string>& known = audit_sections();
  if (!options.has("only")) return {known.begin(), known.end()};
  SectionNames sections;
  for (const std::string& name : options.list("only", "")) {
    if (std::ranges::count(known, name) == 0)
      refuse("--only", in_quotes(name) + " is not a section", suggest(name, known));
    sections.insert(name);
  }
  return sections;
}

// --set belongs to the new one alone.
EditionPtr baseline_edition(Options& options, const Edition& audited, int players) {
  EditionPtr edition = options.edition(options.text("baseline"), {});
  if (edition->spec->name != audited.spec->name) {
    refuse("--baseline",
           fmt::format("{} is an edition of {}, and {} of {}", in_quotes(edition->name), edition->spec->name,
                       in_quotes(audited.name), audited.spec->name),
           "Name an older edition of the game that --edition names.");
  }
  if (max_players(*edition) < players) {
    refuse("--baseline", fmt::format("{} seats fewer than {} players", in_quotes(edition->name), players),
           fmt::format("Add --players {}.", max_players(*edition)));
  }
  return edition;
}

void warn_of_replaced_route(Options& options, const GameSpec& spec) {
  for (std::string part : split_overrides(options.text("strategy"))) {
    std::erase(part, ' ');
    if (spec.routes.empty() || !part.starts_with(std::string(spec.route_decision) + "=") ||
        ":" + part == random_route(spec))
      continue;
    options.warnings.push_back(
        fmt::format("--strategy: the audit sets each player's route itself, so {} holds only where it measures "
                    "decisions and skill.",
                    in_quotes(part)));
  }
}

}  // namespace

Task audit_task(Options& options) {
  const SectionNames sections = chosen_sections(options);
  const EditionPtr edition = options.edition();
  const auto count =
      static_cast<int>(options.count("players", default_lineup(*edition).size(), 1, max_players(*edition)));
  const EditionPtr older = options.has("baseline") ? baseline_edition(options, *edition, count) : nullptr;
  std::optional<search::Space> allowed;
  if (options.has("vary")) allowed = read_parameters(edition, options.all("vary"), search::kMostTimesInARemedy);
  const RunLength length = options.run_length();
  warn_of_replaced_route(options, *edition->spec);
  const VariantWriter variant(options, edition, name_for_made_file(options, edition->name + "-fixed"));

  // Learning comes last, once every slip in the options has been seen.
  const Players players(options, edition, count);
  if (players.player.rollouts > 0) {
    options.warn(
        "--strategy: search can overrule the route, branch or random choice that a test sets, which hides its effect. "
        "Audit with its base strategy.");
  }
  AuditInput input{players, sections, budget_of(options, players), allowed, options.learner, variant};
  if (older) input.older.emplace(options, older, count);
  if (older) input.budget.batches = std::min(kBaselineBatches, input.budget.games);
  Json setup = stored_match(players.match, {input.budget.games, length.precision});
  setup["expert"] = stored_strategy(players.player, *edition->spec);
  setup["sections"] = sections;
  if (allowed) setup["vary"] = options.all("vary");
  if (older)
    setup["baseline"] = {{"edition", stored_edition(*older)},
                         {"expert", stored_strategy(input.older->player, *older->spec)}};
  return {std::move(setup), std::bind_front(run_audit, std::move(input))};
}

Command audit_command() {
  using namespace option;
  return {
      .name = "audit",
      .summary = "All that a designer first asks about an edition, in one report",
      .options = playing(
          {{"players", "N", "The size of the table; 4 by default, or the most that the edition seats"},
           {"strategy", "STRATEGY", "How everyone plays; learned by default"},
           {"games", "N", "The games that screen each test; a gap that matters gets up to eight times as many more"},
           {"precision", "P",
            "Measure each gap that is reported to within ±P, as in 0.25%; --games is then the cap (100M)"},
           {"vary", "PATH[=MIN..MAX]",
            "What remedies may change; by default likely numbers, to between a half and double", true},
           {"to", "FILE.json", "Write a variant with the remedies that hold together", false, true, made_file},
           {"baseline", "EDITION", "An older edition: show what changed, what moved and what got worse"},
           {"only", "A,B,...",
            "Only these of seats, routes, forks, cards, decisions, skill, length, comebacks, money, landings and "
            "rules"}}),
      .examples = {"audit --edition classic --out audit.html",
                   "audit --edition classic --set rules.spinner=12 --baseline classic --only cards,length"},
      .featured = true,
      .task = audit_task,
      .title = "Audit",
      .describe = describe::audit};
}

}  // namespace lifesim
