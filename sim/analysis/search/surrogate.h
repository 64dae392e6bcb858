// A surrogate model of the game: each level of each parameter moves each reading by so much, and the moves add up.
#pragma once

#include "sim/analysis/search/objective.h"
#include "sim/analysis/search/parameters.h"

namespace lifesim::search {

// The levels of one parameter from `first` to `last`.
struct LevelSpan {
  std::size_t parameter = 0;
  int first = 0;
  int last = 0;
};

// A setting and what was read there.
struct Sample {
  Setting setting;
  Readings readings;
};

class Surrogate {
 public:
  // It knows of no effect at first. The parameters must outlive it.
  Surrogate(const Space& space, std::size_t readings);

  const Readings& effect(std::size_t parameter, int level) const { return effects_[parameter][level]; }
  bool moves(std::size_t parameter, const std::vector<Objective>& objectives) const;
  Readings at(const Setting& setting, const Sample& from) const;

  // The numbers that `fit` must find for each reading.
  std::size_t terms(const std::vector<LevelSpan>& spans) const;
  // Corrects the effects by regression on what they failed to foresee. Those of a group played the same games, and all
  // lie within the spans. Beyond a span the effects keep their shape.
  void fit(const std::vector<LevelSpan>& spans, const std::vector<std::vector<Sample>>& groups);
  // Corrects a clear error between two samples, sharing it among the parameters that were expected to matter.
  void correct(const Sample& from, const Sample& to, const std::vector<Objective>& objectives);

 private:
  std::vector<double> terms_at(const LevelSpan& span, int level, std::size_t spans) const;

  const Space* space_;
  std::vector<std::vector<Readings>> effects_;
};

}  // namespace lifesim::search
