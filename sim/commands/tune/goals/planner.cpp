#include "sim/commands/tune/goals/planner.h"

#include <algorithm>
#include <cmath>

namespace lifesim {
namespace {

class Annealer {
 public:
  Annealer(const PlanRequest& request, SearchLuck& luck)
      : request_(request), luck_(luck), now_(request.from), trial_(now_.readings), best_(now_.setting) {
    for (std::size_t dial = 0; dial < best_.size(); ++dial) {
      if (best_[dial] != request.dials.all[dial].start || request.forecast.moves(dial, request.aims))
        live_.push_back(dial);
    }
    go_to(best_);
    best_price_ = cost_ + miss_.price();
  }

  const Setting& best() const { return best_; }

  // The aims weigh more and more, up to `last_weight`, so the changes that do most come first.
  void anneal(const Setting& from, double last_weight) {
    constexpr double kFirstHeat = 0.3;
    constexpr double kLastHeat = 0.01;
    if (live_.empty()) return;
    go_to(from);
    const int moves = std::min(1'500 * static_cast<int>(live_.size()), 60'000);
    for (int move = 0; move < moves; ++move) {
      const double done = static_cast<double>(move) / moves;
      const double heat = kFirstHeat * std::pow(kLastHeat / kFirstHeat, done);
      const double chance = static_cast<double>((luck_() >> 11) + 1) * 0x1p-53;
      const std::size_t dial = live_[luck_() % live_.size()];
      try_move(dial, some_rung(dial), std::pow(last_weight, std::min(1.0, 1.6 * done)), -heat * std::log(chance));
    }
  }

  // Until no move of one dial is better.
  void polish() {
    for (double before = best_price_ + 1; best_price_ < before - 1e-9;) {
      before = best_price_;
      for (const std::size_t dial : live_) {
        go_to(best_);
        for (int rung = request_.open[dial].first; rung <= request_.open[dial].last; ++rung)
          try_move(dial, rung, Miss::kWeight, 0);
      }
    }
  }

 private:
  double cost_of(std::size_t index, int rung) const {
    const Dial& dial = request_.dials.all[index];
    const int from = request_.from.setting[index];
    const double way = std::abs(rung - from) / static_cast<double>(dial.size());
    return dial.rungs[rung].cost + (rung == from ? 0 : request_.wariness * (0.3 + way));
  }

  void go_to(const Setting& setting) {
    now_ = {setting, request_.forecast.at(setting, request_.from)};
    miss_ = Miss(request_.aims, now_.readings);
    cost_ = 0;
    for (std::size_t dial = 0; dial < setting.size(); ++dial) cost_ += cost_of(dial, setting[dial]);
  }

  int some_rung(std::size_t dial) {
    const RungSpan& open = request_.open[dial];
    const int kind = pick_between(luck_, 0, 7);
    if (kind == 0) return std::clamp(request_.dials.all[dial].start, open.first, open.last);
    if (kind == 1) return request_.from.setting[dial];
    const int reach = kind == 2 ? 1 : (kind <= 4 ? 10 : open.last);
    const int rung = now_.setting[dial];
    return pick_between(luck_, std::max(open.first, rung - reach), std::min(open.last, rung + reach));
  }

  // Takes the move unless it is worse by `slack` or more.
  void try_move(std::size_t dial, int rung, double weight, double slack) {
    if (rung == now_.setting[dial]) return;
    const double cost = cost_ + cost_of(dial, rung) - cost_of(dial, now_.setting[dial]);
    const double* const gained = request_.forecast.effect(dial, rung).data();
    const double* const lost = request_.forecast.effect(dial, now_.setting[dial]).data();
    const double* const readings = now_.readings.data();
    double* const trial = trial_.data();
    for (std::size_t index = trial_.size(); index-- > 0;) trial[index] = readings[index] + gained[index] - lost[index];
    const Miss miss(request_.aims, trial_);
    if (cost + miss.price() < best_price_) {
      best_price_ = cost + miss.price();
      best_ = now_.setting;
      best_[dial] = rung;
    }
    if (cost + weight * miss.penalty >= cost_ + weight * miss_.penalty + slack) return;
    now_.setting[dial] = rung;
    now_.readings.swap(trial_);
    miss_ = miss;
    cost_ = cost;
  }

  const PlanRequest& request_;
  SearchLuck& luck_;
  std::vector<std::size_t> live_;
  Sighting now_;
  Readings trial_;
  Miss miss_{request_.aims, now_.readings};
  double cost_ = 0;
  Setting best_;
  double best_price_ = 0;
};

}  // namespace

Setting plan_setting(const PlanRequest& request, SearchLuck& luck) {
  Annealer annealer(request, luck);
  annealer.anneal(request.from.setting, Miss::kWeight);
  // A goal may need many changes, of which none is worth its cost alone.
  annealer.anneal(request.from.setting, 20 * Miss::kWeight);
  annealer.polish();
  return annealer.best();
}

}  // namespace lifesim
