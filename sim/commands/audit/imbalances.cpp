#include "sim/commands/audit/imbalances.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "engine/core/board_links.h"
#include "sim/commands/estimates/arm_means.h"
#include "sim/commands/estimates/names.h"
#include "sim/commands/estimates/phrases.h"

namespace lifesim {
namespace {

std::vector<Mean> means_of(const Effects& effects, Mean Effect::* member) {
  std::vector<Mean> means;
  means.reserve(effects.size());
  for (const Effect* effect : effects) means.push_back(effect->*member);
  return means;
}

bool any_is_clear(const Effects& effects) { return std::ranges::any_of(effects, &Effect::clear); }

// The weakest, then the strongest.
std::pair<const Effect*, const Effect*> extremes_of(const Effects& effects) {
  const auto [least, most] =
      std::ranges::minmax(effects, {}, [](const Effect* effect) { return effect->difference.value; });
  return {least, most};
}

MatchSetup with_changes(MatchSetup match, const std::vector<std::string>& changes) {
  match.edition = std::make_shared<const Edition>(change_edition(*match.edition, changes));
  return match;
}

Imbalance seat_imbalance(const Effects& seats) {
  const auto [worst, best] = extremes_of(seats);
  const MatchSetup& match = best->experiment->baseline.match;
  Imbalance found{Topic::seats, best->experiment->subject, std::to_string(worst->index + 1), "Seats"};
  found.ailment = {{{{match, match}}, std::pair(best->index, worst->index)},
                   {},
                   estimate_spread(as_rivals(means_of(seats, &Effect::share))),
                   kNoticeableGap};
  found.ailment.spread_after = [match](const auto& changes, std::uint64_t first_game, std::uint64_t games,
                                       Runner& runner, const RunExtras& extras) {
    Job job = job_of({with_changes(match, changes)}, games);
    job.first_game = first_game;
    job.forgives_limits = true;
    return estimate_spread(as_rivals(seat_shares(runner.run({job}, extras).front(), match.seating)));
  };
  found.title = "Turn order matters";
  found.text =
      fmt::format("With {}, {} wins {} and {} only {}: a gap of {}.", found.subject, best->name(),
                  wins_phrase(best->share), worst->name(), wins_phrase(worst->share), size_phrase(found.ailment.size));
  found.brief = fmt::format("With {}, {} is {} ahead of {}.", found.subject, best->name(),
                            size_phrase(found.ailment.size), worst->name());
  found.measure = "that gap";
  found.clear = any_is_clear(seats);
  found.evidence = &weightiest(seats);
  return found;
}

// The worst size of table stands for them all.
Imbalance seats_imbalance(const std::vector<Effects>& tables) {
  std::vector<Imbalance> all;
  std::vector<std::string> unfair;
  std::vector<std::string> fair;
  for (const Effects& seats : tables) {
    all.push_back(seat_imbalance(seats));
    if (all.back().is_fault()) unfair.push_back(std::to_string(seats.size()));
    if (all.back().grade() == Grade::good) fair.push_back(std::to_string(seats.size()));
  }
  Imbalance worst = std::ranges::max(all, {}, [](const Imbalance& table) {
    return std::tuple(table.is_fault(), table.grade() == Grade::unsure, table.ailment.size.value);
  });
  if (unfair.size() > 1) worst.text += fmt::format(" The seats are uneven with {} players.", named::listed(unfair));
  if (!fair.empty()) worst.text += fmt::format(" With {} players it hardly matters.", named::listed(fair, "or"));
  if (!worst.is_fault())
    worst.brief = fmt::format("The widest gap seen, with {}, is {}.", worst.subject, size_phrase(worst.ailment.size));
  return worst;
}

Imbalance route_imbalance(const Effect& route) {
  const Edition& edition = route.edition();
  const std::vector<Branch> routes = branches_best_first({&route});
  const Branch& better = routes.front();
  const Branch& worse = routes.back();
  Imbalance found{
      .topic = Topic::route, .item = worse.id(), .label = "Routes", .better = better.id(), .worse = worse.id()};
  found.ailment = {
      {{{better.way->match, worse.way->match}}}, {}, estimate_share_difference(worse.behind(better)), kNoticeableGap};
  std::vector<int> starts;
  for (const RouteSpec& spec : edition.spec->routes) {
    found.ailment.suspects.names.insert(found.ailment.suspects.names.end(),
                                        {std::string(spec.name), std::string(spec.player)});
    if (!spec.card_flag.empty()) found.ailment.suspects.card_flag = spec.card_flag;
    for (const int start : rows_of_kind(edition.data.board, spec.start_kind)) starts.push_back(start);
  }
  found.ailment.suspects.roads = named::separate_roads(edition, starts);
  found.title = fmt::format("The {} route beats {}", better.id(), worse.id());
  found.text =
      fmt::format("On the same spins, a player wins {} by {} and {} by {}: a gap of {}.", wins_phrase(better.share),
                  better.id(), wins_phrase(worse.share), worse.id(), size_phrase(found.ailment.size));
  found.brief = fmt::format("{} is {} ahead of {}.", named::capitalised(better.id()), size_phrase(found.ailment.size),
                            worse.id());
  if (!route.clear)
    found.brief = fmt::format("The gap seen between the routes is {}.", size_phrase(found.ailment.size));
  found.measure = "the gap";
  found.clear = route.clear;
  found.evidence = &route;
  return found;
}

Imbalance fork_imbalance(const Effects& tests, const std::vector<DeadPart>& dead) {
  const Edition& edition = tests.front()->edition();
  const std::string& id = tests.front()->experiment->subject;
  const int row = find_row(edition.data.board, id);
  const std::string fork = named::fork(edition, row);
  const std::vector<Branch> branches = branches_best_first(tests);
  const Branch& better = branches.front();
  const Branch& worse = branches.back();
  const auto shunned = std::ranges::find_if(dead, [&](const DeadPart& part) {
    return part.topic == Topic::fork && part.subject == id && part.item == worse.id();
  });
  Imbalance found{.topic = Topic::fork,
                  .subject = id,
                  .item = worse.id(),
                  .label = named::capitalised(fork),
                  .better = plain_name(edition, Topic::fork, id, better.id()),
                  .worse = plain_name(edition, Topic::fork, id, worse.id())};
  found.ailment = {{{{better.way->match, worse.way->match}}},
                   {.roads = named::separate_roads(edition, {find_row(edition.data.board, worse.id()),
                                                             find_row(edition.data.board, better.id())})},
                   estimate_share_difference(worse.behind(better)),
                   shunned != dead.end() ? kLeastCost : kNoticeableGap};
  found.title = found.label + (shunned != dead.end() ? " has a dead branch" : " is lopsided");
  found.text = fmt::format("After {}, a player wins {} by {} and {} by {}: a gap of {}.", named::space(edition, row),
                           wins_phrase(better.share), found.better, wins_phrase(worse.share), found.worse,
                           size_phrase(found.ailment.size));
  if (shunned != dead.end())
    found.text += shunned->taken.value == 0.0 ? " Good players never take the worse one."
                                              : " Good players seldom take the worse one.";
  found.brief = fmt::format("At {}, the branches are {} apart.", fork, size_phrase(found.ailment.size));
  found.measure = "the gap";
  found.clear = worse.is_clearly_behind(better);
  found.evidence = &weightiest(tests);
  return found;
}

// A card more than twice as far from the middle of the deck as any other. Win shares flatten out near 0 and 1, so the
// score is asked first.
const Effect* card_that_stands_out(const Effects& deck) {
  for (Mean Effect::* const measure : {&Effect::score_change, &Effect::difference}) {
    Effects cards = deck;
    std::ranges::sort(cards, {}, [&](const Effect* card) { return (card->*measure).value; });
    const double middle =
        std::midpoint((cards[cards.size() / 2]->*measure).value, (cards[(cards.size() - 1) / 2]->*measure).value);
    const auto offset = [&](const Effect* card) { return (card->*measure).value - middle; };
    std::ranges::sort(cards, {}, [&](const Effect* card) { return -std::abs(offset(card)); });
    const Effect* card = cards.front();
    if (std::abs(offset(card)) > 2 * std::abs(offset(cards[1])) && card->clear &&
        card->difference.value * (offset(card) > 0 ? 1 : -1) >= kNoticeableGap)
      return card;
  }
  return nullptr;
}

std::string gain_words(const Effect& card) {
  return (card.difference.value < 0 ? "costs " : "gains ") + size_phrase(card.difference);
}

Imbalance card_imbalance(const Effect& card, Effects deck) {
  const std::string& name = card.experiment->subject;
  const bool is_strong = card.difference.value > 0;
  Contrast::Pair pair{card.variation().match, card.experiment->baseline.match};
  Imbalance found{.topic = Topic::cards,
                  .subject = name,
                  .item = card.edition().data.deck(name)[card.card_row()].id(),
                  .label = fmt::format("The {} {} card", card.plain_name(), named::deck(name)),
                  .better = card.plain_name(),
                  .worse = card.experiment->baseline.name};
  if (!is_strong) {
    std::swap(pair.better, pair.worse);
    std::swap(found.better, found.worse);
  }
  found.ailment = {{{pair}},
                   {.names = {name}, .deck = name, .card = card.card_row()},
                   estimate_share_difference(card.difference.scaled(is_strong ? 1 : -1)),
                   kNoticeableGap};
  found.title = found.label + (is_strong ? " is too strong" : " is too weak");
  found.text = fmt::format("A player who is dealt it wins {}, which is {} than with {}.", wins_phrase(card.share),
                           more_or_less(card.difference), card.experiment->baseline.name);
  std::erase(deck, &card);
  if (const Estimate rest = estimate_spread(means_of(deck, &Effect::difference)); rest.low > kNoticeableGap)
    found.text += fmt::format(" The other cards span {}.", size_phrase(rest));
  found.brief = fmt::format("Being dealt the {} card {}.", card.plain_name(), gain_words(card));
  found.measure = is_strong ? "its advantage" : "its handicap";
  found.clear = true;
  found.evidence = &card;
  return found;
}

Estimate deck_spread(const Effects& deck, const std::vector<std::string>& changes, std::uint64_t first_game,
                     std::uint64_t games, Runner& runner, const RunExtras& extras) {
  const EditionPtr changed = with_changes(deck.front()->experiment->baseline.match, changes).edition;
  std::vector<Experiment> experiments;
  const Experiment* last = nullptr;
  for (const Effect* card : deck) {
    if (std::exchange(last, card->experiment) != card->experiment)
      experiments.emplace_back(Experiment{Topic::cards, last->subject, last->baseline, {}, true})
          .baseline.match.edition = changed;
    experiments.back().variations.emplace_back(card->variation()).match.edition = changed;
  }
  std::vector<Mean> gains;
  for (const Tally& tally : play_experiments(experiments, first_game, games, runner, extras)) {
    for (int arm = 1; arm < static_cast<int>(tally.arms.size()); ++arm)
      gains.push_back(ArmMeans(tally, arm, last->baseline.match.seating).win_gap());
  }
  return estimate_spread(gains);
}

Imbalance deck_imbalance(const Effects& deck) {
  if (const Effect* card = card_that_stands_out(deck)) return card_imbalance(*card, deck);
  const auto [weakest, strongest] = extremes_of(deck);
  const std::string& name = weakest->experiment->subject;
  Imbalance found{.topic = Topic::cards,
                  .subject = name,
                  .label = named::capitalised(named::deck(name)) + " cards",
                  .better = strongest->plain_name(),
                  .worse = weakest->plain_name()};
  found.ailment = {{{{strongest->variation().match, weakest->variation().match}}},
                   {.names = {name}, .deck = name},
                   estimate_spread(means_of(deck, &Effect::difference)),
                   kNoticeableGap,
                   std::bind_front(deck_spread, deck)};
  if (strongest->experiment->baseline.name != weakest->experiment->baseline.name) {
    found.ailment.contrast.pairs = {{strongest->variation().match, strongest->experiment->baseline.match},
                                    {weakest->experiment->baseline.match, weakest->variation().match}};
  }
  found.title = fmt::format("The {} cards are uneven", named::deck(name));
  found.text = fmt::format(
      "The best card to be dealt is {}, which {}. The worst is {}, which {}. That is a spread of {}.", found.better,
      gain_words(*strongest), found.worse, gain_words(*weakest), size_phrase(found.ailment.size));
  found.brief =
      fmt::format("The best and worst {} cards are {} apart.", named::deck(name), size_phrase(found.ailment.size));
  found.measure = "the spread";
  found.clear = any_is_clear(deck) && found.ailment.size.low > 0.0;
  found.evidence = &weightiest(deck);
  return found;
}

Imbalance option_imbalance(const DeadPart& option) {
  const Effect& always = *option.always;
  const MatchSetup& better =
      (option.better != nullptr ? option.better->variation() : always.experiment->baseline).match;
  Imbalance found{Topic::options,
                  option.subject,
                  option.item,
                  option.label,
                  option.label + " is never worth taking",
                  option.text,
                  option.label + " never pays.",
                  "its cost",
                  "going without",
                  "taking it"};
  found.ailment = {{{{better, always.variation().match}}},
                   {.names = {option.subject, option.item}, .decision = option.subject},
                   estimate_share_difference(option.cost),
                   kLeastCost};
  found.clear = true;
  found.evidence = option.better != nullptr && option.better->weight > always.weight ? option.better : &always;
  return found;
}

}  // namespace

Grade Imbalance::grade() const {
  const double size = ailment.size.value.value_or(0);
  if (clear && size >= ailment.tolerance) return size >= kSeriousGap ? Grade::fix : Grade::watch;
  return ailment.size.high.value_or(1) < kSeriousGap ? Grade::good : Grade::unsure;
}

std::vector<Imbalance> imbalances_of(const std::vector<Effect>& effects, const std::vector<DeadPart>& dead) {
  std::vector<Imbalance> found;
  if (const std::vector<Effects> tables = by_subject(effects, Topic::seats); !tables.empty())
    found.push_back(seats_imbalance(tables));
  for (const Effect* route : on_topic(effects, Topic::route)) found.push_back(route_imbalance(*route));
  for (const Effects& tests : by_subject(effects, Topic::fork)) found.push_back(fork_imbalance(tests, dead));
  for (const Effects& deck : by_subject(effects, Topic::cards)) {
    if (deck.size() > 1) found.push_back(deck_imbalance(deck));
  }
  for (const DeadPart& part : dead) {
    if (part.always != nullptr) found.push_back(option_imbalance(part));
  }
  std::erase_if(found, [](const Imbalance& alone) { return alone.evidence->experiment->players() == 1; });
  std::ranges::stable_sort(found, std::greater{}, [](const Imbalance& imbalance) {
    return std::pair(imbalance.is_fault(), imbalance.evidence->weight);
  });
  return found;
}

}  // namespace lifesim
