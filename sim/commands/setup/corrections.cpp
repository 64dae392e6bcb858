#include "sim/commands/setup/corrections.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/games/game_entry.h"
#include "strategies/strategy.h"

namespace lifesim {
namespace {

struct CorrectionWords {
  Correction bit;
  const char* name;
  const char* rule;
};

constexpr std::array<CorrectionWords, 4> kCorrections{
    {{kDecimalsCorrected, "decimals", "arithmetic on decimals is exact"},
     {kDiscardsCorrected, "discards", "looking through a deck leaves its discards alone"},
     {kBankruptsCorrected, "bankrupts", "a bankrupt ranks below everyone else"},
     {kExperimentsCorrected, "experiments",
      "an experiment counts only the games in which its card or fork came up, and a lead is judged by all that a "
      "player has"}}};

bool corrects_decimals(const StrategySource& source, const Edition& edition) {
  const auto rounds = [](const RuleSource& rule) {
    return std::ranges::any_of(std::array{"floor", "round", "mod"},
                               [&](const char* word) { return rule.text.find(word) != std::string::npos; });
  };
  if (!edition.has_own_rules && std::ranges::none_of(source.rules, rounds)) return false;
  try {
    return std::ranges::any_of(compile_strategy(source, *edition.spec, game_of(edition).facts(edition)).choosers,
                               [](const Chooser& chooser) { return chooser.program.corrects_decimals; });
  } catch (const InputError&) {
    return false;  // it is refused where its place can be named
  }
}

unsigned corrections_missed_by(const JsonReader& setup, Study (*stored_study)(const JsonReader&)) {
  if (!setup.has("edition") || !setup.has("lineup") || setup.has("corrections")) return 0;
  try {
    const MatchSetup match = read_stored_match(setup);
    const bool may_vary =
        stored_study != nullptr && (match.edition->has_own_rules || setup.has("b") || setup.has("metric"));
    return may_vary ? corrections_met_by(stored_study(setup)) : corrections_met_by(match);
  } catch (const InputError&) {
    return 0;  // a result that cannot be played again may still be read
  }
}

}  // namespace

unsigned corrections_met_by(const MatchSetup& match) {
  const auto corrects = [&](const StrategySource& source) { return corrects_decimals(source, *match.edition); };
  return match.edition->spec->corrections | (match.dealt || match.is_experiment() ? kExperimentsCorrected : 0U) |
         (std::ranges::any_of(match.lineup, corrects) ? kDecimalsCorrected : 0U);
}

// A sweep may have thousands of jobs, which differ only in their numbers, so a spread of them stands for all.
unsigned corrections_met_by(const Study& study) {
  constexpr std::size_t kMostJobs = 16;
  const std::size_t count = std::min(study.jobs.size(), kMostJobs);
  unsigned corrections = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t job = index < count / 2 ? index : (index + 1) * study.jobs.size() / count - 1;
    for (const MatchSetup& arm : study.jobs[job].arms()) corrections |= corrections_met_by(arm);
  }
  return corrections;
}

unsigned corrections_in(const Json& setup, const char* key) {
  unsigned corrections = 0;
  for (const CorrectionWords& correction : kCorrections) {
    if (setup.contains(key) && std::count(setup[key].begin(), setup[key].end(), Json(correction.name)) > 0)
      corrections |= correction.bit;
  }
  return corrections;
}

void record_corrections(Json& setup, unsigned corrections, const char* key) {
  setup.erase(key);
  for (const CorrectionWords& correction : kCorrections) {
    if ((corrections & correction.bit) != 0) setup[key].push_back(correction.name);
  }
}

std::string before_corrections(unsigned corrections) {
  std::vector<std::string_view> rules;
  for (const CorrectionWords& correction : kCorrections) {
    if ((corrections & correction.bit) != 0) rules.emplace_back(correction.rule);
  }
  return fmt::format("before the rules were corrected so that {}", fmt::join(rules, ", and "));
}

std::string corrections_warning(const JsonReader& setup, Study (*stored_study)(const JsonReader&)) {
  if (const unsigned since = corrections_in(setup.json(), "corrected_since"); since != 0) {
    return fmt::format("The saved result was played {}. This replay follows today's rules, so it may be another game.",
                       before_corrections(since));
  }
  const unsigned missed = corrections_missed_by(setup, stored_study);
  if (missed == 0) return "";
  return fmt::format("These games were played {}. A new run may give other figures.", before_corrections(missed));
}

}  // namespace lifesim
