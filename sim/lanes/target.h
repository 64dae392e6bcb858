// The lane engine as compiled for one instruction set.
#pragma once

#include "sim/lanes/batch_order.h"
#include "sim/lanes/classic_plan.h"
#include "sim/lanes/spongebob_plan.h"
#include "sim/lanes/trouble_plan.h"

namespace lifesim::lanes {

template <class Plan>
using PlayBatch = void (*)(const Plan& plan, const BatchOrder& order);

// Words of luck, each from a block of its own. A word's number in its stream goes in, and the word comes out.
struct WantedWords {
  std::array<std::int32_t, kGamesPerBatch> games;  // from the first
  std::array<std::int32_t, kGamesPerBatch> moves;
  std::array<std::int32_t, kGamesPerBatch> streams;  // of their first parts
  std::array<std::uint32_t, kGamesPerBatch> words;
};
using DrawWords = void (*)(GameId first, WantedWords& wanted, int count);

struct Target {
  const char* name = "none";
  PlayBatch<spongebob::LanePlan> play_spongebob = nullptr;
  PlayBatch<classic::LanePlan> play_classic = nullptr;
  PlayBatch<trouble::LanePlan> play_trouble = nullptr;
  DrawWords draw_words = nullptr;
};

inline constexpr const char* kWithoutTarget = "this processor has none of the vector instructions that the lanes use";

// The fastest for an empty name. If there is none of the name, its functions are null.
const Target& target_named(std::string_view name);

// Each is null unless both this build and this processor have it.
const Target* avx512_target();
const Target* avx2_target();
const Target* narrow_target();

// Why the lanes cannot play these games, or nothing.
template <class Plan, class Rules>
std::string refuse_games(const Rules& rules, const LaneSetup& setup, PlayBatch<Plan> play_batch) {
  if (play_batch == nullptr) return kWithoutTarget;
  const std::string reason = refuse_lineup(setup.lineup);
  return reason.empty() ? Plan::refusal(rules) : reason;
}

}  // namespace lifesim::lanes
