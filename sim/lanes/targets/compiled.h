// Compiles the games for the Highway target that the including file names in HWY_BASELINE_TARGETS. Only code between
// HWY_BEFORE_NAMESPACE and HWY_AFTER_NAMESPACE uses that target's instructions, so the program runs on any processor.
#pragma once

#define HWY_COMPILE_ONLY_STATIC
#define HWY_IS_DEBUG_BUILD 0  // its assertions would need the library

#include "sim/lanes/blank/play.h"
#include "sim/lanes/classic/play.h"
#include "sim/lanes/spongebob/play.h"
#include "sim/lanes/targets/target.h"
#include "sim/lanes/trouble/play.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

template <class Play, class Plan>
void play_batch(const Plan& plan, const BatchOrder& order) {
  Play(plan, order).play(order);
}

constexpr Target compiled_target(const char* name) {
  return {name, play_batch<spongebob::HWY_NAMESPACE::Play>, play_batch<classic::HWY_NAMESPACE::Play>,
          play_batch<trouble::HWY_NAMESPACE::Play>, play_batch<blank::HWY_NAMESPACE::Play>};
}

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
