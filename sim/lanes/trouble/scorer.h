// Lists the options of engine/trouble/options.h for the players who score them, and sets field::best.
#pragma once

#include <numeric>

#include "sim/lanes/trouble/contest.h"
#include "sim/lanes/trouble/view.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

class Scorer {
 public:
  Scorer(const LanePlan& plan, Batch& batch) : plan_(plan), batch_(batch), view_(plan), contest_(plan.code) {}

  // For every game of the open rows, of which the first `games` are real.
  HWY_NOINLINE void score_moves(int seat, int games) {
    for (const Scoring& scoring : plan_.deciders[kMove].scorings) {
      begin(seat, scoring.formula);
      batch_.each_row([&](const Row& row) {
        const Row scorers = row.where((row.numbers() < games) & is_in(row.get(field::player(seat)), scoring.players));
        scorers.where(row.get(field::swappable) > 1).send_to(swappers_);
        if (scoring.players != plan_.everyone) scorers.send_to(scorers_);
      });
      const auto list = [&](const auto& some) { list_drives(some); };
      const auto keep = [&](const auto& some) { keep_leader(some); };
      if (scoring.players == plan_.everyone) {
        hold_contest([&](auto rule) { batch_.each_row(rule); }, list, keep);
      } else {
        hold_contest([&](auto rule) { batch_.visit(scorers_.games(), rule); }, list, keep);
        scorers_.clear();
      }
      score_swaps(scoring.of_swaps);
    }
  }

  HWY_NOINLINE void score(Decision decision, int seat, const Queue& waiting) {
    for (const Scoring& scoring : plan_.deciders[decision].scorings) {
      begin(seat, scoring.formula);
      const std::span<const std::int32_t> scorers = scorers_among(waiting, scoring);
      const auto each_vector = [&](auto rule) { batch_.visit(scorers, rule); };
      const auto keep = [&](const Picked& games) {
        const Leader& leader = contest_.leader(vector_);
        games.set(field::best, decision == kEnterSpeedway ? one_if(is_true(leader.score)) : whole(leader.option));
      };
      hold_contest(each_vector, [&](const Picked& games) { list_options(decision, games); }, keep);
    }
  }

 private:
  HWY_INLINE void begin(int seat, const Formula& formula) {
    seat_ = seat;
    wanted_ = formula.wanted;
    contest_.begin(formula);
  }

  HWY_INLINE std::span<const std::int32_t> scorers_among(const Queue& waiting, const Scoring& scoring) {
    if (scoring.players == plan_.everyone) return waiting.games();
    batch_.visit(waiting.games(), [&](const Picked& games) {
      games.where(is_in(games.get(field::player(seat_)), scoring.players)).send_to(scorers_);
    });
    const std::span<const std::int32_t> scorers = scorers_.games();
    scorers_.clear();
    return scorers;
  }

  template <class EachVector, class List, class Keep>
  HWY_INLINE void hold_contest(EachVector each_vector, List list, Keep keep) {
    vector_ = 0;
    each_vector([&](const auto& games) {
      contest_.set_leader(vector_, reals(0.0), reals(0.0));
      if ((wanted_ & set_of(kLuckyReading)) != 0) lucky_ = games.get(field::lucky);
      next_option_ = 0;
      list(games);
      ++vector_;
    });
    contest_.settle();
    vector_ = 0;
    each_vector([&](const auto& games) {
      keep(games);
      ++vector_;
    });
  }

  // Enters the next option, whose readings have been taken.
  HWY_INLINE void enter(const Slot& read, Mask offered) {
    const Ints option = next_option_;
    read(kLuckyReading, [&] { return one_if(option == lucky_); });
    next_option_ = option + one_if(offered);
    contest_.enter(vector_, offered, option);
  }

  HWY_INLINE Standing own_standing(Cars car) const { return view_.standing(car, plan_.start.turn_offs[seat_]); }

  template <class Access>
  HWY_INLINE void list_drives(const Games<Access>& games) {
    view_.look(games, seat_, wanted_, false);
    Ints drives = games.get(field::drives);
    for (int number = 0; number < plan_.cars; ++number, drives = drives >> 2) {
      const Standing stands = own_standing(view_.own_car(number));
      const Slot drive = contest_.slot();
      view_.read_drive(drive, stands, {games.get(field::drive(number))});
      enter(drive, (drives & 1) == 1);
      if (!any((drives & 2) == 2)) continue;
      const Slot going_home = contest_.slot();
      view_.read_going_home(going_home, stands, games.get(field::pegs_home(number)));
      enter(going_home, (drives & 2) == 2);
    }
  }

  // The swaps come after the drives, and must beat the best of them.
  template <class Access>
  HWY_INLINE void keep_leader(const Games<Access>& games) {
    const Leader& leader = contest_.leader(vector_);
    games.set(field::best, whole(leader.option));
    const Spilled numbers(games.numbers());
    std::array<double, kLanes> scores;
    store(leader.score, scores.data());
    HWY_UNROLL(16)
    for (int lane = 0; lane < kLanes; ++lane) best_scores_[numbers.values[lane]] = scores[lane];
  }

  // Games with equally many cars on the track have equally many swaps, so they share vectors.
  HWY_INLINE std::span<const std::int32_t> sort_swappers() {
    const std::int32_t* const cars = batch_.column(field::swappable);
    std::array<int, kAllCars + 2> starts{};
    for (const int game : swappers_.games()) ++starts[kAllCars - cars[game] + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const int game : swappers_.games()) sorted_[starts[kAllCars - cars[game]]++] = game;
    swappers_.clear();
    return {sorted_.data(), static_cast<std::size_t>(starts.back())};
  }

  HWY_NOINLINE void score_swaps(const Formula& formula) {
    begin(seat_, formula);
    const std::span<const std::int32_t> swappers = sort_swappers();
    hold_contest([&](auto rule) { batch_.visit(swappers, rule); }, [&](const Picked& games) { list_swaps(games); },
                 [&](const Picked& games) { games.set(field::best, whole(contest_.leader(vector_).option)); });
  }

  HWY_INLINE void list_swaps(const Picked& games) {
    view_.look(games, seat_, wanted_, true);
    contest_.set_leader(vector_, gather_listed(best_scores_, Spilled(games.numbers()).values),
                        reals(games.get(field::best)));
    next_option_ = games.get(field::drive_count);
    Ints count = 0;
    for (int seat = 0; seat < plan_.players; ++seat) {
      for (int number = 0; number < plan_.cars; ++number) {
        const Cars car = view_.car_of_seat(seat, number);
        scatter(on_track_, count * kLanes + lane_numbers(), car.word);
        count = count + one_if(car.on_track());
      }
    }
    Swappable cars[kAllCars];
    for (int second = 0, most = Spilled(count).values[0]; second < most; ++second) {
      cars[second] = view_.swappable({load(&on_track_[second * kLanes])});
      for (int first = 0; first < second; ++first) {
        const Slot swap = contest_.slot();
        view_.read_swap(swap, cars[first], cars[second]);
        enter(swap, second < count);
      }
    }
  }

  HWY_INLINE void list_options(Decision decision, const Picked& games) {
    view_.look(games, seat_, wanted_, decision == kSendBack);
    if (decision == kEnterSpeedway || decision == kSpeedwayExit) return list_at_speedway(decision, games);
    for (int seat = 0; seat < plan_.players; ++seat) {
      if ((seat == seat_) == (decision == kSendBack)) continue;
      for (int number = 0; number < plan_.cars; ++number) {
        const Cars car = view_.car_of_seat(seat, number);
        const Slot read = contest_.slot();
        view_.read_car(read, view_.standing(car, plan_.start.turn_offs[seat]));
        enter(read, car.on_track() & (car.pegs() > (decision == kRemovePeg ? 0 : -1)));
      }
    }
  }

  HWY_INLINE void list_at_speedway(Decision decision, const Picked& games) {
    const Ints moved = games.get(field::moved);
    const Standing stands = own_standing({games.get(field::car(seat_, 0), moved)});
    if (decision == kEnterSpeedway) {
      const Slot yes = contest_.slot();
      view_.read_car(yes, stands);
      yes(kLuckyReading, [&] { return lucky_; });
      return contest_.enter(vector_, everywhere(), 0);
    }
    const OtherCars others = other_cars(plan_, moved, [&](int number) { return view_.own_car(number); });
    for (const int space : plan_.rules.speedways) {
      const Slot exit = contest_.slot();
      view_.read_drive(exit, stands, {space});
      enter(exit, !others.stand_on(space));
    }
  }

  const LanePlan& plan_;
  Batch& batch_;
  View view_;
  Contest contest_;
  int seat_ = 0;
  std::uint64_t wanted_ = 0;
  int vector_ = 0;  // of games, within the contest
  Ints next_option_ = 0;
  Ints lucky_ = 0;
  Queue scorers_;
  Queue swappers_;
  std::array<std::int32_t, kGamesPerBatch + kLanes> sorted_;
  std::array<double, kGamesPerBatch> best_scores_;
  std::array<std::int32_t, kAllCars * kLanes> on_track_{};  // each lane's cars, in order
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
