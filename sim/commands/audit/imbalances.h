// An audit's gaps, and what is seldom used, in words.
#pragma once

#include "sim/analysis/balance/balance.h"

namespace lifesim {

struct GapWords {
  std::string label;  // "House cards"
  std::string title;  // as a fault
  std::string text;
  std::string brief;  // for the scorecard
  std::string measure = "the gap";
  std::string better;  // its two sides
  std::string worse;
};

GapWords words_for(const Gap& gap, const Balance& balance);

// A label, and a sentence.
std::pair<std::string, std::string> words_for(const SeldomUsed& part, const Edition& edition);

}  // namespace lifesim
