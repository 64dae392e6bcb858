#pragma once

#include <atomic>
#include <stdexcept>

#include "sim/run/output_path.h"

namespace lifesim {

// The run was interrupted while a stream's reader was taking nothing.
class WriteAbandoned : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A file is written as a draft, which takes its place on `commit`, so that a failure leaves any older file whole. A
// stream is written directly, and waits for its reader until `interrupted`. Failures are IoErrors.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path, const std::atomic<bool>* interrupted = nullptr);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();
  bool reader_has_left() const { return reader_has_left_; }

 private:
  void open_stream();
  void open_draft();
  bool open_draft_in(const std::filesystem::path& folder);
  void copy_draft_over_target();
  void wait_for_room() const;
  void give_up_if_interrupted() const;
  std::string name() const;
  [[noreturn]] void fail() const;

  std::filesystem::path given_;
  std::filesystem::path target_;  // with links followed
  const std::atomic<bool>* interrupted_;
  bool is_stream_;
  bool may_block_ = false;
  bool reader_has_left_ = false;
  bool can_rename_ = true;
  std::filesystem::path draft_;  // empty for a stream, and once it is renamed
  int descriptor_ = -1;
};

void write_file(const std::filesystem::path& path, std::string_view text,
                const std::atomic<bool>* interrupted = nullptr);

// Throws InputError unless a file could be written there.
void try_output_path(const std::filesystem::path& path);

}  // namespace lifesim
