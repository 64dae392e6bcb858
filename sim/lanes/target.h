// The lane engine as compiled for one instruction set.
#pragma once

#include "sim/lanes/classic_plan.h"
#include "sim/lanes/spongebob_plan.h"
#include "sim/lanes/trouble_plan.h"

namespace lifesim::lanes {

// Plays 1 to kGamesPerBatch games, whose numbers differ only in their low 32 bits.
template <class Plan>
using PlayBatch = void (*)(const Plan& plan, std::uint64_t first, std::span<Outcome> outcomes);

struct Target {
  const char* name = "none";
  PlayBatch<spongebob::LanePlan> play_spongebob = nullptr;
  PlayBatch<classic::LanePlan> play_classic = nullptr;
  PlayBatch<trouble::LanePlan> play_trouble = nullptr;
};

// Each is null unless both this build and this processor have it.
const Target* avx512_target();
const Target* avx2_target();
const Target* narrow_target();

}  // namespace lifesim::lanes
