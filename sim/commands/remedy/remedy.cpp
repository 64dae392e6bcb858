// Every lever is tried once at its far end. The likeliest few are then bisected, and judged on fresh games.
#include "sim/commands/remedy/remedy.h"

#include <algorithm>
#include <cmath>

#include "engine/core/errors.h"
#include "sim/input/editions/edition.h"
#include "sim/stats/intervals.h"

namespace lifesim {
namespace {

constexpr std::uint64_t kScreeningPart = 16;
constexpr std::uint64_t kBisectingPart = 4;
constexpr std::size_t kMostLeversBisected = 3;

struct LeverPoint {
  double step = 0;
  double gap = kUnknown;
};

struct ScreenedLever {
  Lever lever;
  double far_gap = 0;
  bool may_close = false;
  double cost = 0;
};

bool is_valid_tweak(const Edition& edition, const Tweak& tweak) {
  try {
    return !tweak.changes.empty() && change_edition(edition, tweak.changes).hash != edition.hash;
  } catch (const InputError&) {
    return false;
  }
}

void drop_invalid_steps(const Edition& edition, Lever& lever) {
  const auto is_valid = [&](double step) { return is_valid_tweak(edition, lever.at(step)); };
  if (is_valid(lever.steps.back())) return;
  lever.steps.erase(std::ranges::partition_point(lever.steps, is_valid), lever.steps.end());
}

class RemedyHunt {
 public:
  RemedyHunt(const Ailment& ailment, std::uint64_t games, std::uint64_t search_games, Runner& runner, RunExtras extras)
      : ailment_(ailment),
        before_(*ailment.size.value),
        games_(games),
        search_games_(search_games),
        runner_(runner),
        extras_(std::move(extras)) {}

  RemedySearch run() {
    std::vector<Lever> levers = levers_for(ailment_.contrast.edition(), ailment_.suspects);
    for (Lever& lever : levers) drop_invalid_steps(ailment_.contrast.edition(), lever);
    std::erase_if(levers, [](const Lever& lever) { return lever.steps.empty(); });
    RemedySearch search{.tried = levers.size()};
    for (const ScreenedLever& screened : likeliest(levers)) {
      const std::optional<Remedy> remedy = remedy_by(screened.lever);
      if (remedy && remedy->closes) return {remedy, search.tried};
      if (remedy && (!search.remedy || std::abs(*remedy->after.value) < std::abs(*search.remedy->after.value)))
        search.remedy = remedy;
    }
    return search;
  }

 private:
  std::uint64_t part_of_search(std::uint64_t part) const {
    constexpr std::uint64_t kSeatOrders = 24;
    return std::max<std::uint64_t>(1, search_games_ / part / kSeatOrders) * kSeatOrders;
  }

  // A change that makes a much longer or shorter game, or one that does not end, is no remedy.
  bool is_same_game(const GapReading& reading) const {
    return std::abs(reading.turns / as_it_stands_.turns - 1) < 0.2 &&
           reading.unfinished <= 2 * as_it_stands_.unfinished;
  }

  std::vector<ScreenedLever> likeliest(const std::vector<Lever>& levers) {
    std::vector<ContrastTrial> trials{{ailment_.contrast}};
    for (const Lever& lever : levers) trials.push_back({ailment_.contrast, lever.at(lever.steps.back()).changes});
    const std::vector<GapReading> readings = read_gaps(trials, 0, part_of_search(kScreeningPart), runner_, extras_);
    as_it_stands_ = readings.front();
    std::vector<ScreenedLever> found;
    for (std::size_t index = 0; index < levers.size(); ++index) {
      const Lever& lever = levers[index];
      const Mean& gap = readings[index + 1].gap;
      // Against the same few games as it stands, so that their luck does not pass for a cure.
      const double moved = as_it_stands_.gap.value - gap.value;
      const bool may_close =
          moved > before_ / 3 && std::min(before_ - moved, gap.value) < ailment_.tolerance + std::sqrt(gap.variance);
      if (!is_same_game(readings[index + 1]) || !(may_close || (lever.is_suspect && moved > before_ * 0.4))) continue;
      // In a straight line, how far it must move.
      const double part = std::min(1.0, before_ / moved);
      const double distance = lever.from == 0 ? part : part * std::abs(lever.steps.back() / lever.from - 1);
      found.push_back({lever, gap.value, may_close, lever.reluctance + std::min(distance, 2.0)});
    }
    std::ranges::stable_sort(found, {}, [](const ScreenedLever& screened) {
      return std::pair(!screened.may_close, screened.may_close ? screened.cost : screened.far_gap);
    });
    found.resize(std::min(found.size(), kMostLeversBisected));
    return found;
  }

  LeverPoint point_at(const Lever& lever, double step, std::uint64_t part = kBisectingPart) {
    const Tweak tweak = lever.at(step);
    if (tweak.changes.empty()) return {step, before_};
    if (!is_valid_tweak(ailment_.contrast.edition(), tweak)) return {step};
    const GapReading reading =
        read_gaps({{ailment_.contrast, tweak.changes}}, 0, part_of_search(part), runner_, extras_).front();
    return {step, is_same_game(reading) ? reading.gap.value : kUnknown};
  }

  // Narrows `near` and `far`, which is the last of the steps, to neighbours on either side of the aim.
  void bisect(const Lever& lever, const std::vector<double>& steps, double aim, LeverPoint& near, LeverPoint& far) {
    for (std::size_t low = 0, high = steps.size() - 1; low < high;) {
      const std::size_t middle = (low + high) / 2;
      const LeverPoint point = point_at(lever, steps[middle]);
      if (point.gap > aim) {
        near = point;
        low = middle + 1;
      } else {
        far = point;
        high = middle;
      }
    }
  }

  // A lever that can turn the gap round is aimed at none. One that only nears that would have to go all the way.
  double best_step(const Lever& lever) {
    LeverPoint near{lever.from, before_};
    LeverPoint far = point_at(lever, lever.steps.back());
    const double aim = far.gap < -ailment_.tolerance ? 0 : ailment_.tolerance / 2;
    if (!(far.gap < aim)) return far.step;
    const auto nearer = [&] {
      return near.step != lever.from && !(std::abs(far.gap - aim) <= std::abs(near.gap - aim)) ? near : far;
    };
    bisect(lever, lever.steps, aim, near, far);
    std::vector<double> steps = lever.steps;
    if (!(std::abs(nearer().gap - aim) < ailment_.tolerance / 2)) {
      const std::vector<double> finer = lever.finer_steps(near.step, far.step);
      steps.insert(std::ranges::find(steps, far.step), finer.begin(), finer.end() - 1);
      bisect(lever, finer, aim, near, far);
    }
    return polished(lever, steps, nearer().step, aim);
  }

  // The bisection's few games may leave it a step or two out, so it walks on with more.
  double polished(const Lever& lever, const std::vector<double>& steps, double start, double aim) {
    constexpr int kMostSteps = 2;
    std::ptrdiff_t index = std::ranges::find(steps, start) - steps.begin();
    LeverPoint best = point_at(lever, start, 1);
    for (int taken = 0; taken < kMostSteps && std::abs(best.gap - aim) > ailment_.tolerance / 2; ++taken) {
      index += best.gap > aim ? 1 : -1;
      if (index < 0 || index >= std::ssize(steps)) break;
      const LeverPoint next = point_at(lever, steps[index], 1);
      if (!(std::abs(next.gap - aim) < std::abs(best.gap - aim))) break;
      best = next;
    }
    return best.step;
  }

  // The judging plays more games than the search, so a near miss there shows where to aim again.
  std::optional<Remedy> remedy_by(const Lever& lever) {
    const double step = best_step(lever);
    std::optional<Remedy> first = judged(lever, step, games_);
    if (!first || first->closes || ailment_.spread_after) return first;
    const double aim = std::lerp(lever.from, step, before_ / (before_ - *first->after.value));
    std::vector<double> steps = lever.finer_steps(lever.from, lever.steps.back());
    steps.insert(steps.begin(), lever.steps.begin(), lever.steps.end());
    const double next = std::ranges::min(steps, {}, [&](double each) { return std::abs(each - aim); });
    if (next == step) return first;
    const std::optional<Remedy> second = judged(lever, next, 2 * games_);
    return second ? second : first;
  }

  std::optional<Remedy> judged(const Lever& lever, double step, std::uint64_t first_game) {
    Remedy remedy{lever.at(step)};
    if (runner_.stopped() || !is_valid_tweak(ailment_.contrast.edition(), remedy.tweak)) return {};
    const std::vector<std::string>& changes = remedy.tweak.changes;
    const GapReading fresh = read_gaps({{ailment_.contrast, changes}}, first_game, games_, runner_, extras_).front();
    if (!is_same_game(fresh) || fresh.gap.value > std::max(before_ / 2, ailment_.tolerance)) return {};
    remedy.after = ailment_.spread_after ? ailment_.spread_after(changes, first_game, games_, runner_, extras_)
                                         : estimate_share_difference(fresh.gap);
    if (runner_.stopped() || !remedy.after.se) return {};
    const double left = std::abs(*remedy.after.value);
    const double noise = std::hypot(*remedy.after.se, ailment_.size.se.value_or(0));
    if (before_ - left < normal_critical_value(kUsualAlpha) * noise) return {};
    // With few games, a gap that can no longer be told from none is as closed as they can show.
    const bool is_gone = *remedy.after.low <= 0 && *remedy.after.high >= 0 && left < before_ / 4;
    remedy.closes = left < ailment_.tolerance || is_gone;
    if (remedy.closes || (lever.is_suspect && left <= before_ / 2)) return remedy;
    return {};
  }

  const Ailment& ailment_;
  double before_;
  std::uint64_t games_;
  std::uint64_t search_games_;
  Runner& runner_;
  RunExtras extras_;
  GapReading as_it_stands_;
};

}  // namespace

RemedySearch find_remedy(const Ailment& ailment, std::uint64_t games, std::uint64_t search_games, Runner& runner,
                         const RunExtras& extras) {
  return RemedyHunt(ailment, games, search_games, runner, extras).run();
}

}  // namespace lifesim
