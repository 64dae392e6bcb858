#include "sim/ledger/ledger.h"
#include "sim/run/rows/arm_columns.h"

namespace lifesim {
namespace {

class ColumnFiller {
 public:
  using From = ColumnSource::From;

  ColumnFiller(const PlayedBatch& batch, const ColumnSource& source, std::int64_t* column)
      : batch_(batch), players_(batch.players), source_(source), column_(column + batch.arm * batch.players) {}

  void fill() const {
    if (source_.needs_ledger()) return fill_from_ledger();
    switch (source_.from) {
      case From::game:
        return each([&](std::size_t game, int) { return static_cast<std::int64_t>(batch_.first + game); });
      case From::seat: return each([](std::size_t, int seat) { return seat + 1; });
      case From::player: return of_outcomes([](const Outcome& outcome, int seat) { return outcome.order[seat]; });
      case From::score: return of_outcomes([](const Outcome& outcome, int seat) { return outcome.scores[seat]; });
      case From::win: return fill_wins();
      case From::rank:
        return of_outcomes(
            [&](const Outcome& outcome, int seat) { return rank(outcome.standings(), seat, outcome.winner); });
      case From::margin: return of_outcomes([&](const Outcome& outcome, int seat) { return margin(outcome, seat); });
      case From::turns: return of_outcomes([](const Outcome& outcome, int) { return outcome.turns; });
      case From::moves: return of_outcomes([](const Outcome& outcome, int) { return outcome.moves; });
      case From::unfinished: return of_outcomes([](const Outcome& outcome, int) { return outcome.unfinished ? 1 : 0; });
      case From::halfway_standing:
        return at_halfway([](const BySeat<Money>& all, int seat) { return as_shown(all[seat]); });
      case From::halfway_rank:
        return at_halfway([&](const BySeat<Money>& all, int seat) { return rank(all, seat, kNobody); });
      default: return each([&](std::size_t, int) { return source_.number; });
    }
  }

 private:
  std::int64_t coded(std::int64_t value) const {
    return source_.codes.empty() || value == RowColumn::kMissing ? value : source_.codes[value];
  }

  template <class Value>
  void each(Value value) const {
    std::int64_t* rows = column_;
    for (std::size_t game = 0; game < batch_.outcomes.size(); ++game, rows += batch_.arms * players_) {
      for (int seat = 0; seat < players_; ++seat) rows[seat] = coded(value(game, seat));
    }
  }

  template <class Value>
  void of_outcomes(Value value) const {
    each([&](std::size_t game, int seat) { return value(batch_.outcomes[game], seat); });
  }

  template <class Value>
  void at_halfway(Value value) const {
    of_outcomes([&](const Outcome& outcome, int seat) {
      const bool ended_sooner = outcome.turns <= batch_.halfway_turn && outcome.halfway == BySeat<Money>{};
      return ended_sooner ? RowColumn::kMissing : value(outcome.halfway, seat);
    });
  }

  void fill_wins() const {
    BySeat<int> wins{};
    of_outcomes([&](const Outcome& outcome, int seat) {
      if (seat == 0) wins = outcome.wins(players_);
      return wins[seat];
    });
  }

  void fill_from_ledger() const {
    const std::int64_t* const cells = batch_.ledger->column(static_cast<int>(source_.number)).data();
    const std::ptrdiff_t stride = batch_.ledger->stride();
    const auto cell = [&](std::size_t game, int seat, int further = 0) {
      return (cells + game)[(batch_.outcomes[game].order[seat] + further) * stride];
    };
    if (source_.from == From::cell) return each(cell);
    if (source_.from == From::card) {
      return each([&](std::size_t game, int seat) {
        return cell(game, seat) == 0 ? RowColumn::kMissing : cell(game, seat) - 1;
      });
    }
    each([&](std::size_t game, int seat) {
      const std::int64_t second_route = cell(game, seat, players_);
      return cell(game, seat) + second_route == 0 ? RowColumn::kMissing : std::min<std::int64_t>(second_route, 1);
    });
  }

  // A `winner` is ahead of everyone, whatever the scores.
  std::int64_t rank(const BySeat<Money>& scores, int seat, int winner) const {
    int ahead = 0;
    for (int rival = 0; rival < players_; ++rival) ahead += rival == winner || scores[rival] > scores[seat] ? 1 : 0;
    return seat == winner ? 1 : 1 + ahead;
  }

  std::int64_t margin(const Outcome& outcome, int seat) const {
    if (players_ == 1) return RowColumn::kMissing;
    const BySeat<Money> standings = outcome.standings();
    Money best = kOutOfGame;
    for (int rival = 0; rival < players_; ++rival) best = rival == seat ? best : std::max(best, standings[rival]);
    // A bankrupt's 0 is behind any debt, and the sign must say so.
    const Money gap = outcome.scores[seat] - as_shown(best);
    if (standings[seat] == best) return 0;
    return standings[seat] > best ? std::max<Money>(gap, 1) : std::min<Money>(gap, -1);
  }

  const PlayedBatch& batch_;
  int players_;
  const ColumnSource& source_;
  std::int64_t* column_;
};

}  // namespace

void fill_rows(const std::vector<ColumnSource>& sources, const PlayedBatch& batch, RowBlock& block) {
  block.rows = batch.outcomes.size() * batch.arms * batch.players;
  block.values.resize(block.rows * sources.size());
  for (std::size_t column = 0; column < sources.size(); ++column)
    ColumnFiller(batch, sources[column], &block.values[column * block.rows]).fill();
}

}  // namespace lifesim
