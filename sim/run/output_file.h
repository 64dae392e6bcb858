#pragma once

#include <filesystem>
#include <string_view>

namespace lifesim {

// Written beside its path and renamed over it on `commit`, so that a failure leaves any older file whole. A device or
// pipe is written directly. Failures are IoErrors.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path given_;
  std::filesystem::path target_;     // with links followed
  std::filesystem::path temporary_;  // empty when writing directly
  int descriptor_ = -1;
};

void write_file(const std::filesystem::path& path, std::string_view text);
void write_standard_output(std::string_view text);

// Throws InputError unless a file could be written there.
void try_output_path(const std::filesystem::path& path);

// Whether a file is there that holds anything but `text`.
bool holds_other_text(const std::filesystem::path& path, std::string_view text);

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace lifesim
