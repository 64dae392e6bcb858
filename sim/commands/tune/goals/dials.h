// What tune --goals may change: each value, the settings open to it, and how large a change each one is.
#pragma once

#include "sim/commands/setup/options.h"

namespace lifesim {

struct Rung {
  double at = 0;                    // the value or the factor; for words, their place in the list
  double cost = 0;                  // 0 at the start, and about 1 for a change of a half
  std::vector<std::string> values;  // one for each path, as --set takes it
};

struct Dial {
  std::string name;
  std::vector<std::string> paths;  // several when a factor moves them together
  std::vector<Rung> rungs;         // rising
  int start = 0;
  bool numeric = true;

  int size() const { return static_cast<int>(rungs.size()); }
};

// The rung of each dial.
using Setting = std::vector<int>;

struct Dials {
  EditionPtr edition;
  std::vector<Dial> all;

  Setting start() const;
  double cost(const Setting& setting) const;
  // Null when the edition's rules do not allow those values together.
  EditionPtr edition_at(const Setting& setting) const;
};

// From --vary; without it, every number of the edition.
Dials read_dials(const EditionPtr& edition, Options& options);

}  // namespace lifesim
