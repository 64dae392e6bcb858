#include "sim/commands/core/games_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/errors.h"
#include "sim/report/csv_cell.h"

namespace lifesim {

GamesFile::GamesFile(const Options& options, Context& context, OutputFailures& failures)
    : context_(context), failures_(failures), is_all_that_is_kept_(!options.has("out") && !options.has("json")) {
  path_ = options.text("games-out");
  failures_.attempt([&] { file_.emplace(path_, context.cancelled); });
}

void GamesFile::begin(const std::vector<RowColumn>& columns, std::uint64_t /*most_rows*/) {
  std::vector<std::string> names;
  std::string all_text;
  for (const RowColumn& column : columns) {
    all_text += names.emplace_back(report::csv_cell(column.name));
    std::vector<std::string>& cells = texts_.emplace_back();
    for (const std::string& label : column.labels) all_text += cells.emplace_back(report::csv_cell(label));
    for (const double real : column.reals) cells.push_back(fmt::format("{}", real));
  }
  write(fmt::format("{}{}\n", report::csv_opening(all_text), fmt::join(names, ",")));
}

void GamesFile::prepare(RowBlock& block) const {
  block.prepared = rows_as_text(block, texts_);
  block.values = std::vector<std::int64_t>();
}

void GamesFile::commit() {
  if (file_ && failures_.attempt([&] { file_->commit(); })) context_.files_written.push_back(path_);
}

void GamesFile::write(std::string_view text) {
  bool has_left = false;
  if (!file_ || (failures_.attempt([&] { has_left = !write_while_read(*file_, text); }) && !has_left)) return;
  if (has_left && is_all_that_is_kept_) throw IoError("");  // there is no reason to play on
  file_.reset();
  if (!has_left && !failures_.only_abandoned())
    context_.warn("--games-out has failed. The games go on, for the other outputs.");
}

}  // namespace lifesim
