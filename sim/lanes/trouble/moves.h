// The rules of engine/trouble/play.h and options.h that every turn needs: the press and the move.
#pragma once

#include "engine/trouble/play.h"
#include "sim/lanes/trouble/pegs.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::trouble::HWY_NAMESPACE {

class MoveRules : public PegRules {
 protected:
  using PegRules::PegRules;

  void press_and_move() {
    ++table_.turns;
    ++table_.moves;
    ++table_.spins[table_.mover];
    batch_.each_row([&](const Row& games) { press(games); });
    batch_.each_row([&](const Row& games) { list_moves(games); });
    scorer_.score_moves(table_.mover, playing_);
    batch_.each_row([&](const Row& games) { make_move(games); });
    batch_.serve(swapping_, [&](const Picked& games) { swap_cars(games); });
  }

  HWY_INLINE void capture_at(const Row& games, Ints space) const {
    const Ints place = when(games.chosen(), on_track_at(space), -1);
    const Row all = games.all();
    const int rivals = plan_.everyone ^ 1 << table_.mover;
    HWY_UNROLL(4)
    for (int seat = 0; seat < kSeats; ++seat) {
      if ((rivals >> seat & 1) == 0) continue;
      const Ints to_start = place ^ plan_.start.turn_offs[seat];
      each_car(plan_, [&](int number) {
        const Cars car = car_of(all, seat, number);
        all.set(field::car(seat, number), car.word ^ only(car.place() == place, to_start));
      });
    }
  }

  // Few of these games capture, so their cars are not all written back.
  HWY_INLINE void capture_at(const Picked& games, Ints space) const {
    const Ints place = on_track_at(space);
    Ints victim = 0;
    Cars car{0};
    for (int after = 1; after < plan_.players; ++after) {
      const int seat = table_.seat_after(table_.mover, after);
      each_car(plan_, [&](int number) {
        const Cars rival = car_of(games, seat, number);
        victim = victim | only(rival.place() == place, seat * kMaxCars + number);
        car.word = car.word | only(rival.place() == place, rival.word);
      });
    }
    games.where(car.on_track()).set(field::car(0, 0), victim, car.put_at(look_up(plan_.turn_offs, car.owner())));
  }

  HWY_INLINE lanes::Field mover() const { return field::player(table_.mover); }

  template <class Access>
  HWY_INLINE void tell_landing(const Games<Access>& games, Ints space) const {
    if (clerk_.follows_play()) clerk_.land(games, gather(plan_.rules.rows, only(games.chosen(), space)));
  }

  Queue at_speedway_;
  Queue at_card_;

 private:
  enum MoveGroup { kDriveGroup, kHomeGroup, kSwapGroup };  // as Game::option_groups has them

  // Until the moves are listed.
  static constexpr lanes::Field kSteps = field::drives;

  HWY_INLINE void press(const Row& games) const {
    const Blocks luck = block(games, Purpose::table, 0);
    const Ints side = below(luck.words[kDieWord], plan_.rules.faces);
    games.set(kSteps, (below(luck.words[kMoveWord], plan_.rules.spinner) + 1) * look_up(plan_.face_steps, side));
    games.set(field::swappable, only(look_up(plan_.face_swaps, side) == 1, count_on_track(games)));
    games.set(field::speedway_luck, luck.words[kSpeedwayWord]);
    games.set(field::card_luck, luck.words[kCardWord]);
    if (!plan_.needs_whims) return;
    const Blocks whims = block(games, Purpose::choice, 0);
    HWY_UNROLL(4)
    for (int word = 0; word < kWordsPerBlock; ++word) games.set(field::whim(word), whims.words[word]);
  }

  // Cars that the edition does not use are at home.
  HWY_INLINE Ints count_on_track(const Row& games) const {
    Ints count = 0;
    each_car(plan_, [&](int number) {
      HWY_UNROLL(4)
      for (int seat = 0; seat < kSeats; ++seat)
        count = count + (car_of(games, seat, number).word & kFromTrack << kWhereShift);
    });
    return count >> kWhereShift;
  }

  HWY_INLINE void list_moves(const Row& games) const {
    const Row own = games.from(field::car(table_.mover, 0));
    const Ints steps = games.get(kSteps);
    const Ints first_drive = (steps + plan_.rules.spinner) * plan_.size;
    Ints drives = 0;
    Ints count = 0;
    each_car(plan_, [&](int number) {
      const Cars car = car_of(own, 0, number);
      const Drives drive{gather(plan_.drives, first_drive + car.space())};
      const Mask able = car.on_track() | ((steps > 0) & !car.at_home());
      const auto blocks = [&](int after) {
        return car_of(own, 0, (number + after) % kMaxCars).place() == on_track_at(drive.to());
      };
      const Mask can_drive = able & !(blocks(1) | blocks(2) | blocks(3));
      const Mask can_go_home = find_way_home(games, number, car, only(able, steps));
      games.set(field::drive(number), drive.word);
      drives = drives | only(can_drive, 1 << 2 * number) | only(can_go_home, 2 << 2 * number);
      count = count + one_if(can_drive) + one_if(can_go_home);
    });
    games.set(field::drives, drives);
    games.set(field::drive_count, count);
    if (plan_.deciders[kMove].scores_need_luck)
      games.set(field::lucky, below(games.get(field::whim(0)), count_moves(games)));
  }

  // Gives where the steps pass a turn-off at which the car has its pegs.
  HWY_INLINE Mask find_way_home(const Row& games, int number, Cars car, Ints steps) const {
    const Ints ahead = plan_.start.turn_offs[table_.mover] - car.space();
    const Ints lacking = plan_.pegs_needed - car.pegs();
    Ints to_turn_off = ahead + only((ahead < 0) | !car.on_track(), plan_.size);
    Ints earned = when(car.on_track(), look_up(plan_.pegs_to_turn_off[table_.mover], car.space()), plan_.pegs_in_a_lap);
    for (int lap = plan_.size; lap < 2 * plan_.rules.spinner; lap += plan_.size) {
      const Mask goes_round = earned < lacking;
      to_turn_off = to_turn_off + only(goes_round, plan_.size);
      earned = earned + only(goes_round, plan_.pegs_in_a_lap);
    }
    games.set(field::pegs_home(number), earned);
    return (to_turn_off < steps) & (earned >= lacking);
  }

  HWY_INLINE static Ints count_moves(const Row& games) {
    const Ints cars = games.get(field::swappable);
    return games.get(field::drive_count) + (cars * (cars - 1) >> 1);
  }

  HWY_INLINE void make_move(const Row& games) {
    const Ints options = count_moves(games);
    const Mask asked = (options > 0) & (games.numbers() < playing_);
    const Ints option = answer(kMove, table_.mover, games, options, [&] { return games.get(field::whim(0)); });
    const Ints swap = option - games.get(field::drive_count);
    if (plan_.needs_whims) games.set(field::asked, 1);
    games.set(field::best, swap);
    games.where(asked & (swap >= 0)).send_to(swapping_);
    const Ints bit = gather(plan_.nth_drive, (games.get(field::drives) << 3) + (option & 7));
    if (clerk_.records()) tell_move(games.where(asked), swap >= 0, (bit & 1) == 1);
    drive_car(games, when(asked & (swap < 0), bit >> 1, kMaxCars), (bit & 1) == 1);
  }

  HWY_INLINE void tell_move(const Row& games, Mask swaps, Mask goes_home) const {
    constexpr int kOrdinaryDrives = 0b01010101;
    const Ints drives = games.get(field::drives);
    clerk_.offer(games.where((drives & kOrdinaryDrives) != 0), mover(), kMove, kDriveGroup, !(swaps | goes_home));
    clerk_.offer(games.where((drives & ~kOrdinaryDrives) != 0), mover(), kMove, kHomeGroup, goes_home & !swaps);
    clerk_.offer(games.where(games.get(field::swappable) > 1), mover(), kMove, kSwapGroup, swaps);
  }

  // `moved` is kMaxCars where none is.
  HWY_INLINE void drive_car(const Row& games, Ints moved, Mask goes_home) {
    const Row own = games.from(field::car(table_.mover, 0));
    Drives drive{0};
    Ints spare_pegs = 0;
    Mask all_home = moved < kMaxCars;
    each_car(plan_, [&](int number) {
      const Mask moves = moved == number;
      const Cars car = car_of(own, 0, number);
      const Drives its{games.get(field::drive(number))};
      const Ints lacking = max(plan_.pegs_needed - car.pegs(), 0);
      const Ints at_home = car.put_at(kFromHome << kWhereShift) + (lacking << kPegsShift);
      const Cars after{when(moves, when(goes_home, at_home, car.put_at(on_track_at(its.to()))), car.word)};
      own.set(field::car(0, number), after.word);
      drive.word = drive.word | only(moves & !goes_home, its.word);
      spare_pegs = spare_pegs | only(moves & goes_home, games.get(field::pegs_home(number)) - lacking);
      all_home = all_home & after.at_home();
    });
    capture_at(games.where((moved < kMaxCars) & !goes_home), drive.to());
    tell_landing(games.where((moved < kMaxCars) & !goes_home), drive.to());
    games.set(field::moved, moved);
    games.set(field::left, drive.pegs() + spare_pegs);
    games.where(drive.kind() == +kSpeedway).send_to(at_speedway_);
    games.where(drive.kind() == +kCard).send_to(at_card_);
    games.where(all_home).send_to(won_);
  }

  // field::best is the number of the swap.
  HWY_INLINE void swap_cars(const Picked& games) const {
    const Ints pair = gather(plan_.pairs, games.get(field::best));
    Ints first = 0;
    Ints second = 0;
    Ints seen = 0;
    for (int seat = 0; seat < plan_.players; ++seat) {
      for (int number = 0; number < plan_.cars; ++number) {
        first = when(seen == (pair & 0xFF), seat * kMaxCars + number, first);
        second = when(seen == pair >> 8, seat * kMaxCars + number, second);
        seen = seen + one_if(car_of(games, seat, number).on_track());
      }
    }
    const Cars one{games.get(field::car(0, 0), first)};
    const Cars other{games.get(field::car(0, 0), second)};
    games.set(field::car(0, 0), first, one.put_at(other.place()));
    games.set(field::car(0, 0), second, other.put_at(one.place()));
  }

  Queue swapping_;
};

}  // namespace lifesim::trouble::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
