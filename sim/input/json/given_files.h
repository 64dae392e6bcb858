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

  explicit GivenFiles(Texts texts);
  GivenFiles(const GivenFiles&) = delete;
  GivenFiles& operator=(const GivenFiles&) = delete;
  ~GivenFiles();

  // Null when no text was given that name.
  static const std::string* find(const std::filesystem::path& name);

 private:
  Texts texts_;
  const GivenFiles* outer_;
};

// On disk or given. A path that cannot be examined counts, so that reading it tells why.
bool input_exists(const std::filesystem::path& path);

}  // namespace lifesim
