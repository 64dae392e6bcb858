// A new command is a folder beside this file, and one row here.
#include "sim/commands/advise/advise.h"
#include "sim/commands/audit/audit.h"
#include "sim/commands/bench/bench.h"
#include "sim/commands/check/check.h"
#include "sim/commands/compare/compare.h"
#include "sim/commands/edition/edition_commands.h"
#include "sim/commands/explain/explain.h"
#include "sim/commands/learn/learn.h"
#include "sim/commands/merge/merge.h"
#include "sim/commands/overview/overview.h"
#include "sim/commands/play/play.h"
#include "sim/commands/replay/replay.h"
#include "sim/commands/report/report.h"
#include "sim/commands/simulate/simulate.h"
#include "sim/commands/strategy/strategy_commands.h"
#include "sim/commands/sweep/sweep.h"
#include "sim/commands/tournament/tournament.h"
#include "sim/commands/tune/tune.h"

namespace lifesim {

const std::vector<Command>& all_commands() {
  static const std::vector<Command> commands{
      simulate_command(),     compare_command(),       tournament_command(),     sweep_command(),
      overview_command(),     audit_command(),         tune_command(),           learn_command(),
      explain_command(),      check_command(),         advise_command(),         replay_command(),
      play_command(),         report_command(),        merge_command(),          bench_command(),
      edition_list_command(), edition_show_command(),  edition_export_command(), edition_validate_command(),
      edition_diff_command(), strategy_list_command(), strategy_show_command()};
  return commands;
}

}  // namespace lifesim
