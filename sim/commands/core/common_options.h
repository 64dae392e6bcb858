// An option means the same in every command that takes it.
#pragma once

#include "sim/commands/core/command.h"

namespace lifesim::option {

inline constexpr OptionSyntax kEdition{"edition", "NAME|FILE",
                                       "One from edition list (spongebob by default), or your own file or folder"};
inline constexpr OptionSyntax kSet{"set", "PATH=VALUE",
                                   "Change a value of the edition; * matches every id and *= scales", true};
inline constexpr OptionSyntax kLineup{"lineup", "A,B,...",
                                      "A strategy for each player: a name or a file, then any :decision=value"};
inline constexpr OptionSyntax kAgainst{"against", "A,B,...",
                                       "A strategy for each rival; by default the rest of the usual lineup"};
inline constexpr OptionSyntax kSeating{"seating", "HOW", "balanced (every order in turn, the default), fixed or spin"};
inline constexpr OptionSyntax kThreads{"threads", "N", "By default, the cores that this process may use"};
inline constexpr OptionSyntax kEngine{"engine", "NAME", "auto (the default), scalar or lanes; results never differ"};
inline constexpr OptionSyntax kJson{"json", "", "Print JSON instead of a table"};
inline constexpr OptionSyntax kOut{
    "out", "FILE", "Also write the result as .json, .csv, .md or .html; - is JSON on standard output", true, true};
inline constexpr OptionSyntax kGames{"games", "N", "Exactly N games, as in 2000000, 2e6 or 2M; 1M by default"};
inline constexpr OptionSyntax kGame{"game", "K",
                                    "The game, from 0; with a result also longest, highest_score or biggest_comeback"};
inline constexpr OptionSyntax kArm{"arm", "N",
                                   "With a compare result, 0 for A and 1 for B; with a sweep, the point, from 0"};
inline constexpr OptionSyntax kGamesOut{"games-out", "FILE.csv",
                                        "Write one row for each game and player; - is standard output", false, true};
inline constexpr OptionSyntax kColumns{"columns", "A,B,...",
                                       "More columns for --games-out, as in route,first.career,money; or all"};

// A command's own options, with those of all that play games.
inline std::vector<OptionSyntax> playing(std::vector<OptionSyntax> own) {
  own.insert(own.begin(), {kEdition, kSet});
  own.insert(own.end(), {{"seed", "S", "Any 64-bit number; 1 by default"}, kThreads, kEngine, kJson, kOut});
  return own;
}

// The same, with those of every study.
inline std::vector<OptionSyntax> resumable(std::vector<OptionSyntax> own) {
  own = playing(std::move(own));
  own.insert(own.end(), {{"checkpoint", "FILE", "Save progress there, and carry on from it if it exists", false, true},
                         {"shard", "I/N", "Play only the I-th of N parts, from 1, for merge"}});
  return own;
}

}  // namespace lifesim::option
