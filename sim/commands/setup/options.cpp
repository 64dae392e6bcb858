#include "sim/commands/setup/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/core/errors.h"
#include "sim/analysis/experiments/probe.h"
#include "sim/input/strategies/strategy_words.h"
#include "sim/run/workers.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {

std::vector<std::string> Options::all(const std::string& name) const {
  return has(name) ? values.at(name) : std::vector<std::string>{};
}

std::string Options::text(const std::string& name, const std::string& absent) const {
  return has(name) ? values.at(name).back() : absent;
}

std::vector<std::string> Options::list(const std::string& name, const std::string& absent) const {
  std::vector<std::string> items = split_list(text(name, absent));
  if (std::count(items.begin(), items.end(), "") > 0) {
    refuse("--" + name, items.size() == 1 ? "the list is empty" : "the list has an empty item",
           "Put one item between each two commas.");
  }
  return items;
}

std::uint64_t Options::count(const std::string& name, std::uint64_t absent, std::uint64_t least,
                             std::uint64_t most) const {
  return has(name) ? parse_count(text(name), "--" + name, least, most) : absent;
}

int Options::choice(const std::string& name, const std::vector<std::string>& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text(name, choices.front()));
  if (found == choices.end())
    refuse("--" + name, in_quotes(text(name)) + " is not known", suggest(text(name), choices));
  return static_cast<int>(found - choices.begin());
}

void Options::require(const std::string& name, std::string_view example) const {
  if (!has(name)) refuse("--" + name, "it is missing", fmt::format("Add it, as in --{} {}.", name, example));
}

void Options::forbid(const std::vector<std::string>& names, std::string_view when) const {
  for (const std::string& name : names) {
    if (has(name)) refuse("--" + name, fmt::format("it does not apply {}", when), "Leave it out.");
  }
}

void Options::warn(const std::string& warning) {
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

EditionPtr Options::edition(const std::string& source, const std::vector<std::string>& changes,
                            const std::vector<std::string>& on_top) {
  const auto known = editions.find(source);
  if (known != editions.end() && changes.empty() && on_top.empty()) return known->second;
  auto loaded = std::make_shared<const Edition>(known == editions.end()
                                                    ? load_edition(source, changes, folder, on_top)
                                                    : change_edition(change_edition(*known->second, changes), on_top));
  for (const std::string& warning : loaded->warnings) warn(warning);
  return loaded;
}

std::vector<StrategySource> Options::strategies(const std::vector<std::string>& names, const Edition& edition) {
  std::vector<StrategySource> sources;
  sources.reserve(names.size());
  for (const std::string& name : names) {
    const auto own = coded.find(name);
    sources.push_back(own != coded.end() ? own->second(edition, folder)
                                         : load_strategy(name, edition, folder, learner));
    const std::optional<LearnedOn>& learned_on = sources.back().learned_on;
    if (learned_on && learned_on->hash != edition.hash)
      warn(off_edition_warning(sources.back().name, learned_on->edition));
  }
  return sources;
}

std::vector<int> Options::table_sizes(const Edition& edition) const {
  const int most = max_players(edition);
  if (most < 2) refuse(edition.name, "it seats one player", "Raise rules.max_players.");
  std::set<int> sizes;
  for (const std::string& item : list("players", fmt::format("2..{}", most))) {
    const std::size_t dots = item.find("..");
    const std::uint64_t from = parse_count(item.substr(0, dots), "--players", 2, most);
    const std::uint64_t to =
        dots == std::string::npos ? from : parse_count(item.substr(dots + 2), "--players", from, most);
    for (std::uint64_t size = from; size <= to; ++size) sizes.insert(static_cast<int>(size));
  }
  return {sizes.begin(), sizes.end()};
}

MatchSetup Options::unseated_match() {
  return {.edition = edition(), .seating = static_cast<Seating>(choice("seating", seating_names())), .seed = seed()};
}

MatchSetup Options::match() {
  MatchSetup setup = unseated_match();
  const std::vector<std::string> names = has("lineup") ? list("lineup", "") : default_lineup(*setup.edition);
  check_player_count(names.size(), *setup.edition, "--lineup");
  setup.lineup = strategies(names, *setup.edition);
  check_lineup(setup, "--lineup");
  return setup;
}

std::uint64_t Options::seed() const { return count("seed", 1, 0, std::numeric_limits<std::uint64_t>::max()); }

int Options::threads() const {
  constexpr int kMostThreads = 1024;
  return static_cast<int>(count("threads", allowed_cores(), 1, kMostThreads));
}

std::uint64_t Options::games(std::uint64_t absent) const { return count("games", absent, 1, kMaxGames); }

RunLength Options::run_length() const {
  constexpr std::uint64_t kDefaultCap = 100'000'000;
  if (!has("precision")) return {games()};
  const double precision = parse_real(text("precision"), "--precision");
  if (precision <= 0 || precision >= 0.5) {
    refuse("--precision", in_quotes(text("precision")) + " is not between 0 and 0.5",
           "Give a share, as in 0.005, or a percentage, as in 0.5%.");
  }
  return {games(kDefaultCap), precision};
}

std::string off_edition_warning(const std::string& strategy, const std::string& learned_on) {
  return fmt::format(
      "{} was learned on {}, whose rules, board or cards differ from these, so it may play worse here. "
      "`lifesim learn` fits a strategy to this edition.",
      in_quotes(split_overrides(strategy).front()), in_quotes(learned_on));
}

std::string strongest_for(const Edition& edition) {
  return master_of(edition) ? "master" : std::string(edition.spec->strong_strategy);
}

std::vector<std::string> rivals_of(const Options& options, const Edition& edition) {
  const std::vector<std::string> usual = default_lineup(edition);
  if (!options.has("against")) return {usual.begin() + 1, usual.end()};
  std::vector<std::string> rivals = options.list("against", "");
  check_player_count(rivals.size() + 1, edition, "--against");
  return rivals;
}

MatchSetup match_for(const std::string& metric, Options& options) {
  return options.has("lineup") ? options.match() : audited_match(metric, options.match(), options.learner);
}

}  // namespace lifesim
