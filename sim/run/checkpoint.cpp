#include "sim/run/checkpoint.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "engine/core/errors.h"
#include "sim/input/json/json_file.h"
#include "sim/run/checksum.h"
#include "sim/run/output_file.h"

namespace lifesim {
namespace {

constexpr std::string_view kCheckpointName = "lifesim checkpoint ";
constexpr std::string_view kCheckpointHeader = "lifesim checkpoint 1";
constexpr std::size_t kMaxCheckpointBytes = std::size_t{128} << 20;
constexpr std::chrono::seconds kSaveInterval{1};

std::string games_version_line() { return fmt::format("games_version {}", kGamesVersion); }

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

bool is_still_at(int descriptor, const std::filesystem::path& path) {
  struct stat held{};
  struct stat named{};
  return ::fstat(descriptor, &held) == 0 && ::stat(path.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

}  // namespace

std::string checkpoint_text(const std::string& fingerprint, const std::vector<std::string>& tallies) {
  std::string text = fmt::format("{}\n{}\nsetup {}\n", kCheckpointHeader, games_version_line(), fingerprint);
  for (const std::string& tally : tallies) text.append(tally).push_back('\n');
  return text += fmt::format("checksum {}\n", checksum_of(text));
}

std::vector<Tally> read_checkpoint(std::string_view text, const std::string& fingerprint, const std::string& file) {
  const auto refusal = [&](std::string_view reason) {
    return InputError(
        fmt::format("{}: {}. It is left as it is: name another file, or delete it to start afresh.", file, reason));
  };
  if (!text.starts_with(kCheckpointName)) throw refusal("this is not a lifesim checkpoint, or its start is damaged");
  const std::size_t sum_at = std::min(text.rfind("checksum "), text.size());
  std::string_view body = text.substr(0, sum_at);
  if (text.substr(sum_at) != fmt::format("checksum {}\n", checksum_of(body)))
    throw refusal("the checkpoint is damaged: its checksum does not match");
  if (take_line(body) != kCheckpointHeader) throw refusal("the checkpoint is from a newer release");
  if (take_line(body) != games_version_line())
    throw refusal("the checkpoint has another games_version, so its seed gave other games");
  if (take_line(body) != "setup " + fingerprint) {
    throw refusal("the checkpoint is from another setup: the command, edition, lineup, seed, games or shard differ");
  }
  std::vector<Tally> tallies;
  try {
    while (!body.empty()) tallies.push_back(read_tally(take_line(body)));
  } catch (const InputError&) {
    throw refusal("the checkpoint is damaged: a tally cannot be read");
  }
  return tallies;
}

// The checkpoint itself is replaced at each save, so the lock lives on a file beside it.
Checkpoint::Checkpoint(std::filesystem::path path, std::string fingerprint)
    : path_(std::move(path)),
      lock_path_(std::filesystem::weakly_canonical(path_).string() + ".lock"),
      fingerprint_(std::move(fingerprint)) {
  while (lock_ < 0) {
    lock_ = ::open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock_ < 0) throw IoError(fmt::format("{}: cannot write it: {}", lock_path_.string(), std::strerror(errno)));
    if (::flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      ::close(lock_);
      throw InputError(fmt::format("{}: the checkpoint is in use by another run. Wait for it, or name another file.",
                                   path_.string()));
    }
    if (!is_still_at(lock_, lock_path_)) ::close(std::exchange(lock_, -1));  // its last holder has just removed it
  }
}

Checkpoint::~Checkpoint() {
  if (saving_.valid()) saving_.wait();
  ::unlink(lock_path_.c_str());
  ::close(lock_);
}

std::vector<Tally> Checkpoint::load(std::size_t jobs) const {
  if (!std::filesystem::exists(path_)) return {};
  std::vector<Tally> tallies = read_checkpoint(read_file(path_, kMaxCheckpointBytes), fingerprint_, path_.string());
  if (tallies.size() != jobs)
    throw InputError(
        fmt::format("{}: the checkpoint is damaged: jobs are missing. Delete it to start afresh.", path_.string()));
  return tallies;
}

void Checkpoint::start_saving(const std::vector<Tally>& tallies) {
  if (saving_.valid()) saving_.get();
  last_save_ = std::chrono::steady_clock::now();
  texts_.resize(tallies.size());
  texts_games_.resize(tallies.size());
  for (std::size_t job = 0; job < tallies.size(); ++job) {
    if (std::exchange(texts_games_[job], tallies[job].games) != tallies[job].games || texts_[job].empty())
      texts_[job] = tally_text(tallies[job]);
  }
  saving_ = std::async(std::launch::async, [this] { write_file(path_, checkpoint_text(fingerprint_, texts_)); });
}

void Checkpoint::save_if_due(const std::vector<Tally>& tallies) {
  if (texts_.empty() || std::chrono::steady_clock::now() - last_save_ >= kSaveInterval) start_saving(tallies);
}

void Checkpoint::save(const std::vector<Tally>& tallies) {
  start_saving(tallies);
  saving_.get();
}

}  // namespace lifesim
