// The rules of engine/spongebob/play.h.
#pragma once

#include "sim/lanes/spongebob/piles.h"
#include "sim/lanes/track/play.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::spongebob::HWY_NAMESPACE {

class Play final : public lanes::HWY_NAMESPACE::TrackPlay<Play, LanePlan, kSeats> {
  friend TrackPlay;

 public:
  Play(const LanePlan& plan, const lanes::BatchOrder& order) : TrackPlay(plan, order) {}

 private:
  static constexpr lanes::Field kLastOfPlayer = field::prizes;
  static constexpr int kKindsThatSpinAgain = set_of(kCareerChoice, kAdoptPet, kPickHome, kSpinAgain);
  static constexpr int kKindsThatWait = set_of(kCareerChoice, kAdoptPet, kPickHome, kChangeJobs);

  void set_out() {
    batch_.each_row([&](const Row& games) { set_out(games); });
    piles_.set_out(games_with_spares());
  }

  HWY_INLINE void set_out(const Row& games) const {
    for (int place = 0; place < plan_.players; ++place) {
      games.set(field::career.of(place), plan_.no_career);
      games.set(field::pet.of(place), plan_.rules.pets.none());
      games.set(field::home.of(place), plan_.rules.homes.none());
    }
    games.set(field::bank_tiles, plan_.rules.tile_supply);
  }

  // Retired players may spin too.
  HWY_INLINE Row spinning(const Row& games) const {
    const Ints phase = games.get(field::phase);
    return games.where((phase == lanes::kMustSpin) |
                       (phase == (plan_.rules.retiree_spin ? lanes::kTurnOver : lanes::kMustSpin)));
  }

  // A retired player who spins the top number acts as if on a raffle space.
  HWY_INLINE Ints kind_at_rest(const Row& games, Ints number) const {
    const Mask lucky = (games.get(field::phase) == lanes::kTurnOver) & (number == plan_.spinner);
    return only(lucky, plan_.rules.retiree_spin ? +kRaffle : +kPlain);
  }

  template <class Access>
  HWY_INLINE void collect_salary(const Games<Access>& games, Ints pay_days) const {
    receive(games, pay_days * look_up(plan_.salaries, games.get(field::career)), kSalary);
  }

  template <class Access>
  HWY_INLINE Ints holdings(const Games<Access>& games, int place) const {
    return games.get(field::cash.of(place)) + games.get(field::prizes.of(place)) +
           games.get(field::tiles.of(place)) * plan_.tile_weight;
  }

  void land() {
    arrive_and([&](const Row& games, Ints kind) {
      retire_pawn(games.where(kind == kRetire));
      const Ints pile = only(kind == kExpense, kExpensePile) + only(kind == kRaffle, kRafflePile);
      const Mask has_card = piles_.draw(games.where(is_in(kind, set_of(kLife, kExpense, kRaffle))), pile);
      games.where(has_card & (kind == kRaffle)).send_to(raffles_);
      wait_to_act(games.where(is_in(kind, kKindsThatWait)), kind);
    });
    piles_.turn_up();
    each_landing([&](const Row& games, Ints kind) {
      const Ints expense = only(kind == kExpense, games.get(field::card));
      take_tiles(games, only(kind == kLife, games.get(field::card)));
      pay_bill(games, expense + only(kind == kRent, look_up(plan_.rents, games.get(field::home))),
               when(kind == kRent, kRentPaid, kExpenses));
    });
  }

  void act() {
    cash_in_tiles();
    hold_raffles();
    const int offered = plan_.rules.cards_offered;
    pick_card(kCareer, landed_on(kCareerChoice), careers(offered),
              [&](const Picked& games, Ints card) { keep_card(games, kCareerDeck, field::career, card); });
    keep_and_pay(landed_on(kAdoptPet), kPet, {kPetDeck, field::pet, plan_.rules.pets.none(), offered}, plan_.fees,
                 kPetFee);
    keep_and_pay(landed_on(kPickHome), kHome, {kHomeDeck, field::home, plan_.rules.homes.none(), offered}, plan_.rents,
                 kRentPaid);
    offer_job_swaps(landed_on(kChangeJobs));
  }

  // The only one is to take a tile.
  void deed(int /*deed*/, std::span<const std::int32_t> listed) {
    batch_.visit(listed, [&](const Picked& games) {
      games.set(field::card, 1);
      take_tiles(games, 1);
    });
    cash_in_tiles();
  }

  template <class Access>
  HWY_INLINE void pay_bill(const Games<Access>& games, Ints bill, Ints source) const {
    const Ints cash = games.get(field::cash);
    const Ints paid = plan_.rules.shortfall_excused ? only(bill <= cash, bill) : min(bill, cash);
    games.set(field::cash, cash - paid);
    clerk_.money(games, source, -paid);
  }

  // The bank may be left owing, until `cash_in_tiles`.
  template <class Access>
  HWY_INLINE void take_tiles(const Games<Access>& games, Ints tiles) {
    games.add(field::tiles, tiles);
    games.add(field::bank_tiles, -tiles);
    games.where(games.get(field::bank_tiles) < 0).seldom_send_to(short_of_tiles_);
  }

  void cash_in_tiles() {
    batch_.serve(short_of_tiles_, [&](const Picked& games) { cash_in_tiles(games); });
  }

  // Whoever held the most before the card was drawn gives one back, the lowest seat on a tie.
  HWY_INLINE void cash_in_tiles(const Picked& games) const {
    constexpr int kOneTile = 1 << field::seat.bits;
    Ints claims[kSeats];
    Ints cashed[kSeats];
    for (int place = 0; place < plan_.players; ++place) {
      const Ints held = games.get(field::tiles.of(place)) - (place == 0 ? games.get(field::card) : Ints(0));
      claims[place] = (held << field::seat.bits) - games.get(field::seat.of(place));
      cashed[place] = 0;
    }
    for (Ints bank = games.get(field::bank_tiles); any(bank < 0); bank = bank + 1) {
      Ints most = -kOneTile;
      for (int place = 0; place < plan_.players; ++place) most = max(most, claims[place]);
      for (int place = 0; place < plan_.players; ++place) {
        const Mask gives = (bank < 0) & (claims[place] == most);
        claims[place] = claims[place] - only(gives, kOneTile);
        cashed[place] = cashed[place] + one_if(gives);
      }
    }
    for (int place = 0; place < plan_.players; ++place) {
      games.add(field::tiles.of(place), -cashed[place]);
      receive(games, cashed[place] * plan_.rules.tile_value, kTilesCashed, place);
    }
    games.set(field::bank_tiles, 0);
  }

  HWY_NOINLINE void keep_and_pay(std::span<const std::int32_t> landed, int decision, const Drawing& drawing,
                                 const lanes::LookUp& bills, Source source) {
    pick_card(decision, landed, drawing, [&](const Picked& games, Ints card) {
      keep_card(games, drawing.deck, drawing.held, card);
      pay_bill(games, look_up(bills, card), source);
    });
  }

  void offer_job_swaps(std::span<const std::int32_t> landed) {
    const auto list = [&](const Picked& games, Menu& menu) {
      const Ints present = games.get(field::career);
      const Mask has_job = present != plan_.no_career;
      LaneOffer offer;
      draw_cards(offer, games.where(has_job), careers(plan_.rules.cards_offered));
      menu.add(everywhere(), present);
      for (int card = 0; card < plan_.rules.cards_offered; ++card)
        menu.add(has_job & (card < offer.size), offer.cards[card]);
      menu.drop_lone_options();
    };
    ask(kJobSwap, landed, list, [&](const Picked& games, const Menu& menu, Ints option) {
      clerk_.either_or(games.where(menu.options() > 0), kJobSwap, option);
      keep_card(games.where(option > 0), kCareerDeck, field::career, menu.behind(option).card());
    });
  }

  void hold_raffles() {
    const auto list = [&](const Picked& games, Menu& yes) {
      yes.add((games.get(field::cash) >= plan_.rules.ticket_price) & !games.has(field::retired),
              games.get(field::card));
    };
    ask(kBuyTicket, raffles_.take(), list, [&](const Picked& games, const Menu& yes, Ints option) {
      clerk_.either_or(games.where(yes.options() > 0), kBuyTicket, option);
      hold_raffle(games, yes[0].card(), option == 1);
    });
    batch_.visit(raffle_winners_.games(), [&](const Picked& winners) { award_prize(winners); });
    piles_.remove_last_drawn(kRafflePile, raffle_winners_);
  }

  // A retired player's ticket is free.
  HWY_INLINE void hold_raffle(const Picked& games, Ints ticket, Mask bought) {
    const Mask retired = games.has(field::retired);
    receive(games.where(bought), -plan_.rules.ticket_price, kTicketPrice);
    const Mask lucky = is_in(spin_for(games, kSecondSpinWord) - 1, look_up(plan_.winning_numbers, ticket));
    games.where(lucky & (bought | retired)).send_to(raffle_winners_);
  }

  HWY_INLINE void award_prize(const Picked& winners) const {
    const Ints ticket = winners.get(field::card);
    winners.add(field::prizes, look_up(plan_.prizes, ticket));
    if (clerk_.records())
      clerk_.hold_row(winners, winners.get(field::player), kRaffleDeck, look_up(plan_.piles[kRafflePile].rows, ticket));
  }

  void final_count(const Row& games) const {
    for (int place = 0; place < plan_.players; ++place) {
      const Ints tiles = games.get(field::tiles.of(place));
      receive(games, games.get(field::prizes.of(place)), kPrizes, place);
      receive(games, look_up(plan_.home_values, games.get(field::home.of(place))), kHomeValue, place);
      receive(games, tiles * plan_.rules.tile_value, kTiles, place);
      clerk_.count(games, kTilesHeld, tiles, place);
    }
  }

  Piles piles_{plan_, batch_, clerk_};
  Queue raffle_winners_;
  Queue short_of_tiles_;
  Queue raffles_;
};

}  // namespace lifesim::spongebob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
