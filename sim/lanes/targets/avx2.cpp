#include "sim/lanes/targets/target.h"

#if defined(__x86_64__)
#define HWY_BASELINE_TARGETS (HWY_SCALAR | HWY_AVX2)
#include "sim/lanes/targets/compiled.h"

const lifesim::lanes::Target* lifesim::lanes::avx2_target() {
  static constexpr Target kTarget = N_AVX2::compiled_target("AVX2");
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                 __builtin_cpu_supports("fma")
             ? &kTarget
             : nullptr;
}
#else
const lifesim::lanes::Target* lifesim::lanes::avx2_target() { return nullptr; }
#endif
