// The rules of engine/spongebob/play.h.
#pragma once

#include "sim/lanes/spongebob/piles.h"
#include "sim/lanes/spongebob/view.h"
#include "sim/lanes/track/play.h"

HWY_BEFORE_NAMESPACE();
namespace lifesim::spongebob::HWY_NAMESPACE {

class Play : public TrackPlay<Play, LanePlan, View, kSeats> {
  friend TrackPlay;

 public:
  Play(const LanePlan& plan, GameId first) : TrackPlay(plan, first) {}

 private:
  static constexpr int kPlayerColumns = field::prizes.column + 1;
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

  // Gives where the new mover will move.
  HWY_INLINE static Mask start_turn(const Row& games) { return games.chosen() & !games.has(field::retired); }

  HWY_INLINE static void open_turn(const Row& /*games*/) {}

  void start_turns() {
    batch_.serve(first_turns_, [&](const Picked& games) { take_route(games); });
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

  HWY_INLINE static void after_spin(const Row& /*games*/, Mask /*moving*/, Ints /*number*/) {}
  static void before_walking() {}

  template <class Access>
  HWY_INLINE Ints salary(const Games<Access>& games) const {
    return salary_of(plan_, games, 0);
  }

  HWY_INLINE Ints holdings(const Row& games, int place) const {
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
    batch_.serve(short_of_tiles_, [&](const Picked& games) { cash_in_tiles(games); });
    batch_.serve(raffles_, [&](const Picked& games) { hold_raffle(games); });
    piles_.remove_last_drawn(kRafflePile, raffle_winners_);
    serve_landings(kCareerChoice, [&](const Picked& games) { choose_career(games); });
    serve_landings(kAdoptPet, [&](const Picked& games) { adopt_pet(games); });
    serve_landings(kPickHome, [&](const Picked& games) { move_in(games); });
    serve_landings(kChangeJobs, [&](const Picked& games) { offer_job_swap(games); });
  }

  template <class Access>
  HWY_INLINE void pay_bill(const Games<Access>& games, Ints bill, Ints source) const {
    const Ints cash = games.get(field::cash);
    const Ints paid = plan_.rules.shortfall_excused ? only(bill <= cash, bill) : min(bill, cash);
    games.set(field::cash, cash - paid);
    clerk_.money(games, source, -paid);
  }

  // The bank may be left owing, until `cash_in_tiles`.
  HWY_INLINE void take_tiles(const Row& games, Ints tiles) {
    games.add(field::tiles, tiles);
    games.add(field::bank_tiles, -tiles);
    games.where(games.get(field::bank_tiles) < 0).seldom_send_to(short_of_tiles_);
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

  HWY_INLINE int cards_offered() const { return plan_.rules.cards_offered; }

  HWY_INLINE void choose_career(const Picked& games) const {
    LaneOffer offer;
    draw_careers(offer, games, cards_offered());
    keep_card(games.where(offer.size > 0), kCareerDeck, field::career,
              pick_card(kCareer, games, offer, cards_offered()));
  }

  HWY_INLINE void adopt_pet(const Picked& games) const {
    keep_and_pay(games, kPet, {kPetDeck, field::pet, cards_offered()}, plan_.fees, kPetFee);
  }

  HWY_INLINE void move_in(const Picked& games) const {
    keep_and_pay(games, kHome, {kHomeDeck, field::home, cards_offered()}, plan_.rents, kRentPaid);
  }

  // `bills` has an entry for each card of the deck, and one for the blank.
  HWY_INLINE void keep_and_pay(const Picked& games, int decision, const Drawing& drawing, const lanes::LookUp& bills,
                               Source source) const {
    LaneOffer offer;
    draw_cards(offer, games, drawing, bills.size - 1);
    const Ints kept = pick_card(decision, games, offer, drawing.wanted);
    keep_card(games.where(offer.size > 0), drawing.deck, drawing.held, kept);
    pay_bill(games, only(offer.size > 0, look_up(bills, kept)), source);
  }

  HWY_INLINE void offer_job_swap(const Picked& landed) const {
    const Ints present = landed.get(field::career);
    const Picked games = landed.where(present != plan_.no_career);
    LaneOffer offer;
    draw_careers(offer, games, cards_offered());
    Menu menu;
    menu.add(everywhere(), present);
    for (int card = 0; card < cards_offered(); ++card) menu.add(card < offer.size, offer.cards[card]);
    const Ints option = keep_or_pick(kJobSwap, games, menu);
    keep_card(games.where(option > 0), kCareerDeck, field::career, menu.behind(option));
  }

  // A retired player's ticket is free.
  HWY_INLINE void hold_raffle(const Picked& games) {
    const Ints ticket = games.get(field::card);
    const Mask retired = games.has(field::retired);
    const Mask affordable = games.get(field::cash) >= plan_.rules.ticket_price;
    const Mask bought = agrees(kBuyTicket, games.where(affordable & !retired), ticket);
    receive(games.where(bought), -plan_.rules.ticket_price, kTicketPrice);
    const Mask lucky = is_in(spin_for(games, kSecondSpinWord) - 1, look_up(plan_.winning_numbers, ticket));
    const Picked winners = games.where(lucky & (bought | retired));
    winners.send_to(raffle_winners_);
    winners.add(field::prizes, look_up(plan_.prizes, ticket));
    if (clerk_.records() && !winners.none())
      clerk_.hold_row(winners, games.get(field::player), kRaffleDeck, look_up(plan_.piles[kRafflePile].rows, ticket));
  }

  void final_count(const Row& games) const {
    for (int place = 0; clerk_.records() && place < plan_.players; ++place) {
      const Ints tiles = games.get(field::tiles.of(place));
      clerk_.money(games, kPrizes, games.get(field::prizes.of(place)), place);
      clerk_.money(games, kHomeValue, look_up(plan_.home_values, games.get(field::home.of(place))), place);
      clerk_.money(games, kTiles, tiles * plan_.rules.tile_value, place);
      clerk_.count(games, kTilesHeld, tiles, place);
    }
    for (int place = 0; place < plan_.players; ++place)
      games.set(field::score.of(place), worth_of(plan_, games, place));
  }

  Piles piles_{plan_, batch_, clerk_};
  Queue raffle_winners_;
  Queue short_of_tiles_;
  Queue raffles_;
};

}  // namespace lifesim::spongebob::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
