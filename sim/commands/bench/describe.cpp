#include "sim/commands/bench/bench.h"
#include "sim/commands/describe/parts.h"

namespace lifesim::describe {

void bench(const JsonReader& setup, const JsonReader& results, Document& document) {
  document.subtitle = fmt::format("{} repeats of each case; the lanes use {}", count_text(setup["repeats"]),
                                  results["lane_target"].text());
  Table table{"", {"Edition", "Engine", "Threads", "Games a second", "Spins per move", "Signature"}, {}, 3};
  for (const JsonReader& timed : results["cases"].items()) {
    const JsonReader intervals = timed["intervals"];
    table.rows.push_back({fmt::format("{}, {}", timed["edition"].text(), timed["lineup"].at(0).text()),
                          timed["engine"].text(), count_text(timed["threads"]),
                          figure(intervals["games_per_second"], Unit::number),
                          figure(intervals["spins_per_move"], Unit::number), timed["signature"].text()});
  }
  table.columns.front() = "Edition, first player";
  document.sections = {{"",
                        {bars_of(table, 3, "Games a second"), table,
                         note(fmt::format("A spin is one draw from the standard library's generator, which takes {} ns "
                                          "here. Equal signatures mean the very same results. ± marks a 95% interval.",
                                          figure_text(figure(results["intervals"]["spin_ns"], Unit::number))))}}};
}

}  // namespace lifesim::describe
