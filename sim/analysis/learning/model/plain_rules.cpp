#include "sim/analysis/learning/model/plain_rules.h"

#include <fmt/ranges.h>

#include <cmath>
#include <map>

namespace lifesim::learning {
namespace {

constexpr std::size_t kMostRulesOfADecision = 6;
constexpr std::size_t kDraftsKept = 4;  // to be given one more condition
constexpr std::size_t kMostRankings = 16;
constexpr double kGainOfACondition = 0.12;
constexpr double kMostAskedOfACondition = 4;  // times the least promise of a rule
constexpr double kPartForLikeness = 0.1;
constexpr int kRuledOut = Cuts::kMostBins;  // the bin of an option that fails an earlier condition

// A condition, as the bins that meet it.
struct BinTest {
  Factor factor;
  unsigned bins = 0;
};

std::vector<BinTest> tests_of(int input, const Usage& usage) {
  const Cuts& cuts = usage.cuts;
  std::vector<BinTest> tests;
  if (usage.role == Usage::Role::unused || cuts.knots.empty()) return tests;
  for (std::size_t bin = 0; bin < cuts.values.size(); ++bin) {
    if (usage.role == Usage::Role::label || usage.is_flag() || (usage.varies_by_option && cuts.values.front() >= 0))
      tests.push_back({{input, Factor::Shape::equal, cuts.values[bin]}, 1U << bin});
  }
  for (std::size_t knot = 0; usage.role != Usage::Role::label && !usage.is_flag() && knot < cuts.knots.size(); ++knot) {
    const unsigned below = (2U << knot) - 1;
    tests.push_back({{input, Factor::Shape::above, cuts.knots[knot]}, ((1U << cuts.bins()) - 1) & ~below});
    tests.push_back({{input, Factor::Shape::at_most, cuts.knots[knot]}, below});
  }
  return tests;
}

class RuleFinder {
 public:
  RuleFinder(const Comparisons& comparisons, const std::vector<Usage>& usages, const Aim& aim)
      : comparisons_(comparisons), usages_(usages), least_promise_(aim.least_promise) {
    for (const Comparison& row : comparisons.rows) {
      const double stake = std::abs(row.gain) * (row.took_a ? 1.0 : -1.0);
      weights_.push_back(row.stands_for * (aim.plays_to_win ? std::lerp(row.gain, stake, kPartForLikeness) : stake));
      takes_a_.push_back(comparisons.sides() == 2 && row.a_comes_first);
    }
    for (int input = 0; input < std::ssize(usages); ++input) {
      tests_.push_back(tests_of(input, usages[input]));
      for (int side = 0; side < comparisons.sides(); ++side) {
        std::vector<std::uint8_t>& bins = bins_[side].emplace_back();
        for (const float value : comparisons.inputs[side][input]) bins.push_back(usages[input].cuts.bin_of(value));
      }
    }
  }

  // Each new rule goes on top, as an exception to those before.
  std::vector<PlainRule> find() {
    rankings_ = best_rankings();
    std::vector<PlainRule> rules;
    if (comparisons_.sides() == 2 && rankings_.front().promise >= least_promise_) rules.push_back(rankings_.front());
    while (rules.size() < kMostRulesOfADecision) {
      const PlainRule rule = best_on_top_of(rules);
      if (rule.promise < least_promise_) break;
      rules.insert(rules.begin(), rule);
      if (comparisons_.sides() == 1) redraft(rules);
    }
    return rules;
  }

 private:
  // A comparison in which A or B meets a rule's conditions.
  struct Open {
    std::uint32_t row;
    bool a;
    bool b;
    bool a_ranks_higher;
  };

  struct Draft {
    PlainRule rule;
    std::vector<Open> rows;
  };

  // What a rule must promise to be worth one more condition.
  double bar_above(double promise) const {
    return promise + least_promise_ / 2 +
           std::clamp(promise * kGainOfACondition, 0.0, kMostAskedOfACondition * least_promise_);
  }

  PlainRule best_on_top_of(const std::vector<PlainRule>& rules) {
    for (std::size_t row = 0; row < takes_a_.size(); ++row)
      takes_a_[row] = comparisons_.sides() == 2 && comparisons_.rows[row].a_comes_first;
    for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
      for (const Open& open : draft_of(*rule).rows) takes_a_[open.row] = open.a && (!open.b || open.a_ranks_higher);
    }
    PlainRule best;
    for (const PlainRule& ranking : rankings_) {
      if (ranking.ranked != PlainRule::kUnranked && usages_[ranking.ranked].is_flag()) continue;  // it is a condition
      const PlainRule rule = best_conditions(ranking);
      if (rule.promise > (bulk(rule) > bulk(best) ? bar_above(best.promise) : best.promise)) best = rule;
    }
    return best;
  }

  // Rules that say yes have no order, and an early one may reach too far now that others help it.
  void redraft(std::vector<PlainRule>& rules) {
    for (std::size_t index = rules.size(); rules.size() > 1 && index-- > 0;) {
      std::vector<PlainRule> others = rules;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
      const PlainRule other = best_on_top_of(others);
      rules[index] = draft_of(rules[index]).rule;
      if (other.promise > rules[index].promise) rules[index] = other;
    }
  }

  static std::size_t bulk(const PlainRule& rule) {
    return rule.conditions.size() + (rule.ranked != PlainRule::kUnranked);
  }

  double change_in(const Open& open, bool takes_a) const { return weights_[open.row] * (takes_a - takes_a_[open.row]); }

  bool meets(const Product& conditions, int side, std::size_t row) const {
    return side < comparisons_.sides() &&
           std::ranges::all_of(
               conditions,
               [&](const Factor& factor) {
                 const unsigned bins = std::ranges::find(tests_[factor.input], factor, &BinTest::factor)->bins;
                 return (bins >> bins_[side][factor.input][row] & 1U) != 0;
               });
  }

  Draft draft_of(const PlainRule& rule) const {
    Draft draft{rule};
    draft.rule.promise = 0;
    for (std::uint32_t row = 0; row < weights_.size(); ++row) {
      Open open{row, meets(rule.conditions, 0, row), meets(rule.conditions, 1, row),
                comparisons_.rows[row].a_comes_first};
      if ((!open.a && !open.b) || weights_[row] == 0) continue;
      if (rule.ranked != PlainRule::kUnranked) {
        const float lead = comparisons_.inputs[0][rule.ranked][row] - comparisons_.inputs[1][rule.ranked][row];
        if (lead != 0) open.a_ranks_higher = (lead < 0) == rule.takes_lowest;
      }
      draft.rule.promise += change_in(open, open.a && (!open.b || open.a_ranks_higher));
      draft.rows.push_back(open);
    }
    return draft;
  }

  // The best first, and the lack of any among them.
  std::vector<PlainRule> best_rankings() const {
    std::vector<PlainRule> rankings;
    for (int input = 0; input < std::ssize(usages_); ++input) {
      if (usages_[input].role != Usage::Role::number || !usages_[input].varies_by_option) continue;
      for (const bool lowest : {false, true}) rankings.push_back(draft_of({{}, input, lowest}).rule);
    }
    std::ranges::stable_sort(rankings, std::greater(), &PlainRule::promise);
    rankings.resize(std::min(rankings.size(), kMostRankings));
    rankings.emplace_back();
    return rankings;
  }

  // The draft with its best condition on this input.
  PlainRule narrowed(const Draft& draft, int input) const {
    struct Changes {
      double a_alone = 0;
      double b_alone = 0;
      double both = 0;
    };
    std::array<std::array<Changes, kRuledOut + 1>, kRuledOut + 1> cells{};
    for (const Open& open : draft.rows) {
      Changes& cell =
          cells[open.a ? bins_[0][input][open.row] : kRuledOut][open.b ? bins_[1][input][open.row] : kRuledOut];
      cell = {cell.a_alone + change_in(open, true), cell.b_alone + change_in(open, false),
              cell.both + change_in(open, open.a_ranks_higher)};
    }
    const auto promise_of = [&](unsigned bins) {
      double promise = 0;
      for (int a = 0; a <= kRuledOut; ++a) {
        for (int b = 0; b <= kRuledOut; ++b) {
          const bool has_b = (bins >> b & 1U) != 0;
          const Changes& cell = cells[a][b];
          promise += (bins >> a & 1U) != 0 ? (has_b ? cell.both : cell.a_alone) : (has_b ? cell.b_alone : 0);
        }
      }
      return promise;
    };
    PlainRule best;
    for (const BinTest& test : tests_[input]) {
      const double promise = promise_of(test.bins);
      if (!best.conditions.empty() && promise <= best.promise) continue;
      best = draft.rule;
      best.conditions.push_back(test.factor);
      best.promise = promise;
    }
    // Neither end of a range need be worth anything alone.
    double bar = bar_above(best.promise);
    for (const BinTest& low : tests_[input]) {
      for (const BinTest& high : tests_[input]) {
        const bool is_range = low.factor.shape == Factor::Shape::above && high.factor.shape == Factor::Shape::at_most &&
                              low.factor.knot < high.factor.knot;
        if (!is_range || comparisons_.sides() == 2 || draft.rule.conditions.size() + 2 > kMostFactors) continue;
        const double promise = promise_of(low.bins & high.bins);
        if (promise <= bar) continue;
        best = draft.rule;
        best.conditions.insert(best.conditions.end(), {low.factor, high.factor});
        best.promise = bar = promise;
      }
    }
    return best;
  }

  PlainRule best_conditions(const PlainRule& ranking) const {
    std::vector<Draft> drafts{draft_of(ranking)};
    PlainRule best = drafts.front().rule;
    for (std::size_t conditions = 0; conditions < kMostFactors; ++conditions) {
      std::vector<PlainRule> longer;
      for (const Draft& draft : drafts) {
        for (int input = 0; input < std::ssize(usages_); ++input) {
          if (!tests_[input].empty() && draft.rule.conditions.size() < kMostFactors)
            longer.push_back(narrowed(draft, input));
        }
      }
      if (longer.empty()) break;
      std::ranges::stable_sort(longer, std::greater(), &PlainRule::promise);
      if (longer.front().promise > bar_above(std::max(0.0, best.promise))) best = longer.front();
      drafts.clear();
      for (std::size_t kept = 0; kept < std::min(kDraftsKept, longer.size()); ++kept)
        drafts.push_back(draft_of(longer[kept]));
    }
    return best;
  }

  const Comparisons& comparisons_;
  const std::vector<Usage>& usages_;
  double least_promise_;
  std::vector<PlainRule> rankings_;
  std::vector<double> weights_;  // above 0 where A is wanted
  std::vector<int> takes_a_;     // by the rules so far
  std::vector<std::vector<BinTest>> tests_;
  std::array<std::vector<std::vector<std::uint8_t>>, 2> bins_;  // by side, input and row
};

std::string conditions_text(const PlainRule& rule, const Subject& subject) {
  std::vector<std::string> conditions;
  for (const Factor& condition : rule.conditions) {
    const std::string text = factor_text(condition, subject.inputs);
    conditions.push_back(text.substr(1, text.size() - 2));
  }
  return conditions.empty() ? "yes" : fmt::format("{}", fmt::join(conditions, " and "));
}

}  // namespace

std::vector<Usage> usages_in(const Comparisons& comparisons, const std::vector<Usage::Role>& roles) {
  std::vector<bool> agreed;
  agreed.reserve(comparisons.rows.size());
  for (const Comparison& row : comparisons.rows) agreed.push_back(row.took_a);
  std::vector<Usage> usages;
  for (std::size_t input = 0; input < comparisons.inputs[0].size(); ++input) {
    const std::vector<float>& a = comparisons.inputs[0][input];
    const std::vector<float>& b = comparisons.inputs[comparisons.sides() - 1][input];
    usages.push_back({roles[input], cuts_for(a, b), a != b});
    if (comparisons.sides() == 1) add_turning_points(usages.back().cuts, a, agreed);
  }
  return usages;
}

std::vector<PlainRule> find_plain_rules(const Comparisons& comparisons, const std::vector<Usage>& usages,
                                        const Aim& aim) {
  return comparisons.rows.empty() ? std::vector<PlainRule>{} : RuleFinder(comparisons, usages, aim).find();
}

std::string plain_rules_text(const Subject& subject, const std::vector<Usage>& usages,
                             const std::vector<PlainRule>& rules) {
  std::string text;
  if (subject.is_yes_or_no()) {
    for (const PlainRule& rule : rules) text += (text.empty() ? "" : " or ") + conditions_text(rule, subject);
    return text.empty() ? "no" : text;
  }
  bool tells_options_apart = false;
  for (std::size_t index = 0; index < rules.size(); ++index) {
    const PlainRule& rule = rules[index];
    const bool is_ranked = rule.ranked != PlainRule::kUnranked;
    const std::string ranked = is_ranked ? subject.inputs[rule.ranked].text : "0";
    tells_options_apart |= is_ranked || std::ranges::any_of(rule.conditions, [&](const Factor& condition) {
                             return usages[condition.input].varies_by_option;
                           });
    if (rule.conditions.empty())
      return tells_options_apart ? fmt::format("{}{}{}", text, rule.takes_lowest ? "-" : "", ranked) : "first";
    // An earlier rule outranks any amount in a later one.
    text += fmt::format("{} ? {}e11{} : ", conditions_text(rule, subject), rules.size() - index,
                        is_ranked ? (rule.takes_lowest ? " - " : " + ") + ranked : "");
  }
  return tells_options_apart ? text + "0" : "first";
}

}  // namespace lifesim::learning
