// What the track games tell the clerk. Each call is about the mover of the chosen games, unless it names another place,
// and does nothing in a plain run.
#pragma once

#include "sim/lanes/track_plan.h"
#include "sim/lanes/vector/clerk.h"
#include "sim/lanes/vector/menu.h"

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

  // `groups` gives the group of each of the menu's cards.
  HWY_INLINE void among(const Picked& games, int decision, const Menu& menu, Ints option,
                        const std::vector<std::int32_t>& groups) const {
    if (records()) offer_groups(games, decision, menu, option, groups.data());
  }

  HWY_INLINE void hold(const Picked& games, int deck, Ints card) const {
    if (records()) hold_for(games, games.get(field::player), deck, card);
  }

  HWY_INLINE void hold_for(const Picked& games, Ints player, int deck, Ints card) const {
    hold_row(games, player, deck, gather(plan_.card_rows[deck].data(), card));
  }

 private:
  // The games are copied, so that a plain run can keep its own in registers.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  HWY_NOINLINE HWY_FLATTEN void offer_groups(Picked games, int decision, const Menu& menu, const Ints& option,
                                             const std::int32_t* groups) const {
    static_assert(kMaxBranches <= kMaxOffer);
    const Ints taken = gather(groups, menu.behind(option));
    Ints seen[kMaxOffer];
    int count = 0;
    for (const Candidate& candidate : menu) {
      const Ints group = when(candidate.offered, gather(groups, candidate.card), -1);
      Mask is_new = candidate.offered;
      for (int earlier = 0; earlier < count; ++earlier) is_new = is_new & (seen[earlier] != group);
      offer(games.where(is_new), field::player, decision, group, group == taken);
      seen[count++] = group;
    }
  }

  const TrackPlan& plan_;
};

}  // namespace lifesim::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
