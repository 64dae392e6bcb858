#include "sim/games/compiled_strategies.h"

#include <algorithm>
#include <mutex>

namespace lifesim {
namespace {

struct Compiled {
  std::weak_ptr<const Edition> edition;
  StrategySource source;
  std::weak_ptr<const std::vector<Chooser>> choosers;
  DecisionSet foregone = 0;
};

bool compiles_alike(const StrategySource& a, const StrategySource& b) {
  return plays_alike(a, b) && a.decisions == b.decisions && a.learned_on.has_value() == b.learned_on.has_value() &&
         std::ranges::equal(a.rules, b.rules, {}, &RuleSource::is_typed, &RuleSource::is_typed);
}

}  // namespace

Strategy compiled_once(const StrategySource& source, const EditionPtr& edition, const std::vector<Fact>& facts) {
  static std::mutex mutex;
  static std::vector<Compiled> in_use;
  std::unique_lock lock(mutex);
  std::erase_if(in_use, [](const Compiled& entry) { return entry.choosers.expired(); });
  for (const Compiled& entry : in_use) {
    if (entry.edition.lock() != edition || !compiles_alike(entry.source, source)) continue;
    if (const auto choosers = entry.choosers.lock()) return {choosers, *choosers, source.rollouts, entry.foregone};
  }
  lock.unlock();
  Strategy strategy = compile_strategy(source, *edition->spec, facts);
  lock.lock();
  in_use.push_back({edition, source, strategy.compiled, strategy.foregone});
  return strategy;
}

}  // namespace lifesim
