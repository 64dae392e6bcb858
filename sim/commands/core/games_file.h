#pragma once

#include "sim/commands/core/outputs.h"
#include "sim/run/output_file.h"
#include "sim/run/rows/row_text.h"

namespace lifesim {

// The CSV file of --games-out. After a failure it takes no more rows, and any older file stays.
class GamesFile final : public RowSink {
 public:
  GamesFile(const Options& options, Context& context, OutputFailures& failures);

  void begin(const std::vector<RowColumn>& columns, std::uint64_t most_rows) override;
  void prepare(RowBlock& block) const override;
  void take(const RowBlock& block) override { write(block.prepared); }
  void commit();

 private:
  void write(std::string_view text);

  Context& context_;
  OutputFailures& failures_;
  bool is_all_that_is_kept_;
  std::string path_;
  std::optional<OutputFile> file_;
  CellTexts texts_;
};

}  // namespace lifesim
