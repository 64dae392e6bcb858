#include "sim/commands/play/review.h"

#include <algorithm>

#include "sim/analysis/estimates/arm_means.h"
#include "sim/commands/studies/advice.h"

namespace lifesim {
namespace {

struct MadeChoice {
  std::shared_ptr<const Situation> situation;
  int taken = 0;
  double seeming_cost = 0;
};

struct ChoiceKeeper final : Listener {
  static constexpr std::size_t kMostKept = 1'000;

  void decided(const Situation& situation, int option) override {
    const Question& question = situation.common().question;
    if ((people >> question.seat & 1U) != 0 && question.options > 1 && choices.size() < kMostKept)
      choices.push_back({situation.keep(), option});
  }

  unsigned people = 0;
  std::vector<MadeChoice> choices;
};

}  // namespace

// The worst of many is overstated by the games that picked it, so those that seem worst are measured on fresh ones.
Json costliest_choices(const MatchSetup& seated, const Watch& watch, unsigned people, Runner& runner) {
  constexpr std::uint64_t kGamesToScreen = 1'000;
  constexpr std::uint64_t kGamesToMeasure = 10'000;
  constexpr std::size_t kMostMeasured = 8;
  constexpr std::size_t kMostNamed = 5;
  ChoiceKeeper keeper;
  keeper.people = people;
  watch(keeper);
  MatchSetup match = seated;
  for (double done = 0; MadeChoice & choice : keeper.choices) {
    if (runner.interrupted()) return Json::array();
    runner.show_progress("weighing your choices", done++ / static_cast<double>(keeper.choices.size()));
    match.start = choice.situation;
    const Json gap = advice_for(match, {kGamesToScreen}, runner)["options"][choice.taken]["against_best"];
    choice.seeming_cost = -estimate_from(gap).value.value_or(0);
  }
  std::erase_if(keeper.choices, [](const MadeChoice& choice) { return choice.seeming_cost <= 0; });
  std::ranges::stable_sort(keeper.choices, std::greater{}, &MadeChoice::seeming_cost);
  keeper.choices.resize(std::min(keeper.choices.size(), kMostMeasured));

  ++match.seed;
  std::vector<Json> costly;
  for (const MadeChoice& choice : keeper.choices) {
    match.start = choice.situation;
    const Json advice = advice_for(match, {kGamesToMeasure}, runner);
    const Json& taken = advice["options"][choice.taken];
    if (runner.interrupted() || taken["clearly_worse"] == false) continue;
    costly.push_back({{"turn", choice.situation->common().turns},
                      {"seat", advice["seat"]},
                      {"decision", advice["decision"]},
                      {"taken", taken["option"]},
                      {"best", advice["options"][advice["best"].get<std::size_t>()]["option"]},
                      {"against_best", taken["against_best"]}});
  }
  std::ranges::stable_sort(costly, {},
                           [](const Json& choice) { return choice["against_best"]["value"].get<double>(); });
  costly.resize(std::min(costly.size(), kMostNamed));
  return costly;
}

}  // namespace lifesim
