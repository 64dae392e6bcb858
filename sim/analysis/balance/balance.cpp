#include "sim/analysis/balance/balance.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/core/board_links.h"
#include "sim/analysis/estimates/cost.h"

namespace lifesim {
namespace {

// Each stage has games of its own. These are whole rounds of seat orders.
constexpr std::uint64_t kFirstRacingGame = std::uint64_t{720} << 30;
constexpr std::uint64_t kFirstFreshGame = 2 * kFirstRacingGame;
constexpr std::uint64_t kMostCensusGames = 5'040;
constexpr std::size_t kMostConfirmedOnATopic = 12;
constexpr std::array kTopicsOfBalance{Topic::seats, Topic::route, Topic::fork, Topic::cards};

Estimate spread_of(const std::vector<Alternative>& alternatives) {
  std::vector<Mean> gains;
  gains.reserve(alternatives.size());
  for (const Alternative& alternative : alternatives) gains.push_back(alternative.gain);
  return estimate_spread(gains);
}

// A card more than twice as far from the middle of the deck as any other. Win shares flatten out near 0 and 1, so the
// score is asked first.
const Effect* card_that_stands_out(const Effects& deck) {
  for (Mean Effect::* const measure : {&Effect::score_change, &Effect::difference}) {
    Effects cards = deck;
    std::ranges::sort(cards, {}, [&](const Effect* card) { return (card->*measure).value; });
    const double middle =
        std::midpoint((cards[cards.size() / 2]->*measure).value, (cards[(cards.size() - 1) / 2]->*measure).value);
    const auto offset = [&](const Effect* card) { return (card->*measure).value - middle; };
    std::ranges::sort(cards, {}, [&](const Effect* card) { return -std::abs(offset(card)); });
    const Effect* card = cards.front();
    if (std::abs(offset(card)) > 2 * std::abs(offset(cards[1])) && card->clear &&
        card->difference.value * (offset(card) > 0 ? 1 : -1) >= kNoticeableGap)
      return card;
  }
  return nullptr;
}

class Assessment {
 public:
  Assessment(Balance& balance, const Budget& budget, Runner& runner, RunExtras extras)
      : balance_(balance),
        experiments_(balance.survey.experiments()),
        edition_(*balance.survey.match().edition),
        budget_(budget),
        runner_(runner),
        extras_(std::move(extras)) {}

  void run() {
    gather_effects();
    for (const Effects& tests : contests()) race(tests);
    gather_effects();
    Job job = census_job(balance_.survey.match());
    const bool has_forks = balance_.survey.sections().contains("forks") && !edition_.spec->fork_decision.empty();
    job.games =
        has_forks || balance_.survey.sections().contains("cards") ? std::min(budget_.games, kMostCensusGames) : 0;
    const Census census(edition_, runner_.run({job}, extras_).front());
    balance_.seldom = seldom_used(edition_, balance_.effects, balance_.overview, has_forks ? &census : nullptr,
                                  [this](int decision, int group) { return loss_without(decision, group); });
    for (const Effects& tests : contests()) add_gap(tests, census);
    for (const SeldomUsed& part : balance_.seldom) {
      if (part.topic == Topic::options && part.is_dead() && !part.declines()) add_gap(part);
    }
    for (Gap& gap : balance_.gaps) gap.excuse = is_intended(edition_, gap.path()) ? Gap::Excuse::intended : gap.excuse;
    confirm_gaps();
    gather_effects();
    std::ranges::stable_sort(balance_.gaps, std::greater{}, [](const Gap& gap) {
      return std::tuple(gap.is_serious(), gap.is_fault(), gap.is_fault() ? gap.weight : gap.size.value.value_or(0));
    });
  }

 private:
  std::size_t index_of(const Experiment& experiment) const { return &experiment - experiments_.data(); }

  std::vector<Tally> play(std::span<const Experiment> experiments, std::uint64_t first, std::uint64_t games) {
    return play_experiments(experiments, budget_.first_game + first, games, runner_, extras_);
  }

  void gather_effects() {
    const std::vector<Tally>& screened = balance_.screened.experiments;
    balance_.effects.clear();
    balance_.untested = balance_.survey.untested();
    for (std::size_t index = 0; index < experiments_.size(); ++index) {
      const Experiment& experiment = experiments_[index];
      if (!is_in_use(experiments_, screened, index) ||
          (experiment.topic == Topic::seats && !balance_.survey.sections().contains("seats")))
        continue;
      const std::vector<Effect> effects = effects_of(experiment, screened[index], balance_.pooled[index]);
      balance_.effects.insert(balance_.effects.end(), effects.begin(), effects.end());
      // What the plan says of a fork holds only if its experiments showed nothing, and then says it best.
      const auto is_planned = [&](const Untested& item) {
        return item.topic == experiment.topic && item.name == experiment.subject;
      };
      if (!effects.empty()) std::erase_if(balance_.untested, is_planned);
      if (std::ranges::none_of(balance_.untested, is_planned))
        std::ranges::copy(untested_in(experiment, screened[index]), std::back_inserter(balance_.untested));
    }
    judge_together(balance_.effects);
  }

  // The tests of each table, route, fork and deck that has something to compare.
  std::vector<Effects> contests() const {
    std::vector<Effects> all;
    for (const Topic topic : kTopicsOfBalance) {
      for (Effects& tests : by_subject(balance_.effects, topic)) {
        if (tests.front()->experiment().players() > 1 && alternatives_in(tests).size() > 1)
          all.push_back(std::move(tests));
      }
    }
    return all;
  }

  // By experiment, the arms that may yet prove best or worst by a margin that matters. None once that is settled.
  std::map<const Experiment*, std::vector<int>> contenders(const std::vector<Alternative>& all) const {
    std::map<const Experiment*, std::vector<int>> arms;
    std::size_t count = 0;
    for (const Alternative& one : all) {
      const auto may_pass = [&](const Mean& behind) {
        return 2 * std::sqrt(behind.variance) - behind.value > budget_.precision;
      };
      if (&one != &all.front() && &one != &all.back() && !may_pass(gap_between(all.front().gain, one.gain)) &&
          !may_pass(gap_between(one.gain, all.back().gain)))
        continue;
      std::vector<int>& listed = arms.try_emplace(one.side.experiment, 1, 0).first->second;
      if (one.side.arm > 0 && one.side.experiment->topic != Topic::seats) listed.push_back(one.side.arm);
      ++count;
    }
    if (count == 2 || spread_of(all).high < kNoticeableGap) arms.clear();
    return arms;
  }

  // Successive elimination.
  void race(const Effects& tests) {
    std::vector<const Experiment*> sources;
    for (const Effect* test : tests) sources.push_back(test->side.experiment);
    sources.erase(std::ranges::unique(sources).begin(), sources.end());
    for (std::uint64_t games = budget_.games, spent = 0; !runner_.stopped(); games *= 2) {
      std::vector<Effect> effects;
      for (const Experiment* source : sources) {
        const std::size_t index = index_of(*source);
        std::ranges::copy(effects_of(*source, balance_.screened.experiments[index], balance_.pooled[index]),
                          std::back_inserter(effects));
      }
      const auto open = contenders(alternatives_in(on_topic(effects, sources.front()->topic)));
      for (const auto& entry : open) spent += games * entry.second.size();
      if (open.empty() || spent > budget_.effort) return;
      for (const auto& [source, arms] : open) {
        const Experiment part = source->with_arms(arms);
        const Tally more = play({&part, 1}, kFirstRacingGame + games, games).front();
        for (std::size_t arm = source->topic == Topic::seats ? 0 : 1; arm < arms.size(); ++arm)
          balance_.pooled[index_of(*source)].arms[arms[arm]] += more.arms[arm];
      }
    }
  }

  Mean loss_without(int decision, int group) {
    const auto options = std::ranges::find(experiments_, Topic::options, &Experiment::topic);
    const bool is_fork = edition_.spec->decisions[decision].name == edition_.spec->fork_decision;
    const Experiment ban = ban_experiment(is_fork ? balance_.survey.match() : options->baseline.match, decision, group);
    return ban.means(play({&ban, 1}, kFirstRacingGame, std::max(budget_.games, budget_.effort / 8)).front(), 1)
        .win_gap()
        .scaled(-1);
  }

  void add_gap(const Effects& tests, const Census& census) {
    constexpr double kOverAndOver = 2;
    constexpr double kDecisiveCard = 0.25;
    const std::vector<Alternative> all = alternatives_in(tests);
    const Experiment& experiment = *all.front().side.experiment;
    const Effect& evidence = weightiest(tests);
    Gap gap{experiment.topic, experiment.topic == Topic::route ? "" : experiment.subject, "", all.front().side,
            all.back().side};
    gap.size = spread_of(all);
    gap.ceiling = gap.size.high.value_or(1);
    gap.clear = evidence.clear && gap.size.low > 0.0;
    gap.frequency = evidence.frequency;
    gap.unfinished = evidence.unfinished;
    gap.weight = evidence.weight * evidence.frequency.value;
    std::tie(gap.better_share, gap.worse_share) = std::pair(share_of(gap.better, tests), share_of(gap.worse, tests));
    if (gap.topic == Topic::cards) {
      const int deck = index_by_name(edition_.spec->decks, gap.subject);
      const Effect* const card = card_that_stands_out(tests);
      gap.times_met = edition_.spec->decks[deck].own ? census.turns_with_deck(deck) : 1;
      // One rare card that decides a game is not met over and over, though its deck is.
      const bool decides = card != nullptr && std::abs(card->difference.value) >= kDecisiveCard &&
                           2 * gap.times_met * edition_.data.deck(gap.subject)[card->card_row()].small("count", 1) <
                               static_cast<double>(edition_.data.cards(gap.subject).size());
      if (gap.times_met > kOverAndOver && !decides) gap.excuse = Gap::Excuse::repeated_luck;
      if (card != nullptr && gap.excuse == Gap::Excuse::none)
        gap.item = edition_.data.deck(gap.subject)[card->card_row()].id();
    } else if (gap.topic == Topic::fork) {
      for (const Alternative& branch : all)
        gap.times_met =
            std::max(gap.times_met, census.times_down_branch(find_row(edition_.data.board, branch.side.way().name)));
      if (experiment.approach == Approach::led) gap.excuse = Gap::Excuse::unreached;
      if (experiment.approach == Approach::sent && gap.times_met > kOverAndOver)
        gap.excuse = Gap::Excuse::repeated_luck;
      gap.is_dead = std::ranges::any_of(
          balance_.seldom, [&](const SeldomUsed& part) { return part.is_dead() && part.side == gap.worse; });
      if (gap.is_dead) gap.tolerance = kLeastCost;
    }
    name_the_worse(gap);
    balance_.gaps.push_back(std::move(gap));
  }

  void add_gap(const SeldomUsed& option) {
    const Effect& always = *std::ranges::find(balance_.effects, option.side, &Effect::side);
    balance_.gaps.push_back({.topic = Topic::options,
                             .subject = option.subject,
                             .item = option.item,
                             .better = option.better,
                             .worse = option.side,
                             .size = estimate_share_difference(option.size),
                             .clear = true,
                             .tolerance = kLeastCost,
                             .frequency = always.frequency,
                             .unfinished = always.unfinished,
                             .weight = std::max(always.weight, option.size.value * 4) * always.frequency.value,
                             .is_dead = true});
  }

  static Mean share_of(Side side, const Effects& tests) {
    const auto own = std::ranges::find(tests, side, &Effect::side);
    return own == tests.end() ? tests.front()->baseline : (*own)->share;
  }

  static void name_the_worse(Gap& gap) {
    if (gap.topic == Topic::seats) gap.item = std::to_string(gap.worse.arm + 1);
    if (gap.topic == Topic::route || gap.topic == Topic::fork) gap.item = gap.worse.way().name;
  }

  // The widest on each topic is reported whatever its size, and so is any other that may be a fault.
  void confirm_gaps() {
    std::ranges::stable_sort(balance_.gaps, std::greater{},
                             [](const Gap& gap) { return std::pair(gap.excuse == Gap::Excuse::none, gap.size.value); });
    std::map<Topic, std::size_t> confirmed;
    const double from = extras_.progress_from;
    for (Gap& gap : balance_.gaps) {
      extras_.progress_from = extras_.progress_to =
          std::lerp(extras_.progress_to, end_, extras_.progress_to > from ? 0.15 : 0.3);
      std::size_t& count = confirmed[gap.topic];
      if (count == kMostConfirmedOnATopic || (count > 0 && gap.ceiling < gap.tolerance && gap.topic != Topic::options))
        continue;
      ++count;
      confirm(gap);
      if (gap.topic == Topic::fork && gap.is_fault() && gap.experiment().approach == Approach::asked) try_plans(gap);
      for (SeldomUsed& part : balance_.seldom) {
        if (gap.is_dead && part.is_dead() && part.side == gap.worse && gap.size.se)
          part.size = {*gap.size.value, *gap.size.se * *gap.size.se, std::max(part.size.games, gap.worse_share.games)};
      }
    }
  }

  // A vault is a poor road for a player who was not planning on it, and so passed up the key.
  void try_plans(Gap& gap) {
    const auto row_of = [&](const std::string& id) { return find_row(edition_.data.board, id); };
    const Experiment plans = plans_experiment(balance_.survey.match(), row_of(gap.subject),
                                              row_of(gap.better.way().name), row_of(gap.worse.way().name));
    if (plans.variations.empty()) return;
    const Tally tally = play({&plans, 1}, kFirstRacingGame, std::max(budget_.games, budget_.effort / 32)).front();
    for (int arm = 1; arm <= std::ssize(plans.variations) && !runner_.stopped(); ++arm) {
      const Estimate behind = estimate_share_difference(plans.means(tally, arm).win_gap().scaled(-1));
      if (side_of(behind, kNoticeableGap) >= 0 || !is_clearly_less(behind, gap.size, kNoticeableGap)) continue;
      gap.excuse = Gap::Excuse::planned;
      gap.plan = plans.arm(arm).name;
      gap.size_by_plan = behind;
      gap.is_dead = false;
      std::erase_if(balance_.seldom, [&](const SeldomUsed& part) { return part.side == gap.worse; });
    }
  }

  // The games that it should take for the interval to be narrow enough, and to clear the edges of the grades.
  double games_needed(const Gap& gap, const Mean& mean, std::uint64_t played) const {
    constexpr double kSurer = 1.3;  // 99% against 95%
    const double reach = reach_of(estimate_share_difference(mean));
    const double size = std::abs(mean.value);
    const double to_an_edge = std::min(std::abs(size - gap.tolerance), std::abs(size - kSeriousGap)) / kSurer;
    const double wanted =
        std::clamp(gap.excuse == Gap::Excuse::none ? to_an_edge : 1, budget_.precision / 2, budget_.precision);
    return static_cast<double>(played) * (std::isfinite(reach) ? std::pow(reach / wanted, 2) : 4);
  }

  void confirm(Gap& gap) {
    constexpr double kAlphaOfAClaim = kUsualAlpha / 100;  // for all the gaps, and each look at one
    const Contrast contrast = gap.contrast();
    const std::uint64_t most = std::max(budget_.games, budget_.effort / contrast.arms());
    std::vector<Tally> fresh(contrast.parts().size());
    for (std::uint64_t played = 0, until = budget_.games; played < until && !runner_.stopped();) {
      const std::vector<Tally> more = play(contrast.parts(), kFirstFreshGame + played, until - played);
      for (std::size_t part = 0; part < more.size(); ++part) fresh[part] += more[part];
      played = until;
      if (const double needed = games_needed(gap, contrast.gap(fresh), played); needed > static_cast<double>(played))
        until = std::min(most, in_whole_rounds(std::clamp(1.1 * needed, 1.5 * static_cast<double>(played) + 24,
                                                          4.0 * static_cast<double>(played) + 24)));
    }
    Mean mean = runner_.stopped() ? Mean{} : contrast.gap(fresh);
    if (std::isnan(mean.value)) return;
    std::tie(gap.better_share, gap.worse_share) = contrast.shares(fresh);
    const bool has_two =
        gap.topic != Topic::options && gap.experiment().variations.size() == 1 && gap.topic != Topic::cards;
    if (has_two || gap.topic == Topic::seats) balance_.pooled[index_of(gap.experiment())] = fresh.front();
    if (mean.value < 0 && gap.topic != Topic::options) {
      mean = mean.scaled(-1);
      std::swap(gap.better, gap.worse);
      std::swap(gap.better_share, gap.worse_share);
      gap.is_dead = false;
      gap.tolerance = kNoticeableGap;
      name_the_worse(gap);
    }
    gap.size = estimate_share_difference(mean);
    gap.clear = mean.value > 0 && p_value(mean) < kAlphaOfAClaim;
    // Among more than two, the ends may have been picked wrongly.
    gap.ceiling = std::max(gap.size.high.value_or(1), has_two || gap.topic == Topic::options ? 0 : gap.ceiling);
  }

  Balance& balance_;
  const std::vector<Experiment>& experiments_;
  const Edition& edition_;
  Budget budget_;
  Runner& runner_;
  RunExtras extras_;
  double end_ = std::exchange(extras_.progress_to, extras_.progress_from);
};

}  // namespace

std::string Gap::path() const {
  if (topic == Topic::seats || topic == Topic::route) return results_key(topic);
  return (topic == Topic::options ? "decisions" : results_key(topic)) + ("." + subject) +
         (item.empty() ? "" : "." + item);
}

bool is_clearly_less(const Estimate& less, const Estimate& more, double by) {
  return side_of(difference_of(more, less), 0) > 0 && *more.value - *less.value > by;
}

bool is_intended(const Edition& edition, const std::string& path) {
  return std::ranges::any_of(edition.intended,
                             [&](const std::string& listed) { return (path + ".").starts_with(listed + "."); });
}

Balance::Balance(Survey planned, const Budget& budget, Runner& runner, const RunExtras& extras)
    : survey(std::move(planned)) {
  constexpr double kPartForScreening = 0.65;
  const double between = std::lerp(extras.progress_from, extras.progress_to, kPartForScreening);
  batches = survey.play(budget.first_game, budget.games, budget.batches, runner,
                        {extras.label, extras.progress_from, between});
  screened = sum_of(batches);
  pooled = screened.experiments;
  overview = survey.overview(screened);
  Assessment(*this, budget, runner, {extras.label, between, extras.progress_to}).run();
}

const Gap* Balance::gap_like(const Gap& other) const {
  const auto found = std::ranges::find_if(gaps, [&](const Gap& gap) {
    return gap.topic == other.topic && gap.subject == other.subject &&
           (gap.topic != Topic::options || gap.item == other.item);
  });
  return found == gaps.end() ? nullptr : &*found;
}

Effects Balance::tests_of(const Gap& gap) const {
  Effects tests = on_topic(effects, gap.topic);
  std::erase_if(tests, [&](const Effect* test) { return test->experiment().subject != gap.experiment().subject; });
  return tests;
}

}  // namespace lifesim
