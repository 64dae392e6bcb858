#include "sim/analysis/search/surrogate.h"

#include <algorithm>
#include <cmath>

#include "sim/stats/regression.h"

namespace lifesim::search {
namespace {

using Rows = std::vector<std::vector<double>>;

// A group's games have their own luck, which this takes out. A column with a gap says nothing.
void append_centred(Rows group, Rows& rows) {
  for (std::size_t column = 0; column < group.front().size(); ++column) {
    double mean = 0;
    for (const std::vector<double>& row : group) mean += row[column] / static_cast<double>(group.size());
    for (std::vector<double>& row : group) row[column] = std::isnan(mean) ? 0 : row[column] - mean;
  }
  std::ranges::move(group, std::back_inserter(rows));
}

// From 0 at one level to 1 at the other, and level beyond.
double way_along(const Parameter& parameter, int from, int to, int level) {
  if (!parameter.numeric) return level == to ? 1 : 0;
  return std::clamp((parameter.levels[level].value - parameter.levels[from].value) /
                        (parameter.levels[to].value - parameter.levels[from].value),
                    0.0, 1.0);
}

}  // namespace

Surrogate::Surrogate(const Space& space, std::size_t readings) : space_(&space) {
  for (const Parameter& parameter : space.parameters) effects_.emplace_back(parameter.size(), Readings(readings));
}

bool Surrogate::moves(std::size_t parameter, const std::vector<Objective>& objectives) const {
  return std::ranges::any_of(effects_[parameter], [&](const Readings& effect) {
    return std::ranges::any_of(objectives, [&](const Objective& objective) {
      return !std::equal(effect.data() + objective.first, effect.data() + objective.end(),
                         &effects_[parameter].front()[objective.first]);
    });
  });
}

Readings Surrogate::at(const Setting& setting, const Sample& from) const {
  Readings readings = from.readings;
  for (std::size_t parameter = 0; parameter < setting.size(); ++parameter) {
    for (std::size_t index = 0; index < readings.size() && setting[parameter] != from.setting[parameter]; ++index)
      readings[index] +=
          effect(parameter, setting[parameter])[index] - effect(parameter, from.setting[parameter])[index];
  }
  return readings;
}

// A polynomial, which may bend more the fewer the parameters are.
std::vector<double> Surrogate::terms_at(const LevelSpan& span, int level, std::size_t spans) const {
  const Parameter& parameter = space_->parameters[span.parameter];
  const int steps = span.last - span.first;
  const int degree = spans <= 3 ? 3 : (spans <= 20 ? 2 : 1);
  std::vector<double> terms;
  for (int term = 1; term <= (parameter.numeric ? std::min(degree, steps) : steps); ++term) {
    terms.push_back(parameter.numeric ? std::pow(2 * way_along(parameter, span.first, span.last, level) - 1, term)
                                      : way_along(parameter, span.first, span.first + term, level));
  }
  return terms;
}

std::size_t Surrogate::terms(const std::vector<LevelSpan>& spans) const {
  std::size_t count = 0;
  for (const LevelSpan& span : spans) count += terms_at(span, span.first, spans.size()).size();
  return count;
}

void Surrogate::fit(const std::vector<LevelSpan>& spans, const std::vector<std::vector<Sample>>& groups) {
  constexpr double kClearEffect = 2.3;  // in standard errors
  Rows terms;
  Rows residuals;
  for (const std::vector<Sample>& group : groups) {
    Rows group_terms;
    Rows group_residuals;
    for (const Sample& sample : group) {
      std::vector<double>& row = group_terms.emplace_back();
      for (const LevelSpan& span : spans)
        std::ranges::copy(terms_at(span, sample.setting[span.parameter], spans.size()), std::back_inserter(row));
      group_residuals.push_back(at(group.front().setting, sample));
    }
    append_centred(std::move(group_terms), terms);
    append_centred(std::move(group_residuals), residuals);
  }
  Regression regression(terms.front().size(), residuals.front().size(), static_cast<double>(groups.size()));
  for (std::size_t row = 0; row < terms.size(); ++row) regression.add(terms[row], residuals[row]);
  const Rows coefficients = regression.fit(kClearEffect);  // by reading
  std::size_t first_term = 0;
  for (const LevelSpan& span : spans) {
    std::vector<double> of_level;
    for (int level = 0; level < space_->parameters[span.parameter].size(); ++level) {
      of_level = terms_at(span, level, spans.size());
      for (std::size_t reading = 0; reading < coefficients.size(); ++reading) {
        for (std::size_t term = 0; term < of_level.size(); ++term)
          effects_[span.parameter][level][reading] += of_level[term] * coefficients[reading][first_term + term];
      }
    }
    first_term += of_level.size();
  }
}

void Surrogate::correct(const Sample& from, const Sample& to, const std::vector<Objective>& objectives) {
  const Readings expected = at(to.setting, from);
  for (const Objective& objective : objectives) {
    for (std::size_t reading = objective.first; reading < objective.end(); ++reading) {
      const double residual = to.readings[reading] - expected[reading];
      if (!(std::abs(residual) > objective.margin)) continue;
      std::vector<std::pair<std::size_t, double>> weights;
      double all_weights = 0;
      for (std::size_t parameter = 0; parameter < effects_.size(); ++parameter) {
        if (to.setting[parameter] == from.setting[parameter]) continue;
        const double moved =
            effect(parameter, to.setting[parameter])[reading] - effect(parameter, from.setting[parameter])[reading];
        all_weights += weights.emplace_back(parameter, moved * moved + objective.margin * objective.margin / 16).second;
      }
      for (const auto& [parameter, share] : weights) {
        for (int level = 0; level < space_->parameters[parameter].size(); ++level) {
          effects_[parameter][level][reading] +=
              residual * share / all_weights *
              way_along(space_->parameters[parameter], from.setting[parameter], to.setting[parameter], level);
        }
      }
    }
  }
}

}  // namespace lifesim::search
