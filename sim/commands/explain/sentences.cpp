#include "sim/commands/explain/sentences.h"

#include <fmt/ranges.h>

#include <cmath>

#include "sim/commands/describe/names.h"
#include "sim/commands/explain/vocabulary.h"
#include "sim/report/wording.h"

namespace lifesim {
namespace {

using learning::Factor;
using learning::Input;
using learning::Usage;

bool names_a_row(std::string_view fact) { return fact == "row" || fact == "branch.row"; }

// An own decision's facts of a card or a player may share a name with a built-in one, and mean something else.
const FactWords* known_words(const learning::Subject& subject, const std::string& fact) {
  const bool may_be_own = subject.decision.own && (fact.starts_with("card.") || fact == "price" || fact == "keep");
  return may_be_own ? nullptr : words_for_fact(fact);
}

std::string with_first_replaced(std::string text, std::string_view old_words, std::string_view new_words) {
  const std::size_t place = text.find(old_words);
  return place == std::string::npos ? text : text.replace(place, old_words.size(), new_words);
}

// "gain at most -20 steps" becomes "lose at least 20 steps".
std::string with_gain_as_loss(std::string text) {
  if (text.find(" to ") != std::string::npos || text.find(" and ") != std::string::npos) return text;  // a range
  for (const auto& [gain, loss] :
       {std::pair("at most -", "at least "), {"at least -", "at most "}, {"more than -", "fewer than "}, {"-", ""}}) {
    for (const char* const ending : {" ", "s "})
      text = with_first_replaced(text, fmt::format("gain{}{}", ending, gain), fmt::format("lose{}{}", ending, loss));
  }
  return text;
}

class Phrasing {
 public:
  Phrasing(const Edition& edition, const learning::Subject& subject, const std::vector<Usage>& usages)
      : edition_(edition), subject_(subject), usages_(usages) {}

  std::string sentence(learning::PlainRule rule) const {
    if (rule.ranked != learning::PlainRule::kUnranked && usages_[rule.ranked].is_flag() && rule.conditions.empty())
      rule = {{{rule.ranked, Factor::Shape::equal, rule.takes_lowest ? 0.0 : 1.0}}};
    const auto fixes_the_ranked = [&](const Factor& condition) {
      return (condition.input == rule.ranked || subject_.inputs[condition.input].text == "branch.row") &&
             condition.shape == Factor::Shape::equal;
    };
    if (std::ranges::any_of(rule.conditions, fixes_the_ranked)) rule.ranked = learning::PlainRule::kUnranked;
    std::vector<std::string> of_option;
    std::vector<std::string> of_table;
    for (const Factor& condition : rule.conditions) {
      if (condition.shape == Factor::Shape::at_most && other_end(condition, rule) != nullptr) continue;
      (usages_[condition.input].varies_by_option ? of_option : of_table)
          .push_back(clause(condition, other_end(condition, rule)));
    }
    const std::string when = of_table.empty() ? "" : " if " + named::listed(of_table);
    if (subject_.is_yes_or_no())
      return (when.empty() ? "Always " + named::uncapitalised(opening()) : opening() + when) + ".";
    const std::string pause = when.empty() ? "" : ",";
    if (rule.ranked == learning::PlainRule::kUnranked) {
      if (of_option.empty())
        return fmt::format("{} that {}{}{}.", opening(), changes_nothing() ? "changes nothing" : "comes first", pause,
                           when);
      std::string text = fmt::format("{} where {}{}{}.", opening(), named::listed(of_option), pause, when);
      if (of_option.size() > 1) return text;
      return with_first_replaced(with_first_replaced(text, "take the option where it is “", "choose “"),
                                 "take the option where it is not “", "do not choose “");
    }
    return fmt::format("{} with {}{}{}{}.", opening(), ranking(rule),
                       of_option.empty() ? "" : ", of those where " + named::listed(of_option), pause, when);
  }

 private:
  bool changes_nothing() const { return subject_.decision.shape == DecisionSpec::Shape::keep_or_pick; }

  // The condition that makes a range with this one.
  const Factor* other_end(const Factor& condition, const learning::PlainRule& rule) const {
    const auto closes = [&](const Factor& other) {
      return other.input == condition.input && other.shape != condition.shape && other.shape != Factor::Shape::equal;
    };
    const auto found = std::ranges::find_if(rule.conditions, closes);
    const bool is_range = found != rule.conditions.end() && condition.shape != Factor::Shape::equal &&
                          subject_.inputs[condition.input].kind == Input::Kind::fact &&
                          std::ranges::count(rule.conditions, condition.input, &Factor::input) == 2;
    return is_range ? &*found : nullptr;
  }

  std::string opening() const {
    if (!subject_.decision.own) return std::string(words_for_decision(subject_.decision.name));
    const std::string name = named::quoted(named::words(subject_.decision.name));
    return subject_.is_yes_or_no() ? "Say yes to " + name : fmt::format("For {}, take the option", name);
  }

  std::string noun(const std::string& fact) const {
    const FactWords* const words = known_words(subject_, fact);
    if (words != nullptr && words->kind == FactWords::Kind::amount) return std::string(words->phrase);
    const std::size_t dot = fact.find('.');
    if (dot == std::string::npos) return named::quoted(named::words(fact));
    const std::string owner = named::words(fact.substr(0, dot));
    if (fact.substr(dot) == ".left") return "the number of cards left in " + named::quoted(owner);
    if (owner.size() == 1) return named::quoted(named::words(fact.substr(dot + 1)));  // a letter would tell nothing
    return fmt::format("the {}{} {}", owner, owner.ends_with('s') ? "'" : "'s",
                       named::quoted(named::words(fact.substr(dot + 1))));
  }

  std::string number(const std::string& fact, double value) const {
    const FactWords* const words = known_words(subject_, fact);
    if (words != nullptr && words->kind == FactWords::Kind::amount) return report::money_text(value, edition_.currency);
    return value == std::floor(value) ? report::money_text(value, "") : fmt::format("{}", value);
  }

  std::string ranking(const learning::PlainRule& rule) const {
    const std::string& fact = subject_.inputs[rule.ranked].facts.front();
    const FactWords* const words = known_words(subject_, fact);
    // What an effect calls its card or rival means nothing at the table.
    const std::string own =
        subject_.decision.own ? fact.substr(fact.find('.') + 1) : with_first_replaced(fact, ".", " ");
    const std::string most = words != nullptr && !words->other.empty()
                                 ? std::string(words->other)
                                 : "the highest " + named::quoted(named::words(own));
    return rule.takes_lowest
               ? with_first_replaced(with_first_replaced(most, "the highest", "the lowest"), "the most", "the fewest")
               : most;
  }

  std::string quantity(const Factor& condition, const Factor* upper) const {
    const std::string& fact = subject_.inputs[condition.input].facts.front();
    const learning::Cuts& cuts = usages_[condition.input].cuts;
    if (condition.shape == Factor::Shape::equal) return number(fact, condition.knot);
    if (condition.shape == Factor::Shape::at_most)
      return (!cuts.values.empty() && cuts.values.front() == 0 && condition.knot == 0 ? "" : "at most ") +
             number(fact, condition.knot);
    const std::string top = upper == nullptr ? "" : number(fact, upper->knot);
    if (cuts.values.empty())
      return "more than " + number(fact, condition.knot) + (top.empty() ? "" : " and at most " + top);
    const std::string least = number(fact, cuts.values[cuts.bin_of(condition.knot) + 1]);
    return top.empty() ? "at least " + least : top == least ? least : least + " to " + top;
  }

  // The player's own side comes first: "your cash is at least the most cash at the Estates".
  std::string difference_clause(const Factor& condition) const {
    const std::vector<std::string>& facts = subject_.inputs[condition.input].facts;
    const std::string size = number(facts[0], std::abs(condition.knot));
    const std::string_view side = condition.knot < 0 ? "above" : "below";
    std::string relation;
    if (condition.shape == Factor::Shape::equal) {
      relation = condition.knot == 0 ? "the same as" : fmt::format("{} {}", size, side);
    } else if (condition.shape == Factor::Shape::above) {
      relation = condition.knot == 0
                     ? "below"
                     : fmt::format("{} {} {}", condition.knot < 0 ? "less than" : "more than", size, side);
    } else {
      relation = condition.knot == 0
                     ? "at least"
                     : fmt::format("{} {} {}", condition.knot < 0 ? "at least" : "no more than", size, side);
    }
    return fmt::format("{} is {} {}", noun(facts[1]), relation, noun(facts[0]));
  }

  std::string clause(const Factor& condition, const Factor* upper) const {
    const Input& input = subject_.inputs[condition.input];
    if (input.kind == Input::Kind::difference) return difference_clause(condition);
    const std::string& fact = input.facts.front();
    if (names_a_row(fact) && !subject_.decision.own) {
      const int row = static_cast<int>(condition.knot) - 1;
      return fact == "row" ? "you are at " + named::fork(edition_, row)
                           : "the first space is " + named::space(edition_, row);
    }
    const FactWords* const words = known_words(subject_, fact);
    const Usage& usage = usages_[condition.input];
    if (words != nullptr && words->kind == FactWords::Kind::flag && usage.is_flag())
      return std::string(condition.knot == 1 ? words->phrase : words->other);
    if (words != nullptr && words->kind == FactWords::Kind::count)
      return counted(words->phrase, quantity(condition, upper));
    if (usage.is_flag() && usage.varies_by_option && fact.find('.') == std::string::npos)
      return fmt::format("it is {}{}", condition.knot == 1 ? "" : "not ", noun(fact));
    return fmt::format("{} is {}", noun(fact), quantity(condition, upper));
  }

  // "you hold no tiles", "at most 1 rival is still working"
  static std::string counted(std::string_view clause, const std::string& quantity) {
    const bool has_noun = !clause.ends_with("{}");
    std::string text(clause);
    if (has_noun && (quantity == "1" || quantity.ends_with(" 1"))) {
      for (const auto& [many, one] : {std::pair("rivals are", "rival is"),
                                      {"rivals have", "rival has"},
                                      {"children", "child"},
                                      {"s lie ", " lies "}})
        text = text.substr(0, text.find("{}")) + with_first_replaced(text.substr(text.find("{}")), many, one);
      const std::size_t plural = (text + " ").find("s ", text.find("{}"));
      if (text == clause && plural != std::string::npos) text.erase(plural, 1);
    }
    const bool is_none = quantity == "0" || quantity == "at most 0";
    return with_gain_as_loss(with_first_replaced(text, "{}", has_noun && is_none ? "no" : quantity));
  }

  const Edition& edition_;
  const learning::Subject& subject_;
  const std::vector<Usage>& usages_;
};

}  // namespace

std::vector<Usage::Role> roles_at_the_table(const learning::Subject& subject) {
  std::vector<Usage::Role> roles;
  for (const Input& input : subject.inputs) {
    const bool is_difference = input.kind == Input::Kind::difference;
    const bool is_too_hard = std::ranges::any_of(input.facts, [&](const std::string& fact) {
      const FactWords* const words = known_words(subject, fact);
      return words != nullptr &&
             (words->kind == FactWords::Kind::too_hard || (is_difference && words->kind != FactWords::Kind::amount));
    });
    roles.push_back(is_too_hard                                        ? Usage::Role::unused
                    : is_difference                                    ? Usage::Role::threshold
                    : names_a_row(input.text) && !subject.decision.own ? Usage::Role::label
                                                                       : Usage::Role::number);
  }
  return roles;
}

std::string rule_sentence(const Edition& edition, const learning::Subject& subject, const std::vector<Usage>& usages,
                          const learning::PlainRule& rule) {
  return Phrasing(edition, subject, usages).sentence(rule);
}

}  // namespace lifesim
