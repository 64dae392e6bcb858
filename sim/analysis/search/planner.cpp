#include "sim/analysis/search/planner.h"

#include <algorithm>
#include <cmath>

namespace lifesim::search {
namespace {

class Annealer {
 public:
  Annealer(const PlanRequest& request, Random& random)
      : request_(request), random_(random), now_(request.from), trial_(now_.readings), best_(now_.setting) {
    for (std::size_t parameter = 0; parameter < best_.size(); ++parameter) {
      if (best_[parameter] != request.space.parameters[parameter].start ||
          request.surrogate.moves(parameter, request.objectives))
        live_.push_back(parameter);
    }
    go_to(best_);
    best_price_ = cost_ + loss_.price();
  }

  const Setting& best() const { return best_; }

  // The objectives weigh more and more, up to `last_weight`, so the changes that do most come first.
  void anneal(const Setting& from, double last_weight) {
    constexpr double kFirstHeat = 0.3;
    constexpr double kLastHeat = 0.01;
    if (live_.empty()) return;
    go_to(from);
    const int moves = std::min(1'500 * static_cast<int>(live_.size()), 60'000);
    for (int move = 0; move < moves; ++move) {
      const double done = static_cast<double>(move) / moves;
      const double heat = kFirstHeat * std::pow(kLastHeat / kFirstHeat, done);
      const double chance = static_cast<double>((random_() >> 11) + 1) * 0x1p-53;
      const std::size_t parameter = live_[random_() % live_.size()];
      try_move(parameter, some_level(parameter), std::pow(last_weight, std::min(1.0, 1.6 * done)),
               -heat * std::log(chance));
    }
  }

  // Until no move of one parameter is better.
  void polish() {
    for (double before = best_price_ + 1; best_price_ < before - 1e-9;) {
      before = best_price_;
      for (const std::size_t parameter : live_) {
        go_to(best_);
        for (int level = request_.open[parameter].first; level <= request_.open[parameter].last; ++level)
          try_move(parameter, level, Loss::kWeight, 0);
      }
    }
  }

 private:
  double cost_of(std::size_t index, int level) const {
    const Parameter& parameter = request_.space.parameters[index];
    const int from = request_.from.setting[index];
    const double way = std::abs(level - from) / static_cast<double>(parameter.size());
    return parameter.levels[level].cost + (level == from ? 0 : request_.wariness * (0.3 + way));
  }

  void go_to(const Setting& setting) {
    now_ = {setting, request_.surrogate.at(setting, request_.from)};
    loss_ = Loss(request_.objectives, now_.readings);
    cost_ = 0;
    for (std::size_t parameter = 0; parameter < setting.size(); ++parameter)
      cost_ += cost_of(parameter, setting[parameter]);
  }

  int some_level(std::size_t parameter) {
    const LevelSpan& open = request_.open[parameter];
    const int kind = pick_between(random_, 0, 7);
    if (kind == 0) return std::clamp(request_.space.parameters[parameter].start, open.first, open.last);
    if (kind == 1) return request_.from.setting[parameter];
    const int reach = kind == 2 ? 1 : (kind <= 4 ? 10 : open.last);
    const int level = now_.setting[parameter];
    return pick_between(random_, std::max(open.first, level - reach), std::min(open.last, level + reach));
  }

  // Takes the move unless it is worse by `slack` or more.
  void try_move(std::size_t parameter, int level, double weight, double slack) {
    if (level == now_.setting[parameter]) return;
    const double cost = cost_ + cost_of(parameter, level) - cost_of(parameter, now_.setting[parameter]);
    const double* const gained = request_.surrogate.effect(parameter, level).data();
    const double* const lost = request_.surrogate.effect(parameter, now_.setting[parameter]).data();
    const double* const readings = now_.readings.data();
    double* const trial = trial_.data();
    for (std::size_t index = trial_.size(); index-- > 0;) trial[index] = readings[index] + gained[index] - lost[index];
    const Loss loss(request_.objectives, trial_);
    if (cost + loss.price() < best_price_) {
      best_price_ = cost + loss.price();
      best_ = now_.setting;
      best_[parameter] = level;
    }
    if (cost + weight * loss.penalty >= cost_ + weight * loss_.penalty + slack) return;
    now_.setting[parameter] = level;
    now_.readings.swap(trial_);
    loss_ = loss;
    cost_ = cost;
  }

  const PlanRequest& request_;
  Random& random_;
  std::vector<std::size_t> live_;
  Sample now_;
  Readings trial_;
  Loss loss_{request_.objectives, now_.readings};
  double cost_ = 0;
  Setting best_;
  double best_price_ = 0;
};

}  // namespace

Setting plan_setting(const PlanRequest& request, Random& random) {
  Annealer annealer(request, random);
  annealer.anneal(request.from.setting, Loss::kWeight);
  // A goal may need many changes, of which none is worth its cost alone.
  annealer.anneal(request.from.setting, 20 * Loss::kWeight);
  annealer.polish();
  return annealer.best();
}

}  // namespace lifesim::search
