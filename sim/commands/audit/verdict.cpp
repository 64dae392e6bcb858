#include "sim/commands/audit/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/names.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"

namespace lifesim {
namespace {

using Mark = report::Scorecard::Entry;

const char* fault_topic(Topic topic) {
  switch (topic) {
    case Topic::route: return "route";
    case Topic::fork: return "fork";
    case Topic::options: return "option";
    default: return results_key(topic);
  }
}

const std::string& grade_name(Grade grade) { return grade_names()[static_cast<std::size_t>(grade)]; }

// The worst of the imbalances on these topics, or null when there is none.
const Imbalance* worst_on(const Evidence& evidence, std::initializer_list<Topic> topics) {
  const auto rank = [](const Imbalance& imbalance) {
    constexpr std::array kByGrade{0, 2, 3, 1};
    return std::pair(kByGrade[static_cast<std::size_t>(imbalance.grade())], imbalance.ailment.size.value);
  };
  const Imbalance* worst = nullptr;
  for (const Imbalance& imbalance : evidence.imbalances) {
    if (std::ranges::count(topics, imbalance.topic) > 0 && (worst == nullptr || rank(imbalance) > rank(*worst)))
      worst = &imbalance;
  }
  return worst;
}

// `verdicts` are for the grades good, watch and fix.
Mark balance_mark(const char* subject, const Imbalance* worst, std::array<const char*, 3> verdicts,
                  const char* absent) {
  if (worst == nullptr) return {subject, Grade::neutral, "Nothing to measure", absent};
  const Grade grade = worst->grade();
  return {subject, grade, grade == Grade::unsure ? "Too few games to tell" : verdicts[static_cast<std::size_t>(grade)],
          worst->brief};
}

Mark routes_mark(const Evidence& evidence) {
  Mark mark = balance_mark("Routes", worst_on(evidence, {Topic::route, Topic::fork}),
                           {"Level", "A little uneven", "One way is best"}, "No route or fork sets players apart.");
  for (const AcrossTables& across : evidence.tables) {
    const Topic topic = across.imbalance->topic;
    if (mark.grade == Grade::good && across.turns && (topic == Topic::route || topic == Topic::fork))
      mark = {"Routes", Grade::watch, "Turns with the player count", across.text};
  }
  return mark;
}

Mark skill_mark(const Evidence& evidence) {
  constexpr double kAlwaysWins = 0.9;
  const Effects tests = on_topic(evidence.effects, Topic::skill);
  Mark mark{"Skill", Grade::neutral, "Nothing to measure", ""};
  if (!tests.empty() && evidence.players > 1) {
    const Effect& best = *tests.back();
    const Estimate gain = estimate_share_difference(best.difference);
    const auto [grade, verdict] = [&]() -> std::pair<Grade, const char*> {
      if (best.clear && gain.value < 0.0) return {Grade::unsure, "The good player misplays it"};
      if (best.clear && best.share.value > kAlwaysWins) return {Grade::watch, "Skill decides it"};
      if (best.clear && gain.value >= kSeriousGap) return {Grade::good, "Skill counts"};
      if (best.clear || side_of(gain, kSeriousGap) < 0) return {Grade::watch, "Nearly all luck"};
      return {Grade::unsure, "Too few games to tell"};
    }();
    mark = {"Skill", grade, verdict,
            fmt::format("A good player wins {} against random ones.", wins_phrase(best.share))};
  }
  if (const Imbalance* option = worst_on(evidence, {Topic::options})) {
    mark.verdict = mark.grade == Grade::good ? "Skill counts, but an option is dead" : "An option is dead";
    mark.grade = option->grade();
    mark.reason += (mark.reason.empty() ? "" : " ") + option->brief;
  }
  return mark;
}

Estimate unfinished_in(const Evidence& evidence) { return estimate_from(evidence.course.overview["unfinished_rate"]); }

bool often_fails_to_end(const Evidence& evidence) { return unfinished_in(evidence).value >= 0.01; }

Mark length_mark(const Evidence& evidence) {
  const auto quantile = [&](const char* key) {
    return estimate_from(evidence.course.overview["turns_quantiles"][key]).value;
  };
  if (!evidence.course.turns_each.low || !quantile("p5") || !quantile("p95"))
    return {"Length", Grade::unsure, "Too few games to tell"};
  if (often_fails_to_end(evidence)) {
    return {"Length", Grade::fix, "Some games never end",
            fmt::format("{} reach the turn limit.", wins_phrase(unfinished_in(evidence)))};
  }
  const auto rounds = [&](const char* key) { return std::ceil(*quantile(key) / evidence.players); };
  const bool is_steady = *quantile("p95") <= 2 * *quantile("p5");
  const double turns = std::round(*evidence.course.turns_each.value);
  return {
      "Length", is_steady ? Grade::good : Grade::watch,
      fmt::format("About {:.0f} turn{} a player{}", turns, turns == 1 ? "" : "s", is_steady ? "" : ", but it varies"),
      rounds("p5") == rounds("p95")
          ? fmt::format("In nine games in ten, the whole table needs {:.0f} rounds.", rounds("p5"))
          : fmt::format("In nine games in ten, the whole table needs {:.0f} to {:.0f} rounds.", rounds("p5"),
                        rounds("p95"))};
}

Mark comebacks_mark(const Evidence& evidence) {
  // How often the leader half way wins when each half adds an independent normal amount to every score, by the number
  // of players. A game well above this is settled early.
  constexpr std::array<double, kMaxPlayers + 1> kByEvenLuck{1, 1, 0.75, 0.64, 0.58, 0.54, 0.51};
  constexpr double kMargin = 0.1;
  const Estimate& wins = evidence.course.lead.wins;
  if (evidence.players == 1) return {"Comebacks", Grade::neutral, "Nothing to measure", "There is one player."};
  if (!wins.value && evidence.course.overview["games"] > 1)
    return {"Comebacks", Grade::neutral, "Nothing to measure", "A game is over too soon."};
  if (!wins.low) return {"Comebacks", Grade::unsure, "Too few games to tell"};
  const std::string reason = fmt::format("The leader half way goes on to win {} of games.", wins_phrase(wins));
  const double fair_share = 1.0 / evidence.players;
  if (*wins.high - *wins.low > 2 * kMargin) return {"Comebacks", Grade::unsure, "Too few games to tell", reason};
  if (wins.value > kByEvenLuck[evidence.players] + kMargin)
    return {"Comebacks", Grade::watch, "Leaders run away", reason};
  if (wins.high < fair_share) return {"Comebacks", Grade::watch, "Leading early is a handicap", reason};
  if (wins.high < fair_share + kSeriousGap) return {"Comebacks", Grade::watch, "The first half hardly counts", reason};
  return {"Comebacks", Grade::good, "Open to the end", reason};
}

std::vector<Mark> marks_of(const Evidence& evidence) {
  const auto has = [&](const char* section) { return evidence.sections.contains(section); };
  std::vector<Mark> marks;
  if (has("seats")) {
    marks.push_back(balance_mark("Seats", worst_on(evidence, {Topic::seats}), {"Fair", "A little uneven", "Unfair"},
                                 "There is one seat."));
  }
  if (has("routes") || has("forks")) marks.push_back(routes_mark(evidence));
  if (has("cards")) {
    marks.push_back(balance_mark("Cards", worst_on(evidence, {Topic::cards}), {"Level", "A little uneven", "Uneven"},
                                 "No deck has cards that can be dealt and compared."));
  }
  if (has("skill") || worst_on(evidence, {Topic::options}) != nullptr) marks.push_back(skill_mark(evidence));
  if (has("length")) marks.push_back(length_mark(evidence));
  if (has("comebacks")) marks.push_back(comebacks_mark(evidence));
  for (Mark& mark : marks) {
    if (evidence.is_partial && mark.grade == Grade::neutral)
      mark = {mark.subject, Grade::unsure, "Not measured", "The audit was stopped."};
  }
  return marks;
}

Json remedy_json(const Imbalance& fault, const Remedy& remedy) {
  const bool is_reversed = side_of(remedy.after, 0) < 0;
  const std::string before = size_phrase(fault.ailment.size);
  return {{"set", remedy.tweak.changes},
          {"change", remedy.tweak.words},
          {"text", fmt::format("{} cuts {} from {} to {}{}.{}", remedy.tweak.words, fault.measure,
                               before.substr(0, before.find(' ')), size_phrase(remedy.after),
                               is_reversed ? ", with the advantage changing sides" : "",
                               remedy.closes ? "" : " That helps, but is no cure.")},
          {"after", estimate_json(remedy.after)},
          {"closes", remedy.closes}};
}

Json fault_json(const Evidence& evidence, std::size_t index) {
  const Imbalance& fault = evidence.imbalances[index];
  std::string text = fault.text + unfinished_warning(fault.evidence->unfinished, "those games");
  const auto across = std::ranges::find(evidence.tables, &fault, &AcrossTables::imbalance);
  if (across != evidence.tables.end() && across->turns) text += " This turns with the player count. " + across->text;
  if (evidence.on_other_boards.contains(fault.evidence)) text += " " + evidence.on_other_boards.at(fault.evidence);
  const RemedySearch search = index < evidence.remedies.size() ? evidence.remedies[index] : RemedySearch{};
  return {{"topic", fault_topic(fault.topic)},
          {"subject", fault.subject},
          {"item", fault.item},
          {"grade", grade_name(fault.grade())},
          {"title", fault.title},
          {"text", text},
          {"size", estimate_json(fault.ailment.size)},
          {"changes_tried", search.tried},
          {"remedy", search.remedy ? remedy_json(fault, *search.remedy) : Json()}};
}

// Games that do not end come first, since they cast doubt on every other figure.
Json faults_json(const Evidence& evidence) {
  Json faults = Json::array();
  if (often_fails_to_end(evidence)) {
    faults.push_back({{"topic", "unfinished"},
                      {"subject", ""},
                      {"item", ""},
                      {"grade", grade_name(Grade::fix)},
                      {"title", "Some games never end"},
                      {"text", fmt::format("Among good players, {} of games reach the turn limit with no winner.",
                                           wins_phrase(unfinished_in(evidence)))},
                      {"size", evidence.course.overview["unfinished_rate"]},
                      {"changes_tried", 0},
                      {"remedy", nullptr}});
  }
  for (std::size_t index = 0; index < evidence.imbalances.size() && evidence.imbalances[index].is_fault(); ++index)
    faults.push_back(fault_json(evidence, index));
  return faults;
}

Json player_counts_json(const std::vector<AcrossTables>& tables) {
  Json list = Json::array();
  for (const AcrossTables& across : tables) {
    const Imbalance& imbalance = *across.imbalance;
    Json gaps = Json::array();
    for (const auto& [players, gap] : across.gaps) gaps.push_back({{"players", players}, {"gap", estimate_json(gap)}});
    list.push_back({{"topic", fault_topic(imbalance.topic)},
                    {"subject", imbalance.subject},
                    {"label", imbalance.label},
                    {"better", imbalance.better},
                    {"worse", imbalance.worse},
                    {"turns", across.turns},
                    {"text", across.text},
                    {"gaps", std::move(gaps)}});
  }
  return list;
}

std::string faults_in_brief(const Json& faults) {
  constexpr std::array kCounts{"No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"};
  const std::string count = faults.size() < kCounts.size() ? kCounts[faults.size()] : std::to_string(faults.size());
  const std::string first = named::uncapitalised(faults.front()["title"]);
  if (faults.size() == 1) return fmt::format("One thing is worth fixing: {}.", first);
  return fmt::format("{} things are worth fixing. Above all, {}.", count, first);
}

// The status, and then its sentence.
std::pair<const char*, std::string> verdict_of(const Evidence& evidence, const std::vector<Mark>& marks,
                                               const Json& faults) {
  if (!faults.empty()) return {"faults", faults_in_brief(faults)};
  const auto is_unsure = [](const Imbalance& imbalance) { return imbalance.grade() == Grade::unsure; };
  if (evidence.is_partial) return {"undecided", "No fault was found before the audit was stopped."};
  if (std::ranges::any_of(evidence.imbalances, is_unsure))
    return {"undecided", "No fault was found, but these games are too few to rule one out. Raise --games."};
  std::vector<std::string> watched;
  for (const Mark& mark : marks) {
    if (mark.grade == Grade::watch) watched.push_back(named::uncapitalised(mark.subject));
  }
  const bool is_whole = evidence.sections.size() == audit_sections().size();
  return {"clean", fmt::format("Nothing needs fixing{}.{}", is_whole ? "" : " in the sections chosen",
                               watched.empty() ? "" : " Keep an eye on " + named::listed(watched) + ".")};
}

}  // namespace

const std::vector<std::string>& grade_names() {
  static const std::vector<std::string> names{"ok", "watch", "fix", "unsure", "none"};
  return names;
}

Json verdict_json(const Evidence& evidence) {
  const std::vector<Mark> marks = marks_of(evidence);
  Json faults = faults_json(evidence);
  const auto [status, sentence] = verdict_of(evidence, marks, faults);
  Json scorecard = Json::array();
  for (const Mark& mark : marks) {
    scorecard.push_back({{"subject", mark.subject},
                         {"grade", grade_name(mark.grade)},
                         {"verdict", mark.verdict},
                         {"reason", mark.reason}});
  }
  Json dead = Json::array();
  for (const DeadPart& part : evidence.dead) {
    dead.push_back({{"topic", fault_topic(part.topic)},
                    {"subject", part.subject},
                    {"item", part.item},
                    {"label", part.label},
                    {"text", part.text},
                    {"taken", estimate_json(part.taken)}});
  }
  return {{"status", status},
          {"verdict", sentence},
          {"scorecard", std::move(scorecard)},
          {"faults", std::move(faults)},
          {"dead", std::move(dead)},
          {"player_counts", player_counts_json(evidence.tables)}};
}

}  // namespace lifesim
