// Zip files in memory, through minizip.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lifesim {

inline constexpr std::size_t kMaxUnpackedBytes = std::size_t{64} << 20;

// Throws the InputError for a workbook that no spreadsheet would have saved.
[[noreturn]] void refuse_damaged(const std::string& file, std::string_view what);

class ZipReader {
 public:
  // Refuses an archive that would unpack past the limit, before unpacking any of it. `bytes` must outlive the reader.
  ZipReader(std::string_view bytes, std::string file);
  ~ZipReader();

  const std::string& file() const { return file_; }
  // Names match in any letter case.
  bool has(const std::string& name) const;
  std::string unpack(const std::string& name);

 private:
  struct Archive;
  void count_unpacked(std::uint64_t bytes);

  std::string file_;
  std::unique_ptr<Archive> archive_;
  std::uint64_t unpacked_ = 0;
};

// The name and content of each member.
using ZipMembers = std::vector<std::pair<std::string, std::string>>;

// The same members always give the same bytes.
std::string zip_of(const ZipMembers& members);

}  // namespace lifesim
