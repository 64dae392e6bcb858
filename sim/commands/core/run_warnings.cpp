#include "sim/commands/core/run_warnings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/analysis/learning/learned.h"
#include "sim/input/json/given_files.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/text/messages.h"

namespace lifesim {
namespace {

// The --set words that lead from `base` to an edition that was made from it.
std::vector<std::string> set_words(const Edition& base, const Edition& edition) {
  const auto word = [](const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); };
  const Json earlier = base.provenance.value("changes", Json::array());
  std::vector<std::string> words;
  for (const Json& change : edition.provenance.value("changes", Json::array())) {
    if (!change.contains("path") || !change.contains("to") || std::ranges::count(earlier, change) > 0) continue;
    std::vector<std::string> items;
    for (const Json& item : change["to"]) items.push_back(word(item));  // a single value is a list of one
    words.push_back(fmt::format("{}={}", word(change["path"]), fmt::join(items, "|")));
  }
  return words;
}

// An edition does not know where it came from, so each input is tried until one gives its hash.
std::string edition_options(const Edition& edition, const Options& options) {
  std::vector<std::string> sources{options.text("edition"), options.text("edition-b"), edition.name};
  for (const std::filesystem::path& file : *options.folder.files_read)
    sources.insert(sources.end(), {file.string(), file.parent_path().string()});
  for (const std::string& source : sources) {
    std::error_code ignored;
    if (source.empty() || std::filesystem::is_other(source, ignored)) continue;  // a pipe cannot be read twice
    try {
      const Edition base = load_edition(source);
      const std::vector<std::string> words = set_words(base, edition);
      if (change_edition(base, words).hash != edition.hash) continue;
      std::string text = "--edition " + shell_word(source);
      for (const std::string& word : words) text += " --set " + shell_word(word);
      return text;
    } catch (const InputError&) {
      continue;
    }
  }
  throw InputError("no input gives this edition");
}

// Its name, with an override for whatever the command has changed in it.
std::string strategy_word(const StrategySource& strategy, const Edition& edition, const InputFolder& folder) {
  const std::filesystem::path file = folder.path / split_overrides(strategy.name).front();
  std::string word = is_input_file(file) ? (folder.path / strategy.name).string() : strategy.name;
  const Learner from_cache = [](const Edition& learned_on) {
    return learned_strategy(learned_on, []() -> Runner& { throw InputError("a message is not worth learning for"); });
  };
  const StrategySource named = load_strategy(word, edition, {}, from_cache);
  const StrategySource played = fitted_to(*edition.spec, strategy);
  for (const Parameter& parameter : played.parameters) {
    const int index = index_by_name(named.parameters, parameter.name);
    if (index < 0 || named.parameters[index].value != parameter.value)
      word += fmt::format(":{}={}", parameter.name, parameter.value);
  }
  for (std::size_t decision = 0; decision < played.rules.size(); ++decision) {
    if (played.rules[decision].callback) throw InputError("no option gives a rule in code");
    if (played.rules[decision].text != named.rules[decision].text)
      word += fmt::format(":{}={}", played.decisions[decision], played.rules[decision].text);
  }
  load_strategy(word, edition, {}, from_cache);
  return word;
}

// Empty for a game that replay's options cannot set up, such as one from a position.
std::string replay_command_line(const MatchSetup& match, std::uint64_t game, const Options& options) {
  if (match.start || match.dealt || match.is_experiment() || match.seating == Seating::lexicographic) return "";
  try {
    std::vector<std::string> lineup;
    lineup.reserve(match.lineup.size());
    for (const StrategySource& strategy : match.lineup)
      lineup.push_back(strategy_word(strategy, *match.edition, options.folder));
    return fmt::format("lifesim replay {} --lineup {} --seating {} --seed {} --game {}",
                       edition_options(*match.edition, options), shell_word(fmt::format("{}", fmt::join(lineup, ","))),
                       seating_names()[static_cast<int>(match.seating)], match.seed, game);
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

std::string unfinished_message(const UnfinishedGame& unfinished, const Options& options) {
  const std::string games = with_commas(static_cast<std::int64_t>(unfinished.games));
  const std::string count = unfinished.unfinished < unfinished.games
                                ? fmt::format("{} of {} games did not finish",
                                              with_commas(static_cast<std::int64_t>(unfinished.unfinished)), games)
                                : fmt::format("none of {} games finished{}", games,
                                              unfinished.cut_short ? ", so no more like them were played" : "");
  const std::string replay = replay_command_line(unfinished.match, unfinished.game, options);
  return fmt::format("{}: {}. Game {} {}. {}", unfinished.match.edition->name, count, unfinished.game, unfinished.cause,
                     replay.empty() ? fmt::format("Its seed is {}.", unfinished.match.seed) : "To watch it: " + replay);
}

std::vector<std::string> warnings_from_play(const Runner& runner, const Options& options) {
  std::vector<std::string> warnings;
  // An audit's experiments change the edition too, but the user has not asked for those editions.
  if (options.has("vary") || options.has("boards") || options.has("goals")) {
    for (const auto& [name, learned_on] : runner.off_edition())
      warnings.push_back(off_edition_warning(name, learned_on));
  }
  for (const std::optional<UnfinishedGame>& unfinished : {runner.never_finishing(), runner.circle()}) {
    if (unfinished) warnings.push_back(unfinished_message(*unfinished, options));
  }
  return warnings;
}

}  // namespace lifesim
