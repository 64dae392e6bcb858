// Inputs that a caller holds in memory, such as Python's dicts. They are read wherever a file would be.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace lifesim {

// While this lives, each name stands for its text on the thread that made it, which is the one that reads the input.
class GivenFiles {
 public:
  using Texts = std::map<std::string, std::string>;

  enum class Role {
    literals,   // written for this very call, and with no file behind them
    only_files  // copies of files, which hide the disk
  };

  explicit GivenFiles(const Texts& texts, Role role = Role::literals);
  GivenFiles(const GivenFiles&) = delete;
  GivenFiles& operator=(const GivenFiles&) = delete;
  ~GivenFiles();

  // Null when no text was given that name.
  static const std::string* find(const std::filesystem::path& name);
  static bool is_literal(const std::filesystem::path& name) { return !hide_the_disk() && find(name) != nullptr; }
  static bool hide_the_disk();
  static bool has_folder(const std::filesystem::path& name);

 private:
  Texts texts_;
  Role role_;
  const GivenFiles* outer_;
};

// On disk or given. A path that cannot be examined counts, so that reading it tells why.
bool input_exists(const std::filesystem::path& path);
bool is_input_folder(const std::filesystem::path& path);
// A file that can be read twice.
bool is_input_file(const std::filesystem::path& path);

}  // namespace lifesim
