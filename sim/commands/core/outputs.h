// Where a result goes.
#pragma once

#include <functional>

#include "sim/commands/core/command.h"
#include "sim/commands/core/context.h"

namespace lifesim {

class OutputFile;

// A reader that has seen enough, as `head` has, is no failure. The first gives false when it has left.
bool write_while_read(OutputFile& file, std::string_view text);
void write_output(const std::filesystem::path& path, std::string_view text,
                  const std::atomic<bool>* cancelled = nullptr);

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

// A result, which is described at most once however many formats are asked for.
class Deliverable {
 public:
  explicit Deliverable(SavedResult result) : result_(std::move(result)) {}

  const SavedResult& saved() const { return result_; }
  const report::Document& document();
  // The format is text, json, csv, md or html.
  std::string render(const std::string& format);

  bool is_kept = false;   // its JSON has been written somewhere
  bool is_empty = false;  // as in Answer, and so it replaces no file

 private:
  SavedResult result_;
  std::optional<report::Document> document_;
};

// In lower case, without its dot.
std::string extension_of(const std::filesystem::path& path);

// For a command that makes a strategy or an edition: its name, which is that of the file, and what --to writes.
std::string name_for_made_file(const Options& options, const std::string& without_file);
std::string made_file(const SavedResult& result);
// Whether the results of such a command hold a value that it has moved, or a round of learning that it has kept.
bool has_made_a_change(const Json& results);

std::vector<std::filesystem::path> output_paths(const Command& command, const Options& options);
// Tries each of them before any game is played. Call it once all input has been read, since no input may be
// overwritten.
void try_outputs(const Command& command, const Options& options, Context& context);
void try_output_files(const std::vector<std::filesystem::path>& paths, const FilesRead& inputs);

// JSON goes first, since every other format can be made from it.
void write_outputs(const Command& command, const Options& options, Context& context, Deliverable& result,
                   OutputFailures& failures);

}  // namespace lifesim
