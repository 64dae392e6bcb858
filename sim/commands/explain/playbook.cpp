#include "sim/commands/explain/playbook.h"

#include <cmath>
#include <numeric>
#include <set>

#include "sim/analysis/learning/sampler.h"
#include "sim/commands/explain/sentences.h"

namespace lifesim {
namespace {

constexpr double kLeastWorthOfARule = 2e-4;  // in win share

// The places of the contestants. The rules come first, since every other is measured against them.
constexpr int kOriginalContestant = 1;
constexpr int kFirstWithoutAnEntry = 2;

}  // namespace

Mean worth_of_entry(const Tryout& tryout, std::size_t entry) {
  return tryout.gain(kFirstWithoutAnEntry + static_cast<int>(entry)).scaled(-1);
}

Playbook::Playbook(const Tables& tables, const StrategySource& original, std::size_t most_rules, std::uint64_t games,
                   Runner& runner, const RunExtras& progress)
    : edition_(*tables.match.edition),
      original_(original),
      subjects_(learning::subjects_of(edition_, nullptr)),
      usages_(subjects_.size()) {
  std::vector<learning::Practice> practice;
  for (MatchSetup& table : tables.seat(original, original))
    practice.push_back({std::move(table), !tables.has_rivals()});
  learning::Sampler sampler(subjects_, runner);
  const learning::Findings findings = sampler.compare(practice, games, nullptr, progress);
  std::vector<std::vector<learning::PlainRule>> rules(subjects_.size());
  runner.for_each(subjects_.size(), [&](std::size_t decision) {
    if (runner.interrupted() || original.rules[decision].text == "random") return;
    const learning::Comparisons& comparisons = findings[decision][learning::kPlayOn];
    usages_[decision] = usages_in(comparisons, roles_at_the_table(subjects_[decision]));
    // Refusing a standing offer once shows only what a delay costs.
    const bool plays_to_win = original.learned_on && !sampler.is_standing_offer(decision);
    rules[decision] =
        find_plain_rules(comparisons, usages_[decision], {kLeastWorthOfARule * sampler.census().players, plays_to_win});
  });
  for (std::size_t decision = 0; decision < rules.size(); ++decision) {
    for (const learning::PlainRule& rule : rules[decision]) entries_.push_back({decision, rule});
  }
  // Only the top rule of a decision may go, since it was found as an exception to those beneath.
  while (entries_.size() > most_rules * 5 / 3 + 2) {
    auto weakest = entries_.begin();
    for (auto entry = entries_.begin() + 1; entry != entries_.end(); ++entry) {
      if (entry->decision != (entry - 1)->decision && entry->rule.promise < weakest->rule.promise) weakest = entry;
    }
    entries_.erase(weakest);
  }
}

std::string Playbook::sentence(const Entry& entry) const {
  return rule_sentence(edition_, subjects_[entry.decision], usages_[entry.decision], entry.rule);
}

StrategySource Playbook::strategy_without(const Entry* left_out) const {
  StrategySource strategy{.decisions = original_.decisions};
  for (std::size_t decision = 0; decision < subjects_.size(); ++decision) {
    std::vector<learning::PlainRule> rules;
    for (const Entry& entry : entries_) {
      if (entry.decision == decision && &entry != left_out) rules.push_back(entry.rule);
    }
    const bool is_random = original_.rules[decision].text == "random";
    strategy.rules.push_back({is_random ? "random" : plain_rules_text(subjects_[decision], usages_[decision], rules),
                              "the plain rules for " + subjects_[decision].decision.name});
  }
  return strategy;
}

std::vector<StrategySource> Playbook::contestants() const {
  std::vector<StrategySource> all{strategy_without(nullptr), original_};
  for (const Entry& entry : entries_) all.push_back(strategy_without(&entry));
  return all;
}

void Playbook::prune(const Tryout& tryout, std::size_t most) {
  const double shortfall = tryout.gain(kOriginalContestant).value;
  std::vector<double> merits(entries_.size());
  for (std::size_t entry = 0; entry < entries_.size(); ++entry)
    merits[entry] = std::abs(shortfall + worth_of_entry(tryout, entry).value) - std::abs(shortfall);
  std::vector<std::size_t> order(entries_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t entry) { return merits[entry]; });

  // Two rules of one decision may each stand in for the other, so both go at once only when they must.
  std::set<std::size_t, std::greater<>> dropped;
  std::set<std::size_t> thinned;
  for (const std::size_t entry : order) {
    const bool is_idle = std::abs(worth_of_entry(tryout, entry).value) < kLeastWorthOfARule;
    const bool does_harm = merits[entry] < 0 && worth_of_entry(tryout, entry).value < 0;
    const bool is_never_used = worth_of_entry(tryout, entry).value == 0;
    if (is_never_used || ((is_idle || does_harm) && thinned.insert(entries_[entry].decision).second))
      dropped.insert(entry);
  }
  for (auto entry = order.begin(); entries_.size() - dropped.size() > most; ++entry) dropped.insert(*entry);
  for (const std::size_t entry : dropped) entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(entry));
}

}  // namespace lifesim
