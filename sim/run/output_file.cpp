#include "sim/run/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <fstream>
#include <thread>
#include <utility>

#include "engine/core/errors.h"

namespace lifesim {
namespace {

// How long a stream's reader may take nothing before an interrupt ends the wait.
constexpr int kPatienceMilliseconds = 300;
constexpr int kNewFileMode = 0666;

// Gives the draft the older file's permissions and owner. False when it could not pass for that file, as when that has
// a second name.
bool take_identity(int draft, const struct stat& older) {
  constexpr mode_t kPermissions = 0777;
  return ::fchmod(draft, older.st_mode & kPermissions) == 0 && older.st_nlink == 1 &&
         ::fchown(draft, older.st_uid, older.st_gid) == 0;
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path, const std::atomic<bool>* interrupted)
    : given_(path), target_(with_links_followed(path)), interrupted_(interrupted), is_stream_(is_stream(path)) {
  if (is_stream_) {
    open_stream();
  } else {
    open_draft();
  }
}

OutputFile::~OutputFile() {
  ::close(descriptor_);
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

std::string OutputFile::name() const { return given_ == kStandardOutput ? "standard output" : given_.string(); }

void OutputFile::fail() const { throw IoError(fmt::format("{}: cannot write it: {}", name(), std::strerror(errno))); }

void OutputFile::give_up_if_interrupted() const {
  if (interrupted_ != nullptr && *interrupted_)
    throw WriteAbandoned(fmt::format("{}: stopped while nothing was reading it, so it is incomplete", name()));
}

// A descriptor is shared and not opened again, which keeps its place in a log that the shell appends to.
void OutputFile::open_stream() {
  if (const std::optional<int> open = open_descriptor_of(given_)) {
    descriptor_ = ::fcntl(*open, F_DUPFD_CLOEXEC, 0);
  } else {
    const auto open_at_once = [&] { return ::open(given_.c_str(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC); };
    const bool is_pipe = std::filesystem::is_fifo(given_);
    constexpr int kRetryMilliseconds = 10;
    for (int waited = 0; (descriptor_ = open_at_once()) < 0 && errno == ENXIO && is_pipe;) {  // it has no reader yet
      if (waited >= kPatienceMilliseconds) give_up_if_interrupted();
      std::this_thread::sleep_for(std::chrono::milliseconds(kRetryMilliseconds));
      waited = std::min(waited + kRetryMilliseconds, kPatienceMilliseconds);
    }
  }
  struct stat opened{};
  if (descriptor_ < 0 || ::fstat(descriptor_, &opened) != 0) fail();
  may_block_ = S_ISFIFO(opened.st_mode) || S_ISSOCK(opened.st_mode) || ::isatty(descriptor_) != 0;
}

void OutputFile::open_draft() {
  struct stat older{};
  const bool replaces = ::stat(target_.c_str(), &older) == 0;
  if (!replaces && errno != ENOENT) fail();
  const bool is_beside = open_draft_in(target_.parent_path());
  // A file may be open to writing in a folder that is not.
  std::error_code error;
  if (!is_beside && (!replaces || !open_draft_in(std::filesystem::temp_directory_path(error)))) fail();
  can_rename_ = !replaces || (take_identity(descriptor_, older) && is_beside);
}

bool OutputFile::open_draft_in(const std::filesystem::path& folder) {
  for (int attempt = 0;; ++attempt) {
    const std::filesystem::path path = folder / fmt::format(".lifesim-{}-{}.tmp", ::getpid(), attempt);
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kNewFileMode);
    if (descriptor_ >= 0) draft_ = path;
    if (descriptor_ >= 0 || errno != EEXIST) return descriptor_ >= 0;
  }
}

void OutputFile::wait_for_room() const {
  pollfd wanted{descriptor_, POLLOUT, 0};
  for (int ready = 0; (ready = ::poll(&wanted, 1, kPatienceMilliseconds)) <= 0;) {
    if (ready == 0) give_up_if_interrupted();
    if (ready < 0 && errno != EINTR) fail();
  }
}

// A pipe with any room takes PIPE_BUF bytes without blocking, so all the waiting is done where an interrupt can end it.
void OutputFile::write(std::string_view text) {
  while (!text.empty()) {
    if (may_block_) wait_for_room();
    const ssize_t written =
        ::write(descriptor_, text.data(), may_block_ ? std::min<std::size_t>(text.size(), PIPE_BUF) : text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {
      may_block_ = true;
    } else if (errno != EINTR) {
      reader_has_left_ = errno == EPIPE;
      fail();
    }
  }
}

// The room is claimed first, so that a full disk still leaves the older file whole.
void OutputFile::copy_draft_over_target() {
  const off_t size = ::lseek(descriptor_, 0, SEEK_END);
  std::ifstream draft(draft_, std::ios::binary);
  if (!draft) fail();
  ::close(descriptor_);
  descriptor_ = ::open(target_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, kNewFileMode);
  if (descriptor_ < 0) fail();
  errno = ::posix_fallocate(descriptor_, 0, size);
  if (errno == ENOSPC || errno == EDQUOT) fail();
  std::array<char, 1 << 16> block;
  while (draft.read(block.data(), block.size()).gcount() > 0) write({block.data(), block.data() + draft.gcount()});
  if (draft.bad() || ::ftruncate(descriptor_, size) != 0 || ::fsync(descriptor_) != 0) fail();
}

// A file that is mounted on its own refuses the renaming.
void OutputFile::commit() {
  if (is_stream_) return;
  if (::fsync(descriptor_) != 0) fail();
  if (can_rename_ && ::rename(draft_.c_str(), target_.c_str()) == 0) {
    draft_.clear();
  } else {
    copy_draft_over_target();
  }
}

void write_file(const std::filesystem::path& path, std::string_view text, const std::atomic<bool>* interrupted) {
  OutputFile file(path, interrupted);
  file.write(text);
  file.commit();
}

void try_output_path(const std::filesystem::path& path) {
  if (const std::optional<int> descriptor = open_descriptor_of(path)) {
    const int flags = ::fcntl(*descriptor, F_GETFL);
    if (flags >= 0 && (flags & O_ACCMODE) != O_RDONLY) return;
    throw InputError(fmt::format("{}: it is not open for writing. Name a file.", path.string()));
  }
  std::error_code error;
  if (path.filename().empty() || std::filesystem::is_directory(path, error)) {
    throw InputError(fmt::format("{}: it is a folder. Name a file.", path.string()));
  }
  if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) {
    throw InputError(fmt::format("{}: cannot write it: {}. Name another file.", path.string(), std::strerror(errno)));
  }
  if (is_stream(path)) return;  // opening a pipe would wait for its reader, and closing it would end the stream
  try {
    const OutputFile trial(path);
  } catch (const IoError& fault) {
    throw InputError(fmt::format("{}. Name a file in a folder that exists and can be written to.", fault.what()));
  }
}

}  // namespace lifesim
