// The blank game, which users know as `track`: a board, cash and loans. All else comes from the edition's own rules.
#pragma once

#include "engine/track/state.h"

namespace lifesim::blank {

enum Kind { kStart = kTrackKinds, kKinds };
enum Source { kLoans = kStartCash + 1, kRepayments, kSources };

const GameSpec& spec();

struct Rules {
  explicit Rules(const EditionData& data)
      : track(data, spec().kinds),
        has_routes(track.start(true) != track.start(false)),
        start_cash(data.rules.number("start_cash")),
        loan(data.rules.number("loan")),
        loan_repayment(data.rules.number("loan_repayment", loan)) {}

  Track track;
  bool has_routes;
  Money start_cash;
  Money loan;  // 0 when there are no loans
  Money loan_repayment;
};

struct Player : Pawn {
  bool can_borrow = true;
};

using State = TrackState<Player, kMaxPlayers>;

inline Money salary_of(const Rules& /*rules*/, const Player& /*player*/) { return 0; }
inline Money worth(const Rules& rules, const Player& player) {
  return player.cash - player.loans * rules.loan_repayment;
}

}  // namespace lifesim::blank
