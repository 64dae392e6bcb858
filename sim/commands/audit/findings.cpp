#include "sim/commands/audit/findings.h"

#include <fmt/format.h>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/audit/words.h"
#include "sim/commands/describe/names.h"
#include "sim/commands/describe/phrases.h"

namespace lifesim {
namespace {

// The weights of findings that are no faults. Every fault weighs at least 0, so these come after them all.
constexpr double kDescribes = -1;
constexpr double kNotFound = -2;

const Effect& largest_in_points(const Effects& effects) {
  return *std::ranges::max(effects, {}, [](const Effect* effect) { return std::abs(effect->difference.value); });
}

// The largest effect's name, and a note of any others that are too close to it to tell apart. The same games picked it
// as the largest, so the correction counts every pair.
std::string with_close_rivals(const Effect& largest, Effects others, const std::string& name) {
  std::erase(others, &largest);
  std::vector<double> p_values;
  for (const Effect* other : others) p_values.push_back(p_value(gap_between(largest.difference, other->difference)));
  const std::vector<double> adjusted = holm_adjusted_against_best(p_values);
  Effects close;
  for (std::size_t index = 0; index < others.size(); ++index) {
    if (adjusted[index] >= kUsualAlpha) close.push_back(others[index]);
  }
  if (close.empty()) return name;
  return fmt::format("{}, though these games cannot tell it from {}", name,
                     close.size() == 1 ? plain_name(close.front()->side) : fmt::format("{} others", close.size()));
}

std::string shares_phrase(const Effect& effect, bool turned = false) {
  return fmt::format("{} against {}, or {}", wins_phrase(turned ? effect.baseline : effect.share),
                     wins_phrase(turned ? effect.share : effect.baseline),
                     more_or_less(effect.difference.scaled(turned ? -1 : 1)));
}

// "raises the score by $300 ±40"
std::string moves_phrase(const Mean& change, const char* up, const char* down, const char* what,
                         const std::string& currency = "") {
  const report::Figure size{estimate_mean(change.scaled(change.value < 0 ? -1 : 1)), report::Unit::number, "",
                            currency};
  return fmt::format("{} {} by {}", change.value < 0 ? down : up, what, report::figure_text(size));
}

class FindingList {
 public:
  explicit FindingList(const std::vector<Effect>& effects) : effects_(effects) {}

  void add_seats() {
    const Effects seats = on_topic(effects_, Topic::seats);
    if (seats.empty()) return;
    const Effect& worst = weightiest(seats).clear ? weightiest(seats) : largest_in_points(seats);
    const std::string size = fmt::format("with {}, {} wins {}, {} than a fair share", worst.experiment().subject,
                                         worst.name(), wins_phrase(worst.share), more_or_less(worst.difference));
    add_balance("seats", worst.name() + " of " + worst.experiment().subject, worst,
                fmt::format("{}: {}.",
                            worst.clear ? "Turn order matters"
                                        : "These games show no clear seat advantage. The largest gap seen",
                            size));
  }

  void add_route() {
    for (const Effect* route : on_topic(effects_, Topic::route)) {
      if (route->experiment().players() == 1) continue;
      const bool turned = route->difference.value < 0;
      const std::string better = turned ? route->experiment().baseline.name : route->name();
      const std::string worse = turned ? route->name() : route->experiment().baseline.name;
      const std::string claim = route->clear ? fmt::format("The {} route beats {}", better, worse)
                                             : "These games show no clear advantage for either route";
      add_balance("route", fmt::format("{} over {}", better, worse), *route,
                  fmt::format("{}: {} wins {}.", claim, better, shares_phrase(*route, turned)), turned);
    }
  }

  void add_forks() {
    for (const Effects& branches : by_subject(effects_, Topic::fork)) {
      const Effect& branch = weightiest(branches);
      if (!branch.clear) continue;
      const bool first_wins = branch.difference.value < 0;
      const Edition& edition = branch.edition();
      const std::string& id = branch.experiment().subject;
      const std::string fork = named::fork(edition, find_row(edition.data.board, id));
      std::string better = plain_name(edition, Topic::fork, id, branch.experiment().baseline.name);
      std::string worse = plain_name(branch.side);
      if (!first_wins) std::swap(better, worse);
      add_balance("fork", fmt::format("{} at {}", better, fork), branch,
                  fmt::format("At {}, {} is worse than {}, which wins {}.", fork, worse, better,
                              shares_phrase(branch, first_wins)),
                  first_wins);
    }
  }

  void add_cards() {
    for (const Effects& deck : by_subject(effects_, Topic::cards)) {
      for (const bool strong : {true, false}) {
        Effects side = deck;
        std::erase_if(side, [&](const Effect* card) { return (card->difference.value > 0) != strong; });
        if (side.empty() || !largest_in_points(side).clear) continue;
        const Effect& card = largest_in_points(side);
        const std::string kind = named::deck(card.experiment().subject);
        add_balance(
            "cards", fmt::format("the {} {} card", plain_name(card.side), kind), card,
            fmt::format("The {} {} card is {}: a player who is dealt it wins {}, {} than with {}.",
                        strong ? "strongest" : "weakest", kind, with_close_rivals(card, side, plain_name(card.side)),
                        wins_phrase(card.share), more_or_less(card.difference), card.experiment().baseline.name));
      }
    }
  }

  void add_play() {
    if (const Effects skill = on_topic(effects_, Topic::skill);
        !skill.empty() && skill.back()->experiment().players() > 1) {
      const Effect& best = *skill.back();
      const char* claim = best.difference.value > 0
                              ? "Skill counts"
                              : "The skilled player misplays this edition, so doubt the sections that rest on it";
      add_description(
          "skill", "skill", best,
          fmt::format("{}: among random rivals, a good player wins {}.",
                      best.clear ? claim : "These games show no clear effect of skill", shares_phrase(best)));
    }
    Effects costly = on_topic(effects_, Topic::decisions);
    std::erase_if(costly, [](const Effect* effect) { return !effect->clear || effect->difference.value >= 0; });
    if (costly.empty()) return;
    const Effect& most = largest_in_points(costly);
    const std::string name = named::quoted(named::words(most.name()));
    add_description("decisions", name + " at random", most,
                    fmt::format("The decision worth most is {}: making only that one at random, a good player wins {}.",
                                with_close_rivals(most, costly, name), more_or_less(most.difference)));
  }

  void add_rules() {
    const Effects rules = on_topic(effects_, Topic::rules);
    if (rules.empty() || !weightiest(rules).clear) return;
    const Effect& most = weightiest(rules);
    std::vector<std::string> moves;
    if (most.turns_change.value != 0)
      moves.push_back(moves_phrase(most.turns_change, "lengthens", "shortens", "the game") + " turns in all");
    if (most.score_change.value != 0)
      moves.push_back(moves_phrase(most.score_change, "raises", "lowers", "the score", most.edition().currency));
    moves.push_back(fmt::format("has {} win {}", most.experiment().subject, more_or_less(most.difference)));
    add_description("rules", plain_name(most.side), most,
                    fmt::format("Of the rule changes tried, {} moved these games most: it {}.",
                                named::quoted(plain_name(most.side)), named::listed(moves)));
  }

  void add_course(const Json& overview, const Course& course) {
    constexpr double kWeightOfNeverEnding = 10;
    const Estimate turns = estimate_from(overview["turns"]);
    if (!turns.value) return;
    if (const Estimate& unfinished = course.endless.share; unfinished.value > 0.0) {
      findings_.push_back({"unfinished", "unfinished games", course.endless.text(), unfinished, "share", true,
                           kWeightOfNeverEnding * *unfinished.value});
    }
    if (course.turns_each.value) {
      findings_.push_back({"length", "turns in a game",
                           fmt::format("Among good players, each takes {} turns, and a game lasts {} in all.",
                                       number_phrase(course.turns_each), number_phrase(turns)),
                           turns, "turns", true, kDescribes});
    }
    if (!course.lead.wins.value || overview["players"].size() == 1) return;
    findings_.push_back(
        {"lead", "the leader half way",
         fmt::format(
             "Among good players, whoever is best placed about half way, after round {}, goes on to win {} of games.",
             course.lead.round, wins_phrase(course.lead.wins)),
         course.lead.wins, "share", true, kDescribes});
  }

  std::vector<Finding> in_order() {
    std::stable_sort(findings_.begin(), findings_.end(),
                     [](const Finding& a, const Finding& b) { return a.weight > b.weight; });
    return findings_;
  }

 private:
  void add_balance(const char* topic, std::string label, const Effect& effect, std::string text, bool turned = false) {
    text += when_it_comes_up(effect.frequency);
    findings_.push_back(
        {topic, std::move(label), std::move(text) + unfinished_warning(effect.unfinished, "those games"),
         estimate_share_difference(effect.difference.scaled(turned ? -1 : 1)), "points", effect.clear,
         effect.clear ? effect.weight * effect.frequency.value : kNotFound, effect.clear ? &effect : nullptr});
  }

  void add_description(const char* topic, std::string label, const Effect& effect, std::string text) {
    findings_.push_back(
        {topic, std::move(label), std::move(text) + unfinished_warning(effect.unfinished, "those games"),
         estimate_share_difference(effect.difference), "points", effect.clear, effect.clear ? kDescribes : kNotFound});
  }

  const std::vector<Effect>& effects_;
  std::vector<Finding> findings_;
};

}  // namespace

std::string Endless::text() const {
  return fmt::format("With {} good player{}, {} of games are left unfinished, with no winner.", players,
                     players == 1 ? "" : "s", wins_phrase(share));
}

Course::Course(const Balance& balance)
    : lead(lead_at(kHalfWay, balance.screened.lead, kUsualAlpha)),
      endless{static_cast<int>(balance.survey.match().lineup.size()),
              estimate_from(balance.overview["unfinished_rate"])} {
  if (balance.survey.sections().contains("length")) turns_each = balance.survey.turns_each(balance.screened);
  for (std::size_t index = 0; index < balance.survey.experiments().size(); ++index) {
    const Experiment& experiment = balance.survey.experiments()[index];
    const Estimate share = estimate_share(unfinished_share(balance.screened.experiments[index], 0));
    if (experiment.topic == Topic::seats && share.value > endless.share.value) endless = {experiment.players(), share};
  }
}

std::vector<Finding> findings_of(const Balance& balance, const Course& course) {
  FindingList list(balance.effects);
  list.add_seats();
  list.add_route();
  list.add_forks();
  list.add_cards();
  list.add_play();
  list.add_rules();
  list.add_course(balance.overview, course);
  return list.in_order();
}

}  // namespace lifesim
