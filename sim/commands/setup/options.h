// A command's options as words, from the command line, a check file or the library, and what the common ones mean.
#pragma once

#include <filesystem>
#include <map>

#include "sim/analysis/learning/learned.h"
#include "sim/games/match.h"
#include "sim/input/editions/edition.h"
#include "sim/input/json/json_file.h"
#include "sim/input/strategies/lineup.h"

namespace lifesim {

inline constexpr const char* kDefaultEdition = "spongebob";
inline constexpr std::uint64_t kDefaultGames = 1'000'000;

// Exactly `games`, or with a precision at most that many.
struct RunLength {
  std::uint64_t games = kDefaultGames;
  double precision = 0;
};

// A strategy with rules in C++, which is fitted to an edition once that is known.
using CodedStrategy = std::function<StrategySource(const Edition&, const InputFolder&)>;

struct Options {
  std::map<std::string, std::vector<std::string>> values;  // by name, without the dashes
  std::vector<std::string> operands;                       // the arguments that belong to no option
  InputFolder folder;
  std::map<std::string, CodedStrategy> coded;  // by the name that stands for it in a lineup
  Learner learner = unlearned_strategy;
  std::vector<std::string> warnings;
  std::map<std::string, EditionPtr> editions;  // already read, by the name that stands for each

  bool has(const std::string& name) const { return values.contains(name); }
  std::vector<std::string> all(const std::string& name) const;
  std::string text(const std::string& name, const std::string& absent = "") const;
  // Split at commas. No item may be empty.
  std::vector<std::string> list(const std::string& name, const std::string& absent) const;
  std::uint64_t count(const std::string& name, std::uint64_t absent, std::uint64_t least, std::uint64_t most) const;
  // The index among `choices`, of which the first is the default.
  int choice(const std::string& name, const std::vector<std::string>& choices) const;
  void require(const std::string& name, std::string_view example) const;
  // Refuses any of `names` that was given, since it means nothing `when`.
  void forbid(const std::vector<std::string>& names, std::string_view when) const;

  void warn(const std::string& warning);

  // The file that an operand names, noted as read.
  std::filesystem::path input_file(std::size_t operand = 0) const { return folder.noted(operands.at(operand)); }
  EditionPtr edition(const std::string& source, const std::vector<std::string>& changes,
                     const std::vector<std::string>& on_top = {});
  EditionPtr edition() { return edition(text("edition", kDefaultEdition), all("set")); }
  // Warns of any that was learned on another edition.
  std::vector<StrategySource> strategies(const std::vector<std::string>& names, const Edition& edition);
  // --players, as in 2,4 or 2..4; by default every size from 2.
  std::vector<int> table_sizes(const Edition& edition) const;
  // The edition, seating and seed, with nobody seated yet.
  MatchSetup unseated_match();
  // The same with --lineup.
  MatchSetup match();
  std::uint64_t seed() const;
  int threads() const;
  std::uint64_t games(std::uint64_t absent = kDefaultGames) const;
  RunLength run_length() const;
};

std::string off_edition_warning(const std::string& strategy, const std::string& learned_on);

// `master` on its own edition, or else the game's hand-written expert.
std::string strongest_for(const Edition& edition);

// The first player's rivals: --against, or else the rest of the default lineup.
std::vector<std::string> rivals_of(const Options& options, const Edition& edition);
// --lineup and the rest. With no lineup, a figure of the audit is played by the audit's players.
MatchSetup match_for(const std::string& metric, Options& options);

}  // namespace lifesim
