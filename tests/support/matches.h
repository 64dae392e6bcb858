#pragma once

#include <fstream>
#include <sstream>

#include "sim/games/match.h"
#include "sim/input/strategies/strategy_words.h"

namespace lifesim::test {

inline MatchSetup setup_of(Edition edition, const std::string& lineup, Seating seating = Seating::balanced) {
  MatchSetup setup{std::make_shared<Edition>(std::move(edition)), {}, seating};
  for (const std::string& word : split_list(lineup)) setup.lineup.push_back(load_strategy(word, *setup.edition->spec));
  return setup;
}

inline std::vector<Outcome> outcomes_of(const MatchSetup& setup, std::size_t games, Engine engine = Engine::automatic) {
  std::vector<Outcome> outcomes(games);
  make_match(setup, {engine})->play(0, outcomes);
  return outcomes;
}

// A file of the source tree.
inline std::string source_text(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(std::string(LIFESIM_SOURCE_DIR) + "/" + path).rdbuf();
  return text.str();
}

// The code blocks of a Markdown page that are marked as JSON.
inline std::vector<std::string> json_blocks(const std::string& page) {
  const std::string opening = "```json\n";
  std::vector<std::string> blocks;
  for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
    at += opening.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

}  // namespace lifesim::test
