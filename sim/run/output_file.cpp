#include "sim/run/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "engine/core/errors.h"

namespace lifesim {
namespace {

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

std::filesystem::path with_links_followed(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path resolved =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : resolved;
}

bool is_device_or_pipe(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::is_other(path, error);
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path) : given_(path), target_(with_links_followed(path)) {
  constexpr std::size_t kLongestStem = 100;
  if (is_device_or_pipe(path)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    temporary_ = target_.parent_path() /
                 fmt::format(".{}.{}.tmp", target_.filename().string().substr(0, kLongestStem), ::getpid());
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (struct stat older{}; descriptor_ >= 0 && ::stat(target_.c_str(), &older) == 0)
      ::fchmod(descriptor_, older.st_mode & 0777);
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::fail() const {
  throw IoError(fmt::format("{}: cannot write it: {}", given_.string(), std::strerror(errno)));
}

void OutputFile::write(std::string_view text) {
  if (!write_all(descriptor_, text)) fail();
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  if (::fsync(descriptor_) != 0 || ::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void write_file(const std::filesystem::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

void write_standard_output(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text))
    throw IoError(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
}

void try_output_path(const std::filesystem::path& path) {
  std::error_code error;
  if (path.filename().empty() || std::filesystem::is_directory(path, error)) {
    throw InputError(fmt::format("{}: it is a folder. Name a file.", path.string()));
  }
  if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) {
    throw InputError(fmt::format("{}: cannot write it: {}. Name another file.", path.string(), std::strerror(errno)));
  }
  if (is_device_or_pipe(path)) return;  // opening a pipe would wait for its reader, and closing it would end the stream
  try {
    const OutputFile trial(path);
  } catch (const IoError& fault) {
    throw InputError(fmt::format("{}. Name a file in a folder that exists and can be written to.", fault.what()));
  }
}

bool holds_other_text(const std::filesystem::path& path, std::string_view text) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  std::ifstream file(path, std::ios::binary);
  return !std::equal(text.begin(), text.end(), std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code error;
  return std::filesystem::equivalent(a, b, error) || with_links_followed(a) == with_links_followed(b);
}

}  // namespace lifesim
