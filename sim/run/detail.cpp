#include "sim/run/detail.h"

#include <limits>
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

// Short sums, and runs of a fixed length, let the compiler use vectors.
template <class Value>
void add_bytes(Moments& total, std::size_t games, Value value) {
  constexpr std::size_t kRun = 64;
  static_assert(kGamesPerBatch <= INT32_MAX / (4 << 16));
  std::int32_t sum = 0;
  std::int32_t squares = 0;
  const auto add = [&](std::int16_t count) { sum += count, squares += count * count; };
  std::size_t game = 0;
  for (; game + kRun <= games; game += kRun) {
    for (std::size_t more = 0; more < kRun; ++more) add(value(game + more));
  }
  for (; game < games; ++game) add(value(game));
  total += {sum, static_cast<std::uint32_t>(squares)};
}

// Of one small cell, or of the sum of two.
void add_small(Moments& total, const Ledger& batch, std::same_as<int> auto... cells) {
  const auto sum_of = [](auto... columns) { return [=](std::size_t game) { return (+columns[game] + ...); }; };
  batch.has_carried() ? add_batch(total, batch.games(), sum_of(batch.column(cells)...))
                      : add_bytes(total, batch.games(), sum_of(batch.bytes(cells)...));
}

// Shares of the lead are in sixtieths, as wins are. With the number of players fixed, the loops over them unroll and
// have no branch to mispredict.
template <int kPlayers = 1>
void add_leads_of(const DetailLayout& layout, const Ledger& batch, std::span<const Outcome> outcomes,
                  std::vector<Moments>& totals) {
  if constexpr (kPlayers < kMaxPlayers) {
    if (layout.players() > kPlayers) return add_leads_of<kPlayers + 1>(layout, batch, outcomes, totals);
  }
  constexpr std::array<int, kMaxPlayers + 1> kShareAmong{0, 60, 30, 20, 15, 12, 10};
  std::array<std::array<int, kPlayers>, kGamesPerBatch> places;  // by player, from a stage's first cell
  std::array<std::array<int, kPlayers>, kGamesPerBatch> wins;    // by player
  for (int game = 0; game < std::ssize(outcomes); ++game) {
    const BySeat<int> by_seat = outcomes[game].wins(kPlayers);
    for (int seat = 0; seat < kPlayers; ++seat) {
      places[game][outcomes[game].order[seat]] = seat * batch.stride() + game;
      wins[game][outcomes[game].order[seat]] = by_seat[seat];
    }
  }
  const std::span<const std::int64_t> reached = batch.column(layout.ledger().stages_reached());
  std::array<BatchValues, kPlayers> standings;
  for (int at = 0, most = static_cast<int>(std::ranges::max(reached)); at < most; ++at) {
    const std::int64_t* const cells = batch.column(layout.ledger().standing(at, 0)).data();
    std::array<std::int32_t, kPlayers> shares{};
    std::array<std::uint32_t, kPlayers> squares{};
    FewMoments leader_wins;
    std::size_t games = 0;
    for (std::size_t game = 0; game < outcomes.size(); ++game) {
      if (reached[game] <= at) continue;
      std::array<Money, kPlayers> worths;
      Money top = std::numeric_limits<Money>::min();
      int leaders = 0;
      int won = 0;
#pragma GCC unroll 6
      for (int player = 0; player < kPlayers; ++player) {
        worths[player] = cells[places[game][player]];
        standings[player][games] = as_shown(worths[player]);
        top = std::max(top, worths[player]);
      }
#pragma GCC unroll 6
      for (int player = 0; player < kPlayers; ++player) leaders += static_cast<int>(worths[player] == top);
#pragma GCC unroll 6
      for (int player = 0; player < kPlayers; ++player) {
        const int share = static_cast<int>(worths[player] == top) * kShareAmong[leaders];
        shares[player] += share;
        squares[player] += share * share;
        won += share * wins[game][player];
      }
      leader_wins.add(won);
      ++games;
    }
    totals[layout.stage(at, DetailLayout::kReached)] += {games, games};
    totals[layout.stage(at, DetailLayout::kLeaderWins)] += leader_wins.whole();
    for (int player = 0; player < kPlayers; ++player) {
      totals[layout.leads(at, player)] += {shares[player], squares[player]};
      add_batch(totals[layout.standing(at, player)], std::span(standings[player]).first(games));
    }
  }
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
  branches_ = reserve(edition.spec->branches.empty() ? 0 : 1 + edition.spec->branches.size());
  if (counts_turns) reserve(1);
}

void DetailLayout::add(const Ledger& batch, std::span<const Outcome> outcomes, std::vector<Moments>& totals) const {
  for (int source = 0; source < sources_; ++source) {
    for (int player = 0; player < players_; ++player)
      add_batch(totals[money(player, source)], batch.column(ledger_.money(source) + player));
  }
  // The landings and then the cards lie in the same order in both.
  for (int place = 0; ledger_.landings(place) < ledger_.ran(0); ++place)
    add_small(totals[landings(place)], batch, ledger_.landings(place));
  for (int branch = 0; ledger_.ran(branch) < ledger_.cells; ++branch)
    add_small(totals[ran(branch)], batch, ledger_.ran(branch));
  if (ledger_.ran(0) < ledger_.cells) totals[games_of_branches()] += {outcomes.size(), outcomes.size()};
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
      const int taken = ledger_.taken(decision, group) + player;
      const int passed = ledger_.passed(decision, group) + player;
      add_small(total(group, kTaken), batch, taken);
      add_small(total(group, kPassed), batch, passed);
      add_small(total(group, kOffered), batch, taken, passed);
    }
  }
}

void DetailLayout::add_lead(const Ledger& batch, std::span<const Outcome> outcomes,
                            std::vector<Moments>& totals) const {
  add_leads_of(*this, batch, outcomes, totals);
}

}  // namespace lifesim
