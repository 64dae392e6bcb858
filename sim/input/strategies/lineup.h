// Who sits at an edition's table.
#pragma once

#include "sim/games/match.h"

namespace lifesim {

int max_players(const Edition& edition);
// The game's own, cut to the players that the edition seats.
std::vector<std::string> default_lineup(const Edition& edition);
// `master`, if there is one that was learned on this very edition.
std::optional<StrategySource> master_of(const Edition& edition);
void check_player_count(std::size_t players, const Edition& edition, const std::string& where);
// Refuses a lineup that is too long or has a faulty strategy, before any game is played.
void check_lineup(const MatchSetup& match, const std::string& where);

}  // namespace lifesim
