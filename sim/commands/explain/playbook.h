// A strategy as a short list of plain rules.
#pragma once

#include "sim/analysis/learning/model/plain_rules.h"
#include "sim/analysis/learning/tables.h"

namespace lifesim {

class Playbook {
 public:
  struct Entry {
    std::size_t decision = 0;
    learning::PlainRule rule;
  };

  // Watches the strategy for about that many games, and drafts more rules than will be kept.
  Playbook(const Tables& tables, const StrategySource& original, std::size_t most_rules, std::uint64_t games,
           Runner& runner, const RunExtras& progress);

  // By decision, and then from the rule that comes first.
  const std::vector<Entry>& entries() const { return entries_; }
  std::string sentence(const Entry& entry) const;
  // The rules, the original, and then the rules without each entry in turn.
  std::vector<StrategySource> contestants() const;
  // From a tryout of those. It drops the rules that do least to bring the win share near the original's, until no more
  // than `most` are left, and with them any that do harm or next to nothing.
  void prune(const Tryout& tryout, std::size_t most);

 private:
  StrategySource strategy_without(const Entry* left_out) const;

  const Edition& edition_;
  const StrategySource& original_;
  std::vector<learning::Subject> subjects_;
  std::vector<std::vector<learning::Usage>> usages_;
  std::vector<Entry> entries_;
};

// What the rules win with an entry, less what they win without it.
Mean worth_of_entry(const Tryout& tryout, std::size_t entry);

}  // namespace lifesim
