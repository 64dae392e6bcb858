// Where a result goes.
#pragma once

#include <functional>

#include "sim/commands/setup/options.h"
#include "sim/commands/setup/result.h"
#include "sim/report/document.h"

namespace lifesim {

// One output that fails does not stop the others. What went wrong is told once they have all been tried.
class OutputFailures {
 public:
  // Whether it succeeded.
  bool attempt(const std::function<void()>& write);
  void add(std::string message);
  // Nothing has failed but waits that an interrupt ended.
  bool only_abandoned() const { return only_abandoned_; }
  void throw_if_any() const;

 private:
  std::vector<std::string> messages_;
  bool only_abandoned_ = true;
};

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

// Tries every file that the options name for writing, before any game is played. Call it once all input has been read,
// since no input may be overwritten.
void try_outputs(const Options& options);
void try_output_files(const std::vector<std::filesystem::path>& paths);

// Writes every file and then prints. JSON goes first, since every other format can be made from it. The result is
// described here, unless that has been done.
void deliver(const SavedResult& result, const Options& options, OutputFailures& failures,
             std::optional<report::Document> document = {});

// With each line made safe for a terminal.
void print_to_errors(std::string_view prefix, std::string_view message);
void warn(const std::string& message);

}  // namespace lifesim
