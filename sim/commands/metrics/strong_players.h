// Who plays an audit: the strategy that the user names, or `master` on its own edition, or else one learned first.
#pragma once

#include "sim/commands/metrics/experiments.h"

namespace lifesim {

class StrongPlayers {
 public:
  explicit StrongPlayers(Options& options);

  // Until `learn` has run, those who are to learn play as they will start.
  const AuditPlayers& players() const { return players_; }
  bool will_learn() const { return source_ == Source::unimproved && players_.match.lineup.size() > 1; }
  // Does nothing unless the edition has no strong strategy yet.
  void learn(Runner& runner);
  // `strategy`, `source` and `text`, and `short_of_games` when --games left little for learning.
  Json json() const;

 private:
  enum class Source { given, built_in, learned, unimproved };

  void seat(const StrategySource& strategy);

  AuditPlayers players_;
  Source source_ = Source::given;
  std::uint64_t most_games_ = 0;  // for learning
  bool is_short_of_games_ = false;
};

}  // namespace lifesim
