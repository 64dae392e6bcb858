#include "sim/run/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>
#include <thread>
#include <utility>

#include "engine/core/errors.h"

namespace lifesim {
namespace {

// How long a stream's reader may take nothing before an interrupt ends the wait.
constexpr int kPatienceMilliseconds = 300;
constexpr int kNewFileMode = 0666;

// The owner, the permissions and any access list. False when they cannot all be given.
bool copy_access(const std::filesystem::path& from, const struct stat& older, int to) {
  constexpr mode_t kPermissions = 0777;
  ::fchmod(to, older.st_mode & kPermissions);
  return ::getxattr(from.c_str(), "system.posix_acl_access", nullptr, 0) <= 0 &&
         ::fchown(to, older.st_uid, older.st_gid) == 0;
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
  if (open_draft_in(target_.parent_path())) {
    can_rename_ = !replaces || copy_access(target_, older, descriptor_);
    return;
  }
  // A file may be open to writing in a folder that is not.
  if (!replaces || (errno != EACCES && errno != EROFS && errno != EPERM)) fail();
  std::error_code error;
  can_rename_ = false;
  if (!open_draft_in(std::filesystem::temp_directory_path(error))) fail();
}

// Where the file system allows it the draft has no name, so that even a killed run leaves nothing behind.
bool OutputFile::open_draft_in(const std::filesystem::path& folder) {
  if (::access("/proc/self/fd", F_OK) == 0)
    descriptor_ = ::open(folder.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, kNewFileMode);
  return descriptor_ >= 0 || name_draft(folder);
}

// Links the open draft to a free name, or else makes the draft there.
bool OutputFile::name_draft(const std::filesystem::path& folder) {
  for (int attempt = 0;; ++attempt) {
    const std::filesystem::path path = folder / fmt::format(".lifesim-{}-{}.tmp", ::getpid(), attempt);
    const int made = descriptor_ < 0
                         ? descriptor_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, kNewFileMode)
                         : ::linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", descriptor_).c_str(), AT_FDCWD,
                                    path.c_str(), AT_SYMLINK_FOLLOW);
    if (made >= 0) draft_ = path;
    if (made >= 0 || errno != EEXIST) return made >= 0;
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

// For a file that cannot be replaced: one that is mounted on its own, or is another user's. The room is claimed first,
// so that a full disk still leaves it whole.
void OutputFile::copy_draft_over_target() const {
  const int target = ::open(target_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, kNewFileMode);
  if (target < 0) fail();
  const off_t size = ::lseek(descriptor_, 0, SEEK_END);
  bool sound = size == 0 || ::fallocate(target, FALLOC_FL_KEEP_SIZE, 0, size) == 0 || errno == EOPNOTSUPP;
  for (off_t copied = 0; sound && copied < size;) sound = ::sendfile(target, descriptor_, &copied, size - copied) > 0;
  sound = sound && ::ftruncate(target, size) == 0 && ::fsync(target) == 0;
  const int cause = errno;
  ::close(target);
  errno = cause;
  if (!sound) fail();
}

void OutputFile::commit() {
  if (is_stream_) return;
  if (::fsync(descriptor_) != 0) fail();
  if (can_rename_ && (!draft_.empty() || name_draft(target_.parent_path())) &&
      ::rename(draft_.c_str(), target_.c_str()) == 0) {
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
