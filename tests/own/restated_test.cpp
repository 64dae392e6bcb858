// Classic with every kind that needs no luck written as an effect.
#include "tests/own/support.h"

namespace lifesim::test::restated {

// A bill goes to the working holder of the space's career, and the holder pays nothing.
std::string bill(const std::string& amount, const Json& space) {
  if (!space.contains("career")) return "pay " + amount;
  return fmt::format(R"(if not holds(career, {1}) {{
      for rival in rivals where rival.holds(career, {1}) {{ pay {0} to rival; done }}
      pay {0} }})",
                     amount, space["career"].dump());
}

std::optional<std::string> effect_for(const Json& space) {
  const std::map<std::string, std::string> effects{
      {"collect", "collect space.amount"},
      {"pay", bill("space.amount", space)},
      {"pay_per_child", bill("space.amount * children", space)},
      {"taxes", bill("salary.tax", space)},
      {"pay_unless_auto", "if not auto_insured { " + bill("space.amount", space) + " }"},
      {"pay_unless_home", "if house.held and not home_insured { " + bill("space.amount", space) + " }"},
      {"miss_turn", "miss turn"},
      {"life", "take tile"},
      {"marry", "take tile"},
      {"baby", "children += 1; take tile"},
      {"twins", "children += 2; take tile"},
      {"stock_gain", "take stock"},
      {"stock_loss", "return stock"},
      {"trade_salary", "do trade_salary"},
      {"spin_again_if_behind", "for rival in rivals where rival.spaces_to_go < spaces_to_go { spin again }"}};
  const auto found = effects.find(space["kind"]);
  return found == effects.end() ? std::nullopt : std::optional(found->second);
}

TEST_CASE("classic with its luck-free kinds restated as effects plays the very same games") {
  const Edition classic = load_edition("classic");
  Json file = edition_to_json(classic);
  int restated = 0;
  for (Json& space : file["board"]) {
    const std::optional<std::string> effect = effect_for(space);
    if (!effect) continue;
    space.update({{"stop", space["kind"] == "marry"}, {"kind", "plain"}, {"effect", *effect}});
    space.erase("career");
    ++restated;
  }
  CHECK(restated > 100);
  const Edition with_effects = edition_from_json(file, "restated");
  for (const char* lineup : {"college,career,college,career", "random,random,random,random,random,random", "random",
                             "gambler,insured,random"}) {
    const bool same = outcomes_of(setup_of(with_effects, lineup), 1000) == outcomes_of(setup_of(classic, lineup), 1000);
    CHECK_MESSAGE(same, lineup);
  }
}

TEST_CASE("SpongeBob with an effect that does nothing plays the very same games") {
  const Edition plain = load_edition("spongebob");
  const Edition with_effect = change_edition(plain, {"on.pay_day=collect 0"});
  CHECK(with_effect.has_own_rules);
  const bool same = outcomes_of(setup_of(with_effect, "expert,random,career"), 1000) ==
                    outcomes_of(setup_of(plain, "expert,random,career"), 1000);
  CHECK(same);
}

}  // namespace lifesim::test::restated
