// Which of a routine's variables and workings are still to be read, at each of its steps.
#pragma once

#include <bitset>
#include <utility>

#include "engine/track/own/rulebook.h"

namespace lifesim::lanes {

// A local is a variable, a working or one of these.
inline constexpr int kSetting = own::kMaxVariables + own::kFirstWorking + own::kMaxWorkings;
inline constexpr int kOptionCount = kSetting + 1;
using Locals = std::bitset<kOptionCount + 1>;

// The local that a slot is, or that it is found by. -1 for none.
int local_of(own::Slot slot);

// How many offers are open before each step.
std::vector<int> open_offers(const own::Routine& routine);

// Those that are live before each step, and after the last. A ledger needs the setting of each payment.
std::vector<Locals> live_locals(const own::Rulebook& book, const own::Routine& routine, bool recorded);

}  // namespace lifesim::lanes
