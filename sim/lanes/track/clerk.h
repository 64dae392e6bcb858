// What the track games tell the clerk. Each call is about the mover of the chosen games, unless it names another place,
// and does nothing in a plain run.
#pragma once

#include "sim/lanes/plans/track_plan.h"
#include "sim/lanes/track/menu.h"
#include "sim/lanes/vector/clerk.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::lanes::HWY_NAMESPACE {

class TrackClerk : public Clerk {
 public:
  explicit TrackClerk(const TrackPlan& plan) : Clerk(field::game), plan_(plan) {}

  template <class Access>
  HWY_INLINE void money(const Games<Access>& games, Ints source, Ints amount, int place = 0) const {
    if (records(games)) Clerk::money(games, field::player.of(place), source, amount);
  }

  template <class Access>
  HWY_INLINE void count(const Games<Access>& games, GameCount count, Ints amount, int place = 0) const {
    if (records(games)) Clerk::count(games, field::player.of(place), count, amount);
  }

  template <class Access>
  HWY_INLINE void either_or(const Games<Access>& games, int decision, Ints option) const {
    if (records(games)) Clerk::either_or(games, field::player, decision, option);
  }

  HWY_INLINE void first_or_later(const Picked& games, int decision, const Menu& menu, Ints option) const {
    if (records()) Clerk::first_or_later(games, field::player, decision, menu.options(), option);
  }

  // `groups`, from the `first`, has the group of each of the menu's cards.
  HWY_INLINE void among(const Picked& games, int decision, const Menu& menu, Ints option,
                        std::span<const std::int32_t> groups, Ints first = 0) const {
    if (records()) offer_groups(games, decision, menu, option, groups, first);
  }

  HWY_INLINE void hold(const Picked& games, int deck, Ints card) const {
    if (records()) hold_for(games, games.get(field::player), deck, card);
  }

  HWY_INLINE void hold_for(const Picked& games, Ints player, int deck, Ints card) const {
    hold_row(games, player, deck, gather(plan_.card_rows[deck], card));
  }

 private:
  // The games are copied, so that a plain run can keep its own in registers.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  HWY_NOINLINE HWY_FLATTEN void offer_groups(Picked games, int decision, const Menu& menu, const Ints& option,
                                             std::span<const std::int32_t> groups, const Ints& first) const {
    static_assert(kMaxBranches <= kMaxOffer);
    const Ints taken = gather(groups, first + menu.behind(option).card());
    Ints seen[kMaxOffer];
    for (int index = 0; index < menu.size(); ++index) {
      Mask is_new = menu[index].is_offered();
      const Ints group = seen[index] = when(is_new, gather(groups, first + menu[index].card()), -1);
      for (int earlier = 0; earlier < index; ++earlier) is_new = is_new & (seen[earlier] != group);
      offer(games.where(is_new), field::player, decision, group, group == taken);
    }
  }

  const TrackPlan& plan_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
