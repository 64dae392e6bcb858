// The readings of engine/spongebob/view.h, and what engine/spongebob/rulings.h lends to own rules.
#include "engine/spongebob/game.h"
#include "sim/lanes/plans/spongebob_plan.h"
#include "sim/lanes/plans/table_code.h"

namespace lifesim::spongebob {
namespace {

using lanes::Value;
using Who = lanes::Player;

class SpongeBobCode final : public lanes::TableCode {
 public:
  explicit SpongeBobCode(LanePlan& match) : TableCode(match), rules_(match.rules) {}

  Value read_game(const Who& player, int reading, const lanes::Option& /*option*/) override {
    return get(player, reading == kReadTiles ? field::tiles : reading == kReadHome ? field::home : field::prizes);
  }

  Value worth(const Who& player) override {
    return as_money(cash(player) + get(player, field::prizes) +
                    of_card(player, field::home, rules_.homes, &Home::value) +
                    get(player, field::tiles) * static_cast<double>(rules_.tile_value));
  }

  Value salary(const Who& player) override { return of_card(player, field::career, rules_.careers, &Career::salary); }

  Value held_row(const Who& player, int deck) override {
    if (deck == kCareerDeck) return of_card(player, field::career, rules_.careers, &Career::row);
    return deck == kPetDeck ? of_card(player, field::pet, rules_.pets, &Pet::row)
                            : of_card(player, field::home, rules_.homes, &Home::row);
  }

  void set_fact(const Who& player, int /*reading*/, Value value) override { set(player, field::degree, value); }

  void do_deed(const Who& player, int deed) override {
    if (deed == kTakeTile) return rules_.tile_supply > 0 ? void(help(lanes::kDoDeed, deed, {player.entry})) : void();
    const Value has_tile = get(player, field::tiles) > 0;
    set(player, field::tiles, get(player, field::tiles) - has_tile);
    set(field::bank_tiles, get(field::bank_tiles) + has_tile);
  }

  bool can_act(int kind) const override {
    return !(kind == kLife && rules_.life_cards.empty()) && !(kind == kExpense && rules_.expenses.empty());
  }

 private:
  template <class Held, class Member>
  Value of_card(const Who& player, lanes::Field held, const HeldDeck<Held>& deck, Member member) {
    return look_up(lanes::column_of(deck.cards, member), get(player, held));
  }

  const Rules& rules_;
};

}  // namespace

std::unique_ptr<lanes::TableCode> LanePlan::lend() { return std::make_unique<SpongeBobCode>(*this); }

}  // namespace lifesim::spongebob
