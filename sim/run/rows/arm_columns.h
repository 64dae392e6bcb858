// The columns that one arm's games have, and filling them from outcomes and a ledger.
#pragma once

#include <variant>

#include "sim/games/match.h"
#include "sim/ledger/ledger_layout.h"
#include "sim/run/rows/row_sink.h"

namespace lifesim {

// What tells one arm's rows from another's, as the side of a comparison does.
struct ArmTag {
  std::string name;
  std::variant<std::int64_t, double, std::string> value;
};

// How a column's values are found.
struct ColumnSource {
  enum class From {
    constant,
    game,
    seat,
    player,
    score,
    win,
    rank,
    margin,
    turns,
    moves,
    unfinished,
    halfway_standing,
    halfway_rank,
    // From here on, they need the ledger.
    cell,
    card,
    route,
  };

  From from = From::constant;
  std::int64_t number = RowColumn::kMissing;  // the constant, or the first player's cell
  std::vector<std::int64_t> codes;            // for a real or a category: the table's code for each of the arm's own

  bool needs_ledger() const { return from >= From::cell; }
};

struct ArmColumn {
  RowColumn column;
  ColumnSource source;
  bool always = false;  // it need not be asked for
};

// Without a layout, only those that need no ledger.
std::vector<ArmColumn> columns_of(const MatchSetup& arm, const std::vector<ArmTag>& tags, const LedgerLayout* layout);

// One arm's batch. Each game has a row for every seat of each of the job's `arms`.
struct PlayedBatch {
  std::uint64_t first = 0;
  std::span<const Outcome> outcomes;
  const Ledger* ledger = nullptr;
  int players = 0;
  int halfway_turn = 0;
  int arm = 0;
  int arms = 1;
};

void fill_rows(const std::vector<ColumnSource>& sources, const PlayedBatch& batch, RowBlock& block);

}  // namespace lifesim
