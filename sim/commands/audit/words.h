// How an audit speaks of what it measured.
#pragma once

#include "sim/analysis/balance/effects.h"

namespace lifesim {

// A test's stored name for a reader. It stays as it is when the edition has nothing of that name.
std::string plain_name(const Edition& edition, Topic topic, const std::string& subject, const std::string& name);
std::string plain_name(Side side);

// For sentences, which keep to one decimal and the wider side of an interval. A size has no sign, since the words
// around it give the direction: "2.1 pts ±0.3".
std::string wins_phrase(const Estimate& share);
std::string wins_phrase(const Mean& share);
std::string size_phrase(const Estimate& gap);
std::string size_phrase(const Mean& gap);
// "2.1 pts ±0.3 less"
std::string more_or_less(const Mean& difference);
// A sentence with its leading space; empty for what nearly always comes up.
std::string when_it_comes_up(const Mean& frequency);
// "about 1 game in 50", or "62% of games"
std::string how_often(double share, std::string_view thing);

}  // namespace lifesim
