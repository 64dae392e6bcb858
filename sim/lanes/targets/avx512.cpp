#include "sim/lanes/targets/target.h"

#if defined(__x86_64__) && !defined(LIFESIM_WITHOUT_AVX512)
#define HWY_BASELINE_TARGETS (HWY_SCALAR | HWY_AVX3)
#include "sim/lanes/targets/compiled.h"

const lifesim::lanes::Target* lifesim::lanes::avx512_target() {
  static constexpr Target kTarget = N_AVX3::compiled_target("AVX-512");
  return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                 __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")
             ? &kTarget
             : nullptr;
}
#else
const lifesim::lanes::Target* lifesim::lanes::avx512_target() { return nullptr; }
#endif
