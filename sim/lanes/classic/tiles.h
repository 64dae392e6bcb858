// The rules of engine/classic/play.h that concern tiles: taking, stealing and the final count.
#pragma once

#include "sim/lanes/classic/jobs.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::classic::HWY_NAMESPACE {

class TileRules : public JobRules {
 protected:
  TileRules(const LanePlan& plan, const lanes::BatchOrder& order) : JobRules(plan, order) {}
  ~TileRules() = default;

  template <class Access>
  HWY_INLINE void take_tile(const Games<Access>& games) {
    const Mask in_pile = games.get(field::pile) > 0;
    games.where(in_pile).add(field::pile, -1);
    games.where(in_pile).add(field::tiles, 1);
    if (plan_.rules.tiles_can_be_stolen && plan_.players > 1) games.where(!in_pile).send_to(thieves_);
  }

  // One who steals a tile on the wedding space spins again, whatever gave the tile. An effect's `take tile` takes no
  // heed.
  void steal_tiles(bool heeds_spin) {
    const auto list = [&](const Picked& games, Menu& victims) {
      each_rival([&](int place) {
        Mask is_safe = games.has(field::at_countryside.of(place));
        if (plan_.own.has_bankrupts) is_safe = is_safe | games.has(field::bankrupt.of(place));
        victims.add((games.get(field::tiles.of(place)) > 0) & !is_safe, 0, 0, place);
      });
    };
    ask(kPickVictim, thieves_.take(), list, [&](const Picked& games, const Menu& victims, Ints option) {
      clerk_.first_or_later(games, kPickVictim, victims, option);
      const Picked thieves = games.where(victims.options() > 0);
      const Ints further = victims.behind(option).get(lanes::menu::place);
      const lanes::Field word{field::tiles.column};
      thieves.set(word, further, games.get(word, further) - (1 << field::tiles.shift));
      thieves.add(field::tiles, 1);
      if (heeds_spin && plan_.has_own_rules())
        thieves.where(gather(plan_.kinds, games.get(field::space)) == kMarry).set(field::phase, lanes::kMustSpin);
    });
  }

  // Effects can end the game before a player retires, and make a retired one borrow.
  void final_count(const Row& games) const {
    for (int place = 0; plan_.has_own_rules() && place < plan_.players; ++place) {
      receive(games,
              only(!games.has(field::retired.of(place)), look_up(plan_.resales, games.get(field::house.of(place)))),
              kHouseResale, place);
      receive(games, -games.get(field::loans.of(place)) * plan_.rules.loan_repayment, kRepayments, place);
    }
    award_estates_tiles(games);
    deal_tile_values(games);
    for (int place = 0; clerk_.records() && place < plan_.players; ++place) {
      clerk_.count(games, kTilesHeld, games.get(field::tiles.of(place)), place);
      clerk_.count(games, kChildrenHad, games.get(field::children.of(place)), place);
    }
  }

 private:
  HWY_INLINE void award_estates_tiles(const Row& games) const {
    Ints most = std::numeric_limits<std::int32_t>::min();
    for (int place = 0; place < plan_.players; ++place)
      most = when(games.has(field::at_estates.of(place)), max(most, games.get(field::cash.of(place))), most);
    const auto is_richest = [&](int place) {
      return games.has(field::at_estates.of(place)) & (games.get(field::cash.of(place)) == most);
    };
    Ints richest = 0;
    for (int place = 0; place < plan_.players; ++place) richest = richest + one_if(is_richest(place));
    const Ints share = look_up(plan_.estates_shares, richest);
    for (int place = 0; place < plan_.players; ++place)
      games.where(is_richest(place)).add(field::tiles.of(place), share);
  }

  // Tiles are dealt in seat order, so each player gets a run of the draws.
  HWY_INLINE void deal_tile_values(const Row& games) const {
    Ints first_draws[kSeats];
    Ints ends[kSeats];
    Ints values[kSeats];
    Ints held = 0;
    for (int place = 0; place < plan_.players; ++place) {
      first_draws[place] = tiles_in_earlier_seats(games, place);
      ends[place] = first_draws[place] + games.get(field::tiles.of(place));
      values[place] = 0;
      held = max(held, ends[place]);
    }
    const int size = plan_.tiles.values.size;
    std::array<std::int32_t, kMaxDeck * kLanes> piles;
    for (int tile = 0; tile < size; ++tile) store(tile, &piles[tile * kLanes]);
    for (int part = 0; any(part * kWordsPerBlock < held); ++part) {
      const Blocks block = philox_(games.get(field::game), 0, stream_of(Purpose::table, kBankSeat, part));
      for (int word = 0; word < kWordsPerBlock && part * kWordsPerBlock + word < size; ++word) {
        const int draw = part * kWordsPerBlock + word;
        const Ints tile = draw_tile(piles, draw, below(block.words[word], size - draw));
        if (clerk_.follows_play()) clerk_.draw(games.where(draw < held), kTileDeck, look_up(plan_.tiles.rows, tile));
        const Ints value = look_up(plan_.tiles.values, tile);
        for (int place = 0; place < plan_.players; ++place)
          values[place] = values[place] + only((draw < ends[place]) & (draw >= first_draws[place]), value);
      }
    }
    for (int place = 0; place < plan_.players; ++place) receive(games, values[place], kTiles, place);
  }

  // As Deck::draw, for a vector of piles whose tops are all at the same place.
  HWY_INLINE static Ints draw_tile(std::span<std::int32_t> piles, int top, Ints depth) {
    const Ints place = (depth + top) * kLanes + lane_numbers();
    const Ints tile = gather(piles, place);
    scatter(piles, place, load(&piles[static_cast<std::size_t>(top) * kLanes]));
    return tile;
  }

  HWY_INLINE Ints tiles_in_earlier_seats(const Row& games, int place) const {
    const Ints seat = games.get(field::seat.of(place));
    Ints tiles = 0;
    for (int other = 0; other < plan_.players; ++other)
      tiles = tiles + only(games.get(field::seat.of(other)) < seat, games.get(field::tiles.of(other)));
    return tiles;
  }

  Queue thieves_;
};

}  // namespace lifesim::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
