#include "sim/commands/audit/verdict.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/audit/imbalances.h"
#include "sim/commands/audit/places.h"
#include "sim/commands/audit/remedy_words.h"
#include "sim/commands/audit/words.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/phrases.h"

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

Json gap_json(const Evidence& evidence, const Gap& gap) {
  const GapWords words = words_for(gap, evidence.balance);
  std::string text = words.text + unfinished_warning(gap.unfinished, "those games");
  const auto across = std::ranges::find(evidence.tables, &gap, &AcrossTables::gap);
  if (across != evidence.tables.end() && across->turns) text += " This turns with the player count. " + across->text;
  if (evidence.on_other_boards.contains(&gap.experiment()))
    text += " " + evidence.on_other_boards.at(&gap.experiment());
  Json json{{"topic", fault_topic(gap.topic)},
            {"subject", gap.subject},
            {"item", gap.item},
            {"path", gap.path()},
            {"title", gap.is_fault() ? words.title : words.label},
            {"text", text},
            {"size", estimate_json(gap.size)},
            {"frequency", Estimator{}.share(gap.frequency)}};
  if (!gap.is_fault()) {
    json["why"] =
        std::array{"", "intended", "repeated_luck", "unreached", "planned"}[static_cast<std::size_t>(gap.excuse)];
    return json;
  }
  const bool was_tried = std::ranges::count(evidence.remedies.faults, &gap) > 0;
  json.update({{"grade", grade_name(gap.is_serious() ? Grade::fix : Grade::watch)},
               {"places", places_of(evidence.edition(), gap.topic, gap.subject, gap.item)},
               {"searched", was_tried},
               {"changes_tried", was_tried ? evidence.remedies.space.parameters.size() : 0},
               {"remedy", remedy_json(gap, evidence.remedies, words.measure)}});
  if (Json trade_off = trade_off_json(gap, evidence.remedies, words.measure); !trade_off.is_null())
    json["trade_off"] = std::move(trade_off);
  return json;
}

// A fault that is measured as a share of games, and has no remedy.
Json plain_fault(const char* topic, const std::string& subject, const std::string& item, Grade grade,
                 const std::string& title, const std::string& text, const Estimate& share) {
  return {{"topic", topic},
          {"subject", subject},
          {"item", item},
          {"grade", grade_name(grade)},
          {"title", title},
          {"text", text},
          {"size", estimate_json(share)},
          {"unit", "share"},
          {"changes_tried", 0},
          {"remedy", nullptr}};
}

// Games that do not end come first, since they cast doubt on every other figure. The worst table stands for the seats.
void add_gaps(const Evidence& evidence, Json& faults, Json& described) {
  if (const Endless& endless = evidence.course.endless; endless.is_fault())
    faults.push_back(
        plain_fault("unfinished", "", "", Grade::fix, "Some games never end", endless.text(), endless.share));
  bool has_seats = false;
  for (const Gap& gap : evidence.balance.gaps) {
    if (!gap.is_wide() || (gap.topic == Topic::seats && std::exchange(has_seats, true))) continue;
    (gap.is_fault() ? faults : described).push_back(gap_json(evidence, gap));
  }
  for (const SeldomUsed& part : evidence.balance.seldom) {
    if (!is_closed_branch(part, evidence.edition())) continue;
    const auto [label, text] = words_for(part, evidence.edition());
    faults.push_back(plain_fault("fork", part.subject, part.item, Grade::watch, label + " is dead", text, part.taken));
    faults.back().update({{"path", fmt::format("forks.{}.{}", part.subject, part.item)},
                          {"places", places_of(evidence.edition(), Topic::fork, part.subject, part.item)}});
  }
}

Json player_counts_json(const Evidence& evidence) {
  Json list = Json::array();
  for (const AcrossTables& across : evidence.tables) {
    const GapWords words = words_for(*across.gap, evidence.balance);
    Json gaps = Json::array();
    for (const auto& [players, gap] : across.gaps) gaps.push_back({{"players", players}, {"gap", estimate_json(gap)}});
    list.push_back({{"topic", fault_topic(across.gap->topic)},
                    {"subject", across.gap->subject},
                    {"label", words.label},
                    {"better", words.better},
                    {"worse", words.worse},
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
  if (evidence.is_partial) return {"undecided", "No fault was found before the audit was stopped."};
  if (std::ranges::any_of(evidence.balance.gaps, &Gap::is_unsure))
    return {"undecided", "No fault was found, but these games are too few to rule one out. Raise --games."};
  std::vector<std::string> watched;
  for (const Mark& mark : marks) {
    if (mark.grade == Grade::watch) watched.push_back(named::uncapitalised(mark.subject));
  }
  const bool is_whole = evidence.balance.survey.sections().size() == audit_sections().size();
  const bool is_all_measured =
      std::ranges::none_of(marks, [](const Mark& mark) { return mark.verdict.starts_with("Not "); });
  return {"clean", fmt::format("Nothing needs fixing{}.{}",
                               !is_all_measured ? " in what could be measured"
                               : is_whole       ? ""
                                                : " in the sections chosen",
                               watched.empty() ? "" : " Keep an eye on " + named::listed(watched) + ".")};
}

}  // namespace

const std::vector<std::string>& grade_names() {
  static const std::vector<std::string> names{"ok", "watch", "fix", "unsure", "none"};
  return names;
}

bool is_closed_branch(const SeldomUsed& part, const Edition& edition) {
  return part.why == SeldomUsed::Why::unreached && !part.item.empty() &&
         !is_intended(edition, fmt::format("forks.{}.{}", part.subject, part.item));
}

Json verdict_json(const Evidence& evidence) {
  const std::vector<Mark> marks = marks_of(evidence);
  Json faults = Json::array();
  Json described = Json::array();
  add_gaps(evidence, faults, described);
  const auto [status, sentence] = verdict_of(evidence, marks, faults);
  Json scorecard = Json::array();
  for (const Mark& mark : marks) {
    scorecard.push_back({{"subject", mark.subject},
                         {"grade", grade_name(mark.grade)},
                         {"verdict", mark.verdict},
                         {"reason", mark.reason}});
  }
  Json dead = Json::array();
  Json rarely_right = Json::array();
  for (const SeldomUsed& part : evidence.balance.seldom) {
    const Gap as_gap{part.topic, part.subject, part.item};
    if (part.is_dead() && is_intended(evidence.edition(), as_gap.path())) continue;
    const auto [label, text] = words_for(part, evidence.edition());
    Json entry{{"topic", fault_topic(part.topic)},
               {"subject", part.subject},
               {"item", part.item},
               {"label", label},
               {"text", text},
               {"taken", estimate_json(part.taken)}};
    if (!part.is_dead()) entry["gain"] = Estimator{}.gap(part.size);
    (part.is_dead() ? dead : rarely_right).push_back(std::move(entry));
  }
  return {{"status", status},
          {"verdict", sentence},
          {"scorecard", std::move(scorecard)},
          {"faults", std::move(faults)},
          {"described", std::move(described)},
          {"dead", std::move(dead)},
          {"rarely_right", std::move(rarely_right)},
          {"player_counts", player_counts_json(evidence)}};
}

}  // namespace lifesim
