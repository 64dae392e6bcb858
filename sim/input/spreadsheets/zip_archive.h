// Reads a zip file from memory, through libzip.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace lifesim {

inline constexpr std::size_t kMaxUnpackedBytes = std::size_t{64} << 20;

// Throws the InputError for a workbook that no spreadsheet would have saved.
[[noreturn]] void refuse_damaged(const std::string& file, std::string_view what);

class ZipReader {
 public:
  // Refuses an archive that would unpack past the limit, before unpacking any of it. `bytes` must outlive the reader.
  ZipReader(std::string_view bytes, std::string file);

  const std::string& file() const { return file_; }
  // Names match in any letter case.
  bool has(const std::string& name) const;
  std::string unpack(const std::string& name);

 private:
  struct Member {
    std::uint64_t index;
    std::uint64_t size;
  };

  void count_unpacked(std::uint64_t bytes);

  std::string file_;
  std::unique_ptr<::zip, void (*)(::zip*)> archive_;
  std::map<std::string, Member> members_;
  std::uint64_t unpacked_ = 0;
};

}  // namespace lifesim
