#include "sim/run/checkpoint.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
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

std::string games_version_line(int version = kGamesVersion) { return fmt::format("games_version {}", version); }

// Hidden, and named so that it cannot be a file of the user's.
std::filesystem::path lock_path_of(const std::filesystem::path& checkpoint) {
  const std::filesystem::path target = with_links_followed(checkpoint);
  return target.parent_path() / fmt::format(".lifesim-{}.lock", checksum_of(target.filename().string()));
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// All before the checksum, or nothing if that does not match.
std::string_view checked_body(std::string_view text) {
  const std::string_view body = text.substr(0, text.rfind("checksum "));
  return text.substr(body.size()) == fmt::format("checksum {}\n", checksum_of(body)) ? body : "";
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
  std::string_view body = checked_body(text);
  if (body.empty()) throw refusal("the checkpoint is damaged: its checksum does not match");
  if (take_line(body) != kCheckpointHeader) throw refusal("the checkpoint is from a newer release");
  if (const std::string_view version = take_line(body);
      version != games_version_line() && version != games_version_line(1))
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
Checkpoint::Checkpoint(std::filesystem::path path, std::function<void(const std::string&)> warn)
    : path_(std::move(path)), lock_path_(lock_path_of(path_)), warn_(std::move(warn)) {
  if (is_stream(path_))
    throw InputError(
        fmt::format("--checkpoint {}: a checkpoint must be read back. Name an ordinary file.", path_.string()));
  while (lock_ < 0) {
    lock_ = ::open(lock_path_.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock_ < 0)
      throw IoError(
          fmt::format("{}: cannot lock it: {}: {}", path_.string(), lock_path_.string(), std::strerror(errno)));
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

// An empty file, as mktemp or a container's mount leaves, holds no progress yet.
std::string Checkpoint::saved_text() const {
  return std::filesystem::exists(path_) ? read_file(path_, kMaxCheckpointBytes) : "";
}

Checkpoint::Outline Checkpoint::outline() const {
  const std::string text = saved_text();
  Outline outline;
  for (std::string_view rest = checked_body(text); !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with("setup ")) outline.fingerprint = line.substr(line.find(' ') + 1);
    std::uint64_t games = 0;
    std::from_chars(line.data(), line.data() + line.size(), games);
    outline.most_games = std::max(outline.most_games, games);
    outline.all_games += games;
  }
  return outline;
}

void Checkpoint::belongs_to(std::string fingerprint, std::string saved_as) {
  fingerprint_ = std::move(fingerprint);
  saved_as_ = std::move(saved_as);
}

std::vector<Tally> Checkpoint::load(std::size_t jobs) const {
  const std::string text = saved_text();
  if (text.empty()) return {};
  std::vector<Tally> tallies = read_checkpoint(text, saved_as_, path_.string());
  if (tallies.size() != jobs)
    throw InputError(
        fmt::format("{}: the checkpoint is damaged: jobs are missing. Delete it to start afresh.", path_.string()));
  return tallies;
}

void Checkpoint::finish_saving() {
  if (!saving_.valid()) return;
  try {
    saving_.get();
    failure_.clear();
  } catch (const IoError& error) {
    failure_ = error.what();
  }
}

void Checkpoint::start_saving(const std::vector<Tally>& tallies) {
  const bool was_sound = failure_.empty();
  finish_saving();
  if (was_sound && !failure_.empty() && warn_) warn_(failure_ + ". The games go on, and saving will be tried again.");
  last_save_ = std::chrono::steady_clock::now();
  texts_.resize(tallies.size());
  texts_games_.resize(tallies.size());
  for (std::size_t job = 0; job < tallies.size(); ++job) {
    if (std::exchange(texts_games_[job], tallies[job].games) != tallies[job].games || texts_[job].empty())
      texts_[job] = tally_text(tallies[job]);
  }
  saving_ = std::async(std::launch::async | std::launch::deferred,
                       [this] { write_file(path_, checkpoint_text(fingerprint_, texts_)); });
}

void Checkpoint::save_if_due(const std::vector<Tally>& tallies) {
  if (texts_.empty() || std::chrono::steady_clock::now() - last_save_ >= kSaveInterval) start_saving(tallies);
}

void Checkpoint::save(const std::vector<Tally>& tallies) {
  finish_saving();
  start_saving(tallies);
  finish_saving();
}

}  // namespace lifesim
