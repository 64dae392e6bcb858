#include "sim/run/detail.h"

#include <utility>

#include "sim/games/game_entry.h"
#include "strategies/play_out.h"

namespace lifesim {

DetailLayout::DetailLayout(const Edition& edition, int players, int halfway_round, bool counts_turns)
    : players_(players), counts_turns_(counts_turns), sources_(static_cast<int>(edition.spec->sources.size())) {
  constexpr int kMostStages = 60;
  const auto reserve = [this](std::size_t counters) { return std::exchange(size_, size_ + counters); };
  reserve(static_cast<std::size_t>(players) * sources_);
  landings_ = reserve(edition.data.board.size());
  for (const DeckSpec& deck : edition.spec->decks) decks_.push_back(reserve(2 * edition.data.deck(deck.name).size()));
  for (int decision = 0; decision < static_cast<int>(edition.spec->decisions.size()); ++decision) {
    groups_.push_back(game_of(edition).option_groups(edition.data, decision));
    decisions_.push_back(reserve(groups_.back().size() * players * kOptionCounters));
  }
  const int rounds = 4 * halfway_round;
  rounds_per_stage_ = (rounds + kMostStages - 1) / kMostStages;
  stages_ = rounds / rounds_per_stage_;
  rounds_ = reserve(static_cast<std::size_t>(stages_) * (kRoundCounters + 2 * players));
  if (counts_turns) reserve(1);
}

DetailCounter::DetailCounter(const DetailLayout& layout) : layout_(layout), counts_(layout.size()) {
  touched_.reserve(layout.size());
  leaders_.reserve(layout.stages());
}

void DetailCounter::count(std::size_t counter, std::int64_t amount) {
  if (!std::exchange(counts_[counter].touched, true)) touched_.push_back(counter);
  counts_[counter].value += amount;
}

void DetailCounter::on(const Event& event) {
  switch (event.kind) {
    case EventKind::turn:
      if (layout_.counts_turns() && !retired_[event.seat]) count(layout_.working_turns(), 1);
      return;
    case EventKind::note: retired_[event.seat] |= event.what == "retires"; return;
    case EventKind::money:
    case EventKind::count: return count(layout_.money(order_[event.seat], event.item), event.amount);
    case EventKind::land: return count(layout_.landings(event.item), 1);
    case EventKind::draw: return count(layout_.drawn(event.deck, event.item), 1);
    case EventKind::hold: {
      const std::size_t held = layout_.held(event.deck, event.item);
      return count(held, 1 - counts_[held].value);
    }
    default: return;
  }
}

void DetailCounter::decided(const Situation& situation, int option) {
  const Question& question = situation.common().question;
  const int taken = situation.option_group(option);
  const auto counter = [&](int group, DetailLayout::OptionCounter which) {
    return layout_.option(order_[question.seat], question.decision, group, which);
  };
  ++questions_;
  for (int offered = 0; offered < question.options; ++offered) {
    const int group = situation.option_group(offered);
    const std::size_t place = counter(group, DetailLayout::kOffered);
    if (std::exchange(counts_[place].last_question, questions_) == questions_) continue;
    count(place, 1);
    count(counter(group, group == taken ? DetailLayout::kTaken : DetailLayout::kPassed), 1);
  }
}

void DetailCounter::round_ended(int round, const BySeat<Money>& standings) {
  const auto stage = static_cast<int>(leaders_.size());
  if (round % layout_.rounds_per_stage() != 0 || stage == layout_.stages()) return;
  leaders_.push_back(share_win(standings, layout_.players()));
  count(layout_.stage(stage, DetailLayout::kReached), 1);
  for (int seat = 0; seat < layout_.players(); ++seat) {
    count(layout_.leads(stage, order_[seat]), leaders_.back()[seat]);
    count(layout_.standing(stage, order_[seat]), standings[seat]);
  }
}

void DetailCounter::finish_game(const Outcome& outcome, std::vector<Moments>& totals) {
  const BySeat<int> wins = outcome.wins(layout_.players());
  for (int stage = 0; stage < static_cast<int>(leaders_.size()); ++stage) {
    for (int seat = 0; seat < layout_.players(); ++seat) {
      count(layout_.stage(stage, DetailLayout::kLeaderWins), leaders_[stage][seat] * wins[seat]);
    }
  }
  for (const std::size_t counter : touched_) totals[counter].add(std::exchange(counts_[counter], {}).value);
  touched_.clear();
  leaders_.clear();
}

}  // namespace lifesim
