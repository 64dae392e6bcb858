#include "sim/commands/tune/goals/forecast.h"

#include <algorithm>
#include <cmath>

#include "sim/stats/regression.h"

namespace lifesim {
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

// From 0 at one rung to 1 at the other, and level beyond.
double way_along(const Dial& dial, int from, int to, int rung) {
  if (!dial.numeric) return rung == to ? 1 : 0;
  return std::clamp((dial.rungs[rung].at - dial.rungs[from].at) / (dial.rungs[to].at - dial.rungs[from].at), 0.0, 1.0);
}

}  // namespace

Forecast::Forecast(const Dials& dials, std::size_t readings) : dials_(&dials) {
  for (const Dial& dial : dials.all) effects_.emplace_back(dial.size(), Readings(readings));
}

bool Forecast::moves(std::size_t dial, const std::vector<Aim>& aims) const {
  return std::ranges::any_of(effects_[dial], [&](const Readings& effect) {
    return std::ranges::any_of(aims, [&](const Aim& aim) {
      return !std::equal(effect.data() + aim.first, effect.data() + aim.end(), &effects_[dial].front()[aim.first]);
    });
  });
}

Readings Forecast::at(const Setting& setting, const Sighting& from) const {
  Readings readings = from.readings;
  for (std::size_t dial = 0; dial < setting.size(); ++dial) {
    for (std::size_t index = 0; index < readings.size() && setting[dial] != from.setting[dial]; ++index)
      readings[index] += effect(dial, setting[dial])[index] - effect(dial, from.setting[dial])[index];
  }
  return readings;
}

// A polynomial, which may bend more the fewer the dials are.
std::vector<double> Forecast::terms_at(const RungSpan& span, int rung, std::size_t spans) const {
  const Dial& dial = dials_->all[span.dial];
  const int steps = span.last - span.first;
  const int degree = spans <= 3 ? 3 : (spans <= 20 ? 2 : 1);
  std::vector<double> terms;
  for (int term = 1; term <= (dial.numeric ? std::min(degree, steps) : steps); ++term) {
    terms.push_back(dial.numeric ? std::pow(2 * way_along(dial, span.first, span.last, rung) - 1, term)
                                 : way_along(dial, span.first, span.first + term, rung));
  }
  return terms;
}

std::size_t Forecast::terms(const std::vector<RungSpan>& spans) const {
  std::size_t count = 0;
  for (const RungSpan& span : spans) count += terms_at(span, span.first, spans.size()).size();
  return count;
}

void Forecast::fit(const std::vector<RungSpan>& spans, const std::vector<std::vector<Sighting>>& groups) {
  constexpr double kClearEffect = 2.3;  // in standard errors
  Rows terms;
  Rows surprises;
  for (const std::vector<Sighting>& group : groups) {
    Rows group_terms;
    Rows group_surprises;
    for (const Sighting& sighting : group) {
      std::vector<double>& row = group_terms.emplace_back();
      for (const RungSpan& span : spans)
        std::ranges::copy(terms_at(span, sighting.setting[span.dial], spans.size()), std::back_inserter(row));
      group_surprises.push_back(at(group.front().setting, sighting));
    }
    append_centred(std::move(group_terms), terms);
    append_centred(std::move(group_surprises), surprises);
  }
  const SparseRegression regression(std::move(terms), groups.size());
  Rows coefficients;  // by reading
  for (std::size_t reading = 0; reading < surprises.front().size(); ++reading) {
    std::vector<double> column;
    for (const Readings& row : surprises) column.push_back(row[reading]);
    coefficients.push_back(regression.fit(column, kClearEffect));
  }
  std::size_t first_term = 0;
  for (const RungSpan& span : spans) {
    std::vector<double> of_rung;
    for (int rung = 0; rung < dials_->all[span.dial].size(); ++rung) {
      of_rung = terms_at(span, rung, spans.size());
      for (std::size_t reading = 0; reading < coefficients.size(); ++reading) {
        for (std::size_t term = 0; term < of_rung.size(); ++term)
          effects_[span.dial][rung][reading] += of_rung[term] * coefficients[reading][first_term + term];
      }
    }
    first_term += of_rung.size();
  }
}

void Forecast::learn(const Sighting& from, const Sighting& to, const std::vector<Aim>& aims) {
  const Readings expected = at(to.setting, from);
  for (const Aim& aim : aims) {
    for (std::size_t reading = aim.first; reading < aim.end(); ++reading) {
      const double surprise = to.readings[reading] - expected[reading];
      if (!(std::abs(surprise) > aim.margin)) continue;
      std::vector<std::pair<std::size_t, double>> blame;
      double all_blame = 0;
      for (std::size_t dial = 0; dial < effects_.size(); ++dial) {
        if (to.setting[dial] == from.setting[dial]) continue;
        const double moved = effect(dial, to.setting[dial])[reading] - effect(dial, from.setting[dial])[reading];
        all_blame += blame.emplace_back(dial, moved * moved + aim.margin * aim.margin / 16).second;
      }
      for (const auto& [dial, share] : blame) {
        for (int rung = 0; rung < dials_->all[dial].size(); ++rung) {
          effects_[dial][rung][reading] +=
              surprise * share / all_blame * way_along(dials_->all[dial], from.setting[dial], to.setting[dial], rung);
        }
      }
    }
  }
}

}  // namespace lifesim
