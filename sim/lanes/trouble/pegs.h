// The rules of engine/trouble/play.h for placing and taking pegs, which ask a question for each peg.
#pragma once

#include "sim/lanes/trouble/table.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

class PegRules : public TroubleTable {
 protected:
  using TroubleTable::TroubleTable;

  // One bit for each of the 16 cars.
  struct ListedCars {
    Ints options;
    Ints cars;
  };

  // Those that the move earned, which most games have.
  void place_earned_pegs() {
    batch_.each_row([&](const Row& games) { change_at_once<kAddPeg>(games, table_.mover); });
    ask_peg_by_peg(kAddPeg, table_.mover);
  }

  HWY_INLINE void change_pegs(const Picked& games, Ints pegs) {
    games.all().set(field::left, max(pegs, -pegs));
    games.where(pegs > 0).send_to(gaining_);
    games.where(pegs < 0).send_to(losing_);
  }

  HWY_NOINLINE void settle_pegs(int seat) {
    batch_.serve(gaining_, [&](const Picked& games) { change_at_once<kAddPeg>(games, seat); });
    ask_peg_by_peg(kAddPeg, seat);
    batch_.serve(losing_, [&](const Picked& games) { change_at_once<kRemovePeg>(games, seat); });
    ask_peg_by_peg(kRemovePeg, seat);
  }

  // Adds the seat's cars that are on the track with more than `pegs`.
  HWY_INLINE ListedCars with_cars_of(ListedCars listed, const Picked& games, int seat, int pegs) const {
    for (int number = 0; number < plan_.cars; ++number) {
      const Cars car = car_of(games, seat, number);
      const Mask eligible = car.on_track() & (car.pegs() > pegs);
      listed = {listed.options + one_if(eligible), listed.cars | only(eligible, 1 << (seat * kMaxCars + number))};
    }
    return listed;
  }

  // Gives the `last` where there are no options.
  HWY_INLINE static Ints nth_car(const ListedCars& listed, Ints option, int first, int last) {
    Ints car = first;
    for (int passed = first; passed < last; ++passed) {
      option = option - (listed.cars >> passed & 1);
      car = car + one_if(option > -1);
    }
    return car;
  }

  HWY_INLINE void count_down(const Picked& games, Mask done_one, Queue& queue) const {
    const Ints left = games.get(field::left) - 1;
    games.set(field::left, left);
    games.where(done_one & (left > 0)).send_to(queue);
  }

 private:
  static constexpr int change_of(Decision decision) { return decision == kAddPeg ? 1 : -1; }

  // A player's cars while their pegs change. The car with the highest claim is next, and a claim of 0 is none.
  struct Claims {
    Cars cars[kMaxCars];
    Ints first_ranks[kMaxCars];  // for no pegs
    Ints claims[kMaxCars];
  };

  // Answers all of a game's questions while its cars are in registers, unless they need a score worked out.
  template <Decision kAsked, class Access>
  HWY_INLINE void change_at_once(const Games<Access>& games, int seat) {
    const PegRanks& ranks = plan_.peg_ranks[kAsked == kRemovePeg];
    const int at_random = plan_.deciders[kAsked].at_random;
    const Ints player = plan_.deciders[kAsked].all_alike ? Ints(0) : games.get(field::player(seat));
    const Ints first = look_up(ranks.firsts, player);
    Claims own{{{0}, {0}, {0}, {0}}, {first, first, first, first}, {0, 0, 0, 0}};
    Ints most = 0;
    each_car(plan_, [&](int number) {
      own.cars[number] = car_of(games, seat, number);
      most = max(most, own.cars[number].pegs());
    });
    const Ints wanted = games.get(field::left);
    const Mask quick = most + (kAsked == kAddPeg ? wanted : Ints(0)) < look_up(ranks.peg_limits, player);
    games.where((wanted > 0) & !quick).seldom_send_to(slow_);
    if (at_random != plan_.everyone && ranks.by_steps) allow_for_steps(own, ranks, player, seat);
    Ints asked = plan_.needs_whims ? games.get(field::asked) : Ints(0);
    int round = 0;
    for (Ints left = only(quick, wanted); any(left > 0); left = left - 1) {
      if (at_random != plan_.everyone) claim_by_rank(own, ranks, left > 0);
      if (at_random != 0)
        claim_at_random<kAsked>(own, is_in(player, at_random), next_whim(games, only(left > 0, asked), ++round));
      const Ints top = only(left > 0, max(max(own.claims[0], own.claims[1]), max(own.claims[2], own.claims[3])));
      if (clerk_.records()) tell_claim<kAsked>(games.where(top > 0), seat, own, top);
      const Ints change = only(top > 0, change_of(kAsked) * (1 << kPegsShift));
      each_car(plan_, [&](int number) {
        own.cars[number].word = own.cars[number].word + only(own.claims[number] == top, change);
      });
      asked = asked + one_if(top > 0);
    }
    each_car(plan_, [&](int number) { games.set(field::car(seat, number), own.cars[number].word); });
    if (plan_.needs_whims) games.set(field::asked, asked);
  }

  HWY_INLINE Ints next_whim(const Picked& games, Ints tag, int /*round*/) const { return whim(games, tag); }
  // Straight after the move, every game that is still asked has been asked as often.
  HWY_INLINE Ints next_whim(const Row& games, Ints /*tag*/, int round) const {
    if (round < kWordsPerBlock) return games.get(field::whim(round));
    return block(games, Purpose::choice, round / kWordsPerBlock).words[round % kWordsPerBlock];
  }

  HWY_INLINE void allow_for_steps(Claims& own, const PegRanks& ranks, Ints player, int seat) const {
    const Ints stride = look_up(ranks.strides, player);
    each_car(plan_, [&](int number) {
      own.first_ranks[number] =
          own.first_ranks[number] + stride * steps_home(plan_, plan_.start.turn_offs[seat], own.cars[number].space());
    });
  }

  // The first of equals wins.
  HWY_INLINE void claim_by_rank(Claims& own, const PegRanks& ranks, Mask asking) const {
    each_car(plan_, [&](int number) {
      const Cars car = own.cars[number];
      const Ints rank = look_up(ranks.ranks, own.first_ranks[number] + min(car.pegs(), PegRanks::kPegs - 1));
      own.claims[number] = only(asking & car.on_track(), max(rank - number, 0));
    });
  }

  template <Decision kAsked>
  HWY_INLINE static Mask is_eligible(Cars car) {
    return kAsked == kAddPeg ? car.on_track() : car.on_track() & (car.pegs() > 0);
  }

  template <Decision kAsked, class Access>
  HWY_INLINE void tell_claim(const Games<Access>& games, int seat, const Claims& own, Ints top) const {
    Ints options = 0;
    Ints option = 0;
    each_car(plan_, [&](int number) {
      option = when(own.claims[number] == top, options, option);
      options = options + one_if(is_eligible<kAsked>(own.cars[number]));
    });
    clerk_.first_or_later(games, field::player(seat), kAsked, options, option);
  }

  template <Decision kAsked>
  HWY_INLINE void claim_at_random(Claims& own, Mask whimsical, Ints word) const {
    const auto eligible = [&](int number) { return is_eligible<kAsked>(own.cars[number]); };
    Ints options = 0;
    each_car(plan_, [&](int number) { options = options + one_if(eligible(number)); });
    Ints option = below(word, options);
    each_car(plan_, [&](int number) {
      own.claims[number] = when(whimsical, one_if(eligible(number) & (option == 0)), own.claims[number]);
      option = option - one_if(eligible(number));
    });
  }

  HWY_NOINLINE void ask_peg_by_peg(Decision decision, int seat) {
    const auto list = [&](const Picked& games) {
      return with_cars_of({0, 0}, games, seat, decision == kAddPeg ? -1 : 0);
    };
    const auto take = [&](const Picked& games, const ListedCars& listed, Ints option) {
      if (clerk_.records()) clerk_.first_or_later(games, field::player(seat), decision, listed.options, option);
      const Ints number = nth_car(listed, option, seat * kMaxCars, seat * kMaxCars + plan_.cars - 1);
      const Cars car{games.get(field::car(0, 0), number) +
                     only(listed.options > 0, change_of(decision) * (1 << kPegsShift))};
      games.set(field::car(0, 0), number, car.word);
      give_up(games.where(car.pegs() == kMostPegs));
      count_down(games, listed.options > 0, slow_);
    };
    while (slow_.size() > 0) ask(decision, seat, slow_, list, take);
  }

  Queue gaining_;
  Queue losing_;
  Queue slow_;
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
