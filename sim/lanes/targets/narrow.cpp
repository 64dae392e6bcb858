// Four lanes, with whichever 128-bit instructions the architecture has.
#include "sim/lanes/targets/target.h"

#if defined(__x86_64__)
#define HWY_BASELINE_TARGETS (HWY_SCALAR | HWY_SSE4)
#include "sim/lanes/targets/compiled.h"

const lifesim::lanes::Target* lifesim::lanes::narrow_target() {
  static constexpr Target kTarget = N_SSE4::compiled_target("SSE4");
  return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt") ? &kTarget : nullptr;
}
#elif defined(__aarch64__)
#define HWY_BASELINE_TARGETS (HWY_SCALAR | HWY_NEON)
#include "sim/lanes/targets/compiled.h"

const lifesim::lanes::Target* lifesim::lanes::narrow_target() {
  static constexpr Target kTarget = N_NEON::compiled_target("NEON");
  return &kTarget;
}
#elif defined(__wasm_simd128__)
#include "sim/lanes/targets/compiled.h"

const lifesim::lanes::Target* lifesim::lanes::narrow_target() {
  static constexpr Target kTarget = N_WASM::compiled_target("WASM");
  return &kTarget;
}
#else
const lifesim::lanes::Target* lifesim::lanes::narrow_target() { return nullptr; }
#endif
