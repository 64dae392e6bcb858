#include "sim/commands/audit/dead.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/names.h"
#include "sim/commands/estimates/phrases.h"

namespace lifesim {
namespace {

constexpr double kNeverTaken = 0.02;
// Good players take even a poor branch when their spin would end on its best space.
constexpr double kSeldomTaken = 0.1;

// With no decision, in whichever offers it most. The players are all alike, so the first stands for them.
Estimate how_often_taken(const Json& overview, const std::string& decision, const std::string& option) {
  Estimate taken;
  double most_offers = 0;
  for (const Json& entry : overview["detail"]["options"]) {
    if (entry["option"] != option || (!decision.empty() && entry["decision"] != decision)) continue;
    const double offers = estimate_from(entry["players"][0]["offered"]).value.value_or(0);
    if (offers <= most_offers) continue;
    most_offers = offers;
    taken = estimate_from(entry["players"][0]["taken"]);
  }
  return taken;
}

bool is_below(const Estimate& share, double level) { return side_of(share, level) < 0; }

std::string taking_words(const Estimate& taken, std::string_view verb) {
  if (taken.value == 0.0) return fmt::format("Good players never {}", verb);
  return fmt::format("Good players {} only {} of the time", verb, wins_phrase(taken));
}

void add_dead_branches(const Effects& tests, const Json& overview, std::vector<DeadPart>& dead) {
  const Edition& edition = tests.front()->edition();
  const std::string& fork = tests.front()->experiment->subject;
  const std::vector<Branch> branches = branches_best_first(tests);
  for (const Branch& branch : std::span(branches).subspan(1)) {
    const Estimate taken = how_often_taken(overview, std::string(edition.spec->fork_decision), branch.id());
    if (!is_below(taken, kSeldomTaken) || !branch.is_clearly_behind(branches.front())) continue;
    const std::string name = plain_name(edition, Topic::fork, fork, branch.id());
    dead.push_back({Topic::fork, fork, branch.id(),
                    named::capitalised(name) + " at " + named::fork(edition, find_row(edition.data.board, fork)),
                    fmt::format("{}, and it costs {}.", taking_words(taken, "take it"),
                                size_phrase(branch.behind(branches.front()))),
                    taken});
  }
}

std::string decision_of(const Effect& test) { return test.name().substr(0, test.name().find('=')); }
std::string option_of(const Effect& test) { return test.name().substr(test.name().find('=') + 1); }

bool declines(const std::string& option) {
  static const std::set<std::string> words{"no", "none", "nothing", "skip", "pass", "keep", "decline"};
  return words.contains(option);
}

// Either the player shuns the option and does worse when made to take it, or takes it and does better when made to take
// another.
void add_dead_option(const Effect& test, const Effect& best, bool is_two_way, const Json& overview,
                     std::vector<DeadPart>& dead) {
  const std::string decision = decision_of(test);
  const std::string option = option_of(test);
  const Estimate taken = how_often_taken(overview, decision, option);
  const bool is_shunned = is_below(taken, kNeverTaken) && test.clear && test.difference.value < 0;
  const bool is_a_trap = best.clear && best.difference.value > 0 && side_of(taken, kNeverTaken) > 0 &&
                         test.difference.value < kLeastCost && (is_two_way || taken.value > 0.5);
  // Insisting on an option may keep a game from ending, which nobody wins.
  if (&test == &best || test.unfinished.value > best.unfinished.value + kLeastCost || !(is_shunned || is_a_trap))
    return;
  DeadPart part{.topic = Topic::options, .subject = decision, .item = option, .taken = taken};
  part.better = is_a_trap || is_two_way ? &best : nullptr;
  part.cost = part.better != nullptr ? gap_between(best.difference, test.difference) : test.difference.scaled(-1);
  if (part.cost.value < kLeastCost) return;
  const std::string name = named::quoted(named::words(decision));
  const std::string cost = size_phrase(part.cost);
  if (declines(option)) {
    part.label = "Turning down " + name;
    part.text = fmt::format("It costs {}, so there is nothing to weigh up{}.", cost,
                            is_shunned ? "" : ", though the strategy tested does it");
  } else {
    part.always = &test;
    part.label = option == "yes" ? named::quoted(named::capitalised(named::words(decision)))
                                 : named::quoted(named::capitalised(named::words(option))) + " at " + name;
    part.text = is_shunned
                    ? fmt::format("{}, and always taking it costs {}.", taking_words(taken, "take it"), cost)
                    : fmt::format("Always taking it costs {}, and even good players do better without it.", cost);
  }
  dead.push_back(std::move(part));
}

void add_dead_options(const Effects& tests, const Json& overview, std::vector<DeadPart>& dead) {
  for (const Effect* test : tests) {
    Effects rivals = tests;
    std::erase_if(rivals, [&](const Effect* other) { return decision_of(*other) != decision_of(*test); });
    const Effect& best = *std::ranges::max(rivals, {}, [](const Effect* other) { return other->difference.value; });
    add_dead_option(*test, best, rivals.size() == 2, overview, dead);
  }
}

void add_dead_cards(const Effects& deck, const Json& overview, std::vector<DeadPart>& dead) {
  for (const Effect* card : deck) {
    const Edition& edition = card->edition();
    const std::string& name = card->experiment->subject;
    const std::string& id = edition.data.deck(name)[card->card_row()].id();
    const bool has_own_decision = index_by_name(edition.spec->decisions, name) >= 0;
    const Estimate taken = how_often_taken(overview, has_own_decision ? name : "", id);
    if (!is_below(taken, kNeverTaken) || !card->clear || card->difference.value > -kLeastCost) continue;
    dead.push_back(
        {Topic::cards, name, id, fmt::format("The {} {} card", card->plain_name(), named::deck(name)),
         fmt::format("{}, and being dealt it costs {}.", taking_words(taken, "pick it"), size_phrase(card->difference)),
         taken});
  }
}

}  // namespace

std::vector<DeadPart> dead_parts(const std::vector<Effect>& effects, const Json& overview) {
  std::vector<DeadPart> dead;
  for (const Effects& tests : by_subject(effects, Topic::fork)) add_dead_branches(tests, overview, dead);
  add_dead_options(on_topic(effects, Topic::options), overview, dead);
  for (const Effects& deck : by_subject(effects, Topic::cards)) add_dead_cards(deck, overview, dead);
  return dead;
}

}  // namespace lifesim
