#include "sim/run/detail.h"

#include <utility>

#include "sim/games/bookkeeper.h"
#include "sim/lanes/lane_games.h"

namespace lifesim {
namespace {

using BatchValues = std::array<std::int64_t, kGamesPerBatch>;

// `value` takes a game. Nearly always the squares of a whole batch fit 64 bits.
template <class Value>
void add_batch(Moments& total, std::size_t games, Value value) {
  constexpr std::uint64_t kSmall = 1 << 26;
  static_assert(kGamesPerBatch <= UINT64_MAX / kSmall / kSmall);
  std::uint64_t sum = 0;
  std::uint64_t squares = 0;
  std::uint64_t sizes = 0;
#pragma GCC unroll 4
  for (std::size_t game = 0; game < games; ++game) {
    const auto wrapping = static_cast<std::uint64_t>(value(game));
    sum += wrapping;
    squares += wrapping * wrapping;
    sizes |= wrapping + kSmall;
  }
  if (sizes < 2 * kSmall) {
    total += {static_cast<std::int64_t>(sum), squares};
    return;
  }
  for (std::size_t game = 0; game < games; ++game) total.add(value(game));
}

void add_batch(Moments& total, std::span<const std::int64_t> values) {
  add_batch(total, values.size(), [values](std::size_t game) { return values[game]; });
}

}  // namespace

DetailLayout::DetailLayout(const Edition& edition, int players, int halfway_round, bool counts_turns)
    : ledger_(ledger_layout(edition, players, halfway_round)),
      players_(players),
      sources_(static_cast<int>(edition.spec->sources.size())),
      counts_turns_(counts_turns) {
  const auto reserve = [this](std::size_t counters) { return std::exchange(size_, size_ + counters); };
  reserve(static_cast<std::size_t>(players) * sources_);
  landings_ = reserve(edition.data.board.size());
  for (const DeckSpec& deck : edition.spec->decks) decks_.push_back(reserve(2 * edition.data.deck(deck.name).size()));
  for (const LedgerLayout::DecisionCells& decision : ledger_.decisions)
    decisions_.push_back(reserve(decision.groups.size() * players * kOptionCounters));
  rounds_ = reserve(static_cast<std::size_t>(stages()) * (kRoundCounters + 2 * players));
  if (counts_turns) reserve(1);
}

void DetailLayout::add(const Ledger& batch, std::span<const Outcome> outcomes, std::vector<Moments>& totals) const {
  for (int source = 0; source < sources_; ++source) {
    for (int player = 0; player < players_; ++player)
      add_batch(totals[money(player, source)], batch.column(ledger_.money(source) + player));
  }
  // The landings and then the cards lie in the same order in both.
  for (int place = 0; ledger_.landings(place) < ledger_.stages_reached(); ++place)
    add_batch(totals[landings(place)], batch.column(ledger_.landings(place)));
  for (int decision = 0; decision < std::ssize(decisions_); ++decision) add_options(batch, decision, totals);
  add_lead(batch, outcomes, totals);
  if (!counts_turns_) return;
  add_batch(totals[working_turns()], outcomes.size(), [&](std::size_t game) {
    std::int64_t turns = 0;
    for (int player = 0; player < players_; ++player)
      turns += batch.column(ledger_.count(kWorkingTurns) + player)[game];
    return turns;
  });
}

void DetailLayout::add_options(const Ledger& batch, int decision, std::vector<Moments>& totals) const {
  for (int group = 0; group < std::ssize(option_groups(decision)); ++group) {
    if (ledger_.taken(decision, group) == LedgerLayout::kNoCell) continue;
    for (int player = 0; player < players_; ++player) {
      const auto total = [&](int of_group, OptionCounter counter) -> Moments& {
        return totals[option(player, decision, of_group, counter)];
      };
      if (group == 1 && ledger_.decisions[decision].either_or) {
        total(1, kOffered) = total(0, kOffered);
        total(1, kTaken) = total(0, kPassed);
        total(1, kPassed) = total(0, kTaken);
        continue;
      }
      const std::span<const std::int64_t> taken = batch.column(ledger_.taken(decision, group) + player);
      const std::span<const std::int64_t> passed = batch.column(ledger_.passed(decision, group) + player);
      add_batch(total(group, kTaken), taken);
      add_batch(total(group, kPassed), passed);
      add_batch(total(group, kOffered), taken.size(), [&](std::size_t game) { return taken[game] + passed[game]; });
    }
  }
}

// Shares of the lead are in sixtieths, as wins are.
void DetailLayout::add_lead(const Ledger& batch, std::span<const Outcome> outcomes,
                            std::vector<Moments>& totals) const {
  const std::span<const std::int64_t> reached = batch.column(ledger_.stages_reached());
  std::array<BySeat<int>, kGamesPerBatch> wins;
  for (std::size_t game = 0; game < outcomes.size(); ++game) wins[game] = outcomes[game].wins(players_);
  BySeat<BatchValues> shares;
  BySeat<BatchValues> standings;
  BatchValues leader_wins;
  for (int at = 0, most = static_cast<int>(std::ranges::max(reached)); at < most; ++at) {
    const std::int64_t* const first_seat = batch.column(ledger_.standing(at, 0)).data();
    const std::ptrdiff_t stride = batch.stride();
    std::size_t games = 0;
    for (std::size_t game = 0; game < outcomes.size(); ++game) {
      if (reached[game] <= at) continue;
      BySeat<Money> by_seat;
      for (int seat = 0; seat < players_; ++seat) by_seat[seat] = (first_seat + game)[seat * stride];
      const BySeat<int> lead = share_win(by_seat, players_);
      int won = 0;
      for (int seat = 0; seat < players_; ++seat) {
        shares[outcomes[game].order[seat]][games] = lead[seat];
        standings[outcomes[game].order[seat]][games] = by_seat[seat];
        won += lead[seat] * wins[game][seat];
      }
      leader_wins[games++] = won;
    }
    totals[stage(at, kReached)] += {games, games};
    add_batch(totals[stage(at, kLeaderWins)], std::span(leader_wins).first(games));
    for (int player = 0; player < players_; ++player) {
      add_batch(totals[leads(at, player)], std::span(shares[player]).first(games));
      add_batch(totals[standing(at, player)], std::span(standings[player]).first(games));
    }
  }
}

}  // namespace lifesim
