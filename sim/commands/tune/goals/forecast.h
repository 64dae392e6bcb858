// What the search believes of the game: each rung of each dial moves each reading by so much, and the moves add up.
#pragma once

#include "sim/commands/tune/goals/aim.h"
#include "sim/commands/tune/goals/dials.h"

namespace lifesim {

// The rungs of one dial from `first` to `last`.
struct RungSpan {
  std::size_t dial = 0;
  int first = 0;
  int last = 0;
};

// A setting and what was read there.
struct Sighting {
  Setting setting;
  Readings readings;
};

class Forecast {
 public:
  // It knows of no effect at first. The dials must outlive it.
  Forecast(const Dials& dials, std::size_t readings);

  const Readings& effect(std::size_t dial, int rung) const { return effects_[dial][rung]; }
  bool moves(std::size_t dial, const std::vector<Aim>& aims) const;
  Readings at(const Setting& setting, const Sighting& from) const;

  // The numbers that `fit` must find for each reading.
  std::size_t terms(const std::vector<RungSpan>& spans) const;
  // Corrects the effects by regression on what they failed to foresee. Those of a group played the same games, and all
  // lie within the spans. Beyond a span the effects keep their shape.
  void fit(const std::vector<RungSpan>& spans, const std::vector<std::vector<Sighting>>& groups);
  // Lays a clear surprise on the way between two sightings at the dials that were expected to matter.
  void learn(const Sighting& from, const Sighting& to, const std::vector<Aim>& aims);

 private:
  std::vector<double> terms_at(const RungSpan& span, int rung, std::size_t spans) const;

  const Dials* dials_;
  std::vector<std::vector<Readings>> effects_;
};

}  // namespace lifesim
