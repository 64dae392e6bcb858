#include "sim/commands/audit/imbalances.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/commands/audit/words.h"
#include "sim/commands/describe/names.h"

namespace lifesim {
namespace {

std::string taking_words(const Estimate& taken, std::string_view verb) {
  if (taken.value == 0.0) return fmt::format("Good players never {}", verb);
  return fmt::format("Good players {} only {} of the time", verb, wins_phrase(taken));
}

// "a player wins 30% by college and 25% by career: a gap of 5 pts"
std::string two_ways(const Gap& gap, const GapWords& words) {
  return fmt::format("a player wins {} by {} and {} by {}: a gap of {}.", wins_phrase(gap.better_share), words.better,
                     wins_phrase(gap.worse_share), words.worse, size_phrase(gap.size));
}

void word_seats(const Gap& gap, const Balance& balance, GapWords& words) {
  words.label = "Seats";
  words.title = "Turn order matters";
  words.text =
      fmt::format("With {}, {} wins {} and {} only {}: a gap of {}.", gap.subject, words.better,
                  wins_phrase(gap.better_share), words.worse, wins_phrase(gap.worse_share), size_phrase(gap.size));
  words.brief = gap.is_wide() ? fmt::format("With {}, {} is {} ahead of {}.", gap.subject, words.better,
                                            size_phrase(gap.size), words.worse)
                              : fmt::format("The widest gap seen, with {}, is {}.", gap.subject, size_phrase(gap.size));
  std::vector<std::string> unfair;
  std::vector<std::string> fair;
  for (const Gap& table : balance.gaps) {
    if (table.topic == Topic::seats && !table.is_unsure())
      (table.is_wide() ? unfair : fair).push_back(std::to_string(table.experiment().players()));
  }
  std::ranges::sort(unfair);
  std::ranges::sort(fair);
  if (unfair.size() > 1) words.text += fmt::format(" The seats are uneven with {} players.", named::listed(unfair));
  if (!fair.empty()) words.text += fmt::format(" With {} players it hardly matters.", named::listed(fair, "or"));
}

void word_routes(const Gap& gap, GapWords& words) {
  words.label = "Routes";
  words.title = fmt::format("The {} route beats {}", words.better, words.worse);
  words.text = "On the same spins, " + two_ways(gap, words);
  words.brief = gap.clear ? fmt::format("{} is {} ahead of {}.", named::capitalised(words.better),
                                        size_phrase(gap.size), words.worse)
                          : fmt::format("The gap seen between the routes is {}.", size_phrase(gap.size));
}

void word_fork(const Gap& gap, const Edition& edition, GapWords& words) {
  const std::string fork = named::fork(edition, find_row(edition.data.board, gap.subject));
  const Approach approach = gap.experiment().approach;
  words.label = named::capitalised(fork);
  words.title = words.label + (gap.is_dead ? " has a dead branch" : " is lopsided");
  words.text =
      (approach == Approach::sent  ? "The rules settle this fork, and the player has no choice. When sent each way, "
       : approach == Approach::led ? "Good players hardly ever come to this fork. When led there, "
                                   : "On the same spins, ") +
      two_ways(gap, words);
  if (gap.is_dead) words.text += " Good players seldom or never take the worse one.";
  words.brief = fmt::format("At {}, the branches are {} apart.", fork, size_phrase(gap.size));
  if (gap.excuse != Gap::Excuse::planned) return;
  const std::string earlier = named::space(edition, find_row(edition.data.board, gap.plan));
  words.text +=
      fmt::format(" But that is for a player who has not planned on it. For one who goes by {} first, the gap is {}.",
                  earlier, size_phrase(gap.size_by_plan));
  words.brief = fmt::format("At {}, {} is as good only after {}.", fork, words.worse, earlier);
}

void word_deck(const Gap& gap, const Edition& edition, GapWords& words) {
  const std::string deck = named::deck(gap.subject);
  words.label = named::capitalised(deck) + " cards";
  words.title = fmt::format("The {} cards are uneven", deck);
  if (!gap.item.empty()) {
    const int row = find_row(edition.data.deck(gap.subject), gap.item);
    words.title = fmt::format("The {} {} card is too {}", named::card(edition, gap.subject, row), deck,
                              row == gap.worse.way().match.dealt->row ? "weak" : "strong");
  }
  words.text = gap.better.experiment == gap.worse.experiment
                   ? fmt::format("A player who is dealt {} wins {}, and one who is dealt {} wins {}: a spread of {}.",
                                 words.better, wins_phrase(gap.better_share), words.worse, wins_phrase(gap.worse_share),
                                 size_phrase(gap.size))
                   : fmt::format("Against the usual draw, {} gains most and {} least: a spread of {}.", words.better,
                                 words.worse, size_phrase(gap.size));
  words.brief = fmt::format("The best and worst {} cards are {} apart.", deck, size_phrase(gap.size));
  words.measure = "the spread";
}

void word_option(const Gap& gap, const Balance& balance, GapWords& words) {
  const SeldomUsed& part = *std::ranges::find(balance.seldom, gap.worse, &SeldomUsed::side);
  const auto [label, text] = words_for(part, gap.experiment().edition());
  words = {label,      label + " is never worth taking", text, label + " never pays.", "its cost", "going without",
           "taking it"};
}

}  // namespace

GapWords words_for(const Gap& gap, const Balance& balance) {
  const Edition& edition = gap.experiment().edition();
  GapWords words{.better = plain_name(gap.better), .worse = plain_name(gap.worse)};
  switch (gap.topic) {
    case Topic::seats: word_seats(gap, balance, words); break;
    case Topic::route: word_routes(gap, words); break;
    case Topic::fork: word_fork(gap, edition, words); break;
    case Topic::cards: word_deck(gap, edition, words); break;
    default: word_option(gap, balance, words);
  }
  if (const std::string when = when_it_comes_up(gap.frequency); !when.empty()) {
    words.text += when;
    if (gap.topic == Topic::cards)
      words.brief.insert(words.brief.size() - 1, " when drawn, in " + how_often(gap.frequency.value, "game"));
  }
  if (gap.excuse == Gap::Excuse::repeated_luck)
    words.text += fmt::format(" A player meets this luck about {:.0f} times in a game, so it is no fault.",
                              std::max(3.0, gap.times_met));
  return words;
}

std::pair<std::string, std::string> words_for(const SeldomUsed& part, const Edition& edition) {
  using Why = SeldomUsed::Why;
  const std::string size = size_phrase(part.size);
  if (part.topic == Topic::cards) {
    return {fmt::format("The {} {} card", plain_name(part.side), named::deck(part.subject)),
            fmt::format("{}, and being dealt it costs {}.", taking_words(part.taken, "pick it"), size)};
  }
  std::string label;
  if (part.topic == Topic::fork) {
    label = named::fork(edition, find_row(edition.data.board, part.subject));
    if (!part.item.empty()) label = plain_name(edition, Topic::fork, part.subject, part.item) + " at " + label;
    label = named::capitalised(label);
  } else {
    const std::string decision = named::words(part.subject);
    label = part.declines() ? "Turning down " + named::quoted(decision)
            : part.item == "yes"
                ? named::quoted(named::capitalised(decision))
                : named::quoted(named::capitalised(named::words(part.item))) + " at " + named::quoted(decision);
  }
  if (part.why == Why::unreached)
    return {label, part.item.empty() ? "No player came to it." : "No player was ever offered it or sent down it."};
  if (part.why == Why::rarely_right) {
    return {label, fmt::format("It is right for {} who is offered it, and saves that player {}.",
                               how_often(*part.taken.value, "player"), size)};
  }
  if (part.declines()) {
    return {label, fmt::format("It costs {}, so there is nothing to weigh up{}.", size,
                               part.why == Why::trap ? ", though the strategy tested does it" : "")};
  }
  if (part.why == Why::trap)
    return {label, fmt::format("Always taking it costs {}, and even good players do better without it.", size)};
  return {label,
          fmt::format("{}. A player made to take it every time loses {}.", taking_words(part.taken, "take it"), size)};
}

}  // namespace lifesim
