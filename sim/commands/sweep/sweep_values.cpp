// A sweep over the values of one or two variables. Every point plays the same games.
#include "sim/analysis/estimates/metric.h"
#include "sim/analysis/estimates/unfinished.h"
#include "sim/commands/describe/phrases.h"
#include "sim/commands/setup/stored_setup.h"
#include "sim/commands/setup/variable.h"
#include "sim/commands/sweep/crossings.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/text/messages.h"
#include "sim/text/number_words.h"

namespace lifesim {
namespace {

// Points are numbered with the first variable running fastest.
class SweepGrid {
 public:
  SweepGrid(SweepTarget target, const std::vector<std::string>& vary) : target_(std::move(target)), tables_(target_) {
    constexpr std::size_t kMostPoints = 10'000;
    if (vary.empty() || vary.size() > 2) refuse("--vary", "a sweep varies one or two things", "Give it once or twice.");
    for (const std::string& word : vary) values_.push_back(variables_.emplace_back(word).points());
    for (const std::vector<std::string>& values : values_)
      of_numbers_.push_back(
          std::ranges::all_of(values, [](const std::string& value) { return read_real(value).has_value(); }));
    if (vary.size() == 2 && variables_[0].path == variables_[1].path) {
      variables_[1].refuse("that path is already varied", "Vary another, or list all its values at once.");
    }
    if (size() > kMostPoints) refuse("--vary", "the grid is past the limit of 10,000 points", "Take longer steps.");
  }

  std::size_t size() const { return width() * (values_.size() == 2 ? values_[1].size() : 1); }

  MatchSetup match_at(std::size_t point) const {
    MatchSetup match = target_.match;
    // The edition comes first, since `learned` follows it, and players are seated before their settings are changed.
    const auto stage_of = [](const Variable& variable) {
      return variable.is_in_edition() ? 0 : (variable.counts_players() ? 1 : 2);
    };
    for (const int stage : {0, 1, 2}) {
      for (std::size_t axis = 0; axis < variables_.size(); ++axis) {
        if (stage_of(variables_[axis]) == stage) variables_[axis].apply(value_at(point, axis), match);
      }
      if (stage == 0 && match.edition != target_.match.edition) match = moved_to(match.edition, match, target_.learner);
    }
    return match;
  }

  // The jobs refer to this grid, which must outlive them.
  std::vector<Job> plan() {
    match_at(size() - 1);  // a range that overshoots a limit is refused at once
    for (std::size_t point = 0; point < size(); ++point) {
      const MatchSetup match = match_at(point);
      check_lineup(match, "--vary");
      tables_.add([this, point] { return match_at(point); }, static_cast<int>(match.lineup.size()));
    }
    return tables_.jobs();
  }

  std::vector<ArmTag> tags_at(std::size_t point) const {
    std::vector<ArmTag> tags{{"point", static_cast<std::int64_t>(point)}};
    for (std::size_t axis = 0; axis < variables_.size(); ++axis) {
      tags.push_back({variables_[axis].path, value_at(point, axis)});
      if (of_numbers_[axis]) tags.back().value = *read_real(value_at(point, axis));
    }
    return tags;
  }

  Json results(const std::vector<Tally>& tallies, double alpha) const {
    Json points = Json::array();
    std::vector<Estimate> estimates;
    std::uint64_t games = 0;
    for (std::size_t point = 0; point < size(); ++point) {
      const bool reseated = std::ranges::any_of(variables_, &Variable::counts_players);
      Json at_point = basic_results(reseated ? match_at(point) : target_.match, tallies[point], alpha);
      estimates.push_back(tables_.measured(point, tallies, alpha));
      Json entry{{"at", Json::array()}, {"metric", estimate_json(estimates.back())}};
      for (std::size_t axis = 0; axis < variables_.size(); ++axis)
        entry["at"].push_back(value_json(value_at(point, axis)));
      entry.update(at_point);
      points.push_back(std::move(entry));
      games += tallies[point].games;
    }
    Json axes = Json::array();
    std::string warnings;
    for (std::size_t axis = 0; axis < variables_.size(); ++axis) {
      const bool idle = changes_nothing(axis, tallies);
      axes.push_back({{"path", variables_[axis].path}, {"values", values_[axis]}, {"no_effect", idle}});
      if (idle) warnings += fmt::format(" Varying {} changed none of these games.", variables_[axis].path);
    }
    const Json crossings = find_crossings(estimates, tallies);
    // The points share their games, so their unfinished ones cannot be pooled as if they were separate.
    const Mean unfinished = most_unfinished(tallies);
    warnings += unfinished_warning(unfinished, "the games at the worst point");
    return {{"games", games},
            {"verdict", verdict(estimates, crossings) + warnings},
            {"unfinished_rate", Estimator{alpha}.share(unfinished)},
            {"axes", std::move(axes)},
            {"crossings", crossings},
            {"points", std::move(points)}};
  }

 private:
  std::size_t width() const { return values_[0].size(); }
  const std::string& value_at(std::size_t point, std::size_t axis) const {
    return values_[axis][axis == 0 ? point % width() : point / width()];
  }
  static Json value_json(const std::string& value) { return read_real(value) ? Json(*read_real(value)) : Json(value); }
  bool can_cross() const { return target_.level && width() > 1 && of_numbers_[0]; }

  bool changes_nothing(std::size_t axis, const std::vector<Tally>& tallies) const {
    for (std::size_t point = 0; point < size(); ++point) {
      const std::size_t first = axis == 0 ? point - point % width() : point % width();
      if (tallies[point].games == 0 ||
          !std::ranges::equal(tables_.tallies_of(point, tallies), tables_.tallies_of(first, tallies), {}, tally_text,
                              tally_text))
        return false;
    }
    return values_[axis].size() > 1;
  }

  // Along the first variable, at each value of the second.
  Json find_crossings(const std::vector<Estimate>& estimates, const std::vector<Tally>& tallies) const {
    Json found = Json::array();
    for (std::size_t start = 0; can_cross() && start < size(); start += width()) {
      std::vector<CurvePoint> curve;
      bool blurred = false;  // unfinished games widen some interval more than chance does
      for (std::size_t point = start; point < start + width(); ++point) {
        curve.push_back({*read_real(value_at(point, 0)), tables_.judged(estimates[point], point, tallies)});
        blurred |= curve.back().y.low && reach_of(curve.back().y) > 2 * reach_of(estimates[point]);
      }
      for (const Crossing& crossing : crossings_of(curve, *target_.level)) {
        if (blurred && !crossing.at.low) continue;
        found.push_back({{"at", estimate_json(crossing.at)}, {"rising", crossing.rising}});
        if (variables_.size() == 2) found.back()["given"] = value_at(start, 1);
      }
    }
    return found;
  }

  std::string verdict(std::vector<Estimate> estimates, const Json& crossings) const {
    std::erase_if(estimates, [](const Estimate& estimate) { return !estimate.value; });
    if (estimates.size() < size())
      return fmt::format("Only {} of the {} points have been played.", estimates.size(), size());
    if (crossings.size() == 1 && variables_.size() == 1) {
      const Estimate at = estimate_from(crossings[0]["at"]);
      const bool rising = crossings[0]["rising"];
      const char* verb = at.low ? (rising ? "rises" : "falls") : (rising ? "may rise" : "may fall");
      return fmt::format("{} {} through {} where {} is {}{}.", target_.metric, verb, target_.level_phrase(),
                         variables_[0].path, number_phrase(at),
                         at.low ? "" : ", but it never gets clear of the level on one side");
    }
    const auto [least, most] = std::ranges::minmax(estimates, {}, &Estimate::value);
    const auto phrase = [&](const Estimate& estimate) {
      return report::figure_text({estimate, metric_at(target_.metric).unit});
    };
    const std::string range = fmt::format("{} runs from {} to {}", target_.metric, phrase(least), phrase(most));
    if (!can_cross()) return range + ".";
    if (crossings.empty())
      return fmt::format("{}, with no clear crossing of {} along {}.", range, target_.level_phrase(),
                         variables_[0].path);
    const bool all_clear =
        std::ranges::none_of(crossings, [](const Json& found) { return found["at"]["low"].is_null(); });
    return fmt::format("{}, and {} {} where listed below.", range, all_clear ? "crosses" : "may cross",
                       target_.level_phrase());
  }

  SweepTarget target_;
  SweepTables tables_;
  std::vector<Variable> variables_;
  std::vector<std::vector<std::string>> values_;
  std::vector<bool> of_numbers_;
};

}  // namespace

Study sweep_values(SweepTarget target, const std::vector<std::string>& vary) {
  const auto learned = std::make_shared<Json>();
  target.learner = recording_learner(target.learner, learned);
  const auto grid = std::make_shared<SweepGrid>(target, vary);
  Study study{target.setup(), grid->plan()};
  study.setup["vary"] = vary;
  if (!learned->is_null()) study.setup["learned"] = *learned;
  for (std::size_t point = 0; point < grid->size(); ++point) study.jobs[point].tags = {grid->tags_at(point)};
  for (Job& job : study.jobs) job.arms = [grid, arms = std::move(job.arms)] { return arms(); };  // keeps the grid alive
  study.conclude = [grid](const std::vector<Tally>& tallies, double alpha) { return grid->results(tallies, alpha); };
  return study;
}

}  // namespace lifesim
