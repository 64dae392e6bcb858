// A run's progress on disk. Each job's games are played in order, so its tally says where to carry on.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>

#include "sim/run/tally.h"

namespace lifesim {

// Lines of text: a header with the format, the games version, the setup's fingerprint, one tally for each job, and a
// checksum of all that.
std::string checkpoint_text(const std::string& fingerprint, const std::vector<std::string>& tallies);
std::vector<Tally> read_checkpoint(std::string_view text, const std::string& fingerprint, const std::string& file);

class Checkpoint {
 public:
  // What the file says of itself. The fingerprint is empty when nothing sound has been saved.
  struct Outline {
    std::string fingerprint;
    std::uint64_t most_games = 0;  // of one job
    std::uint64_t all_games = 0;
  };

  // Takes the file's lock, or throws InputError when another run holds it. `warn` hears of a save that fails in
  // mid-run.
  Checkpoint(std::filesystem::path path, std::function<void(const std::string&)> warn);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  const std::filesystem::path& path() const { return path_; }
  Outline outline() const;
  // `load` will insist on `saved_as`, and saves will carry `fingerprint`.
  void belongs_to(std::string fingerprint, std::string saved_as);
  // Empty when the file does not exist yet.
  std::vector<Tally> load(std::size_t jobs) const;
  // Writes in the background, about once a second.
  void save_if_due(const std::vector<Tally>& tallies);
  void save(const std::vector<Tally>& tallies);
  // Why the last save failed, if it did. A failure never stops the games, whose result can still be delivered.
  const std::string& failure() const { return failure_; }

 private:
  std::string saved_text() const;
  void finish_saving();
  void start_saving(const std::vector<Tally>& tallies);

  std::filesystem::path path_;
  std::filesystem::path lock_path_;
  std::function<void(const std::string&)> warn_;
  std::string fingerprint_;
  std::string saved_as_;
  std::string failure_;
  int lock_ = -1;
  std::chrono::steady_clock::time_point last_save_;
  std::vector<std::string> texts_;  // only jobs that have moved on are written out again
  std::vector<std::uint64_t> texts_games_;
  std::future<void> saving_;
};

}  // namespace lifesim
