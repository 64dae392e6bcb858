// Something that --vary changes: an edition value, a factor on some, or a setting of a player's strategy.
#pragma once

#include "sim/commands/setup/options.h"

namespace lifesim {

// PATH=VALUES, split. A path that scales keeps its closing *.
struct Variable {
  explicit Variable(const std::string& typed);

  std::string word;
  std::string path;
  std::string values;

  bool scales() const { return path.ends_with('*'); }
  // Whether the path is a --set path, as against players.N.SETTING or a bare parameter.
  bool is_in_edition() const;
  [[noreturn]] void refuse(std::string_view problem, std::string_view mend) const;

  // FROM..TO, which must rise.
  std::pair<double, double> bounds() const;
  // A list, or FROM..TO with an optional :STEP. Without one there are about ten steps.
  std::vector<std::string> points() const;
  void apply(const std::string& value, MatchSetup& table) const;
};

// As change_edition, with any fault laid at --vary.
EditionPtr varied_edition(const Edition& edition, const std::vector<std::string>& changes);

// The shortest text for a number, without the noise of binary arithmetic.
std::string plain_number(double number);

}  // namespace lifesim
