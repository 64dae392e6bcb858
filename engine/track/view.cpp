#include "engine/track/view.h"

#include <numeric>

namespace lifesim {

std::vector<Fact> track_facts(const Track& track, int fork_decision) {
  const auto step = [](int /*space*/) { return 1.0; };
  const auto pay_day = [&](int space) { return track.kind(space) == kPayDay ? 1.0 : 0.0; };
  std::vector<Fact> facts;

  FactList always(facts, kEveryDecision);
  always.reading("cash", "cash in hand", kReadCash);
  always.reading("tiles", "tiles held", kReadTiles);
  always.table("degree", "1 with a degree", kReadDegree, {0, 1});
  always.reading("worth", "the score if the game ended now", kReadWorth);
  always.reading("outlook", "worth plus the salary that is sure to come", kReadOutlook);
  always.reading("rank", "1 plus the rivals who are worth more", kReadRank);
  always.reading("best_rival.worth", "the highest worth among the rivals", kReadBestRivalWorth);
  always.reading("best_rival.outlook", "the highest outlook among the rivals", kReadBestRivalOutlook);
  always.reading("rivals_working", "rivals who have not retired", kReadRivalsWorking);
  always.reading("college_rivals", "rivals who took the college route", kReadCollegeRivals);
  always.reading("players", "players at the table", kReadPlayers);
  always.reading("seat", "place in the turn order, from 1", kReadSeat);
  always.constant("spinner", "the top number of the spinner", track.spinner());
  always.table("spaces_ahead", "spaces left to go", kReadSpace, track.ahead(step));
  always.table("pay_days_ahead", "pay days still ahead", kReadSpace, track.ahead(pay_day));

  FactList fork(facts, decisions(fork_decision));
  std::vector<double> rows(track.size() + 1);
  std::iota(rows.begin(), rows.end(), 1);
  fork.table("row", "the fork's row on the board, from 1", kReadSpace, rows);
  fork.table("branch.row", "the row of the branch's first space", kReadBranch, rows);
  fork.reading("steps_left", "steps left in this move", kReadStepsLeft);
  fork.table("branch.spaces", "spaces to the end by this branch", kReadBranch, track.onward(step));
  fork.table("branch.pay_days", "pay days to the end by this branch", kReadBranch, track.onward(pay_day));
  return facts;
}

}  // namespace lifesim
