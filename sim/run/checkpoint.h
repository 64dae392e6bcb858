// A run's progress on disk. Each job's games are played in order, so its tally says where to carry on.
#pragma once

#include <chrono>
#include <filesystem>
#include <future>

#include "sim/run/tally.h"

namespace lifesim {

// Lines of text: a header with the format, the games version, the setup's fingerprint, one tally for each job, and a
// checksum of all that.
std::string checkpoint_text(const std::string& fingerprint, const std::vector<std::string>& tallies);
std::vector<Tally> read_checkpoint(std::string_view text, const std::string& fingerprint, const std::string& file);

class Checkpoint {
 public:
  // Takes the file's lock, or throws InputError when another run holds it.
  Checkpoint(std::filesystem::path path, std::string fingerprint);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  // Empty when the file does not exist yet.
  std::vector<Tally> load(std::size_t jobs) const;
  // Writes in the background, about once a second.
  void save_if_due(const std::vector<Tally>& tallies);
  void save(const std::vector<Tally>& tallies);

 private:
  void start_saving(const std::vector<Tally>& tallies);

  std::filesystem::path path_;
  std::filesystem::path lock_path_;
  std::string fingerprint_;
  int lock_ = -1;
  std::chrono::steady_clock::time_point last_save_;
  std::vector<std::string> texts_;  // only jobs that have moved on are written out again
  std::vector<std::uint64_t> texts_games_;
  std::future<void> saving_;
};

}  // namespace lifesim
