#include "sim/stats/mean.h"

#include <algorithm>
#include <array>

namespace lifesim {
namespace {

// The sum of squared deviations from the mean. Taking it about a whole number near the mean, modulo 2^192, keeps it
// exact where squares - sum^2 / games in floating point would cancel to noise.
long double squared_deviations(const Moments& moments, std::uint64_t games) {
  const Int128 centre = moments.sum / static_cast<Int128>(games);
  const Int128 rest = moments.sum % static_cast<Int128>(games);
  // squares about the centre = squares - centre * (sum + rest), and the two factors have the same sign.
  const auto magnitude = [](Int128 value) {
    return value < 0 ? Uint128{0} - static_cast<Uint128>(value) : static_cast<Uint128>(value);
  };
  const auto small = static_cast<std::uint64_t>(magnitude(centre));
  const Uint128 large = magnitude(moments.sum) + magnitude(rest);
  const Uint128 low = Uint128{small} * static_cast<std::uint64_t>(large);
  const Uint128 high = Uint128{small} * static_cast<std::uint64_t>(large >> 64) + (low >> 64);
  const Uint128 product = high << 64 | static_cast<std::uint64_t>(low);
  const std::uint64_t carry =
      moments.squares_carry - static_cast<std::uint64_t>(high >> 64) - (moments.squares < product);
  const long double about_centre =
      static_cast<long double>(carry) * 0x1p128L + static_cast<long double>(moments.squares - product);
  const auto off_centre = static_cast<long double>(rest);
  return std::max(0.0L, about_centre - off_centre * off_centre / static_cast<long double>(games));
}

}  // namespace

Mean operator+(const Mean& a, const Mean& b) { return {a.value + b.value, a.variance + b.variance, a.games + b.games}; }

Mean mean_of(const Moments& moments, std::uint64_t games, int unit) {
  const std::array<Stratum, 1> all{{{games, moments}}};
  return mean_of(all, false, unit);
}

Mean mean_of(std::span<const Stratum> strata, bool fixed_by_design, int unit) {
  Stratum all;
  long double within = 0;
  std::uint64_t used = 0;
  for (const Stratum& stratum : strata) {
    if (stratum.games == 0) continue;
    all.games += stratum.games;
    all.moments += stratum.moments;
    within += squared_deviations(stratum.moments, stratum.games);
    fixed_by_design &= stratum.games > 1;
    ++used;
  }
  if (all.games == 0) return {};
  const auto games = static_cast<double>(all.games);
  Mean mean{static_cast<double>(all.moments.sum) / (games * unit), kUnknown, games};
  if (all.games == 1) return mean;
  const long double per_game = fixed_by_design ? within / static_cast<long double>(all.games - used)
                                               : squared_deviations(all.moments, all.games) / (games - 1);
  mean.variance = static_cast<double>(per_game) / (games * unit * unit);
  return mean;
}

Mean ratio_of(const Moments& taken, const Moments& passed, const Moments& both, std::uint64_t games) {
  const Mean top = mean_of(taken, games);
  const Mean rest = mean_of(passed, games);
  const Mean total = mean_of(both, games);
  if (!(total.value > 0)) return {};
  // The delta method, with the covariance recovered from the variance of the sum.
  const double ratio = top.value / total.value;
  const double covariance = (total.variance - top.variance - rest.variance) / 2;
  const double variance =
      (1 - ratio) * (1 - ratio) * top.variance + ratio * ratio * rest.variance - 2 * ratio * (1 - ratio) * covariance;
  return {ratio, variance < 0 ? 0 : variance / (total.value * total.value),
          std::min(total.games, static_cast<double>(both.sum))};
}

}  // namespace lifesim
