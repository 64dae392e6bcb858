#include "sim/run/output_path.h"

#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
#include <fstream>

namespace lifesim {
namespace {

bool is_descriptor_folder(const std::filesystem::path& folder) {
  std::error_code error;
  return folder == "/dev/fd" || folder == std::filesystem::canonical("/proc/self/fd", error) ||
         folder == std::filesystem::canonical("/proc/thread-self/fd", error);
}

}  // namespace

// It stops at a descriptor, whose link names the file behind it but not the place in it.
std::filesystem::path with_links_followed(const std::filesystem::path& path) {
  constexpr int kMostLinks = 40;  // as the kernel follows
  std::error_code error;
  std::filesystem::path at = std::filesystem::absolute(path == kStandardOutput ? "/dev/fd/1" : path, error);
  for (int links = 0; links < kMostLinks; ++links) {
    const std::filesystem::path folder = std::filesystem::canonical(at.parent_path(), error);
    if (error) break;
    at = folder / at.filename();
    if (is_descriptor_folder(folder)) break;
    const std::filesystem::path next = std::filesystem::read_symlink(at, error);
    if (error) break;
    at = folder / next;
  }
  return at;
}

std::optional<int> open_descriptor_of(const std::filesystem::path& path) {
  if (const std::filesystem::path target = with_links_followed(path); is_descriptor_folder(target.parent_path())) {
    const std::string name = target.filename();
    int descriptor = -1;
    std::from_chars(name.data(), name.data() + name.size(), descriptor);
    return descriptor;
  }
  struct stat named{};
  if (::stat(path.c_str(), &named) != 0 || !S_ISREG(named.st_mode)) return std::nullopt;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat open{};
    if (::fstat(descriptor, &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino)
      return descriptor;
  }
  return std::nullopt;
}

bool is_stream(const std::filesystem::path& path) {
  std::error_code error;
  return open_descriptor_of(path) || std::filesystem::is_other(path, error);
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  const std::filesystem::path first = with_links_followed(a);
  const std::filesystem::path second = with_links_followed(b);
  std::error_code error;
  return first == second || std::filesystem::equivalent(first, second, error);
}

bool holds_other_text(const std::filesystem::path& path, std::string_view text) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  std::ifstream file(path, std::ios::binary);
  return !std::equal(text.begin(), text.end(), std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
}

}  // namespace lifesim
