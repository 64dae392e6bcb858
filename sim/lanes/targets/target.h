// The lane engine as compiled for one instruction set.
#pragma once

#include "sim/lanes/batch_order.h"
#include "sim/lanes/plans/blank_plan.h"
#include "sim/lanes/plans/classic_plan.h"
#include "sim/lanes/plans/spongebob_plan.h"
#include "sim/lanes/plans/trouble_plan.h"

namespace lifesim::lanes {

template <class Plan>
using PlayBatch = void (*)(const Plan& plan, const BatchOrder& order);

struct Target {
  const char* name = "none";
  PlayBatch<spongebob::LanePlan> play_spongebob = nullptr;
  PlayBatch<classic::LanePlan> play_classic = nullptr;
  PlayBatch<trouble::LanePlan> play_trouble = nullptr;
  PlayBatch<blank::LanePlan> play_blank = nullptr;
};

// The fastest for an empty name. If there is none of the name, its functions are null.
const Target& target_named(std::string_view name);

// Each is null unless both this build and this processor have it.
const Target* avx512_target();
const Target* avx2_target();
const Target* narrow_target();

}  // namespace lifesim::lanes
