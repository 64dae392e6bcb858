// A mark for each subject of an audit.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/commands/audit/imbalances.h"
#include "sim/commands/audit/verdict.h"
#include "sim/commands/audit/words.h"
#include "sim/commands/describe/phrases.h"

namespace lifesim {
namespace {

using Mark = report::Scorecard::Entry;

Grade grade_of(const Gap& gap) {
  if (gap.is_fault()) return gap.is_serious() ? Grade::fix : Grade::watch;
  return gap.is_unsure() ? Grade::unsure : Grade::good;
}

// The first fault on these topics, as in the list of faults, or else the gap most in doubt, or the widest.
const Gap* worst_on(const Evidence& evidence, std::initializer_list<Topic> topics) {
  const Gap* worst = nullptr;
  for (const Gap& gap : evidence.balance.gaps) {
    if (std::ranges::count(topics, gap.topic) == 0) continue;
    if (gap.is_fault()) return &gap;
    if (worst == nullptr || (gap.is_unsure() && !worst->is_unsure()) || (gap.may_be_wide() && !worst->may_be_wide()))
      worst = &gap;
  }
  return worst;
}

Mark as_intended(Mark mark) { return {mark.subject, Grade::good, "As intended", std::move(mark.reason)}; }

// `verdicts` are for the grades good, watch and fix.
Mark balance_mark(const Evidence& evidence, const char* subject, std::initializer_list<Topic> topics,
                  std::array<const char*, 3> verdicts, const char* absent) {
  Mark mark{subject, Grade::neutral, "Nothing to measure", absent};
  const Gap* const worst = worst_on(evidence, topics);
  if (worst != nullptr) {
    const Grade grade = grade_of(*worst);
    mark = {subject, grade,
            grade == Grade::unsure ? "Too few games to tell" : verdicts[static_cast<std::size_t>(grade)],
            words_for(*worst, evidence.balance).brief};
    if (worst->may_be_wide() && worst->excuse == Gap::Excuse::intended) mark = as_intended(mark);
    if (worst->may_be_wide() && worst->excuse == Gap::Excuse::repeated_luck) mark.verdict = "Luck, met over and over";
    if (worst->excuse == Gap::Excuse::planned) mark.verdict = "Level, for those who plan ahead";
    if (worst->may_be_wide() && worst->excuse == Gap::Excuse::unreached)
      mark = {subject, worst->is_wide() ? Grade::watch : grade, "A fork is out of the way", mark.reason};
  }
  const auto unknown = std::ranges::count_if(evidence.balance.untested, [&](const Untested& item) {
    return std::ranges::count(topics, item.topic) > 0 && (!item.is_covered || worst == nullptr);
  });
  if (unknown == 0 || evidence.players() == 1 || (mark.grade != Grade::good && mark.grade != Grade::neutral))
    return mark;
  return {subject, Grade::neutral, worst == nullptr ? "Not measured" : "Not all measured",
          fmt::format("{}{} could not be tested; “Not measured” says why.", worst == nullptr ? "" : mark.reason + " ",
                      unknown == 1 ? "One" : std::to_string(unknown))};
}

Mark routes_mark(const Evidence& evidence) {
  Mark mark = balance_mark(evidence, "Routes", {Topic::route, Topic::fork},
                           {"Level", "A little uneven", "One way is best"}, "No route or fork sets players apart.");
  for (const SeldomUsed& part : evidence.balance.seldom) {
    if (mark.grade == Grade::fix || mark.grade == Grade::watch || !is_closed_branch(part, evidence.edition())) continue;
    mark = {"Routes", Grade::watch, "A branch is dead", words_for(part, evidence.edition()).first + " is never open."};
  }
  for (const AcrossTables& across : evidence.tables) {
    const bool is_a_way = across.gap->topic == Topic::route || across.gap->topic == Topic::fork;
    if (mark.grade == Grade::good && across.turns && is_a_way && across.gap->excuse == Gap::Excuse::none)
      mark = {"Routes", Grade::watch, "Turns with the player count", across.text};
  }
  return mark;
}

Mark skill_mark(const Evidence& evidence) {
  constexpr double kAlwaysWins = 0.9;
  const Effects tests = on_topic(evidence.balance.effects, Topic::skill);
  Mark mark{"Skill", Grade::neutral, "Nothing to measure", ""};
  if (!tests.empty() && evidence.players() > 1) {
    const Effect& best = *tests.back();
    const Estimate gain = estimate_share_difference(best.difference);
    const auto [grade, verdict] = [&]() -> std::pair<Grade, const char*> {
      if (best.clear && gain.value < 0.0) return {Grade::unsure, "The good player misplays it"};
      if (!best.changed_a_game) return {Grade::watch, "All luck"};
      if (best.clear && best.share.value > kAlwaysWins) return {Grade::watch, "Skill decides it"};
      if (best.clear && gain.value >= kSeriousGap) return {Grade::good, "Skill counts"};
      if (best.clear || side_of(gain, kSeriousGap) < 0) return {Grade::watch, "Nearly all luck"};
      return {Grade::unsure, "Too few games to tell"};
    }();
    mark = {"Skill", grade, verdict,
            fmt::format("A good player wins {} against random ones.", wins_phrase(best.share))};
  }
  if (mark.grade == Grade::watch && is_intended(evidence.edition(), "skill")) mark = as_intended(mark);
  if (const Gap* option = worst_on(evidence, {Topic::options}); option != nullptr && option->is_fault()) {
    mark.verdict = mark.grade == Grade::good ? "Skill counts, but an option is dead" : "An option is dead";
    mark.grade = grade_of(*option);
    mark.reason += (mark.reason.empty() ? "" : " ") + words_for(*option, evidence.balance).brief;
  }
  return mark;
}

Mark length_mark(const Evidence& evidence) {
  const auto quantile = [&](const char* key) {
    return estimate_from(evidence.balance.overview["turns_quantiles"][key]).value;
  };
  if (!evidence.course.turns_each.low || !quantile("p5") || !quantile("p95"))
    return {"Length", Grade::unsure, "Too few games to tell"};
  if (const Endless& endless = evidence.course.endless; endless.is_fault()) {
    return {"Length", Grade::fix, "Some games never end",
            fmt::format("With {} players, {} are left unfinished.", endless.players, wins_phrase(endless.share))};
  }
  const auto rounds = [&](const char* key) { return std::ceil(*quantile(key) / evidence.players()); };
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
  if (evidence.players() == 1) return {"Comebacks", Grade::neutral, "Nothing to measure", "There is one player."};
  if (!wins.value && evidence.balance.overview["games"] > 1)
    return {"Comebacks", Grade::neutral, "Not measured", "No game lasted past its first round."};
  if (!wins.low) return {"Comebacks", Grade::unsure, "Too few games to tell"};
  const std::string reason = fmt::format("The leader half way goes on to win {} of games.", wins_phrase(wins));
  const double fair_share = 1.0 / evidence.players();
  if (*wins.high - *wins.low > 2 * kMargin) return {"Comebacks", Grade::unsure, "Too few games to tell", reason};
  if (wins.value > kByEvenLuck[evidence.players()] + kMargin)
    return {"Comebacks", Grade::watch, "Leaders run away", reason};
  if (wins.high < fair_share) return {"Comebacks", Grade::watch, "Leading early is a handicap", reason};
  if (wins.high < fair_share + kSeriousGap) return {"Comebacks", Grade::watch, "The first half hardly counts", reason};
  return {"Comebacks", Grade::good, "Open to the end", reason};
}

}  // namespace

std::vector<Mark> marks_of(const Evidence& evidence) {
  std::vector<Mark> marks;
  const auto add_unless_intended = [&](const Mark& mark, const char* path) {
    marks.push_back(mark.grade == Grade::watch && is_intended(evidence.edition(), path) ? as_intended(mark) : mark);
  };
  if (evidence.has("seats"))
    marks.push_back(
        balance_mark(evidence, "Seats", {Topic::seats}, {"Fair", "A little uneven", "Unfair"}, "There is one seat."));
  if (evidence.has("routes") || evidence.has("forks")) marks.push_back(routes_mark(evidence));
  if (evidence.has("cards")) {
    marks.push_back(balance_mark(evidence, "Cards", {Topic::cards}, {"Level", "A little uneven", "Uneven"},
                                 "No deck has cards that can be dealt and compared."));
  }
  if (evidence.has("skill") || worst_on(evidence, {Topic::options}) != nullptr) marks.push_back(skill_mark(evidence));
  if (evidence.has("length")) add_unless_intended(length_mark(evidence), "length");
  if (evidence.has("comebacks")) add_unless_intended(comebacks_mark(evidence), "comebacks");
  for (Mark& mark : marks) {
    if (evidence.is_partial && mark.grade == Grade::neutral)
      mark = {mark.subject, Grade::unsure, "Not measured", "The audit was stopped."};
  }
  return marks;
}

}  // namespace lifesim
