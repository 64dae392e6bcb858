// The game's rules and facts for a detour. Each first fetches what it needs from the lane.
#pragma once

#include "sim/lanes/detours/brief_luck.h"
#include "sim/lanes/detours/stopover.h"

namespace lifesim::lanes {

template <class Columns>
class LazySight final : public own::Sight {
 public:
  using Base = typename Columns::Plan::Game;

  LazySight(const typename Base::Rules& rules, Stopover<Columns>& stopover)
      : stopover_(stopover), sight_(rules, stopover.state) {}

  const Pawn& pawn(int seat) const override {
    stopover_.need_pawns(1U << seat);
    return sight_.pawn(seat);
  }
  std::int64_t read(int seat, int reading, int option) const override {
    if (reading == kReadCash) return pawn(seat).cash;
    const bool of_rivals = (reading >= kReadRank && reading <= kReadCollegeRivals) || Columns::reads_rivals(reading);
    stopover_.need_holdings(of_rivals ? stopover_.everyone() : 1U << seat);
    return sight_.read(seat, reading, option);
  }
  int held_row(int seat, int deck) const override {
    stopover_.need_holdings(1U << seat);
    return sight_.held_row(seat, deck);
  }

 private:
  Stopover<Columns>& stopover_;
  own::SightOf<Base> sight_;
};

// Whoever derives from this decides, and notes the end of a turn.
template <class Columns>
class LazyHost : public own::Host {
 public:
  using Base = typename Columns::Plan::Game;

  LazyHost(const typename Base::Rules& rules, Stopover<Columns>& stopover, BriefLuck& luck)
      : stopover_(stopover), host_(rules, stopover.state, luck, nobody_) {}

  void set_out(bool college) final { for_all().set_out(college); }
  void open_turn() final { for_all().open_turn(); }
  void after_spin(int number) final { for_all().after_spin(number); }
  void answer(int option) final { for_all().answer(option); }
  void count_up() final { for_all().count_up(); }
  void stop_working() final { for_mover().stop_working(); }

  bool sits_out() final {
    stopover_.need_decks(Columns::kAllDecks);
    return for_all().sits_out();
  }
  void pay_salary() final {
    stopover_.need_holdings(stopover_.mover());
    host_.pay_salary();
  }
  void act(int kind) final {
    stopover_.need_decks(Columns::decks_of(kind));
    for_mover();
    (Columns::kind_reaches_rivals(stopover_.state, kind) ? for_all() : host_).act(kind);
  }
  void do_deed(int deed) final {
    for_mover();
    (Columns::deed_reaches_rivals(stopover_.state, deed) ? for_all() : host_).do_deed(deed);
  }
  void set(int seat, int reading, std::int64_t value) final {
    stopover_.change_holdings(1U << seat);
    host_.set(seat, reading, value);
  }

  int spin_to_move(int seat, int move, int sides) final { return host_.spin_to_move(seat, move, sides); }
  void use_luck(int seat, int move) final { host_.use_luck(seat, move); }
  Money pay(int seat, Money amount, int source) final { return host_.pay(seat, amount, source); }
  double debt(int seat) const final { return host_.debt(seat); }
  void tell(const Event& /*event*/) final {}

 protected:
  ~LazyHost() = default;

 private:
  auto& for_mover() {
    stopover_.change_holdings(stopover_.mover());
    return host_;
  }
  auto& for_all() {
    stopover_.change_holdings(stopover_.everyone());
    return host_;
  }

  Stopover<Columns>& stopover_;
  NoObserver nobody_;
  own::HostOf<Base, typename Base::State, BriefLuck, NoObserver> host_;
};

}  // namespace lifesim::lanes
