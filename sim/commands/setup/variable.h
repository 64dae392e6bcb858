// Something that --vary changes: an edition value, a factor on some, the number of players, or a setting of a player's
// strategy.
#pragma once

#include <set>

#include "sim/commands/setup/options.h"
#include "sim/text/number_words.h"

namespace lifesim {

// PATH=VALUES, split. A path that scales keeps its closing *.
struct Variable {
  explicit Variable(const std::string& typed);

  std::string word;
  std::string path;
  std::string values;

  bool scales() const { return path.ends_with('*'); }
  bool counts_players() const { return path == "players"; }
  // Whether the path is a --set path, as against players.N.SETTING or a bare parameter.
  bool is_in_edition() const;
  // An edition's numbers are, but for one of its `values` whose range is written with decimals.
  bool is_whole() const;
  [[noreturn]] void refuse(std::string_view problem, std::string_view fix) const;

  // FROM..TO, which must rise.
  std::pair<double, double> bounds() const;
  // A list, or FROM..TO with an optional :STEP. Without one there are about ten steps.
  std::vector<std::string> points() const;
  void apply(const std::string& value, MatchSetup& match) const;
  // Each value that the path names, with * spelt out. None for a path that is not valid in this match.
  std::set<std::string> places(const MatchSetup& match) const;
};

// Refuses a --vary that can have no effect: one that later ones overwrite, or a factor on nothing but zeros.
void refuse_idle_variables(const std::vector<std::string>& vary, const MatchSetup& match);
// Warns of each --set and each override in the lineup that a --vary replaces. `outcome` says what becomes of it.
void warn_of_replaced_settings(Options& options, const MatchSetup& match, std::string_view outcome);

// As change_edition, with any fault laid at --vary.
EditionPtr varied_edition(const Edition& edition, const std::vector<std::string>& changes);

}  // namespace lifesim
