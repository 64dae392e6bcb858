#include "sim/commands/core/command.h"

#include <limits>

namespace lifesim {
namespace {

using OptionList = std::vector<OptionSyntax>;

constexpr OptionSyntax kEdition{"edition", "NAME|FILE",
                                "spongebob (the default), classic, trouble, or your own file or folder"};
constexpr OptionSyntax kSet{"set", "PATH=VALUE", "Change a value of the edition; * matches every id and *= scales",
                            true};
constexpr OptionSyntax kLineup{"lineup", "A,B,...",
                               "A strategy for each player: a name or a file, then any :decision=value"};
constexpr OptionSyntax kAgainst{"against", "A,B,...",
                                "A strategy for each rival; by default the rest of the usual lineup"};
constexpr OptionSyntax kSeating{"seating", "HOW", "balanced (every order in turn, the default), fixed or spin"};
constexpr OptionSyntax kSeed{"seed", "S", "Any 64-bit number; 1 by default"};
constexpr OptionSyntax kThreads{"threads", "N", "By default, the cores that this process may use"};
constexpr OptionSyntax kEngine{"engine", "NAME", "auto (the default), scalar or lanes; results never differ"};
constexpr OptionSyntax kJson{"json", "", "Print JSON instead of a table"};
constexpr OptionSyntax kOut{"out", "FILE",
                            "Also write the result as .json, .csv, .md or .html; - is JSON on standard output", true};
constexpr OptionSyntax kCheckpoint{"checkpoint", "FILE", "Save progress there, and carry on from it if it exists"};
constexpr OptionSyntax kShard{"shard", "I/N", "Play only the I-th of N parts, from 1, for merge"};
constexpr OptionSyntax kOlderGames{"games-version", "N", "Play the games of an older release, to complete its shards"};
constexpr OptionSyntax kGame{"game", "K",
                             "The game, from 0; with a result also longest, highest_score or biggest_comeback"};
constexpr OptionSyntax kArm{"arm", "N", "With a compare result, 0 for A and 1 for B; with a sweep, the point, from 0"};

constexpr OptionSyntax games_option(std::string_view help) { return {"games", "N", help}; }
constexpr OptionSyntax precision_option(std::string_view help) { return {"precision", "P", help}; }

OptionList playing(OptionList own) {
  own.insert(own.begin(), {kEdition, kSet});
  own.insert(own.end(), {kSeed, kThreads, kEngine, kJson, kOut});
  return own;
}

OptionList resumable(OptionList own) {
  OptionList all = playing(std::move(own));
  all.insert(all.end(), {kCheckpoint, kShard, kOlderGames});
  return all;
}

std::vector<CommandSyntax> study_syntax() {
  const OptionSyntax games = games_option("Exactly N games, as in 2000000, 2e6 or 2M; 1M by default");
  return {
      {"simulate",
       "",
       0,
       0,
       "Who wins, how often, with how much, and how long does it take?",
       resumable(
           {kLineup,
            kSeating,
            games,
            precision_option("Play until every win share is within ±P, as in 0.5%; --games is then the cap (100M)"),
            {"detail", "", "Also count money by source, landings, cards, decisions and the lead"},
            {"games-out", "FILE.csv", "Write one row for each game and player; - is standard output"}}),
       {"simulate --lineup college,career,college,career --games 10M",
        "simulate --edition classic --lineup college:stock=yes,career --precision 0.5%",
        "simulate --set rules.start_cash=600 --detail --out run.html --out run.json"}},
      {"compare",
       "",
       0,
       0,
       "Is A better than B, or what does this rule change do?",
       resumable(
           {{"a", "STRATEGY", "The first strategy"},
            {"b", "STRATEGY", "The second; with other rules, A by default"},
            kAgainst,
            {"edition-b", "NAME|FILE", "The edition that B plays"},
            {"set-b", "PATH=VALUE", "Change a value for B only, after any --set", true},
            kSeating,
            games,
            precision_option("Play until the difference in win share is within ±P; --games is then the cap (100M)")}),
       {"compare --edition classic --a college --b career --against career,career,career",
        "compare --a college --b college --against career --set-b rules.start_cash=800"}},
      {"tournament",
       "",
       0,
       0,
       "Which of these strategies is strongest?",
       resumable({{"strategies", "A,B,...", "From 2 to 16 entrants; by default every built-in one but search"},
                  {"players", "SIZES", "The sizes of table, as in 2, 2,4 or 2..4; by default all"},
                  games_option("Exactly N games over all the tables; 1M by default")}),
       {"tournament --edition classic", "tournament --strategies college,career,expert,random --players 4"}},
      {"sweep",
       "",
       0,
       0,
       "How does a result move with one or two numbers, and does it hold on boards like this one?",
       resumable({kLineup,
                  kSeating,
                  {"vary", "PATH=VALUES",
                   "Once or twice: a --set path or players.N.SETTING, with FROM..TO[:STEP] or a list", true},
                  {"boards", "N", "Instead of --vary, play N made-up boards like this one"},
                  {"jitter", "SHARE", "How far amounts move on those boards; 20% by default"},
                  {"metric", "PATH", "What to follow; players.0.win_share, or seats.0.win_share if all play alike"},
                  {"level", "X", "Say where the metric crosses X; a fair share by default"},
                  games_option("The games at each point (1M by default) or on each board (100k)")}),
       {"sweep --lineup college,career --vary 'decks.career.*.salary*=0.5..1.5' --games 200k",
        "sweep --vary rules.start_cash=0..1000:250 --vary players.0.raffle=yes,no --games 200k",
        "sweep --lineup college,career --boards 50"}},
      {"audit",
       "",
       0,
       0,
       "All that a designer first asks about an edition, in one report",
       playing({{"players", "N", "The size of the table; 4 by default, or the most that the edition seats"},
                {"strategy", "STRATEGY", "How everyone plays, in place of the built-in ordinary player and expert"},
                games_option("The games for each test; by default what takes about ten seconds on two cores")}),
       {"audit --edition classic --out audit.html"}},
  };
}

std::vector<CommandSyntax> question_syntax() {
  return {
      {"tune",
       "",
       0,
       0,
       "Which strategy parameters win most? Which edition values meet a balance target?",
       playing({{"strategy", "STRATEGY", "Tune this strategy's parameters for the highest win share"},
                kAgainst,
                {"vary", "PATH=MIN..MAX", "An edition value to tune; with --strategy, one of its parameters", true},
                kLineup,
                {"metric", "PATH", "What edition values should balance; players.*.win_share by default"},
                {"target", "X", "The value wanted for it; a fair share by default"},
                {"to", "FILE.json", "Write the tuned strategy or edition there"},
                kSeating,
                games_option("The games in each trial; ten times as many measure the gain")}),
       {"tune --strategy expert --against career,career,career --to better.json",
        "tune --lineup college,career --vary decks.career.doctor.salary=0..1000 --to fair.json"}},
      {"check",
       "FILE",
       1,
       1,
       "Is the game still balanced? For CI: exits with 0, 1 (failed) or 3 (undecided)",
       {{"junit", "FILE.xml", "Also write JUnit XML"},
        {"record", "NEW.json", "Write a copy of the file with today's values as its baselines"},
        kThreads,
        kEngine,
        kJson,
        kOut},
       {"check balance.json --junit balance.xml"}},
      {"advise",
       "[POSITION.json|RESULT.json]",
       0,
       1,
       "What should I do in this position?",
       playing({kLineup,
                kSeating,
                kGame,
                kArm,
                {"decision", "D", "The decision that replay marks #D in that game"},
                games_option("The games played on from each option"),
                precision_option("Play until each win chance is within ±P; 0.5% by default")}),
       {"advise --edition classic --game 41 --decision 12", "advise position.json"}},
  };
}

std::vector<CommandSyntax> record_syntax() {
  return {
      {"replay",
       "[RESULT.json]",
       0,
       1,
       "What happened in game K of that run?",
       playing({kLineup, kSeating, kGame, kArm, games_option("The games of the run, which K must lie within")}),
       {"replay --edition classic --seed 7 --game 41", "replay run.json --game biggest_comeback"}},
      {"report",
       "RESULT.json",
       1,
       1,
       "A saved result as a table, HTML, Markdown or CSV",
       {kJson, kOut},
       {"report run.json --out run.html"}},
      {"merge",
       "PART.json...",
       1,
       std::numeric_limits<std::size_t>::max(),
       "One result from all the shards of a run",
       {kJson, kOut},
       {"merge part-1.json part-2.json --out whole.json"}},
      {"bench",
       "",
       0,
       0,
       "How fast is it here?",
       {kEdition, kSet, kLineup, kThreads, kEngine, kJson, kOut},
       {"bench", "bench --edition classic --lineup expert,expert"}},
  };
}

std::vector<CommandSyntax> catalog_syntax() {
  return {
      {"edition list", "", 0, 0, "The built-in editions", {kJson}, {"edition list"}},
      {"edition show",
       "[NAME|FILE]",
       0,
       1,
       "An edition's rules, board and cards",
       {kEdition, kSet, kJson},
       {"edition show classic"}},
      {"edition export",
       "[NAME|FILE]",
       0,
       1,
       "Write an edition as a folder of sheets, or as one JSON file",
       {{"to", "FOLDER|FILE.json", "Where to write it"}, kEdition, kSet},
       {"edition export classic --to my-game/"}},
      {"edition validate",
       "[NAME|FILE]",
       0,
       1,
       "Is my edition right? Lists every fault",
       {kEdition, kSet, kJson},
       {"edition validate my-game/"}},
      {"strategy list", "", 0, 0, "The built-in strategies", {kEdition, kJson}, {"strategy list --edition classic"}},
      {"strategy show",
       "NAME|FILE",
       1,
       1,
       "A strategy's rules, and the facts that each decision may use",
       {kEdition, kSet, kJson},
       {"strategy show expert --edition classic"}},
  };
}

}  // namespace

const std::vector<CommandSyntax>& command_syntax() {
  static const std::vector<CommandSyntax> commands = [] {
    std::vector<CommandSyntax> all;
    for (const auto group : {study_syntax, question_syntax, record_syntax, catalog_syntax}) {
      for (CommandSyntax& command : group()) all.push_back(std::move(command));
    }
    return all;
  }();
  return commands;
}

}  // namespace lifesim
