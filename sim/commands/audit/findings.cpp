#include "sim/commands/audit/findings.h"

#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/phrases.h"
#include "sim/commands/estimates/unfinished.h"

namespace lifesim {
namespace {

// The weights of findings that are no faults. Every fault weighs at least 0, so these come after them all.
constexpr double kDescribes = -1;
constexpr double kNotFound = -2;

using Effects = std::vector<const Effect*>;

Effects effects_where(const std::vector<Effect>& effects, const std::function<bool(const Effect&)>& test) {
  Effects found;
  for (const Effect& effect : effects) {
    if (test(effect)) found.push_back(&effect);
  }
  return found;
}

Effects on_topic(const std::vector<Effect>& effects, Topic topic) {
  return effects_where(effects, [&](const Effect& effect) { return effect.topic() == topic; });
}

const Effect& weightiest(const Effects& effects) {
  return *std::ranges::max(effects, {}, [](const Effect* effect) { return std::pair(effect->clear, effect->weight); });
}

const Effect& largest_in_points(const Effects& effects) {
  return *std::ranges::max(effects, {}, [](const Effect* effect) { return std::abs(effect->difference.value); });
}

// The largest effect's name, and a note of any others that are too close to it to tell apart. The same games picked it
// as the largest, so the correction counts every pair. Two effects share their luck, so the sum of their variances
// overstates the noise, which is the safe side.
std::string with_close_rivals(const Effect& largest, Effects others, const std::string& name) {
  std::erase(others, &largest);
  std::vector<double> p_values;
  for (const Effect* other : others) {
    Mean gap = largest.difference + other->difference.scaled(-1);
    gap.games = largest.difference.games;
    p_values.push_back(p_value(gap));
  }
  const std::vector<double> adjusted = holm_adjusted_against_best(p_values);
  Effects close;
  for (std::size_t index = 0; index < others.size(); ++index) {
    if (adjusted[index] >= kUsualAlpha) close.push_back(others[index]);
  }
  if (close.empty()) return name;
  return fmt::format("{}, though these games cannot tell it from {}", name,
                     close.size() == 1 ? close.front()->name() : fmt::format("{} others", close.size()));
}

// "2.1 pts ±0.3 less"
std::string more_or_less(const Mean& difference) {
  const std::string size = points_phrase(difference.scaled(difference.value < 0 ? -1 : 1));
  return size.substr(size.starts_with('+') ? 1 : 0) + (difference.value < 0 ? " less" : " more");
}

std::string shares_phrase(const Effect& effect, bool turned = false) {
  return fmt::format("{} against {}, a difference of {}", share_phrase(turned ? effect.baseline : effect.share),
                     share_phrase(turned ? effect.share : effect.baseline),
                     points_phrase(effect.difference.scaled(turned ? -1 : 1)));
}

class FindingList {
 public:
  explicit FindingList(const std::vector<Effect>& effects) : effects_(effects) {}

  void add_seats() {
    const Effects seats = on_topic(effects_, Topic::seats);
    if (seats.empty()) return;
    const Effect& worst = weightiest(seats).clear ? weightiest(seats) : largest_in_points(seats);
    const std::string size = fmt::format("with {}, {} wins {}, {} than a fair share", worst.experiment->subject,
                                         worst.name(), share_phrase(worst.share), more_or_less(worst.difference));
    add_balance("seats", worst.name() + " of " + worst.experiment->subject, worst,
                fmt::format("{}: {}.",
                            worst.clear ? "Turn order matters"
                                        : "These games show no clear seat advantage. The largest gap seen",
                            size));
  }

  void add_route() {
    for (const Effect* route : on_topic(effects_, Topic::route)) {
      if (route->experiment->players() == 1) continue;
      const bool turned = route->difference.value < 0;
      const std::string better = turned ? route->experiment->baseline.name : route->name();
      const std::string worse = turned ? route->name() : route->experiment->baseline.name;
      const std::string claim = route->clear ? fmt::format("The {} route beats {}", better, worse)
                                             : "These games show no clear advantage for either route";
      add_balance("route", fmt::format("{} over {}", better, worse), *route,
                  fmt::format("{}: {} wins {}.", claim, better, shares_phrase(*route, turned)), turned);
    }
  }

  void add_forks() {
    for (const Effects& branches : by_subject(Topic::fork)) {
      const Effect& branch = weightiest(branches);
      if (!branch.clear) continue;
      const bool first_wins = branch.difference.value < 0;
      const std::string& first = branch.experiment->baseline.name;
      const std::string& fork = branch.experiment->subject;
      add_balance("fork",
                  fmt::format("fork {}: {} over {}", fork, first_wins ? first : branch.name(),
                              first_wins ? branch.name() : first),
                  branch,
                  fmt::format("At the fork on {}, the branch to {} is worse than the branch to {}, which wins {}.",
                              fork, first_wins ? branch.name() : first, first_wins ? first : branch.name(),
                              shares_phrase(branch, first_wins)),
                  first_wins);
    }
  }

  void add_cards() {
    for (const Effects& deck : by_subject(Topic::cards)) {
      for (const bool strong : {true, false}) {
        Effects side = deck;
        std::erase_if(side, [&](const Effect* card) { return (card->difference.value > 0) != strong; });
        if (side.empty() || !largest_in_points(side).clear) continue;
        const Effect& card = largest_in_points(side);
        add_balance("cards", fmt::format("{} {}", card.experiment->subject, card.name()), card,
                    fmt::format("The {} {} card is {}: a player who is dealt it wins {}, {} than with {}.",
                                strong ? "strongest" : "weakest", card.experiment->subject,
                                with_close_rivals(card, side, card.name()), share_phrase(card.share),
                                more_or_less(card.difference), card.experiment->baseline.name));
      }
    }
  }

  void add_play() {
    if (const Effects skill = on_topic(effects_, Topic::skill);
        !skill.empty() && skill.back()->experiment->players() > 1) {
      const Effect& best = *skill.back();
      const char* claim = best.difference.value > 0
                              ? "Skill counts"
                              : "The skilled player misplays this edition, so doubt the sections that rest on it";
      add_description("skill", "skill", best,
                      fmt::format("{}: among random rivals, {} wins {}.",
                                  best.clear ? claim : "These games show no clear effect of skill", best.name(),
                                  shares_phrase(best)));
    }
    const Effects costly = effects_where(effects_, [](const Effect& effect) {
      return effect.topic() == Topic::decisions && effect.clear && effect.difference.value < 0;
    });
    if (costly.empty()) return;
    const Effect& most = largest_in_points(costly);
    add_description("decisions", most.name() + " at random", most,
                    fmt::format("The decision worth most is {}: making only that one at random, {} wins {}.",
                                with_close_rivals(most, costly, "'" + most.name() + "'"), most.experiment->subject,
                                more_or_less(most.difference)));
  }

  void add_rules() {
    const Effects rules = on_topic(effects_, Topic::rules);
    if (rules.empty() || !weightiest(rules).clear) return;
    const Effect& most = weightiest(rules);
    const auto change = [](const Mean& mean) {
      return report::figure_text({estimate_mean(mean), report::Unit::change});
    };
    add_description(
        "rules", most.name(), most,
        fmt::format("Of the rule changes tried, {} moved these games most: for {} it moves the win share by {} and "
                    "the score by {}, and the game's length by {} turns.",
                    most.name(), most.experiment->subject, points_phrase(most.difference), change(most.score_change),
                    change(most.turns_change)));
  }

  void add_course(const Json& overview) {
    constexpr double kWeightOfNeverEnding = 10;
    const Estimate turns = estimate_from(overview["turns"]);
    if (!turns.value) return;
    const std::string among = fmt::format("Among {} players", overview["players"][0]["strategy"].get<std::string>());
    const Estimate unfinished = estimate_from(overview["unfinished_rate"]);
    if (*unfinished.value > 0) {
      findings_.push_back(
          {"unfinished", "unfinished games",
           fmt::format("{}, {} of games reach the turn limit with no winner.", among, share_phrase(unfinished)),
           unfinished, "share", true, kWeightOfNeverEnding * *unfinished.value});
    }
    findings_.push_back({"length", "game length",
                         fmt::format("{}, a game lasts {} turns on average.", among, number_phrase(turns)), turns,
                         "turns", true, kDescribes});
    const double halfway = *turns.value / static_cast<double>(overview["players"].size()) / 2;
    for (const Json& stage : overview["detail"]["lead"]) {
      if (stage["round"].get<double>() < halfway || overview["players"].size() == 1) continue;
      const Estimate wins = estimate_from(stage["leader_wins"]);
      findings_.push_back({"lead", "the leader half way",
                           fmt::format("{}, whoever leads about half way, after round {}, goes on to win {} of games.",
                                       among, stage["round"].get<int>(), share_phrase(wins)),
                           wins, "share", true, kDescribes});
      break;
    }
  }

  std::vector<Finding> in_order() {
    std::stable_sort(findings_.begin(), findings_.end(),
                     [](const Finding& a, const Finding& b) { return a.weight > b.weight; });
    return findings_;
  }

 private:
  std::vector<Effects> by_subject(Topic topic) const {
    std::vector<Effects> groups;
    for (const Effect* effect : on_topic(effects_, topic)) {
      if (groups.empty() || groups.back().front()->experiment->subject != effect->experiment->subject)
        groups.emplace_back();
      groups.back().push_back(effect);
    }
    return groups;
  }

  void add_balance(const char* topic, std::string label, const Effect& effect, std::string text, bool turned = false) {
    findings_.push_back({topic, std::move(label),
                         std::move(text) + unfinished_warning(effect.unfinished, "those games"),
                         estimate_share_difference(effect.difference.scaled(turned ? -1 : 1)), "points", effect.clear,
                         effect.clear ? effect.weight : kNotFound, effect.clear ? &effect : nullptr});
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

std::vector<Finding> findings_of(const std::vector<Effect>& effects, const Json& overview) {
  FindingList list(effects);
  list.add_seats();
  list.add_route();
  list.add_forks();
  list.add_cards();
  list.add_play();
  list.add_rules();
  list.add_course(overview);
  return list.in_order();
}

}  // namespace lifesim
